"""Unroll-and-jam: run several iterations of a loop side by side, one part of the body at a time.

    for (j …)                           for (j …; j += 2)
        for (k …)                  →        for (k …) { s0 += a[k] * b[k][j]; s1 += a[k] * b[k][j + 1]; }
            s += a[k] * b[k][j];        then the plain loop, for the iteration that may be left

For a loop around others, the copies share loads and cache lines, and their sums do not wait for each other.
For an innermost loop this is unrolling, with the loads of all the copies ahead of their stores.
"""

from dataclasses import replace

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.nests.copying import Renames
from sysy_compiler.nests.cost import FLOAT_REGISTERS, INT_REGISTERS, LINE, CostModel, innermost_loops, size_of
from sysy_compiler.nests.distribution import Distribution, Entered, Guarded, Part, entered_loops, obstacle
from sysy_compiler.nests.ir import For, If, Node, loops_in, quads_in, walk
from sysy_compiler.nests.nest import Nest
from sysy_compiler.nests.ranges import GREATEST, LEAST
from sysy_compiler.nests.rebuilding import Rebuilder
from sysy_compiler.nests.scalars import sort_scalars
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Op, Storage

MOST_INSTRUCTIONS = 100
"""In an innermost loop, after the copies are made."""
MOST_ROWS = 8
MOST_JAMMED = 400
"""Tuples in all the copies of a loop's body."""
_SLOW = (Op.ADD, Op.SUB, Op.MUL)


def jam_loops(nest: Nest) -> None:
    nest.rewrite(lambda loop: _jam(nest, loop))


def unroll_loops(nest: Nest) -> None:
    nest.rewrite(lambda loop: _unroll(nest, loop))


def _jam(nest: Nest, loop: For) -> list[Node] | None:
    costs = CostModel(nest.evolution)
    factors = {
        inner: f for inner in innermost_loops(loop) if (f := _jam_factor(nest, costs, loop, inner)) > 1
    }
    if not factors or costs.has_few_trips(loop):
        return None
    wanted = {each for inner in factors for each in costs.path(loop, inner)}
    factor = min(factors.values())
    while factor > 1 and factor * len(walk(loop.body)) > min(MOST_JAMMED, nest.room):
        factor //= 2
    if factor == 1:
        return None
    rebuilder = Rebuilder(nest, loop)
    if not (reason := obstacle(rebuilder)):
        distribution = Distribution(rebuilder, wanted, factor - 1)
        if not factors.keys().isdisjoint(entered_loops(distribution.parts)):
            message = Message(
                "unrolled and jammed: {count} iterations share one run of the inner loop", count=factor
            )
            nest.remark("jam", loop.head, message)
            return _side_by_side(rebuilder, distribution, factor)
        reason = distribution.reason
    if reason:
        nest.remark("jam", loop.head, Message("not unrolled and jammed: {reason}", reason=reason), True)
    return None


def _jam_factor(nest: Nest, costs: CostModel, loop: For, inner: For) -> int:
    """How many copies pay, and fit in the registers."""
    between = [each for each in costs.path(loop, inner)[:-1] if not costs.has_few_trips(each)]
    if inner.is_rolled or len(between) > 1:
        return 1
    if between and costs.reuse(inner, between[0]) >= costs.reuse(inner, loop):
        return 1
    strides = [
        (costs.stride(access, loop), costs.stride(access, inner), access) for access in costs.streams(inner)
    ]
    scalars = sort_scalars(inner, nest.liveness.around[inner])
    kept = [variable.type.base for variable in (*scalars.carried, *scalars.sums)]
    kept += [access.array.type.base for outward, inward, access in strides if outward and not inward]
    shares = any(inward and (not outward or outward < LINE <= inward) for outward, inward, _ in strides)
    waits = Scalar.FLOAT in [v.type.base for v in scalars.carried] or any(
        access.is_write and access.array.type.base is Scalar.FLOAT and not costs.stride(access, inner)
        for access in nest.evolution.accesses_in(inner.body)
    )
    if costs.has_few_trips(inner) and not waits:
        return 1
    # Each copy walks its own row of such an array. Too many rows at once would evict each other.
    own_rows = sum(bool(inward) and outward >= LINE for outward, inward, _ in strides)
    for factor in ((4, 2) if own_rows else (8, 4, 2)) if shares or waits else ():
        ints = len(strides) + factor * (own_rows + kept.count(Scalar.INT))
        fits = ints <= INT_REGISTERS and factor * kept.count(Scalar.FLOAT) <= FLOAT_REGISTERS
        if fits and factor * own_rows <= MOST_ROWS and factor * size_of(inner.body) <= MOST_INSTRUCTIONS:
            return factor
    return 1


