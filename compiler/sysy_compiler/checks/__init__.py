"""Make a program check itself as it runs, and say what a failed check found."""
