"""Warnings about a checked program, and strict mode."""
