"""Whole-program facts, and the units of work that carry them to one function."""
