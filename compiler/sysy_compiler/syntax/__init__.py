"""From text to top-level items and their syntax trees."""
