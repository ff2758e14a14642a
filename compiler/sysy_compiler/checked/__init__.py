"""Find what makes a program invalid, by running a copy of it that checks itself."""
