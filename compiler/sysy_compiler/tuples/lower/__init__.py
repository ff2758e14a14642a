"""Lower a checked syntax tree to tuples."""
