"""Check the rules that the back end's passes rely on. The tests run these after every pass."""

from sysy_compiler.analysis.dominators import Dominators
from sysy_compiler.backend.flow import graph_of
from sysy_compiler.backend.ir import FIRST_VREG, Block, Function
from sysy_compiler.backend.printer import Assembly
from sysy_compiler.target.immediates import fits
from sysy_compiler.target.instructions import Op

_SUCCESSORS = {Op.J: 1, Op.RET: 0, Op.TAIL: 0} | dict.fromkeys(
    (Op.BEQ, Op.BNE, Op.BLT, Op.BGE, Op.BLTU, Op.BGEU), 2
)


def _verify_blocks(function: Function) -> None:
    blocks = set(function.blocks)
    for block in function.blocks:
        *body, last = block.uops
        assert not any(uop.op in _SUCCESSORS for uop in body), f"control leaves the middle of {block.name}"
        assert _SUCCESSORS.get(last.op) == len(set(block.successors)), f"{block.name} ends wrongly"
        assert blocks.issuperset(block.successors), f"{block.name} leads out of the function"
        assert function.blocks[0] not in block.successors, "the entrance has a predecessor"


def verify_ssa(function: Function) -> None:
    """Each VReg is defined once, and its definition dominates every read."""
    _verify_blocks(function)
    definitions: dict[int, tuple[Block, int]] = {}
    reads: list[tuple[int, Block, int]] = []
    for block in function.blocks:
        defined = [(phi.dest, -1) for phi in block.phis]
        for phi in block.phis:
            assert set(phi.sources) == set(block.predecessors), f"a phi of {block.name} has other edges"
            reads += [(source, edge, len(edge.uops)) for edge, source in phi.sources.items()]
        for index, uop in enumerate(block.uops):
            defined.append((uop.dest, index))
            reads += [(source, block, index) for source in uop.sources]
        for vreg, index in defined:
            assert vreg < FIRST_VREG or vreg not in definitions, f"VReg {vreg} is defined twice"
            definitions[vreg] = block, index
    dominates = Dominators(graph_of(function)).dominates
    numbers = {block: number for number, block in enumerate(function.blocks)}
    for vreg, block, index in reads:
        if vreg >= FIRST_VREG:
            assert vreg in definitions, f"VReg {vreg} is never defined"
            home, place = definitions[vreg]
            is_ready = place < index if home is block else dominates(numbers[home], numbers[block])
            assert is_ready, f"VReg {vreg} may be read before it is defined"


def verify_allocated(function: Function) -> None:
    _verify_blocks(function)
    for block in function.blocks:
        assert not block.phis, "a phi is left"
        for uop in block.uops:
            assert max((uop.dest, *uop.sources)) < FIRST_VREG, f"a VReg is left in {uop.op.name}"


def verify_finished(function: Function) -> None:
    """Every Uop is now an instruction that the assembler takes."""
    verify_allocated(function)
    for uop in (uop for block in function.blocks for uop in block.uops):
        assert uop.op not in (Op.FRAME, Op.FLI, Op.ARGUMENT, Op.FARGUMENT), f"{uop.op.name} is left"
        if uop.op.bytes or uop.op in (Op.ADDI, Op.ADDIW, Op.ANDI, Op.ORI, Op.XORI, Op.SLTI, Op.SLTIU):
            assert fits(uop.immediate), f"{uop.immediate} does not fit {uop.op.name}"


def verify_assembly(assembly: Assembly) -> None:
    assert len(assembly.listing.lines) == len(assembly.listing.positions), "a line has no position"
