"""What comes of translating a file of LLVM IR. The lines of that file count from 1."""

from typing import NamedTuple

from sysy_compiler.diagnostics.message import Message


class Translation(NamedTuple):
    assembly: str
    lines: list[int | None]
    """For each line of the assembly, the line of the IR that it comes from, if there is just one."""
    names: dict[str, str]
    """For each symbol that the assembly defines, its name in the IR."""


class IRError(Exception):
    """The IR is not valid, or LLVM cannot compile it."""

    def __init__(self, message: Message, line: int | None = None) -> None:
        super().__init__(message, line)
        self.message = message
        self.line = line

    def __str__(self) -> str:
        return str(self.message)
