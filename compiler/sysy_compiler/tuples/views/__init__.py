"""Tuples, blocks, DAGs, liveness, dominators and SSA, as text and as pictures."""
