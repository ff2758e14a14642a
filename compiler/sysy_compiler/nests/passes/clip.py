"""Index-set splitting: cut a loop in two where a test on its counter changes its answer.

    for (j = 0; j < n; j++)             for (j = 0; j < min(n, k); j++) f(j);
        if (j < k) f(j);          →     for (; j < n; j++) {}

Neither half needs the test. A half that is left with nothing to do is later removed, or becomes a formula.
"""

from dataclasses import replace

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.nests.build import group
from sysy_compiler.nests.cost import CostModel, size_of
from sysy_compiler.nests.ir import For, Node, loops_in, quads_in, substituted, without_ifs
from sysy_compiler.nests.nest import Nest
from sysy_compiler.nests.polynomials import Polynomial
from sysy_compiler.nests.rebuilding import Rebuilder
from sysy_compiler.tuples.ir import MIRRORED, Op, Quad
from sysy_compiler.tuples.passes.jumps import simplify_jumps

MOST_COPIED = 40
"""Instructions in the smaller half of an innermost loop. Any other loop is cut only if one half is idle."""
MOST_TESTS = 24
"""Those that are tried in one loop, since each try copies its body."""
_ROUNDS = 3


def clip_loops(nest: Nest) -> None:
    for _ in range(_ROUNDS):
        if not nest.rewrite(lambda loop: _clip(nest, loop)):
            break


def _clip(nest: Nest, loop: For) -> list[Node] | None:
    if CostModel(nest.evolution).has_few_trips(loop):
        return None
    for branch in _own_branches(loop.body)[:MOST_TESTS]:
        test = nest.evolution.conditions[branch].atom if branch in nest.evolution.conditions else None
        if test is None or test.op not in (Op.LESS, Op.LESSOREQUAL, Op.MORE, Op.MOREOREQUAL):
            continue
        r = Rebuilder(nest, loop)
        gap = r.assumptions.unwrapped(test.operands[0] - test.operands[1], only_in=loop)
        slope, rest = gap.divided(r.span.counter)
        if slope.constant in (1, -1) and r.can_compute(rest):
            relation = test.op if slope.offset == 1 else MIRRORED[test.op]
            if nodes := _split(r, branch, relation, rest * -slope.offset):
                return nodes
    return None


def _own_branches(nodes: list[Node]) -> list[Quad]:
    return [node for node in without_ifs(nodes) if isinstance(node, Quad) and node.op in (Op.BEZ, Op.BEQ)]


def _split(r: Rebuilder, branch: Quad, relation: Op, pivot: Polynomial) -> list[Node] | None:
    """The branch tests `counter relation pivot`."""
    loop = r.loop
    holds_first = (relation in (Op.LESS, Op.LESSOREQUAL)) == (loop.step > 0)
    is_strict = (relation in (Op.LESS, Op.MORE)) == holds_first
    ranges, span = r.evolution.ranges, r.span
    if ranges.of((pivot - span.start) * loop.direction).high < is_strict or (
        ranges.of((pivot - span.bound) * loop.direction).low >= is_strict - loop.is_strict
    ):
        return None  # The bounds already decide the test, which LLVM sees too.
    bodies = [_decided(loop.body, branch, holds) for holds in (holds_first, not holds_first)]
    smaller = min(bodies, key=size_of)
    live = r.nest.liveness.around[loop].at_test
    is_idle = all(
        quad.label
        or (quad.dest and not quad.callee and (quad.dest not in live or quad.args == (loop.counter,)))
        for quad in quads_in(smaller)
    )
    if not is_idle and (loops_in(loop.body) or size_of(smaller) > min(MOST_COPIED, r.nest.room)):
        return None
    if not (r.assumptions.fits(pivot) and r.assumptions.is_monotonic(loop)):
        return None
    if not is_idle and (r.assumptions.limits or r.span.may_escape):
        return None
    nodes: list[Node] = []
    # The loop has an iteration and ends, so its bound can move by one without wrapping.
    bound = r.compute(nodes, Op.ADD, loop.bound, (is_strict - loop.is_strict) * loop.direction)
    turn = r.compute(nodes, Op.MIN if loop.step > 0 else Op.MAX, bound, r.value(nodes, pivot))
    until = ((Op.LESSOREQUAL, Op.LESS) if loop.step > 0 else (Op.MOREOREQUAL, Op.MORE))[is_strict]
    nodes.append(replace(loop, relation=until, bound=turn, body=r.copy(bodies[0]), never_wraps=True))
    nodes.append(replace(loop, start=loop.counter, body=r.copy(bodies[1]), never_wraps=True))
    message = Message("clipped: the iterations that only step the counter are skipped")
    if not is_idle:
        message = Message(
            "split: each of two loops knows the answer to the test on line {test:line}",
            test=r.nest.position(branch),
        )
    r.nest.remark("clip", loop.head, message)
    return r.versioned(nodes)


def _decided(body: list[Node], branch: Quad, holds: bool) -> list[Node]:
    is_taken = holds == (branch.op is Op.BEQ)
    nodes = substituted(body, {branch: [branch.becoming(Op.JMP, ())] if is_taken else []})
    return group(simplify_jumps(without_ifs(nodes), lambda node: quads_in([node])))
