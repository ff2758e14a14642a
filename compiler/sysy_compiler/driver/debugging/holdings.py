"""Which values the registers and stack slots hold at each instruction: a forward "must" analysis.

                            a0: {n}
    mv   s0, a0             a0: {n}    s0: {n}
    call getint                        s0: {n}

A value is known by a tag. A copy passes its source's tags on, any other write wipes the place, and a join
keeps what all its paths agree on. It reads the finished code, so it need not trust the register allocator.
LLVM's `LiveDebugValues` works in the same way.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from heapq import heappop, heappush

from sysy_compiler.backend.debug_code import Cell, DebugCode, Place, Step
from sysy_compiler.target.registers import SP

Tag = Hashable
_NONE: frozenset[Tag] = frozenset()


@dataclass(slots=True)
class Holdings:
    places: dict[Place, frozenset[Tag]]
    unset: frozenset[Tag]
    """The variables that no path has set. Such a path agrees with any other on where they are."""
    has_frame: bool = False

    def copy(self) -> "Holdings":
        return Holdings(dict(self.places), self.unset, self.has_frame)

    def holders(self, tag: Tag) -> list[Place]:
        """The place that has had it longest comes first."""
        return [place for place, tags in self.places.items() if tag in tags]

    def add(self, place: Place, tag: Tag) -> None:
        self.places[place] = self.places.get(place, _NONE) | {tag}

    def meet(self, other: "Holdings") -> "Holdings":
        places = {}
        for place in self.places | other.places:
            ours, theirs = self.places.get(place, _NONE), other.places.get(place, _NONE)
            if agreed := (ours & theirs) | (ours & other.unset) | (theirs & self.unset):
                places[place] = agreed
        return Holdings(places, self.unset & other.unset, self.has_frame)

    def run(self, step: Step, defined: frozenset[Tag]) -> None:
        """`defined` has the tags of the value that it makes. Their older values are forgotten."""
        copied = _NONE if step.source is None else self.places.get(step.source, _NONE)
        if step.clobbers:
            held = self.places.items()
            self.places = {
                at: tags for at, tags in held if isinstance(at, Cell) or not step.clobbers >> at & 1
            }
        if defined:
            self.unset -= defined
            self.places = {at: rest for at, tags in self.places.items() if (rest := tags - defined)}
        if step.dest == SP:
            self.has_frame = not self.has_frame
        elif step.dest is not None:
            self.places.pop(step.dest, None)
            if tags := copied | defined:
                self.places[step.dest] = tags


class Tracker:
    def __init__(self, code: DebugCode, entrance: Holdings, defines: Callable[[Step], Iterable[Tag]]) -> None:
        """`defines` gives the tags of the value that a step makes. A VReg's number is its tag."""
        self._code = code
        self._defined = [[frozenset(defines(step)) for step in block] for block in code.blocks]
        self._found = [_find_operands(block) for block in code.blocks]
        self._entering = {0: entrance}
        waiting = [0]
        while waiting:
            number = heappop(waiting)
            leaving = self.before(number, len(code.blocks[number]))
            for successor in code.successors[number]:
                old = self._entering.get(successor)
                new = self._entering[successor] = old.meet(leaving) if old else leaving
                if new != old and successor not in waiting:
                    heappush(waiting, successor)

    def before(self, block: int, index: int) -> Holdings:
        """Nothing is known in a block that no path reaches."""
        holdings = self._entering.get(block, Holdings({}, _NONE)).copy()
        steps, found = self._code.blocks[block], self._found[block]
        for number in range(index + 1):
            for vreg, register in found.get(number, ()):
                holdings.add(register, vreg)
            if number < index:
                holdings.run(steps[number], self._defined[block][number])
        return holdings


def _find_operands(block: list[Step]) -> dict[int, list[tuple[int, int]]]:
    """By step, the VRegs that are in their registers from there on, as a later read of them proves.

    This finds the values that no instruction makes: those of phis, and of copies that were coalesced.
    """
    found: dict[int, list[tuple[int, int]]] = {}
    written: dict[Place | None, int] = {}
    for index, step in enumerate(block):
        for vreg, register in step.operands:
            found.setdefault(written.get(register, 0), []).append((vreg, register))
        written[step.dest] = index + 1
        written |= {at: index + 1 for at in range(step.clobbers.bit_length()) if step.clobbers >> at & 1}
    return found
