"""Sort the scalars that a loop writes by how they pass from one iteration to the next."""

from typing import NamedTuple

from sysy_compiler.nests.ir import For, read_in, walk, written_in
from sysy_compiler.nests.liveness import LiveAround
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Op, Quad, Storage, Var


class Scalars(NamedTuple):
    private: list[Var]
    """Each iteration writes these before it reads them."""
    sums: dict[Var, list[list[Quad]]]
    """The `int` variables that are only added to, with their additions. They wrap, so any order will do."""
    carried: list[Var]
    """The others, whose values tie the iterations to their order."""


def sort_scalars(loop: For, live: LiveAround) -> Scalars:
    scalars = Scalars([], {}, [])
    for variable in written_in(loop.body):
        if variable not in live.inside:
            scalars.private.append(variable)
        elif additions := _additions(variable, loop):
            scalars.sums[variable] = additions
        else:
            scalars.carried.append(variable)
    return scalars


def _additions(total: Var, loop: For) -> list[list[Quad]] | None:
    """`s = s + a - b` is one addition, of two tuples: the first gives the second a temporary."""
    additions: list[list[Quad]] = []
    partial_sum, earlier = total, set[Var]()
    for node in walk(loop.body):
        if isinstance(node, For) and {total, partial_sum} & {node.start, node.bound}:
            return None
        if not isinstance(node, Quad) or not (node.dest is total or {total, partial_sum} & set(node.args)):
            continue
        adds = node.op is Op.ADD or (node.op is Op.SUB and node.args[0] is partial_sum)
        reads = [arg for arg in node.args if arg is total or arg is partial_sum]
        if (
            not adds
            or node.type is not Scalar.INT
            or node.exact
            or reads != [partial_sum]
            or node.dest is None
        ):
            return None
        if node.dest is not total and node.dest.storage is not Storage.TEMPORARY:
            return None
        if partial_sum is total:
            additions.append([])
        additions[-1].append(node)
        partial_sum = node.dest
        earlier.add(partial_sum)
    chained = {quad for addition in additions for quad in addition}
    others = [node for node in walk(loop.body) if isinstance(node, Quad) and node not in chained]
    return additions if partial_sum is total and earlier.isdisjoint(read_in(others)) else None
