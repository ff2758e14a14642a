"""The table of stages, caches, the distributor and its workers."""
