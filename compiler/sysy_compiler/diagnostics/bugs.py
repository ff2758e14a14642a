"""A fault of ours, not of the program, with the function and the stage that it struck in."""

from collections.abc import Iterator
from contextlib import contextmanager

from sysy_compiler.diagnostics.message import Message

_LONGEST_DETAIL = 300


class CompilerBug(Exception):
    def __init__(self, function: str, stage: str, detail: str) -> None:
        super().__init__(function, stage, detail)
        self.function = function
        self.stage = stage
        self.detail = detail

    @classmethod
    def caused_by(cls, error: BaseException, function: str, stage: str) -> "CompilerBug":
        return error if isinstance(error, cls) else cls(function, stage, f"{type(error).__name__}: {error}")

    @property
    def message(self) -> Message:
        detail = " ".join(self.detail.split())
        detail = detail[:_LONGEST_DETAIL] + "..." * (len(detail) > _LONGEST_DETAIL)
        facts = {"stage": self.stage, "detail": detail}
        if name := self.function:
            return Message("compiler bug in function '{name}', stage {stage}: {detail}", name=name, **facts)
        return Message("compiler bug in stage {stage}: {detail}", **facts)


@contextmanager
def blaming(stage: str, function: str = "") -> Iterator[None]:
    """Any failure inside becomes a `CompilerBug`, unless the system caused it. It is also a decorator."""
    try:
        yield
    except (CompilerBug, MemoryError, OSError):
        raise
    except Exception as error:
        raise CompilerBug.caused_by(error, function, stage) from error
