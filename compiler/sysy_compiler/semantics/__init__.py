"""Names, types and constants: the checker."""
