"""Tuples, blocks, DAGs and liveness, as text and as pictures."""
