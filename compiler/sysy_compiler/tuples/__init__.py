"""Three-address code under the source's own names, and the passes over it."""
