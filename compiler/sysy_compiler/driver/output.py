"""What comes of compiling one function."""

from dataclasses import dataclass

from sysy_compiler.syntax.positions import Listing


@dataclass(slots=True)
class Output:
    listing: Listing
    routines: tuple[str, ...] = ()
    """Those of `backend.routines` that it calls."""


class CompilerBug(Exception):
    """A fault of ours, not of the program."""

    def __init__(self, function: str, stage: str, detail: str) -> None:
        super().__init__(function, stage, detail)
        self.function = function
        self.stage = stage
        self.detail = detail
