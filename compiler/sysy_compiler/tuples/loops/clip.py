"""Skip the rounds of a counted loop that a guard on the counter leaves with nothing to do.

while (j < n) {               while (j < min(n, k)) {
    if (j < k) f(j);     →        f(j);
    j = j + 1;                    j = j + 1;
}                             }
                              if (j < n) j = n;
"""

from dataclasses import replace

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.arithmetic import ONE
from sysy_compiler.syntax.positions import Position
from sysy_compiler.tuples.ir import Function, Op, Operand, Quad
from sysy_compiler.tuples.loops.counted import Counted, counted_loops, order_at
from sysy_compiler.tuples.loops.edits import Edits
from sysy_compiler.tuples.loops.surroundings import Surroundings
from sysy_compiler.tuples.remarks import Remark


def clip_loops(function: Function, notes: list[Remark], around: Surroundings) -> Function:
    quads, edits = function.quads, Edits(function)
    for loop in counted_loops(function, around.pure):
        if _clip(quads, loop, edits):
            position = Position(function.key, quads[loop.head].node)
            message = Message("clipped: rounds that only step the counter are skipped")
            notes.append(Remark("clip", position, message))
    return edits.apply()


def _clip(quads: list[Quad], loop: Counted, edits: Edits) -> bool:
    guard = order_at(quads, loop.body)
    if guard is None or loop.counter not in (guard.low, guard.high):
        return False
    holds_early = guard.low is loop.counter
    pivot = guard.high if holds_early else guard.low
    is_idle_if_true = _is_idle(quads, loop, loop.body + 2)
    if not loop.is_invariant(pivot):
        return False
    if not is_idle_if_true and not _is_idle(quads, loop, loop.labels[guard.otherwise]):
        return False

    head, counter, bound = quads[loop.head], loop.counter, loop.bound
    node, end = head.node, quads[loop.end].label
    # The pivot may be undefined where the loop has no round.
    before: list[Quad] = []
    before.append(
        Quad(Op.BEZ, node, None, (edits.compute(before, node, Op.LESS, counter, bound),), label=end)
    )
    # The guard changes its answer at `turn`: the pivot or one more, but at most the bound.
    is_within = edits.compute(before, node, Op.LESS, pivot, bound)
    if holds_early != guard.is_strict:
        pivot = edits.compute(before, node, Op.ADD, pivot, ONE)
    gap = edits.compute(before, node, Op.SUB, pivot, bound)
    turn = edits.compute(before, node, Op.ADD, bound, edits.compute(before, node, Op.MUL, gap, is_within))

    if holds_early == is_idle_if_true:
        before += _advance(loop, turn, node, edits)
    else:
        rest = edits.label("clipped")
        edits.replacements[loop.head + 1] = [replace(quads[loop.head + 1], op=Op.LESS, args=(counter, turn))]
        edits.replacements[loop.head + 2] = [replace(quads[loop.head + 2], label=rest)]
        after = [Quad(Op.LABEL, node, label=rest), *_advance(loop, bound, node, edits)]
        edits.replacements[loop.end] = [*after, quads[loop.end]]
    edits.replacements[loop.head] = [*before, head]
    skip = Quad(Op.JMP, quads[loop.body + 1].node, label=guard.otherwise)
    edits.replacements[loop.body] = []
    edits.replacements[loop.body + 1] = [skip] if is_idle_if_true else []
    return True


def _is_idle(quads: list[Quad], loop: Counted, index: int) -> bool:
    """Whether control goes from `index` straight to a step."""
    while index < loop.end and quads[index].op in (Op.LABEL, Op.JMP):
        following = loop.labels[quads[index].label] if quads[index].op is Op.JMP else index + 1
        if following <= index:
            return False
        index = following
    return index in loop.steps and quads[index + 1].op is Op.JMP


def _advance(loop: Counted, value: Operand, node: int, edits: Edits) -> list[Quad]:
    """`if (counter < value) counter = value;`"""
    code: list[Quad] = []
    done = edits.label("endif")
    is_behind = edits.compute(code, node, Op.LESS, loop.counter, value)
    return [
        *code,
        Quad(Op.BEZ, node, None, (is_behind,), label=done),
        Quad(Op.ASSIGN, node, loop.counter, (value,)),
        Quad(Op.LABEL, node, label=done),
    ]
