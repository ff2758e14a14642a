"""What the assembler raises."""

from sysy_compiler.diagnostics.message import Message


class AssemblyError(Exception):
    def __init__(self, line: int, cause: Message, hint: Message | None = None) -> None:
        super().__init__(line, cause, hint)
        self.line = line
        """Zero-based."""
        self.cause = cause
        self.hint = hint
        """Says which other target the text seems to be written for."""

    @property
    def message(self) -> Message:
        """The cause with its hint, without the line."""
        if self.hint is None:
            return self.cause
        return Message("{cause}; {hint}", cause=self.cause, hint=self.hint)

    def __str__(self) -> str:
        return str(Message("line {line} of the assembly: {cause}", line=self.line + 1, cause=self.message))


class StatementError(Exception):
    """A mistake found by code that does not know the line. It becomes an `AssemblyError`."""

    def __init__(self, cause: Message) -> None:
        super().__init__(cause)
        self.cause = cause


def shown(text: str) -> str:
    """The user's text for a message: short, and with nothing that a terminal would obey."""
    start = "".join(each if each.isprintable() else " " if each == "\t" else "?" for each in text[:60])
    return f"{start}…" if len(text) > 60 else start
