"""Make the report on a function that has been printed."""

from sysy_compiler.backend.data import INDENT
from sysy_compiler.backend.report import Report, Whereabouts
from sysy_compiler.backend.uops import Function, Uop
from sysy_compiler.llvm.ir import Fate, Mention
from sysy_compiler.syntax.positions import Listing
from sysy_compiler.target.registers import NAMES, ZERO


def take_census(function: Function, listing: Listing) -> Report:
    mentions, operands = function.mentions, {}
    touches: dict[int, list[tuple[Uop, int]]] = {}
    for block in function.blocks:
        for uop in block.uops:
            if not mentions.keys().isdisjoint(uop.values):
                operands[uop.line] = tuple([mentions.get(vreg, ()) for vreg in uop.values])
                for vreg, register in zip(uop.values, (uop.dest, *uop.sources), strict=False):
                    touches.setdefault(vreg, []).append((uop, register))
    instructions = sum([line.startswith(INDENT) and line[len(INDENT)].isalpha() for line in listing.lines])
    spills = len({slot for slot in function.slots if slot.is_spill})
    return Report(instructions, function.frame_size, spills, _find_places(function, touches), operands)


def _find_places(function: Function, touches: dict[int, list[tuple[Uop, int]]]) -> dict[Mention, Whereabouts]:
    places: dict[Mention, Whereabouts] = {}
    unsure = set()
    for mention, fate in function.fates:
        place = places.setdefault(mention, Whereabouts())
        if fate is Fate.UNKNOWN:
            unsure.add(mention)
        elif fate is not Fate.FOLDED and fate not in place.constants:
            place.constants.append(fate)
    for vreg, mentions in function.mentions.items():
        for mention in mentions:
            place = places.setdefault(mention, Whereabouts())
            if vreg not in function.homes:
                continue
            unsure.add(mention)
            if (slot := function.homes[vreg]) and slot.offset not in place.offsets:
                place.offsets.append(slot.offset)
            place.registers += [
                r for r in _registers(mention, touches.get(vreg, [])) if r not in place.registers
            ]
    known = {}
    for mention, place in places.items():
        place.is_gone = not (mention in unsure or place.constants)
        if not mention.is_inlined and (place.registers or place.offsets or mention not in unsure):
            known[mention] = place
    return known


def _registers(mention: Mention, touches: list[tuple[Uop, int]]) -> list[str]:
    """Where the mention's own instructions find the value, or else the only place where any does."""
    own = sorted({register for uop, register in touches if uop.site[:1] == (mention.position,)})
    anywhere = list({register for _, register in touches})
    return [
        NAMES[register] for register in own or (anywhere if len(anywhere) == 1 else []) if register != ZERO
    ]
