"""Make the report on a function that has been printed."""

from sysy_compiler.backend.ir import Function, Uop
from sysy_compiler.backend.printer import Assembly
from sysy_compiler.backend.report import Report, VariableLocation
from sysy_compiler.llvm.ir import Mention, OptimisedOut
from sysy_compiler.target.registers import NAMES, ZERO
from sysy_compiler.tuples.remarks import Remark


def make_report(assembly: Assembly, remarks: list[Remark]) -> Report:
    """`remarks` are those of the passes before LLVM."""
    function = assembly.function
    mentions, operands = function.mentions, {}
    touches: dict[int, list[tuple[Uop, int]]] = {}
    for block in function.blocks:
        for uop in block.uops:
            if not mentions.keys().isdisjoint(uop.values):
                operands[uop.line] = tuple([mentions.get(vreg, ()) for vreg in uop.values])
                for vreg, register in zip(uop.values, (uop.dest, *uop.sources), strict=False):
                    touches.setdefault(vreg, []).append((uop, register))
    spills = len({slot for slot in function.slots if slot.is_spill})
    own = [remark for remark in remarks if remark.position.item == function.name]
    places = _find_places(function, touches)
    return Report(assembly.instructions, function.frame_size, spills, places, operands, own)


def _find_places(
    function: Function, touches: dict[int, list[tuple[Uop, int]]]
) -> dict[Mention, VariableLocation]:
    places: dict[Mention, VariableLocation] = {}
    unsure = set()
    for mention, value in function.debug_values:
        place = places.setdefault(mention, VariableLocation())
        if value is OptimisedOut.UNKNOWN:
            unsure.add(mention)
        elif value is not OptimisedOut.FOLDED and value not in place.constants:
            place.constants.append(value)
    for vreg, mentions in function.mentions.items():
        for mention in mentions:
            place = places.setdefault(mention, VariableLocation())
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
