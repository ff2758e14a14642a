"""Move the program, and decide which of the machine's stops the user is to see.

A motion, such as a step over a line, is a generator. It yields between runs of the machine, so that the
session can answer requests meanwhile. If anything but its own aim stops it, it raises `Halt`.
"""

from collections.abc import Callable, Generator, Set
from enum import Enum, auto

from sysy_compiler.machine.debugging.debuggee import Debuggee
from sysy_compiler.machine.debugging.records import Goal, Reason, Stop
from sysy_compiler.machine.findings import Violation
from sysy_lsp.debugger.breakpoints import Breakpoints, Hit

ANY_DEPTH = 1 << 30
"""More calls than the stack can hold."""

_ENDINGS = (Reason.START, Reason.FAULT, Reason.REPORT, Reason.EXIT)


class Progress(Enum):
    RUNNING = auto()
    NEEDS_INPUT = auto()


Motion = Generator[Progress, None, None]


class Halt(Exception):
    """The motion met a breakpoint. If `hit` is None, the machine can go no further in that direction."""

    def __init__(self, hit: Hit | None = None) -> None:
        super().__init__()
        self.hit = hit


def _never(stop: Stop) -> bool:
    return False


class Execution:
    def __init__(self, debuggee: Debuggee, breakpoints: Breakpoints) -> None:
        self.debuggee = debuggee
        self.stop = debuggee.where()
        """Where the program stands."""
        self._breakpoints = breakpoints

    def begin(self) -> Motion:
        """A run looks only beyond the present moment, so the first moment is looked at here."""
        if hit := self._breakpoints.hit_by(self.stop, is_forward=True):
            raise Halt(hit)
        yield from self.run()

    def run(
        self, steps: Set[int] = frozenset(), depth: int = 0, has_arrived: Callable[[Stop], bool] = _never
    ) -> Motion:
        """`steps` and `depth` are those of a `Goal`. They must cover each stop that has arrived."""
        yield from self._move(lambda: self.debuggee.run(self._goal(steps, depth)), has_arrived, True)

    def run_back(
        self, steps: Set[int] = frozenset(), depth: int = 0, has_arrived: Callable[[Stop], bool] = _never
    ) -> Motion:
        yield from self._move(lambda: self.debuggee.run_back(self._goal(steps, depth)), has_arrived, False)

    def step(self) -> Motion:
        yield from self._move(lambda: self.debuggee.step(1, self._breakpoints.ranges()), lambda _: True, True)

    def step_back(self) -> Motion:
        yield from self._move(self.debuggee.step_back, lambda _: True, False)

    def go_to_violation(self, violation: Violation) -> Motion:
        yield from self._move_unseen(lambda: self.debuggee.go_to_violation(violation))

    def rewind_to_first(self, own: Set[int], others: Set[int], call: Set[int], depth: int) -> Motion:
        """Go back to the first of `own` that this call has reached since it last reached one of `others`."""
        while True:
            yield from self._move_unseen(
                lambda: self.debuggee.run_back(Goal(steps=frozenset(others | call), depth=depth))
            )
            if self.stop.reason is Reason.START or self.stop.depth < depth or self.stop.pc in others:
                break
        if self.stop.pc not in own:
            yield from self._move_unseen(lambda: self.debuggee.run(Goal(steps=frozenset(own), depth=depth)))

    def _goal(self, steps: Set[int], depth: int) -> Goal:
        return Goal(self._breakpoints.addresses(), self._breakpoints.ranges(), frozenset(steps), depth)

    def _move(
        self, advance: Callable[[], Stop], has_arrived: Callable[[Stop], bool], is_forward: bool
    ) -> Motion:
        while True:
            before, self.stop = self.stop, advance()
            # A pause may fall on a breakpoint too, so each new moment is looked at, whatever its reason.
            has_moved = self.stop.moment != before.moment
            is_stuck = self.stop.reason in _ENDINGS
            if has_moved and (not is_stuck or self.stop.reason is Reason.START):
                if hit := self._breakpoints.hit_by(self.stop, is_forward):
                    raise Halt(hit)
                if not is_stuck and has_arrived(self.stop):
                    return
            if is_stuck:
                raise Halt
            yield Progress.NEEDS_INPUT if self.stop.reason is Reason.INPUT else Progress.RUNNING

    def _move_unseen(self, advance: Callable[[], Stop]) -> Motion:
        """Without regard to breakpoints."""
        self.stop = advance()
        while self.stop.reason is Reason.PAUSE:
            yield Progress.RUNNING
            self.stop = advance()
