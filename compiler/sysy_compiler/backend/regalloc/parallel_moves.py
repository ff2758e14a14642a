"""Sequentialise a parallel copy: order moves that must seem to happen at once, so that no value is lost."""

from collections import Counter

from sysy_compiler.backend.ir import Function, Slot, Uop
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import FIRST_FLOAT, FLOAT_SCRATCH, SCRATCH, SP

Place = int | Slot | Uop
"""A machine register, a spill slot, or, as a source, the Uop that makes a constant."""


class Sequencer:
    def __init__(self, function: Function) -> None:
        self.function = function
        self._spills = 0
        self._spare: Slot | None = None

    def new_slot(self) -> Slot:
        self.function.slots.append(Slot(f"spill{self._spills}", 8, is_spill=True))
        self._spills += 1
        return self.function.slots[-1]

    def sequence(self, moves: list[tuple[Place, Place, bool]]) -> list[Uop]:
        """Each move is (destination, source, whether it is a float)."""
        pending = {dest: (source, is_float) for dest, source, is_float in moves if dest != source}
        readers = Counter(source for source, _ in pending.values())
        ready = [dest for dest in pending if not readers[dest]][::-1]
        uops: list[Uop] = []
        while ready:
            dest = ready.pop()
            source, is_float = pending.pop(dest)
            uops += _move(dest, source, is_float)
            readers[source] -= 1
            if not readers[source] and source in pending:
                ready.append(source)
        # Only cycles are left. A far slot's address needs the scratch register, so use a slot then.
        in_memory = any(isinstance(dest, Slot) for dest in pending)
        while pending:
            first, (source, is_float) = pending.popitem()
            spare = self._spare_slot() if in_memory else FLOAT_SCRATCH if is_float else SCRATCH
            uops += _move(spare, source, is_float)
            while source != first:
                dest, (source, inner_is_float) = source, pending.pop(source)
                uops += _move(dest, source, inner_is_float)
            uops += _move(first, spare, is_float)
        return uops

    def _spare_slot(self) -> Slot:
        self._spare = self._spare or self.new_slot()
        return self._spare


def _move(dest: Place, source: Place, is_float: bool) -> list[Uop]:
    if isinstance(dest, int):
        if isinstance(source, Uop):
            return [source.copy(dest)]
        if isinstance(source, Slot):
            return [Uop(Op.FLD if dest >= FIRST_FLOAT else Op.LD, dest, (SP,), slot=source, region=source)]
        return [Uop(Op.FMV if is_float else Op.MV, dest, (source,))]
    assert isinstance(dest, Slot)
    if isinstance(source, int):
        return [Uop(Op.FSD if source >= FIRST_FLOAT else Op.SD, 0, (SP, source), slot=dest, region=dest)]
    # No phi reads a web that is rematerialised, so this is from slot to slot.
    assert isinstance(source, Slot)
    return _move(FLOAT_SCRATCH, source, True) + _move(dest, FLOAT_SCRATCH, True)
