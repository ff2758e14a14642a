"""A survey of a function after LLVM's passes: its loops and calls, and where each operation now stands.

The back end makes and removes no loop or call of the user's, so the survey holds for the assembly too.
It has only facts. `driver/remarks` compares them with the source, and only when someone asks.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from sysy_compiler.analysis.dominators import Dominators
from sysy_compiler.analysis.loops import Loop, natural_loops
from sysy_compiler.llvm.ir import Block, Function, Instruction, Kind, Moved, Site

_UNROLLED_NAME = re.compile(r"(%t\d+(?:\.[a-z]+)*)\.\d+")
"""LLVM's unroller names the copies of `%t5` as `%t5.1`, `%t5.2` and so on."""
_ARITHMETIC = frozenset({Kind.ADD, Kind.SUB, Kind.MUL, Kind.SHL, Kind.LSHR, Kind.UDIV})
_INTRINSIC_ARITHMETIC = ("llvm.smax", "llvm.smin", "llvm.umax", "llvm.umin")


class FinalLoop(NamedTuple):
    tests: tuple[Site, ...]
    """Of the branches that repeat it or leave it, as far as they have a position."""
    jumps: tuple[Site, ...]
    """Of those among them that go back to its header without a condition."""
    parent: int | None
    """The index of the loop around it."""
    rank: int
    """Its header's place in reverse postorder."""


class Operation(NamedTuple):
    site: Site
    loop: int | None
    """The index of the innermost loop that holds it."""


@dataclass(slots=True)
class Survey:
    is_optimised: bool = False
    has_other_cycles: bool = False
    """Some cycle has several entrances, and so is not among `loops`."""
    loops: list[FinalLoop] = field(default_factory=list)
    imports: frozenset[str] = frozenset()
    """The callees whose bodies were at hand, to be inlined."""
    calls: list[tuple[str, Operation]] = field(default_factory=list)
    """Each with its callee, as LLVM names it."""
    operations: set[Operation] = field(default_factory=set)
    """All but phis and unconditional jumps."""
    moved: dict[Operation, int] = field(default_factory=dict)
    """Those that LLVM took from their block, each with its new block's place in reverse postorder."""
    arithmetic: set[Site] = field(default_factory=set)
    copies: dict[Operation, int] = field(default_factory=dict)
    """For each operation that LLVM's unroller copied, how many copies are left."""


def survey_function(function: Function, is_optimised: bool) -> Survey:
    blocks = function.blocks
    numbers = {block: number for number, block in enumerate(blocks)}
    graph = [[numbers[target] for target in block.instructions[-1].blocks] for block in blocks]
    dominators = Dominators(graph)
    loops = natural_loops(dominators)
    ranks = {number: rank for rank, number in enumerate(dominators.order)}
    retreating = [(tail, head) for tail in ranks for head in graph[tail] if ranks[head] <= ranks[tail]]
    indices: dict[Loop | None, int] = {loop: index for index, loop in enumerate(loops)}
    homes = {number: indices[loop] for loop in loops for number in loop.own_nodes}
    survey = Survey(
        is_optimised,
        not all(dominators.dominates(head, tail) for tail, head in retreating),
        [_describe(loop, blocks, indices.get(loop.parent), ranks[loop.header]) for loop in loops],
    )
    names: Counter[tuple[Operation, str]] = Counter()
    for number, rank in ranks.items():
        for each in blocks[number].instructions:
            operation = Operation(each.site, homes.get(number))
            _record(survey, each, operation, rank)
            if each.site and each.text.startswith("%t"):
                copy = _UNROLLED_NAME.fullmatch(each.text)
                names[operation, copy[1] if copy else each.text] += 1
    for (operation, _), count in names.items():
        if count > survey.copies.get(operation, 1):
            survey.copies[operation] = count
    return survey


def _record(survey: Survey, instruction: Instruction, operation: Operation, rank: int) -> None:
    kind, site = instruction.kind, instruction.site
    if kind is Kind.CALL:
        survey.calls.append((instruction.text, operation))
    is_jump = kind is Kind.BRANCH and not instruction.args
    if not site or is_jump or kind is Kind.PHI or instruction.text == "llvm.assume":
        return
    if isinstance(site, Moved):
        survey.moved[operation] = rank
    else:
        survey.operations.add(operation)
    if kind in _ARITHMETIC or instruction.text.startswith(_INTRINSIC_ARITHMETIC):
        survey.arithmetic.add(site)


def _describe(loop: Loop, blocks: list[Block], parent: int | None, rank: int) -> FinalLoop:
    inside = {blocks[number] for number in loop.nodes()}
    branches = []
    for number in loop.own_nodes:
        branch = blocks[number].instructions[-1]
        if branch.site and (number in loop.latches or not inside.issuperset(branch.blocks)):
            branches.append(branch)
    jumps = tuple(branch.site for branch in branches if not branch.args)
    return FinalLoop(tuple(branch.site for branch in branches), jumps, parent, rank)
