"""Partial inlining: cut out the tests with which a function begins, and the returns that they lead to.

    f(n):  if (n < 2) return n;    →    guard(n):  if (n < 2) return n;
           …a long body…                           return f(n);

A guard does what its function does, and is small enough to inline. Its tests change nothing, so the
function can make them again.
"""

from dataclasses import replace

from sysy_compiler.analysis.graphs import reachable
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Block, Function, Op, Quad, Storage, Var
from sysy_compiler.tuples.passes.blocks import split_blocks
from sysy_compiler.tuples.passes.tail_calls import has_effect
from sysy_compiler.tuples.writer import Writer

MAX_GUARD = 40
"""In tuples, labels and jumps aside."""
_MAX_FUNCTION = 2000


def find_guard(function: Function) -> Function | None:
    if len(function.quads) > _MAX_FUNCTION:
        return None
    blocks = split_blocks(function).blocks
    kept = _early_blocks(function, blocks)
    if not kept:
        return None
    w = Writer(function)
    w.quads.append(function.quads[0])
    whole = w.label("call")
    inside = {quad.label for number in kept for quad in blocks[number].quads if quad.op is Op.LABEL}
    for block in (blocks[number] for number in sorted(kept)):
        for quad in block.quads:
            if quad.op is not Op.FUNC and not _fills_local_array(quad):
                w.quads.append(
                    replace(quad, label=whole) if quad.label and quad.label not in inside else quad
                )
        if block.quads[-1].op not in (Op.JMP, Op.RET) and block.number + 1 not in kept:
            w.jump(whole)
    w.place(whole)
    for parameter in function.parameters:
        w.emit(Op.PARAM, None, parameter, scalar=parameter.type.base)
    scalar = function.symbol.result
    results = [] if scalar is Scalar.VOID else [w.temporary(scalar)]
    w.emit(Op.CALL, results[0] if results else None, scalar=scalar).callee = function.symbol
    w.emit(Op.RET, None, *results, scalar=scalar)
    return w.finish()


def _early_blocks(function: Function, blocks: list[Block]) -> set[int]:
    """The blocks on the paths from the entrance to a return that have no loop and no call."""
    heads = {after for block in blocks for after in block.successors if after <= block.number}
    # Every path from a leaf returns soon, so it may have effects. Each is noted with its longest path.
    leaves: dict[int, int] = {}
    tests: set[int] = set()  # Some path from one of these leads to a leaf.
    for block in reversed(blocks):
        if block.number in heads or not all(map(_can_be_copied, block.quads)):
            continue
        length = _size(block) + max((leaves.get(after, MAX_GUARD) for after in block.successors), default=0)
        if length <= MAX_GUARD // 2:
            leaves[block.number] = length
        elif any(after in leaves or after in tests for after in block.successors) and not any(
            has_effect(quad) or quad.dest in function.parameters for quad in block.quads
        ):
            tests.add(block.number)
    early = tests.union(leaves)
    if 0 not in early:
        return set()
    kept = set(reachable([0], lambda number: early.intersection(blocks[number].successors)))
    return kept if sum(_size(blocks[number]) for number in kept) <= MAX_GUARD else set()


def _size(block: Block) -> int:
    return sum(q.op not in (Op.LABEL, Op.JMP) and not _fills_local_array(q) for q in block.quads)


def _can_be_copied(quad: Quad) -> bool:
    """A guard has no local arrays: it skips their initialisers, and so it must not read them."""
    if quad.op in (Op.CALL, Op.PUSH, Op.POP, Op.UNKNOWN):
        return False
    return _fills_local_array(quad) or not _names_local_array(quad)


def _fills_local_array(quad: Quad) -> bool:
    return quad.op in (Op.CLEAR, Op.WARRAY) and _names_local_array(quad)


def _names_local_array(quad: Quad) -> bool:
    return any(isinstance(a, Var) and a.storage is Storage.LOCAL and a.type.dimensions for a in quad.args)
