"""Sign-extension elimination: remove those that change nothing, or whose upper bits nothing reads.

v2 = addiw v1, 0
sw v2, 0(v3)        →    sw v1, 0(v3)
"""

from sysy_compiler.analysis.graphs import reachable
from sysy_compiler.backend.ir import FIRST_VREG, Function, Uop
from sysy_compiler.target.instructions import Op

_ON_WORDS = frozenset(
    {Op.ADDW, Op.SUBW, Op.MULW, Op.DIVW, Op.DIVUW, Op.REMW, Op.REMUW, Op.SLLW, Op.SRLW, Op.SRAW}
    | {Op.ADDIW, Op.SLLIW, Op.SRLIW, Op.SRAIW}
)
_READ_WORDS = _ON_WORDS | {Op.FCVT_S_W, Op.FMV_W_X}
_GIVE_WORDS = _ON_WORDS | {Op.LW, Op.LH, Op.LB, Op.SLT, Op.SLTU, Op.SLTI, Op.SLTIU, Op.FCVT_W_S, Op.FMV_X_W}
_BITWISE = frozenset({Op.AND, Op.OR, Op.XOR, Op.ANDI, Op.ORI, Op.XORI})
_WORD_FORMS = {Op.ADD: Op.ADDW, Op.SUB: Op.SUBW, Op.MUL: Op.MULW, Op.ADDI: Op.ADDIW}
# The low word of the result depends on the low words of the sources alone.
_CARRY_UP = _BITWISE | {*_WORD_FORMS, Op.SLLI}


def remove_extensions(function: Function) -> None:
    uops = [uop for block in function.blocks for uop in block.uops]
    extensions = [uop for uop in uops if uop.op is Op.ADDIW and not uop.immediate]
    if not extensions:
        return
    phis = {phi.dest: tuple(phi.sources.values()) for block in function.blocks for phi in block.phis}
    definitions = {uop.dest: uop for uop in uops if uop.dest >= FIRST_VREG}
    whole, unextended = _read_whole(uops, phis), _maybe_unextended(definitions, phis)
    replacements: dict[int, int] = {}
    for uop in extensions:
        source = uop.sources[0]
        before = definitions.get(source)
        if uop.dest not in whole or source not in unextended:
            replacements[uop.dest] = replacements.get(source, source)
        elif before is not None and before.op in _WORD_FORMS and source not in whole:
            before.op = _WORD_FORMS[before.op]
            unextended.discard(source)
            replacements[uop.dest] = source
    function.replace(replacements)


def _gives_word(uop: Uop) -> bool:
    op, immediate = uop.op, uop.immediate
    if op is Op.ADDIW:
        return immediate != 0
    return (
        op in _GIVE_WORDS
        or (op is Op.MV and uop.exact)
        or (op is Op.LI and -(1 << 31) <= immediate < 1 << 31)
        or (op is Op.ANDI and immediate >= 0)
        or (op is Op.SRAI and immediate >= 32)
        or (op is Op.SRLI and immediate > 32)
    )


def _maybe_unextended(definitions: dict[int, Uop], phis: dict[int, tuple[int, ...]]) -> set[int]:
    """VRegs that may hold more than a sign-extended word, supposing that every extension goes."""
    inputs, roots = dict(phis), []
    for vreg, uop in definitions.items():
        if _gives_word(uop):
            continue
        if uop.op in _BITWISE or uop.op is Op.ADDIW:
            inputs[vreg] = uop.sources
        else:
            roots.append(vreg)
    users: dict[int, list[int]] = {}
    for vreg, sources in inputs.items():
        for source in sources:
            users.setdefault(source, []).append(vreg)
    return set(reachable(roots, lambda vreg: users.get(vreg, ())))


def _read_whole(uops: list[Uop], phis: dict[int, tuple[int, ...]]) -> set[int]:
    """VRegs whose upper 32 bits matter."""
    inputs, roots = dict(phis), list[int]()
    for uop in uops:
        op = uop.op
        if (
            op in _READ_WORDS
            or (op is Op.ANDI and uop.immediate >= 0)
            or (op is Op.SLLI and uop.immediate >= 32)
        ):
            continue
        if op in _CARRY_UP:
            inputs[uop.dest] = uop.sources
        else:
            roots += uop.sources[:1] if op is Op.SW else uop.sources
    return set(reachable(roots, lambda vreg: inputs.get(vreg, ())))
