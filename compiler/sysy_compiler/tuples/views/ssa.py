"""The `ssa` view of one function, as text and as a control-flow graph."""

from sysy_compiler.syntax.positions import Listing
from sysy_compiler.tuples.as_written import AsWritten
from sysy_compiler.tuples.ir import Block, Quad
from sysy_compiler.tuples.passes.blocks import BEGINS_BLOCK, first_action
from sysy_compiler.tuples.ssa import Phi, Ssa, to_ssa
from sysy_compiler.tuples.views import cfg_dot
from sysy_compiler.tuples.views.dot import Drawing
from sysy_compiler.tuples.views.page import Page
from sysy_compiler.tuples.views.printer import Printer


def show_ssa(written: AsWritten) -> Listing:
    ssa = to_ssa(written)
    page = Page(ssa.function)
    for block in written.graph.blocks:
        if block.number not in ssa.phis:
            page.add(f"B{block.number} (unreachable)", block.quads[0])
            continue
        page.add_heading(block)
        for row in _rows(ssa, block):
            if isinstance(row, Phi):
                page.add(f"    {_phi_text(row)}", first_action(block))
            else:
                page.add_quads([ssa.renamed[row]], "    ")
    return page.listing


def draw_ssa(written: AsWritten, note: str = "") -> Drawing:
    ssa = to_ssa(written)
    drawing, printer = Drawing(ssa.function.key, ssa.function.key, note), Printer(ssa.function)
    blocks = [written.graph.blocks[number] for number in ssa.phis]
    for block in blocks:
        cfg_dot.open_block(drawing, block)
        for index, row in enumerate(_rows(ssa, block)):
            if isinstance(row, Phi):
                tooltip = "Takes the version from the block that control came from"
                cfg_dot.add_fact(drawing, f"phi-{block.number}.{index}", tooltip, _phi_text(row))
            else:
                cfg_dot.add_tuple(drawing, row, printer.quad(ssa.renamed[row]))
        cfg_dot.close_block(drawing)
        for quad in block.quads:  # A cursor on a PUSH or POP, which has no row, marks the block.
            drawing.elements.setdefault(quad, f"block-{block.number}")
    cfg_dot.join_blocks(drawing, blocks)
    drawing.close()
    return drawing


def _rows(ssa: Ssa, block: Block) -> list[Quad | Phi]:
    """The phis stand after the labels. The tuples are those as written."""
    labels = [quad for quad in block.quads if quad.op in BEGINS_BLOCK]
    rest = [quad for quad in block.quads[len(labels) :] if quad in ssa.renamed]
    return [*labels, *ssa.phis[block.number], *rest]


def _phi_text(phi: Phi) -> str:
    sources = ", ".join(f"B{number}: {phi.sources[number].name}" for number in sorted(phi.sources))
    return f"{phi.dest.name} = phi({sources})"
