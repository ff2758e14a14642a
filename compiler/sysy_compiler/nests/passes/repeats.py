"""Run one iteration of a loop whose iterations all do the same, and scale what it adds to its sums.

for (r = 0; r < n; r++)             if (0 < n) {
    s = s + a[0];             →         old = s; s = s + a[0]; s = old + (s - old) * n;
                                    }
"""

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.nests.distribution import obstacle
from sysy_compiler.nests.ir import For, Node, read_in
from sysy_compiler.nests.nest import Nest
from sysy_compiler.nests.rebuilding import Rebuilder
from sysy_compiler.nests.scalars import sort_scalars
from sysy_compiler.tuples.ir import Op, Operand


def fold_repeats(nest: Nest) -> None:
    while nest.rewrite(lambda loop: _fold(nest, loop)):
        pass


def _fold(nest: Nest, loop: For) -> list[Node] | None:
    scalars = sort_scalars(loop, nest.liveness.around[loop])
    read = read_in(loop.body)
    # A variable that is only written, if only on some paths, ends the same after one iteration as after all.
    if not loop.body or any(variable in read for variable in (loop.counter, *scalars.carried)):
        return None
    if obstacle(r := Rebuilder(nest, loop)):
        return None
    accesses = nest.evolution.accesses_in(loop.body)
    stored = {access.array for access in accesses if access.is_write}
    if any(nest.around.may_overlap(a.array, array) for a in accesses if not a.is_write for array in stored):
        return None
    # With a step of 1 the count may wrap, since the products are still right in their 32 bits.
    distance = (r.span.bound - r.span.start) * loop.direction
    if abs(loop.step) > 1 and not (
        r.assumptions.is_monotonic(loop)
        and r.assumptions.prove(lambda ranges: ranges.of(distance).high < 2**31)
    ):
        return None
    nodes: list[Node] = []
    trips = r.trip_count(nodes)
    before: dict[Operand, Operand] = {total: r.compute(nodes, Op.ASSIGN, total) for total in scalars.sums}
    nodes += r.copy(loop.body)
    for total in scalars.sums:
        change = r.compute(nodes, Op.SUB, total, before[total])
        r.emit(nodes, Op.ADD, total, before[total], r.compute(nodes, Op.MUL, change, trips))
    r.emit(nodes, Op.ADD, loop.counter, loop.counter, r.compute(nodes, Op.MUL, trips, loop.step))
    nest.remark("repeats", loop.head, Message("runs once: every iteration does the same"))
    return r.versioned(nodes)
