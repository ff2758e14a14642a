"""Loop fusion: join two neighbouring loops over one range, so that they pass over their arrays only once.

    for (i …) b[i] = a[i] + 1;
    for (i …) c[i] = b[i] * 2;     →    for (i …) { b[i] = a[i] + 1; c[i] = b[i] * 2; }

It is legal unless the second loop would then touch an element before a later iteration of the first does.
"""

from dataclasses import replace
from itertools import pairwise, product

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.nests.cost import CostModel, is_large, size_of
from sysy_compiler.nests.dependence import Dependences, Direction
from sysy_compiler.nests.distribution import obstacle
from sysy_compiler.nests.ir import For, Node, loops_in, read_in, written_in
from sysy_compiler.nests.nest import Nest
from sysy_compiler.nests.rebuilding import Rebuilder
from sysy_compiler.tuples.ir import Op, Quad

MOST_INSTRUCTIONS = 40
MOST_STREAMS = 6
_ROUNDS = 4


def fuse_loops(nest: Nest) -> None:
    for _ in range(_ROUNDS):
        if not nest.replace(_fusions(nest, nest.body)):
            break


def _fusions(nest: Nest, nodes: list[Node]) -> dict[Node, list[Node]]:
    found: dict[Node, list[Node]] = {}
    compounds = {index: node for index, node in enumerate(nodes) if not isinstance(node, Quad)}
    for (one, first), (other, second) in pairwise(compounds.items()):
        between = nodes[one + 1 : other]
        if isinstance(first, For) and isinstance(second, For) and first not in found:
            fused = _pays(nest, first, second) and _fuse(nest, first, between, second)
            found |= {first: fused} | {node: [] for node in (*between, second)} if fused else {}
    for node in compounds.values():
        found |= {} if node in found else _fusions(nest, node.body)
    return found


def _pays(nest: Nest, first: For, second: For) -> bool:
    """Whether the two count alike, and walk one large array alike."""
    one, other = nest.evolution.spans[first], nest.evolution.spans[second]
    if (one.start, first.relation, one.bound, first.step) != (
        other.start,
        second.relation,
        other.bound,
        second.step,
    ):
        return False
    costs = CostModel(nest.evolution)
    if (
        first.is_rolled
        or second.is_rolled
        or costs.has_few_trips(first)
        or size_of([first, second]) > MOST_INSTRUCTIONS
    ):
        return False
    streams = costs.streams(first), costs.streams(second)
    return (
        len(loops_in(first.body)) == len(loops_in(second.body)) <= 1
        and len(streams[0] + streams[1]) <= MOST_STREAMS
        and any(
            a.array is b.array and is_large(a.array) and costs.stride(a, first) == costs.stride(b, second) > 0
            for a, b in product(*streams)
        )
    )


def _fuse(nest: Nest, first: For, between: list[Node], second: For) -> list[Node] | None:
    r = Rebuilder(nest, first)
    reason = obstacle(r) or obstacle(Rebuilder(nest, second))
    reason = reason or _scalar_obstacle(nest, first, between, second) or _array_obstacle(r, second)
    if reason:
        nest.remark(
            "fuse", second.head, Message("not fused with the loop before: {reason}", reason=reason), True
        )
        return None
    nest.remark(
        "fuse",
        second.head,
        Message("fused with the loop on line {loop:line}", loop=nest.position(first.head)),
    )
    nodes: list[Node] = []
    start, body = r.compute(nodes, Op.ASSIGN, first.start), list(first.body)
    r.emit(body, Op.ASSIGN, second.counter, first.counter)
    nodes += *between, replace(first, start=start, body=body + second.body)
    r.emit(nodes, Op.ASSIGN, second.counter, first.counter)
    return nodes


def _scalar_obstacle(nest: Nest, first: For, between: list[Node], second: For) -> Message | None:
    """The tuples between the loops will stand before both. A scalar that both use must be private to each."""
    one, other = nest.liveness.around[first], nest.liveness.around[second]
    if any(
        not isinstance(node, Quad) or node.dest is None or node.callee or node.op is Op.RARRAY
        for node in between
    ):
        return Message("other work stands between them")
    written, later = written_in([first]), written_in(second.body)
    used, used_later = read_in(first.body) | {first.bound: None} | written, read_in(second.body) | later
    tied = [v for v in written if v in read_in(between)]
    tied += [
        v
        for v in written_in(between)
        if v in used and (v in one.inside or (v in other.inside and v in written))
    ]
    tied += [
        v for v in (*written, *later) if v in used and v in used_later and v in one.inside | other.inside
    ]
    return Message("both use the variable '{name}'", name=tied[0].name) if tied else None


def _array_obstacle(r: Rebuilder, second: For) -> Message | None:
    evolution, first = r.evolution, r.loop
    dependences = Dependences([first, second], evolution, r.nest.around, r.assumptions)
    counter = evolution.spans[second].counter
    for access, earlier in product(evolution.accesses_in(second.body), evolution.accesses_in(first.body)):
        subscripts = [
            each.substituted(lambda a: r.span.counter if a is counter else a) for each in access.subscripts
        ]
        moved = replace(access, subscripts=tuple(subscripts), loops=(*access.loops, first))
        if dependences.exists(moved, earlier, {first: Direction.EARLIER}) or r.assumptions.limits:
            place = r.nest.position(access.quad)
            return Message(
                "line {access:line} may use an element before the first loop is done with it", access=place
            )
    return None
