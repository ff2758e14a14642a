"""Tell LLVM which counters and subscripts of an innermost loop cannot wrap.

An `int` wraps, so LLVM must compute `a[k]` afresh in each iteration of `k = i * n + j; a[k] = 0;`. Once it
is promised that nothing overflows, the loop can walk the array with a pointer. Where the proof needs an
assumption, the loop is versioned.
"""

from dataclasses import replace

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.nests.cost import CostModel, size_of
from sysy_compiler.nests.ir import For, Node, loops_in, quads_in
from sysy_compiler.nests.nest import Nest
from sysy_compiler.nests.rebuilding import Rebuilder

MOST_INSTRUCTIONS = 60


def promise_no_wrap(nest: Nest) -> None:
    nest.rewrite(lambda loop: _promise(nest, loop))


def _promise(nest: Nest, loop: For) -> list[Node] | None:
    if loops_in(loop.body) or any(quad.callee for quad in quads_in(loop.body)):
        return None
    if CostModel(nest.evolution).has_few_trips(loop) or size_of(loop.body) > min(
        MOST_INSTRUCTIONS, nest.room
    ):
        return None
    subscripts = [each for access in nest.evolution.accesses_in(loop.body) for each in access.subscripts]
    r = Rebuilder(nest, loop)
    if not any(each.varies_in(loop) for each in subscripts) or not r.assumptions.is_monotonic(loop):
        return None
    unwrapped = [r.assumptions.unwrapped(each, only_in=loop) for each in subscripts]
    # LLVM sees for itself that a step of 1 toward a strict bound cannot wrap.
    if unwrapped == subscripts and (loop.never_wraps or (loop.is_strict and abs(loop.step) == 1)):
        return None
    nest.remark("no-wrap", loop.head, Message("its counter and subscripts are shown not to wrap"))
    return r.versioned([replace(loop, body=r.copy(r.marked_exact(loop.body)), never_wraps=True)])
