"""Compile version after version of a file, redoing only what changed."""