def _unroll(nest: Nest, loop: For) -> list[Node] | None:
    quads, size = quads_in(loop.body), size_of(loop.body)
    costs = CostModel(nest.evolution)
    if loops_in(loop.body) or any(quad.label or quad.callee for quad in quads) or costs.has_few_trips(loop):
        return None
    moving = [access for access in nest.evolution.accesses_in(loop.body) if costs.stride(access, loop)]
    loads, stores = ([a.quad for a in moving if a.is_write == is_write] for is_write in (False, True))
    # A float operation takes long, so more copies are needed to keep the core busy.
    factors = (
        (8, 4, 2) if sum(quad.type is Scalar.FLOAT and quad.op in _SLOW for quad in quads) > 2 else (4, 2)
    )
    factor = next((f for f in factors if f * size <= MOST_INSTRUCTIONS and f * len(quads) <= nest.room), 1)
    # LLVM does as well with any other loop, and turns one that only fills or copies into a call.
    if not loads or not stores or size == len(moving) or factor == 1:
        return None
    rebuilder = Rebuilder(nest, loop)
    distribution = Distribution(rebuilder, set(), factor - 1)
    if any(isinstance(part, list) and loads[0] in part and stores[-1] in part for part in distribution.parts):
        return None
    nest.remark(
        "unroll",
        loop.head,
        Message("unrolled: {count} iterations run at once, with their loads first", count=factor),
    )
    return _side_by_side(rebuilder, distribution, factor)


def _side_by_side(r: Rebuilder, distribution: Distribution, factor: int) -> list[Node]:
    loop, private = r.loop, distribution.scalars.private
    body: list[Node] = []
    copies: list[Renames] = []
    for number in range(factor):
        is_last = number == factor - 1  # That copy keeps the named variables, which later code may read.
        copies.append(r.renamed(v for v in private if not is_last or v.storage is Storage.TEMPORARY))
        if number:
            copies[-1][loop.counter] = r.compute(body, Op.ADD, loop.counter, number * loop.step)
            r.writer.quads[-1].exact = True

    def interleaved(parts: list[Part], copies: list[Renames]) -> list[Node]:
        nodes: list[Node] = []
        for part in parts:
            if isinstance(part, Entered):
                nodes += entered(part, copies)
            elif isinstance(part, Guarded):
                nodes.append(guarded(part, copies))
            else:
                nodes += [node for renames in copies for node in r.copy(r.marked_exact(part), renames)]
        return nodes

    def entered(part: Entered, copies: list[Renames]) -> list[Node]:
        """The copies share the counter only while this loop runs, since another loop may go on with it."""
        inner, counter = part.loop, part.loop.counter
        start, bound = (copies[0].get(limit, limit) for limit in (inner.start, inner.bound))
        jammed = interleaved(part.parts, [renames | {counter: counter} for renames in copies])
        nodes: list[Node] = [replace(inner, start=start, bound=bound, body=jammed)]
        for renames in copies[:-1]:
            r.emit(nodes, Op.ASSIGN, renames[counter], counter)
        return nodes

    def guarded(part: Guarded, copies: list[Renames]) -> If:
        """The copies run together if the condition holds for all of them, and otherwise one by one."""
        apart, done = r.writer.label("apart"), r.writer.label("endif")
        nodes = [node for renames in copies for node in r.copy([replace(part.branch, label=apart)], renames)]
        nodes += interleaved(part.parts, copies)
        r.emit(nodes, Op.JMP, None).label = done
        r.emit(nodes, Op.LABEL, None).label = apart
        nodes += [node for renames in copies for node in r.copy([part.whole], renames, is_rolled=True)]
        r.emit(nodes, Op.LABEL, None).label = done
        return If(nodes)

    body += interleaved(distribution.parts, copies)
    # The last copy's counter must pass the test. The bound is first moved to where that cannot wrap.
    ahead = (factor - 1) * loop.step - (0 if loop.is_strict else loop.direction)
    clamp, edge, relation = (Op.MAX, LEAST, Op.LESS) if loop.step > 0 else (Op.MIN, GREATEST, Op.MORE)
    safe = (
        loop.bound
        if r.evolution.ranges.fits(r.span.bound - ahead)
        else r.compute(r.preheader, clamp, loop.bound, edge + ahead)
    )
    limit = r.compute(r.preheader, Op.SUB, safe, ahead)
    jammed = replace(
        loop, start=loop.counter, relation=relation, bound=limit, step=factor * loop.step, body=body
    )
    jammed.never_wraps, jammed.is_rolled = r.evolution.ranges.is_monotonic(loop), not loops_in(body)
    return [*r.where_it_runs([jammed]), r.the_rest()]
