"""List scheduling for an in-order core that issues two instructions a cycle.

The priority of a Uop is its critical path: the longest chain of latencies that must follow it.
"""

from collections import Counter
from collections.abc import Callable

from sysy_compiler.backend.ir import FIRST_VREG, Function, Loop, Uop
from sysy_compiler.backend.liveness import live_vregs
from sysy_compiler.target.instructions import Op, Unit
from sysy_compiler.target.registers import SP

_WINDOW = 160
"""The most Uops that are ordered together, which keeps the time linear in a block's length."""
_REGISTERS = 24


def schedule_vregs(function: Function) -> None:
    """Before allocation. As in Goodman and Hsu's method, high register pressure comes before latency."""
    live_in, live_out = live_vregs(function)
    read_in: dict[Loop, set[int]] = {}
    for block in function.blocks:
        if len(block.uops) < 3:
            continue
        reads = Counter([source for uop in block.uops for source in uop.sources])
        reads.update(live_out[block.number])
        live = live_in[block.number]
        if (loop := block.loop) is not None:
            # What a loop does not read can wait in the stack until it ends.
            if loop not in read_in:
                read_in[loop] = {
                    source for member in loop.blocks for uop in member.uops for source in uop.sources
                }
            live = live & read_in[loop]
        live = live | {phi.dest for phi in block.phis}
        # Outside loops there is little to gain, and each register past the temporaries must be saved.
        pressure = _Pressure(function.floats, reads, live, _REGISTERS if block.loop else _REGISTERS // 2)
        successors = {phi.sources[block]: phi.dest for after in block.successors for phi in after.phis}
        block.uops = _schedule_runs(block.uops, _touches_machine_register, pressure, successors)


def schedule_instructions(function: Function) -> None:
    """After allocation. Only latency counts, and each reuse of a register is one more dependence."""
    for block in function.blocks:
        if len(block.uops) > 2:
            block.uops = _schedule_runs(block.uops, _is_barrier, None, {})


def _touches_machine_register(uop: Uop) -> bool:
    if uop.op is Op.MV or uop.op is Op.FMV:
        return True
    return uop.op.unit is Unit.BRANCH or 0 < uop.dest < FIRST_VREG


def _is_barrier(uop: Uop) -> bool:
    return uop.op.unit is Unit.BRANCH or uop.dest == SP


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
    for index, uop in enumerate(run):
        op, dest = uop.op, uop.dest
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
    heights, waits, earliest = [0] * len(run), [0] * len(run), [0] * len(run)
    for index in range(last - 1, -1, -1):
        height = run[index].op.latency if run[index].op.divides else 0
        for later, delay in edges[index]:
            waits[later] += 1
            if heights[later] + delay > height:
                height = heights[later] + delay
        heights[index] = height
    # A tie goes to the Uop that needs a unit other than the two ALUs, and then to the earlier one.
    ranks = [(2 * heights[n] + (uop.op.unit is not Unit.ALU)) * len(run) - n for n, uop in enumerate(run)]
    ready = [index for index in range(last) if not waits[index]]
    order: list[Uop] = []
    cycle = issued = busy = 0
    while ready:
        allowed = ready
        if pressure and (pressure.live[0] >= pressure.limits[0] or pressure.live[1] >= pressure.limits[1]):
            allowed = [index for index in ready if pressure.allows(run[index])] or [min(ready)]
        best = -1
        for index in allowed:
            if (
                earliest[index] <= cycle
                and (best < 0 or ranks[index] > ranks[best])
                and not busy & run[index].op.port
            ):
                best = index
        if best < 0:
            cycle, issued, busy = max(cycle + 1, min([earliest[index] for index in allowed])), 0, 0
            continue
        ready.remove(best)
        order.append(run[best])
        if pressure:
            pressure.issue(run[best])
        for later, delay in edges[best]:
            if cycle + delay > earliest[later]:
                earliest[later] = cycle + delay
            waits[later] -= 1
            if not waits[later] and later != last:
                ready.append(later)
        issued, busy = issued + 1, busy | run[best].op.port
        if issued == 2:
            cycle, issued, busy = cycle + 1, 0, 0
    if pressure:
        pressure.issue(run[last])
    return [*order, run[last]]
