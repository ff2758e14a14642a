"""Assemble the text that the compiler prints, and run it with no toolchain."""
