"""Simplify jumps: drop unreachable tuples, jumps to the next tuple, and labels that nothing jumps to.

BEZ t, endif              BEQ t, 1, out
JMP out              →
endif:
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from sysy_compiler.semantics.arithmetic import ONE
from sysy_compiler.tuples.ir import MIRRORED, Label, Op, Quad

Item = TypeVar("Item")


def simplify_jumps(items: list[Item], quads_of: Callable[[Item], Iterable[Quad]]) -> list[Item]:
    """An item is a tuple, or a piece of code that control enters only at its top."""
    inner = {item: {quad.label for quad in quads_of(item)} for item in items if not isinstance(item, Quad)}
    while True:
        kept = _inverted(_without_idle_jumps(_reachable(items, inner)))
        if len(kept) == len(items):
            return kept
        items = kept


def _reachable(items: list[Item], inner: dict[Item, set[Label | None]]) -> list[Item]:
    """`inner` has the labels that each piece of code mentions."""
    targets = {item.label for item in items if isinstance(item, Quad) and item.op is not Op.LABEL}
    targets.update(*inner.values())
    reached: set[Label | None] = set()
    kept, falls = [], True
    for item in items:
        op, label = (item.op, item.label) if isinstance(item, Quad) else (None, None)
        falls = falls or (op is Op.LABEL and label in reached)
        if falls and (op is not Op.LABEL or label in targets):
            kept.append(item)
            reached.update(inner.get(item, (label,)))
            falls = op not in (Op.JMP, Op.RET)
    return kept


def _without_idle_jumps(items: list[Item]) -> list[Item]:
    kept: list[Item] = []
    following: set[Label | None] = set()
    for item in reversed(items):
        if isinstance(item, Quad) and item.op is Op.LABEL:
            following.add(item.label)
        elif isinstance(item, Quad) and item.label in following:
            continue
        else:
            following = set()
        kept.append(item)
    return kept[::-1]


def _inverted(items: list[Item]) -> list[Item]:
    """A branch on a comparison that only passes over a jump becomes the opposite branch."""
    kept: list[Any] = []
    for item in items:
        match [*kept[-3:], item] if isinstance(item, Quad) and item.op is Op.LABEL else None:
            case [Quad() as test, Quad(op=Op.BEZ) as branch, Quad(op=Op.JMP) as jump, Quad(label=label)]:
                if test.op in MIRRORED and branch.args[0] is test.dest and branch.label == label:
                    kept[-2:] = [replace(branch, op=Op.BEQ, args=(*branch.args, ONE), label=jump.label)]
        kept.append(item)
    return kept
