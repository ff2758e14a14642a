"""Closed forms: replace a loop that only steps remainders by the formula for its result.

    for (i = 0; i < n; i++)
        x = (x + 5) % 97;        →     x = (x + n % 97 * 5) % 97;

LLVM does the same for sums of polynomials, but it knows no formula with a remainder in it. This one holds
if `x` is not negative and no step overflows, which is tested before it is used.
"""

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.nests.cost import unwrapped
from sysy_compiler.nests.ir import For, If, Node, written_in
from sysy_compiler.nests.nest import Nest
from sysy_compiler.nests.polynomials import Polynomial
from sysy_compiler.nests.ranges import GREATEST
from sysy_compiler.nests.rebuilding import Rebuilder
from sysy_compiler.tuples.ir import Op, Quad, Var


def solve_recurrences(nest: Nest) -> None:
    nest.rewrite(lambda loop: _solve(nest, loop))


def _solve(nest: Nest, loop: For) -> list[Node] | None:
    quads = [node for node in loop.body if isinstance(node, Quad) and node.dest and not node.callee]
    if not quads or len(quads) < len(loop.body) or abs(loop.step) > 1:
        return None
    last_writes = {quad.dest: quad for quad in quads}
    live = nest.liveness.around[loop]
    recurrences: dict[Var, tuple[Polynomial, int]] = {}
    r = Rebuilder(nest, loop)
    for variable in (v for v in written_in(loop.body) if v in live.at_test):
        result = nest.evolution.results[last_writes[variable]].atom
        if result is None or result.op is not Op.MOD:
            return None
        step = unwrapped(result.operands[0]) - nest.evolution.around[loop].inside[variable]
        if not r.can_compute(step):
            return None
        recurrences[variable] = step, result.operands[1].offset
    nodes: list[Node] = []
    plain = r.writer.label("plain")
    trips = r.trip_count(nodes)

    def require(value: Var, most: Var | int) -> None:
        for op, limit in (Op.MOREOREQUAL, 0), (Op.LESSOREQUAL, most):
            r.emit(nodes, Op.BEZ, None, r.compute(nodes, op, value, limit)).label = plain

    require(trips, GREATEST)
    steps = {v: r.compute(nodes, Op.ASSIGN, r.value(nodes, step)) for v, (step, _) in recurrences.items()}
    counts = {v: r.compute(nodes, Op.MOD, trips, modulus) for v, (_, modulus) in recurrences.items()}
    for variable, (step, modulus) in recurrences.items():
        # Neither a step of the loop nor the formula may overflow.
        if modulus > GREATEST // 2:
            return None
        require(variable, GREATEST // 2)
        if (step.constant or 0) > 0:
            require(steps[variable], GREATEST // 2)
            require(counts[variable], GREATEST // 2 // step.offset)
        else:
            require(steps[variable], GREATEST // 2 // modulus)
    for variable, (_, modulus) in recurrences.items():
        total = r.compute(
            nodes, Op.ADD, variable, r.compute(nodes, Op.MUL, counts[variable], steps[variable])
        )
        r.emit(nodes, Op.MOD, variable, total, modulus)
    r.emit(nodes, Op.ADD, loop.counter, loop.counter, r.compute(nodes, Op.MUL, trips, loop.step))
    r.emit(nodes, Op.LABEL, None).label = plain
    nest.remark("recurrences", loop.head, Message("replaced by a formula, where its values are small enough"))
    return [*r.where_it_runs([If(nodes)]), r.the_rest()]
