"""Loop nests: a tree of loops in which array accesses keep their subscripts, and the passes over it."""
