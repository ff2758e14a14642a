"""The formatter. It changes only the white space between tokens and comments."""
