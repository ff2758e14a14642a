"""The pictures, and the live lines in the gutter."""
