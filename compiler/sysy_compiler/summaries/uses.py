"""How one function uses its storage: where global scalars are live, and which rows must lie end to end."""

from collections.abc import Iterator
from typing import NamedTuple

from sysy_compiler.analysis.dataflow import solve
from sysy_compiler.semantics.values import Const
from sysy_compiler.tuples.ir import Function, Graph, Op, Storage, Var
from sysy_compiler.tuples.passes.blocks import successors


class Uses(NamedTuple):
    """A global scalar is live here if this function's own tuples may read it before they write it."""

    live_on_entry: frozenset[str]
    live_after_calls: dict[str, frozenset[str]]
    """By callee."""
    exact_rows: frozenset[int | None]
    """The lengths of the rows that must not be padded."""


def find_uses(graph: Graph) -> Uses:
    return Uses(*_live_globals(graph), frozenset(_exact_rows(graph.function)))


def _live_globals(graph: Graph) -> tuple[frozenset[str], dict[str, frozenset[str]]]:
    scalars = [v for v in graph.function.variables if v.storage is Storage.GLOBAL and not v.type.dimensions]
    bits: dict[object, int] = {v: 1 << index for index, v in enumerate(scalars) if v.contents is None}
    if not bits:
        return frozenset(), {}
    reads, writes = [0] * len(graph.blocks), [0] * len(graph.blocks)
    for block in graph.blocks:
        for quad in block.quads:
            for operand in quad.args:
                if isinstance(operand, Var):
                    reads[block.number] |= bits.get(operand, 0) & ~writes[block.number]
            writes[block.number] |= bits.get(quad.dest, 0)
    live_in, live_out = solve(
        successors(graph), lambda n, live: reads[n] | live & ~writes[n], [0] * len(reads), backward=True
    )
    after: dict[str, int] = {}
    for block in graph.blocks:
        for call in block.quads[-1:]:
            if call.op is Op.CALL and call.callee is not None:
                live = live_out[block.number] & ~bits.get(call.dest, 0)
                after[call.callee.name] = after.get(call.callee.name, 0) | live

    def names(live: int) -> frozenset[str]:
        return frozenset([scalars[index].name for index in range(live.bit_length()) if live >> index & 1])

    return names(live_in[0]), {callee: names(live) for callee, live in after.items()}


def _exact_rows(function: Function) -> Iterator[int | None]:
    for variable in function.variables:
        if variable.storage is Storage.LOCAL and len(variable.type.dimensions) > 1:
            yield variable.type.dimensions[-1]  # Padding would make the frame larger.
    for quad in function.quads:
        if quad.op is not Op.PARAM and quad.op is not Op.INPUT and quad.op is not Op.OUTPUT:
            continue
        for index, array in enumerate(quad.args):
            if isinstance(array, Var) and len(array.type.dimensions) > 1:
                subscripts = quad.args[index + 1 :]
                is_row = len(subscripts) == len(array.type.dimensions) - 1
                # The runtime takes several rows as one flat array. Programs also pass a fixed row, such
                # as `a[0]`, to mean the same, though to go past its end is undefined.
                if isinstance(subscripts[-1], Const) if is_row else quad.op is not Op.PARAM:
                    yield array.type.dimensions[-1]
