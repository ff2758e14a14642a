"""How the command ends."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from sysy_compiler.diagnostics.message import Message


class Exit(IntEnum):
    SUCCESS = 0
    PROGRAM_ERRORS = 1
    WRONG_CALL = 2
    COMPILER_BUG = 70


class CallError(Exception):
    """A wrong call, or one that this computer cannot carry out. It takes the arguments of a `Message`."""

    def __init__(self, template: str, /, **arguments: object) -> None:
        self.message = Message(template, **arguments)
        super().__init__(self.message)


class FileError(CallError):
    """One file cannot be read or written. The work on others may go on."""


def cannot_read(path: object, reason: object) -> FileError:
    return FileError("cannot read {path}: {reason}", path=path, reason=reason)


def cannot_write(path: object, reason: object) -> FileError:
    return FileError("cannot write {path}: {reason}", path=path, reason=reason)


@contextmanager
def writing(path: object) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise cannot_write(path, error.strerror) from None
