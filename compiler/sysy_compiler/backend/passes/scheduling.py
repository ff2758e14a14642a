"""List scheduling for an in-order core that issues two instructions a cycle.

The priority of a Uop is its critical path: the longest chain of latencies that must follow it.

The core has late ALUs. An addition may issue up to two cycles before its operand arrives from a load or a
multiplication. Nothing stalls then, but its own result comes two cycles late.
"""

from collections import Counter
from collections.abc import Callable

from sysy_compiler.backend.ir import FIRST_VREG, Function, Loop, Uop
from sysy_compiler.backend.liveness import live_vregs
from sysy_compiler.backend.regions import find_regions, is_hammock
from sysy_compiler.target.instructions import LATE, Op, Unit
from sysy_compiler.target.registers import SP

_WINDOW = 160
"""The most Uops that are ordered together, which keeps the time linear in a block's length."""
_REGISTERS = 24
_STARTED = 4
"""Beside the bits of the two pipes: something has issued in this cycle."""
_WHOLE_CYCLE = 7
"""A predicated branch and its instruction fill both pipes."""


def schedule_vregs(function: Function) -> None:
    """Before allocation. As in Goodman and Hsu's method, high register pressure comes before latency."""
    live_in, live_out = live_vregs(function)
    read_in: dict[Loop, set[int]] = {}
    for region in find_regions(function):
        first, last, uops = region.blocks[0], region.blocks[-1], region.uops
        if len(uops) < 3:
            continue
        reads = Counter([source for uop in uops for source in uop.sources])
        reads.update(live_out[last.number])
        live = live_in[first.number]
        if (loop := first.loop) is not None:
            # What a loop does not read can wait in the stack until it ends.
            if loop not in read_in:
                read_in[loop] = {
                    source for member in loop.blocks for uop in member.uops for source in uop.sources
                }
            live = live & read_in[loop]
        live = live | {phi.dest for phi in first.phis}
        # Outside loops there is little to gain, and each register past the temporaries must be saved.
        pressure = _Pressure(function.floats, reads, live, _REGISTERS if loop else _REGISTERS // 2)
        successors = {phi.sources[last]: phi.dest for after in last.successors for phi in after.phis}
        region.reorder(_schedule_runs(uops, _touches_machine_register, pressure, successors))


def schedule_instructions(function: Function) -> None:
    """After allocation. Only latency counts, and each reuse of a register is one more dependence."""
    for region in find_regions(function):
        if len(region.uops) > 2:
            region.reorder(_schedule_runs(region.uops, _is_barrier, None, {}))


def _touches_machine_register(uop: Uop) -> bool:
    return uop.op is Op.MV or uop.op is Op.FMV or 0 < uop.dest < FIRST_VREG or _is_barrier(uop)


def _is_barrier(uop: Uop) -> bool:
    return (uop.op.unit is Unit.BRANCH and not is_hammock(uop)) or uop.dest == SP


class _Pressure:
    """How many VRegs of each file are live."""

    def __init__(self, floats: list[bool], reads: Counter[int], live: set[int], limit: int) -> None:
        self.floats, self.reads = floats, reads
        live_floats = sum([floats[vreg] for vreg in live])
        self.live = [len(live) - live_floats, live_floats]
        self.limits = [max(limit, count + 3) for count in self.live]

    def allows(self, uop: Uop) -> bool:
        file = self.floats[uop.dest]
        if not uop.dest or self.live[file] < self.limits[file]:
            return True
        return any(self.reads[source] == 1 and self.floats[source] == file for source in uop.sources)

    def issue(self, uop: Uop) -> None:
        for source in uop.sources:
            if source >= FIRST_VREG:
                self.reads[source] -= 1
                self.live[self.floats[source]] -= not self.reads[source]
        if uop.dest >= FIRST_VREG:
            self.live[self.floats[uop.dest]] += 1


def _schedule_runs(
    uops: list[Uop], stays: Callable[[Uop], bool], pressure: _Pressure | None, replaces: dict[int, int]
) -> list[Uop]:
    """Order the Uops between those that stay. The last of each run stays last."""
    ordered: list[Uop] = []
    start = 0
    for index, uop in enumerate(uops):
        if stays(uop) or index - start == _WINDOW:
            run = uops[start : index + 1]
            if len(run) > 2:
                run = _issue(run, _dependences(run, replaces), pressure)
            elif pressure:
                for member in run:
                    pressure.issue(member)
            ordered += run
            start = index + 1
    return ordered


_Edges = list[list[tuple[int, int]]]
"""For each Uop, those that must follow it, and by how many cycles."""


def _dependences(run: list[Uop], replaces: dict[int, int]) -> _Edges:
    edges: _Edges = [[] for _ in run]
    writer: dict[int, int] = {}
    readers: dict[int, list[int]] = {}
    accesses: list[tuple[int, Uop, int]] = []
    stores: list[tuple[int, Uop, int]] = []
    hammocks: list[int] = []
    for index, uop in enumerate(run):
        op, dest = uop.op, uop.dest
        if is_hammock(uop):
            # Hammocks keep their order. Each also waits for the other readers of its sources, so that
            # its result can take the register of one of them.
            for earlier in hammocks + [n for source in uop.sources for n in readers.get(source, [])]:
                edges[earlier].append((index, 0))
            hammocks = [index]
        for source in uop.sources:
            if source in writer:
                edges[writer[source]].append((index, run[writer[source]].op.latency))
            readers.setdefault(source, []).append(index)
        if op.bytes:
            version = writer.get(uop.sources[0], -1)
            for earlier, other, other_version in accesses if op.stores else stores:
                if _may_overlap(uop, other, version == other_version):
                    edges[earlier].append((index, 0))
            accesses.append((index, uop, version))
            if op.stores:
                stores.append(accesses[-1])
        if dest:
            # A phi's next value waits for the reads of its current one, so that they can share a register.
            for reader in readers.pop(dest, []) or readers.get(replaces.get(dest, -1), []):
                if reader != index:
                    edges[reader].append((index, 0))
            if dest in writer:
                edges[writer[dest]].append((index, 0))
            writer[dest] = index
    return edges


def _may_overlap(one: Uop, other: Uop, base_unchanged: bool) -> bool:
    if one.region != other.region and one.region is not None and other.region is not None:
        return False
    if one.slot is not other.slot:
        return not ((one.slot and one.slot.is_spill) or (other.slot and other.slot.is_spill))
    if base_unchanged and one.sources[0] == other.sources[0]:
        return -one.op.bytes < one.immediate - other.immediate < other.op.bytes
    return True


def _issue(run: list[Uop], edges: _Edges, pressure: _Pressure | None) -> list[Uop]:
    """Cycle by cycle, issue the ready Uop with the longest critical path."""
    last = len(run) - 1
    heights, waits = [0] * len(run), [0] * len(run)
    for index in range(last - 1, -1, -1):
        height = run[index].op.latency if run[index].op.divides else 0
        for later, delay in edges[index]:
            waits[later] += 1
            if heights[later] + delay > height:
                height = heights[later] + delay
        heights[index] = height
    # A tie goes to the Uop that can use only one of the pipes, and then to the earlier one.
    ranks = [(2 * heights[n] + (uop.op.pipe != 0)) * len(run) - n for n, uop in enumerate(run)]
    # The first cycle in which each Uop can issue, and the cycle in which its last operand arrives.
    earliest, arrival = [0] * len(run), [0] * len(run)
    needs = [_WHOLE_CYCLE if is_hammock(uop) else uop.op.pipe for uop in run]
    ready = [index for index in range(last) if not waits[index]]
    order: list[Uop] = []
    cycle = busy = 0
    while ready:
        allowed = ready
        if pressure and (pressure.live[0] >= pressure.limits[0] or pressure.live[1] >= pressure.limits[1]):
            allowed = [index for index in ready if pressure.allows(run[index])] or [min(ready)]
        fitting = [index for index in allowed if earliest[index] <= cycle and not busy & needs[index]]
        if not fitting:
            cycle, busy = max(cycle + 1, min([earliest[index] for index in allowed])), 0
            continue
        best = max(fitting, key=ranks.__getitem__)
        uop = run[best]
        ready.remove(best)
        order.append(uop)
        if pressure:
            pressure.issue(uop)
        start = cycle + LATE if arrival[best] > cycle else cycle
        for later, delay in edges[best]:
            if delay:
                arrival[later] = max(arrival[later], start + delay)
                slack = LATE if may_read_late(run[later], uop.dest) else 0
                earliest[later] = max(earliest[later], cycle + 1, start + delay - slack)
            waits[later] -= 1
            if not waits[later] and later != last:
                ready.append(later)
        if busy or needs[best] == _WHOLE_CYCLE:
            cycle, busy = cycle + 1, 0
        else:
            busy = needs[best] | _STARTED
    if pressure:
        pressure.issue(run[last])
    return [*order, run[last]]


def may_read_late(uop: Uop, register: int) -> bool:
    """A late ALU can do the work, or the register is only the data of a store."""
    return uop.op.unit is Unit.ALU or is_hammock(uop) or (uop.op.stores and uop.sources[0] != register)
