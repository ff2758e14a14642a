"""Peel the iterations of a loop in which a divisor runs through the powers of a constant.

    p = 1;                                    p = 1;
    while (p < n) {                           if (p >= n) goto end; s = s + x / p % 10; p = p * 10;
        s = s + x / p % 10;          →        if (p >= n) goto end; s = s + x / p % 10; p = p * 10;
        p = p * 10;                           …
    }                                         while (p < n) { … }

An `int` holds few such powers. In each peeled iteration the divisor is a constant, so no division is left.
The loop itself follows them, so the pass is right however many it peels. The number is only a guess.

A division by a power of two is a plain shift if the dividend is not negative. So, as in `signs.py`, the
iterations get a second copy for that case.
"""

from dataclasses import replace

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.nests.copying import (
    copy_nodes,
    is_plain_innermost,
    keeps_its_temporaries,
    versioned_by_sign,
)
from sysy_compiler.nests.cost import size_of
from sysy_compiler.nests.ir import For, Loop, Node, While, head_of, loops_in, quads_in, walk, written_in
from sysy_compiler.nests.nest import Nest
from sysy_compiler.nests.ranges import GREATEST
from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import MIRRORED, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.writer import Writer

MOST_INSTRUCTIONS = 500
"""In all the peeled iterations of one loop."""


def peel_loops(nest: Nest) -> None:
    replacements: dict[Node, list[Node]] = {}
    for loop in loops_in(nest.body):
        count = _iterations_to_peel(nest, loop)
        if not count or not keeps_its_temporaries(loop, nest):
            continue
        growth = count * len(list(walk([loop])))
        if count * size_of(loop.body) > MOST_INSTRUCTIONS or growth > nest.room:
            message = Message("not peeled: {count} copies of its body would be too long", count=count)
            nest.remark("peel", head_of(loop), message, is_refusal=True)
            continue
        nest.room -= growth
        writer = nest.writer
        writer.move_to(head_of(loop))
        replacements[loop] = (
            _peeled_for(loop, count, writer) if isinstance(loop, For) else _peeled_while(loop, count, writer)
        )
        if (dividends := _shifted_invariants(loop)) and growth <= nest.room:
            nest.room -= growth
            replacements[loop] = versioned_by_sign(replacements[loop], dividends, head_of(loop), writer)
        message = Message("{count} iterations are peeled, so that each divides by a constant", count=count)
        nest.remark("peel", head_of(loop), message)
    nest.replace(replacements)


def _iterations_to_peel(nest: Nest, loop: Loop) -> int:
    quads = quads_in(loop.body)
    if not is_plain_innermost(loop):
        return 0
    divisions = [quad for quad in quads if quad.op in (Op.DIV, Op.MOD) and quad.type is Scalar.INT]
    return max((_count_powers(nest, loop, *quad.args) for quad in divisions), default=0)


def _count_powers(nest: Nest, loop: Loop, dividend: Operand, divisor: Operand) -> int:
    """How many positive values it takes, if each iteration multiplies or divides it by one constant."""
    if not isinstance(divisor, Var) or divisor.storage is Storage.GLOBAL:
        return 0
    steps = [node for node in walk(loop.body) if isinstance(node, Quad) and node.dest is divisor]
    if len(steps) != 1 or steps[0] not in loop.body or not (ratio := _ratio(steps[0])):
        return 0
    if ratio == 2 and _is_bounded_by(loop, divisor, dividend):
        return 0  # LLVM then knows that the dividend is positive, and shifts it.
    value, count = _start(nest, loop, divisor), 0
    while 0 < value <= GREATEST:
        value, count = value // ratio if steps[0].op is Op.DIV else value * ratio, count + 1
    return count


def _shifted_invariants(loop: Loop) -> list[Var]:
    """The variables that the loop leaves unchanged, and divides by one that runs through powers of two."""
    quads, written = [quad for quad in quads_in(loop.body) if quad.type is Scalar.INT], written_in([loop])
    powers = {quad.dest for quad in quads if _ratio(quad).bit_count() == 1}
    dividends = [quad.args[0] for quad in quads if quad.op in (Op.DIV, Op.MOD) and quad.args[1] in powers]
    return [each for each in dict.fromkeys(dividends) if isinstance(each, Var) and each not in written]


def _is_bounded_by(loop: Loop, divisor: Var, dividend: Operand) -> bool:
    tests = [quad for quad in quads_in(loop.body) if quad.op in MIRRORED]
    return isinstance(loop, While) and bool(tests) and set(tests[0].args) == {divisor, dividend}


def _ratio(step: Quad) -> int:
    """The `c` of `p = p * c` or `p = p / c`, or 0 for any other tuple."""
    if step.op is Op.ADD and step.args == (step.dest, step.dest):
        return 2
    for variable, ratio in {Op.MUL: [step.args, step.args[::-1]], Op.DIV: [step.args]}.get(step.op, []):
        if variable is step.dest and isinstance(ratio, Const) and ratio.bits > 1:
            return ratio.bits
    return 0


def _start(nest: Nest, loop: Loop, variable: Var) -> int:
    """The constant that the last assignment before the loop gives it, or 0 if there is none."""
    nodes = list(walk(nest.body))
    writes = [node for node in nodes[: nodes.index(loop)] if isinstance(node, Quad) and node.dest is variable]
    value = writes[-1].args[0] if writes and writes[-1].op is Op.ASSIGN else None
    return value.bits if isinstance(value, Const) else 0


def _peeled_while(loop: While, count: int, writer: Writer) -> list[Node]:
    """In each copy the label moves from the top to the bottom, so a jump back leads on to the next copy."""
    nodes: list[Node] = []
    end = writer.label("peeled")
    for _ in range(count):
        head, *body = copy_nodes(loop.body, writer)
        assert isinstance(head, Quad)
        writer.jump(end)  # A `While` that reaches its bottom without a jump has ended.
        nodes += *body, writer.quads[-1], replace(head, finite=False, rolled=False)
    writer.place(end)
    return [*nodes, loop, writer.quads[-1]]


def _peeled_for(loop: For, count: int, writer: Writer) -> list[Node]:
    nodes: list[Node] = [writer.emit(Op.ASSIGN, loop.counter, loop.start)]
    end = writer.label("peeled")
    for _ in range(count):
        writer.jump_unless(loop.relation, loop.counter, loop.bound, end)
        nodes += *writer.quads[-2:], *copy_nodes(loop.body, writer)
        nodes.append(writer.emit(Op.ADD, loop.counter, loop.counter, loop.step))
    writer.place(end)
    return [*nodes, replace(loop, start=loop.counter, is_rolled=True), writer.quads[-1]]
