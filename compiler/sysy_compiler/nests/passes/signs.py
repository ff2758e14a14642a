"""Test once, before a loop, that the values which it divides do not start negative.

                                     if (x >= 0) while (x) { s = s + x % 2; x = x / 2; }
    while (x) { … }          →       else        while (x) { s = s + x % 2; x = x / 2; }

Division rounds toward zero, so `x / 2` and `x % 2` must correct for a negative `x`. Without that, each is one
instruction. A variable that is only divided, or that counts upward, stays non-negative if it starts so. LLVM
can prove this in the first copy, and drops the corrections there.

The two copies are the same, so the pass is right whatever it tests. Its analysis only guesses what will pay.
"""

from collections import defaultdict

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.nests.copying import is_plain_innermost, keeps_its_temporaries, versioned_by_sign
from sysy_compiler.nests.cost import size_of
from sysy_compiler.nests.ir import For, Loop, Node, head_of, loops_in, quads_in, walk, written_in
from sysy_compiler.nests.nest import Nest
from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Op, Operand, Quad, Storage, Var

MOST_INSTRUCTIONS = 40


def version_by_signs(nest: Nest) -> None:
    replacements: dict[Node, list[Node]] = {}
    for loop in loops_in(nest.body):
        starts = _starts_to_test(nest, loop) if _is_worth_copying(nest, loop) else []
        if starts and keeps_its_temporaries(loop, nest):
            nest.room -= len(list(walk([loop])))
            replacements[loop] = versioned_by_sign([loop], starts, head_of(loop), nest.writer)
            message = Message("has a copy that divides faster, for values that do not start negative")
            nest.remark("signs", head_of(loop), message)
    nest.replace(replacements)


def _is_worth_copying(nest: Nest, loop: Loop) -> bool:
    return is_plain_innermost(loop) and size_of(loop.body) <= min(MOST_INSTRUCTIONS, nest.room)


def _starts_to_test(nest: Nest, loop: Loop) -> list[Var]:
    quads = quads_in(loop.body)
    definitions: dict[Operand | None, list[Quad]] = defaultdict(list)
    for quad in quads:
        definitions[quad.dest].append(quad)
    counts_up = isinstance(loop, For) and loop.step == 1 and loop.is_strict

    def sources(dividend: Operand) -> list[Operand]:
        """The variables that hand their sign on to it, or none if something else may make it negative."""
        found = [dividend]
        for each in found:  # The list grows as it is read.
            if isinstance(each, Const) or each.storage is Storage.GLOBAL:
                return []
            if isinstance(loop, For) and each is loop.counter and not counts_up:
                return []
            for quad in definitions[each]:
                if quad.op is not Op.ASSIGN and not _divides_by_constant(quad):
                    return []
                if quad.args[0] not in found:
                    found.append(quad.args[0])
        return found

    reached = [each for quad in quads if _may_shift(quad) for each in sources(quad.args[0])]
    if isinstance(loop, For):
        live, starts = nest.liveness.around[loop].inside, [loop.start] * (loop.counter in reached)
    else:
        live, starts = nest.liveness.at_labels[head_of(loop).label], []
    starts += [variable for variable in written_in(loop.body) if variable in reached and variable in live]
    return [each for each in dict.fromkeys(starts) if isinstance(each, Var) and not _is_tested(each, loop)]


def _is_tested(variable: Var, loop: Loop) -> bool:
    """Whether the loop begins as `while (x > 0)` does, which already tells LLVM the sign."""
    if isinstance(loop, For) or (first := quads_in(loop.body)[1]).op not in (Op.MORE, Op.MOREOREQUAL):
        return False
    left, right = first.args
    return left is variable and isinstance(right, Const) and right.bits >= 0


def _divides_by_constant(quad: Quad) -> bool:
    if quad.op not in (Op.DIV, Op.MOD) or quad.type is not Scalar.INT:
        return False
    return isinstance(quad.args[1], Const) and quad.args[1].bits > 1


def _may_shift(quad: Quad) -> bool:
    """With a divisor that is no power of two, the correction runs beside a multiplication."""
    divisor = quad.args[1] if _divides_by_constant(quad) else None
    return isinstance(divisor, Const) and divisor.bits.bit_count() == 1
