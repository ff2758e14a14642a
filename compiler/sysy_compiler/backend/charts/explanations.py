"""Put one decision of the allocator into words."""

from math import inf

from sysy_compiler.backend.regalloc.decisions import Decision, Declined, DividedAtFrame, Evicted, Refused
from sysy_compiler.backend.regalloc.splitting import Piece
from sysy_compiler.backend.regalloc.webs import Web
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.target.registers import NAMES

WEIGHTS = Message(
    "A weight is how often a range is likely to be used, divided by its length. The heavier range wins."
)
NO_DECISIONS = Message("Nothing was split or spilled.")


def explain(decision: Decision, names: dict[Web, str], blocks: list[str]) -> Message:
    """`blocks` has the name of the block of each pair of points."""
    piece = decision.piece
    first, last = blocks[min(piece.points) // 2], blocks[max(piece.points) // 2]
    extent = first if first == last else Message("{first} to {last}", first=first, last=last)
    subject = Message("{name} ({extent})", name=names[piece.web], extent=extent)
    match decision:
        case DividedAtFrame():
            return Message(
                "{subject} is split at the prologue: only paths with a call need a saved register.",
                subject=subject,
            )
        case Evicted(register=register, winner=winner):
            return Message(
                "{subject} loses {register} to {winner}, which weighs {theirs} against {ours}.",
                subject=subject,
                register=NAMES[register],
                winner=names[winner.web],
                theirs=_weight(winner),
                ours=_weight(piece),
            )
        case Declined(register=register):
            return Message(
                "{subject} is split although {register} is free: "
                "making a constant again after a call costs less than saving that register.",
                subject=subject,
                register=NAMES[register],
            )
        case Refused():
            outcome, obstacles = _outcome(decision, subject), _obstacles(decision, names)
            return Message("{outcome}: {obstacles}.", outcome=outcome, obstacles=obstacles)


def _outcome(refused: Refused, subject: Message) -> Message:
    piece, is_constant = refused.piece, refused.piece.web.constant is not None
    if not refused.parts and is_constant:
        return Message("{subject} is dropped, to be made again", subject=subject)
    if not refused.parts:
        return Message("{subject} is spilled", subject=subject)
    if refused.is_around_loops:
        return Message("{subject} is split around loops", subject=subject)
    if sum(part.size for part in refused.parts) == piece.size:
        return Message("{subject} is split between its uses", subject=subject)
    if is_constant:
        return Message("{subject} is split, and dropped away from its uses", subject=subject)
    return Message("{subject} is split, and spilled away from its uses", subject=subject)


def _obstacles(refused: Refused, names: dict[Web, str]) -> Message:
    """The register that would be easiest to take is the one whose heaviest holder is lightest."""
    if not refused.rivals:
        return Message("calls and arguments take every register")
    register, rival = min(refused.rivals.items(), key=lambda entry: entry[1].weight)
    if refused.reserved:
        holders = Message(
            "calls and arguments take {count} of the registers, and other ranges the rest",
            count=refused.reserved,
        )
    else:
        holders = Message("other ranges hold all {count} registers", count=len(refused.rivals))
    return Message(
        "{holders}. The easiest to take is {register}, but there {rival} weighs {theirs} against {ours}",
        holders=holders,
        register=NAMES[register],
        rival=names[rival.web],
        theirs=_weight(rival),
        ours=_weight(refused.piece),
    )


def _weight(piece: Piece) -> Message | str:
    """A piece that lies within one Uop must have a register."""
    return Message("infinity") if piece.weight == inf else f"{piece.weight:.3g}"
