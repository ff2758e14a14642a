"""One stop as the editor sees it. The numbers of its frames and variables last until the program moves."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.debugging.records import Stop
from sysy_lsp.debugger.code_map import CodeMap
from sysy_lsp.debugger.inspection.entries import Entry
from sysy_lsp.debugger.inspection.inspector import Inspector
from sysy_lsp.debugger.inspection.state import State, Subject
from sysy_lsp.debugger.stack import VisibleFrame, visible_frames
from sysy_lsp.debugger.wire import RequestError


class Problem(NamedTuple):
    """A crash, a failed check or a broken rule."""

    code: str
    message: Message
    line: int | None = None
    """From zero, if it is known better than the line table knows it."""


class Container(NamedTuple):
    """A scope, or a value that has parts."""

    frame: VisibleFrame
    children: Callable[[], list[Entry]]


class View:
    def __init__(self, subject: Subject, code: CodeMap, stop: Stop, problem: Problem | None = None) -> None:
        self.stop, self.problem = stop, problem
        self.state = State(subject)
        self._code = code
        self._containers: list[Container] = []

    def frames(self, count: int) -> list[VisibleFrame]:
        """The innermost `count`. They are numbered from 1."""
        frames = visible_frames(self.state.frames(count + 1), self._code)[:count]
        if frames and self.problem and self.problem.line is not None:
            frames[0] = frames[0]._replace(line=self.problem.line)
        return frames

    def frame(self, number: int | None) -> VisibleFrame:
        """With no number, the innermost."""
        number = 1 if number is None else number
        if number < 1 or len(frames := self.frames(number)) < number:
            raise RequestError(Message("there is no frame {number}", number=number))
        return frames[-1]

    def inspect(self, frame: VisibleFrame) -> Inspector:
        return Inspector(self.state, frame.call_index, frame.inline_index)

    def refer_to(self, frame: VisibleFrame, children: Callable[[], list[Entry]] | None) -> int:
        """DAP's `variablesReference`, which is 0 for a value that has no parts."""
        if children is None:
            return 0
        self._containers.append(Container(frame, cache(children)))
        return len(self._containers)

    def container(self, reference: int) -> Container:
        if not 1 <= reference <= len(self._containers):
            raise RequestError(Message("that value belongs to an earlier stop"))
        return self._containers[reference - 1]
