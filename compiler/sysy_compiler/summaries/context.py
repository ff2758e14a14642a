"""Interprocedural constant propagation and alias analysis: what all of a function's callers pass to it.

Callers are visited before their callees, that is, from the last function to the first.
"""

from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

from sysy_compiler.semantics.values import Const
from sysy_compiler.summaries.facts import Call, LocalArray, Place

MAX_PAIRED_ARRAYS = 16
"""With more array parameters than this, any two are taken to overlap."""

Source = str | LocalArray


class Context(NamedTuple):
    """Tables are by parameter index, and never change once made."""

    constants: dict[int, Const]
    sources: dict[int, frozenset[Source]]
    """The arrays that a parameter can be, or be a row of."""
    fixed: dict[int, str]
    """The global array that a parameter always is, whole."""
    overlaps: frozenset[tuple[int, int]] | None
    """Pairs, lower first, that one call can give the same array. None stands for all."""

    def may_overlap(self, first: Place, second: Place) -> bool:
        if first == second:
            return True
        if not isinstance(first, int):
            first, second = second, first
        if not isinstance(first, int):
            return False
        if isinstance(second, int):
            return self.overlaps is None or (min(first, second), max(first, second)) in self.overlaps
        # A local array is newer than the parameters of its frame.
        return isinstance(second, str) and second in self.sources.get(first, ())


UNCALLED = Context({}, {}, {}, None)


def pass_on(call: Call, caller: Context, unwritten: Mapping[str, Const]) -> Context:
    """The context that one call gives. `unwritten` holds the scalar globals that never change."""
    constants: dict[int, Const] = {}
    for index, argument in call.scalars:
        if isinstance(argument, int):
            argument = caller.constants.get(argument)
        elif isinstance(argument, str):
            argument = unwritten.get(argument)
        if isinstance(argument, Const):
            constants[index] = argument
    sources: dict[int, frozenset[Source]] = {}
    fixed: dict[int, str] = {}
    for index, place, is_whole in call.arrays:
        if isinstance(place, int):
            sources[index] = caller.sources.get(place, frozenset())
            if is_whole and place in caller.fixed:
                fixed[index] = caller.fixed[place]
        else:
            sources[index] = frozenset([place])
            if is_whole and isinstance(place, str):
                fixed[index] = place
    if len(call.arrays) > MAX_PAIRED_ARRAYS:
        return Context(constants, sources, fixed, None)
    pairs = [(a[0], b[0]) for a, b in combinations(call.arrays, 2) if caller.may_overlap(a[1], b[1])]
    return Context(constants, sources, fixed, frozenset(pairs))


def meet(first: Context, second: Context) -> Context:
    """What holds whichever of the two calls was made."""
    if first == second:
        return first
    sources = dict(first.sources)
    for index, arrays in second.sources.items():
        known = sources.get(index, frozenset())
        sources[index] = known if arrays <= known else known | arrays
    return Context(
        {index: value for index, value in first.constants.items() if second.constants.get(index) == value},
        sources,
        {index: name for index, name in first.fixed.items() if second.fixed.get(index) == name},
        None if first.overlaps is None or second.overlaps is None else first.overlaps | second.overlaps,
    )
