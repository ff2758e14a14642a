"""The limits on a program, which the manual states. Past one, the compiler refuses at once."""

FILE_CHARACTERS = 16_000_000
NESTING = 2_000
"""Of statements, and apart from that, of parentheses, calls, subscripts, signs and lists in one phrase."""
DIMENSIONS = 256
ARRAY_BYTES = 2_000_000_000
"""Of one array, of the globals, or of one frame. RISC-V code reaches 2 GiB, which also holds the code."""
SYNTAX_ERRORS = 10_000
"""Past these, the rest of a file is not read."""
SHOWN_DIAGNOSTICS = 200
