"""Put one decision of the allocator into words."""

from math import inf

from sysy_compiler.backend.regalloc.decisions import Decision, Declined, DividedAtFrame, Evicted, Refused
from sysy_compiler.backend.regalloc.splitting import Piece
from sysy_compiler.backend.regalloc.webs import Web
from sysy_compiler.target.registers import NAMES

WEIGHTS = "A weight is how often a range is likely to be used, divided by its length. The heavier range wins."


def explain(decision: Decision, names: dict[Web, str], blocks: list[str]) -> str:
    """`blocks` has the name of the block of each pair of points."""
    piece = decision.piece
    first, last = blocks[min(piece.points) // 2], blocks[max(piece.points) // 2]
    subject = f"{names[piece.web]} ({first if first == last else f'{first} to {last}'})"
    match decision:
        case DividedAtFrame():
            return f"{subject} is split at the prologue: only paths with a call need a saved register."
        case Evicted(register=register, winner=winner):
            return (
                f"{subject} loses {NAMES[register]} to {names[winner.web]}, "
                f"which weighs {_weight(winner)} against {_weight(piece)}."
            )
        case Declined(register=register):
            return (
                f"{subject} is split although {NAMES[register]} is free: "
                "making a constant again after a call costs less than saving that register."
            )
        case Refused():
            return f"{subject} {_outcome(decision)}: {_obstacles(decision, names)}."


def _outcome(refused: Refused) -> str:
    piece, is_constant = refused.piece, refused.piece.web.constant is not None
    if not refused.parts:
        return "is dropped, to be made again" if is_constant else "is spilled"
    if refused.is_around_loops:
        return "is split around loops"
    if sum(part.size for part in refused.parts) == piece.size:
        return "is split between its uses"
    return f"is split, and {'dropped' if is_constant else 'spilled'} away from its uses"


def _obstacles(refused: Refused, names: dict[Web, str]) -> str:
    """The register that would be easiest to take is the one whose heaviest holder is lightest."""
    if not refused.rivals:
        return "calls and arguments take every register"
    register, rival = min(refused.rivals.items(), key=lambda entry: entry[1].weight)
    if refused.reserved:
        holders = f"calls and arguments take {refused.reserved} of the registers, and other ranges the rest"
    else:
        holders = f"other ranges hold all {len(refused.rivals)} registers"
    return (
        f"{holders}. The easiest to take is {NAMES[register]}, "
        f"but there {names[rival.web]} weighs {_weight(rival)} against {_weight(refused.piece)}"
    )


def _weight(piece: Piece) -> str:
    """A piece that lies within one Uop must have a register."""
    return "infinity" if piece.weight == inf else f"{piece.weight:.3g}"
