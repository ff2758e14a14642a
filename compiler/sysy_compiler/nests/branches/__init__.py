"""What if-conversion needs to know of a stretch of branches, and the straight code that replaces it."""
