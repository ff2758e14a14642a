"""Find, rename, outline and annotate the names of a file."""
