"""Time instructions, in a given order, on the in-order core that the scheduler plans for.

The pipes, latencies and late ALUs are the scheduler's. Beyond that, the divider does one division at a time,
and nothing issues in the rest of a cycle after a jump, a call or a taken branch.
"""

from dataclasses import dataclass

from sysy_compiler.backend.ir import Uop
from sysy_compiler.backend.passes.scheduling import may_read_late
from sysy_compiler.backend.regions import is_hammock
from sysy_compiler.target.instructions import LATE, Form, Op
from sysy_compiler.target.registers import RA

_PIPES = 2


@dataclass(frozen=True, slots=True)
class Issue:
    cycle: int
    producers: tuple[int, ...]
    """The earlier instructions whose results it reads. Instructions are numbered as they issue."""
    awaited: int | None
    """The instruction that held it back, if any did."""
    register: int
    """The result that it waited for, or 0 if it waited for the divider."""
    is_late: bool
    """It issued before an operand arrived, and so uses a late ALU."""


class Core:
    def __init__(self) -> None:
        self.issues: list[Issue] = []
        self.cycle = 0
        self._group: list[Uop] = []
        """What has issued in this cycle."""
        self._results: dict[int, tuple[int, int]] = {}
        """For each register, the instruction that wrote it last and the cycle in which its value arrives."""
        self._divider = 0, 0
        """The last division, and the cycle in which it ends."""

    @property
    def divider_free(self) -> int:
        """The cycle in which the last division ends."""
        return self._divider[1]

    def issue(self, uop: Uop) -> Issue:
        if not self._has_pipe_for(uop):
            self.end_cycle()
        # A call only passes its arguments on, and a return its result.
        sources = (RA,) if uop.op is Op.RET else () if uop.op.form is Form.CALL else uop.sources
        operands = {source: self._results[source] for source in sources if source in self._results}
        waits = [(self._divider[1], self._divider[0], 0)] if uop.op.divides else []
        for source, (producer, arrival) in operands.items():
            slack = LATE if may_read_late(uop, source) else 0
            waits.append((max(arrival - slack, self.issues[producer].cycle + 1), producer, source))
        earliest, awaited, register = max(waits, default=(0, 0, 0))
        is_held = earliest > self.cycle
        if is_held:
            self.cycle, self._group = earliest, []
        is_late = any(arrival > self.cycle for _, arrival in operands.values())
        producers = tuple(producer for producer, _ in operands.values())
        self.issues.append(Issue(self.cycle, producers, awaited if is_held else None, register, is_late))
        self._group.append(uop)
        self._record_result(uop, self.cycle + (LATE if is_late else 0))
        return self.issues[-1]

    def end_cycle(self) -> None:
        if self._group:
            self.cycle, self._group = self.cycle + 1, []

    def _has_pipe_for(self, uop: Uop) -> bool:
        """A predicated branch and its instruction fill both pipes."""
        return len(self._group) < _PIPES and not any(
            other.op.pipe & uop.op.pipe or is_hammock(other) or is_hammock(uop) for other in self._group
        )

    def _record_result(self, uop: Uop, start: int) -> None:
        result = len(self.issues) - 1, start + uop.op.latency
        if uop.op.form is Form.CALL:
            # The callee's time is left out, and all that was under way is taken to end within it.
            self._results, self._divider = {}, (0, 0)
            self.end_cycle()
        elif uop.dest:
            self._results[uop.dest] = result
        if uop.op.divides:
            self._divider = result
