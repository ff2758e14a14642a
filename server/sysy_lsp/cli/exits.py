"""How the command ends."""

from enum import IntEnum


class Exit(IntEnum):
    SUCCESS = 0
    PROGRAM_ERRORS = 1
    WRONG_CALL = 2
    COMPILER_BUG = 70
    INTERRUPTED = 130


class CallError(Exception):
    """A wrong call, or a file that cannot be read or written. Its text is one line for the user."""
