"""How the command ends."""

from enum import IntEnum


class Exit(IntEnum):
    SUCCESS = 0
    PROGRAM_ERRORS = 1
    WRONG_CALL = 2
    COMPILER_BUG = 70


class CallError(Exception):
    """A wrong call, or one that this computer cannot carry out. Its text is one line for the user."""


class FileError(CallError):
    """One file cannot be read or written. The work on others may go on."""
