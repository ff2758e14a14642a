"""Prove that a recursive function's results can be remembered, and guess whether that pays."""

from typing import NamedTuple

from sysy_compiler.analysis.graphs import reachable
from sysy_compiler.summaries.facts import Scan
from sysy_compiler.summaries.program import Summaries
from sysy_compiler.tuples.ir import Function, Op, Operand, Quad
from sysy_compiler.tuples.passes.blocks import split_blocks
from sysy_compiler.tuples.passes.tail_calls import self_calls

MAX_KEYS = 4
MAX_TUPLES = 400
MAX_RECURSIVE_FUNCTIONS = 100
"""In a program with more, tables could take too much memory, and none is made."""


class Memo(NamedTuple):
    keys: tuple[int, ...]
    """The parameters that vary from one self-call to the next."""
    expires: bool
    """The result depends on more than the keys, but on nothing that changes during an outermost call."""


def find_memo(scan: Scan, summaries: Summaries) -> Memo | None:
    function = scan.function
    if not scan.is_recursive or len(function.quads) > MAX_TUPLES:
        return None
    if scan.stack:  # The frame would hold two copies of its arrays, at every level.
        return None
    effects = summaries.effects[function.key]
    if effects.does_io or effects.writes or effects.parameters_written:
        return None
    if not any(quad.op is Op.RET and quad.args for quad in function.quads):
        return None
    calls = [call for call in scan.facts.calls if call.callee == function.key]
    if not all(place == index and is_whole for call in calls for index, place, is_whole in call.arrays):
        return None
    constants = summaries.contexts[function.key].constants
    varying = {index for call in calls for index, argument in call.scalars if argument != index}
    keys = tuple(sorted(varying.difference(constants)))
    if not 0 < len(keys) <= MAX_KEYS or not branches_out(function) or _parts_are_separate(function):
        return None
    has_other_parameters = len(keys) + len(constants) < len(function.parameters)
    return Memo(keys, has_other_parameters or not effects.reads.isdisjoint(summaries.written))


def is_self_call(function: Function, quad: Quad) -> bool:
    return quad.op is Op.CALL and quad.callee == function.symbol


def branches_out(function: Function) -> bool:
    """Whether one self-call can follow another in one activation."""
    blocks = split_blocks(function).blocks
    callers = [block.number for block in blocks if is_self_call(function, block.quads[-1])]
    next_blocks = [successor for caller in callers for successor in blocks[caller].successors]
    return not set(callers).isdisjoint(reachable(next_blocks, lambda number: blocks[number].successors))


def _parts_are_separate(function: Function) -> bool:
    """Whether the self-calls seem to split their problem: into halves, or along the links of a tree."""
    writers: dict[Operand | None, list[Quad]] = {}
    for quad in function.quads:
        writers.setdefault(quad.dest, []).append(quad)
    passed = [given.args[0] for call in self_calls(function) for given in call.arguments]
    if any(quad.op is Op.RARRAY for operand in passed for quad in writers.get(operand, ())):
        return True
    sources = reachable(
        passed, lambda operand: [arg for quad in writers.get(operand, ()) for arg in quad.args]
    )
    return any(quad.op is Op.DIV for operand in sources for quad in writers.get(operand, ()))
