"""Run one round of a counted loop whose rounds all do the same, and scale what it adds to its sums.

while (r < n) {              if (r < n) {
    s = s + a[0];       →        old = s; s = s + a[0];
    r = r + 1;                   s = old + (s - old) * (n - r); r = n;
}                            }
"""

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.syntax.positions import Position
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.arrays import written_array
from sysy_compiler.tuples.ir import Function, Label, Op, Quad, Var
from sysy_compiler.tuples.loops.counted import Counted, counted_loops
from sysy_compiler.tuples.loops.edits import Edits
from sysy_compiler.tuples.loops.surroundings import Surroundings
from sysy_compiler.tuples.remarks import Remark

_REFUSED = frozenset({Op.INPUT, Op.OUTPUT, Op.RET, Op.PUSH, Op.POP, Op.UNKNOWN})


def fold_repeats(function: Function, notes: list[Remark], around: Surroundings) -> Function:
    quads, edits = function.quads, Edits(function)
    for loop in counted_loops(function, around.pure):
        if loop.has_impure_calls or loop.steps != [loop.end - 2]:
            continue
        body = quads[loop.body : loop.end - 2]
        if not _is_closed(body, loop) or _reads_own_stores(body, around):
            continue
        sums = [variable for variable in _read_before_set(body) if variable in loop.written]
        if all(_only_accumulates(body, variable) for variable in sums):
            _run_once(quads, loop, sums, edits)
            position = Position(function.key, quads[loop.head].node)
            notes.append(Remark("repeats", position, Message("runs once: every round does the same")))
    return edits.apply()


def _is_closed(body: list[Quad], loop: Counted) -> bool:
    """Whether it ignores the counter and the outside world, and leaves only at its end."""
    return not any(
        quad.op in _REFUSED
        or loop.counter in quad.args
        or (quad.label is not None and not loop.body <= loop.labels[quad.label] < loop.end)
        for quad in body
    )


def _reads_own_stores(body: list[Quad], around: Surroundings) -> bool:
    written = {array for quad in body if (array := written_array(quad))}
    read = {quad.args[0] for quad in body if quad.op is Op.RARRAY}
    return any(around.may_clash(one, other) for one in written for other in read if isinstance(other, Var))


def _read_before_set(body: list[Quad]) -> list[Var]:
    """One sweep is enough: a jump back brings all that was set at its target, and more."""
    found: dict[Var, None] = {}
    arriving: dict[Label, set[Var]] = {}
    known: set[Var] = set()
    falls = True
    for quad in body:
        found.update((arg, None) for arg in quad.args if isinstance(arg, Var) and arg not in known)
        if quad.dest is not None:
            known.add(quad.dest)
        elif quad.label is None:
            continue
        elif quad.op is not Op.LABEL:
            arriving[quad.label] = known & arriving.get(quad.label, known)
            falls = falls and quad.op is not Op.JMP
        elif quad.label in arriving:
            known = known & arriving[quad.label] if falls else set(arriving[quad.label])
            falls = True
    return list(found)


def _only_accumulates(body: list[Quad], total: Var) -> bool:
    return all(
        quad.dest is total
        and quad.type is Scalar.INT
        and quad.args.count(total) == 1
        and (quad.op is Op.ADD or (quad.op is Op.SUB and quad.args[0] is total))
        for quad in body
        if quad.dest is total or total in quad.args
    )


def _run_once(quads: list[Quad], loop: Counted, sums: list[Var], edits: Edits) -> None:
    node = quads[loop.head].node
    before = [quads[loop.body - 1]]
    after: list[Quad] = []
    # The count may wrap; the products are still right in their 32 bits.
    rounds = edits.compute(after, node, Op.SUB, loop.bound, loop.counter)
    for total in sums:
        old = edits.compute(before, node, Op.ASSIGN, total)
        change = edits.compute(after, node, Op.SUB, total, old)
        scaled = edits.compute(after, node, Op.MUL, change, rounds)
        after.append(Quad(Op.ADD, node, total, (old, scaled)))
    edits.replacements[loop.body - 1] = before
    edits.replacements[loop.end - 2] = [*after, Quad(Op.ASSIGN, node, loop.counter, (loop.bound,))]
    edits.replacements[loop.end - 1] = []
