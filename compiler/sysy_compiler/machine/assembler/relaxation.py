"""Branch relaxation: a branch that cannot reach its label skips over a jump that can.

    beq a0, a1, far    →    bne a0, a1, .+8
                            jal zero, far

A longer branch can push other labels out of reach, so this is repeated until nothing changes.
"""

from sysy_compiler.machine.assembler.expressions import Expression, Operation
from sysy_compiler.machine.assembler.objects import ObjectFile, Section
from sysy_compiler.machine.assembler.relocations import Part, Relocation
from sysy_compiler.target.fields import FIELDS

JAL = 0x6F
_OPPOSITE = 1 << 12
_BRANCH = FIELDS["branch"]
_MOST_PASSES = 32
"""After these, every branch is made long. Only a file that is built for it needs so many."""


def relax(section: Section, file: ObjectFile) -> list[int]:
    """Give the final offsets of the section's pieces."""
    places = {
        index: _place(section.relocations[index][0].expression, section, file)
        for index in section.elastic
        if index not in section.paddings
    }
    for _ in range(_MOST_PASSES):
        offsets = section.offsets()
        far = [
            index
            for index, place in places.items()
            if place is None or offsets[place[0]] + place[1] - offsets[index] not in _BRANCH.values
        ]
        if not far:
            return offsets
        for index in far:
            _lengthen(section, index)
            del places[index]
    for index in places:
        _lengthen(section, index)
    return section.offsets()


def _place(expression: Expression, section: Section, file: ObjectFile) -> tuple[int, int] | None:
    """The piece and the offset from it, if the expression is a label of this section plus a number."""
    match expression:
        case str() if expression in file.labels:
            home, index = file.labels[expression]
            return (index, 0) if home is section else None
        case Operation(sign="+" | "-" as sign, left=str(label), right=int(offset)):
            place = _place(label, section, file)
            return place and (place[0], offset if sign == "+" else -offset)
    return None


def _lengthen(section: Section, index: int) -> None:
    (hole,) = section.relocations[index]
    branch = int.from_bytes(section.contents[index], "little") ^ _OPPOSITE | _BRANCH.insert(8)
    section.contents[index], section.sizes[index] = (JAL << 32 | branch).to_bytes(8, "little"), 8
    section.relocations[index] = (
        Relocation(4, 4, Part.DISTANCE, hole.expression, FIELDS["jump"], hole.mnemonic),
    )
