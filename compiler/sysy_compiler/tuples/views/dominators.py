"""The `dominators` view of one function, as text and as a tree: frontiers, back edges and natural loops."""

from collections.abc import Iterable

from sysy_compiler.analysis.loops import Loop, natural_loops
from sysy_compiler.syntax.positions import Listing
from sysy_compiler.tuples.as_written import AsWritten
from sysy_compiler.tuples.ir import Block, Op, Quad
from sysy_compiler.tuples.passes.blocks import BEGINS_BLOCK, first_action
from sysy_compiler.tuples.views import dot
from sysy_compiler.tuples.views.cfg_dot import LONGEST_EDGE
from sysy_compiler.tuples.views.dot import Drawing, cell, escape, font, wrapped
from sysy_compiler.tuples.views.page import Page
from sysy_compiler.tuples.views.printer import Printer

_DEEPEST_INDENT = 16
"""A long function has a deep tree. Below this depth, only the column `idom` shows its shape."""
_MOST_TUPLES = 3
"""Of each block in the picture. They are there only so that the reader knows the block."""


def show_dominators(written: AsWritten) -> Listing:
    """The blocks' tuples come last, so that each line of the source leads to its block's number."""
    page, blocks, dominators = Page(written.function), written.graph.blocks, written.dominators
    page.add_quads(blocks[0].quads[:1], "")
    page.add("  tree")
    page.add_columns(_tree_rows(written, page.printer))
    if loops := _loops(written):
        page.add("  back edges")
        for latch, header in sorted((latch, loop.header) for loop in loops for latch in loop.latches):
            page.add(f"    B{latch} -> B{header}", blocks[latch].quads[-1])
        page.add("  natural loops")
        page.add_columns([_loop_row(loop, blocks[loop.header], page.printer) for loop in loops])
    if unreachable := [block for block in blocks if block.number not in dominators.parents]:
        page.add("  unreachable")
        for block in unreachable:
            page.add(f"    {_name(block, page.printer)}", first_action(block))
    page.add("  blocks")
    for block in blocks:
        page.add(f"    B{block.number}", first_action(block))
        page.add_quads(block.quads, "      ")
    return page.listing


def _tree_rows(written: AsWritten, printer: Printer) -> list[tuple[str, str, Quad | None]]:
    """The blocks in preorder, each indented below its immediate dominator."""
    dominators, blocks = written.dominators, written.graph.blocks
    children, frontiers = dominators.children(), dominators.frontiers()
    width = len(f"B{len(blocks) - 1}")
    rows: list[tuple[str, str, Quad | None]] = []
    waiting = [(0, 0)]
    while waiting:
        number, depth = waiting.pop()
        name = "  " * min(depth, _DEEPEST_INDENT) + _name(blocks[number], printer)
        parent = f"B{dominators.parents[number]}" if number else "-"
        facts = f"idom {parent:{width}}   frontier {_set(frontiers[number])}"
        rows.append((name, facts, first_action(blocks[number])))
        waiting += [(child, depth + 1) for child in reversed(children[number])]
    return rows


def _loop_row(loop: Loop, header: Block, printer: Printer) -> tuple[str, str, Quad | None]:
    around = "" if loop.parent is None else f", inside the loop of B{loop.parent.header}"
    return _name(header, printer), _set(loop.nodes()) + around, first_action(header)


def draw_dominators(written: AsWritten, note: str = "") -> Drawing:
    function, dominators, blocks = written.function, written.dominators, written.graph.blocks
    drawing, printer = Drawing(function.key, function.key, note), Printer(function)
    children, frontiers = dominators.children(), dominators.frontiers()
    loops = {loop.header: loop for loop in _loops(written)}
    back_edges = [(latch, header) for header, loop in loops.items() for latch in loop.latches]
    too_long = {latch: header for latch, header in back_edges if latch - header > LONGEST_EDGE}
    for block in blocks:
        number = block.number
        facts = {"frontier": f"frontier {_set(frontiers[number])}" if number in frontiers else "unreachable"}
        if number in loops:
            facts["loop"] = f"loop {_set(loops[number].nodes())}"
        if number in too_long:
            facts["latch"] = f"back edge to B{too_long[number]}"
        _add_node(drawing, printer, block, facts)
    for parent, below in children.items():
        for child in below:
            drawing.add(f'B{parent} -> B{child} [class="forward", weight=4]')
    # A back edge is written from its header down, as the tree is. Graphviz then avoids crossings.
    look = f'class="back", color="{dot.PURPLE}", fontcolor="{dot.PURPLE}", style=dashed, dir=back'
    for latch, header in back_edges:
        if too_long.get(latch) != header:
            drawing.add(f'B{header} -> B{latch} [{look}, label=" back edge "]')
    drawing.close()
    return drawing


def _add_node(drawing: Drawing, printer: Printer, block: Block, facts: dict[str, str]) -> None:
    """`facts` has the text of each of the last rows, by its role."""
    element = f"block-{block.number}"
    drawing.sources[element] = first_action(block)
    drawing.elements |= dict.fromkeys(block.quads, element)
    code = [printer.quad(quad) for quad in block.quads if quad.op not in BEGINS_BLOCK]
    if len(code) > _MOST_TUPLES:
        code[_MOST_TUPLES - 1 :] = ["…"]
    rows = [f'<td align="left">{font(f"<b>{escape(_name(block, printer))}</b>", dot.INK, 12)}</td>']
    rows += [f'<td align="left">{font(escape(line), dot.INK, 11)}</td>' for line in code]
    for role, text in facts.items():
        markup = font(wrapped(text), dot.BLUE if role == "frontier" else dot.PURPLE, 11)
        rows.append(cell(f"{role}-{block.number}", role, markup, 'align="left" balign="left"'))
    table = "".join(f"<tr>{row}</tr>" for row in rows)
    look = f'shape=box, style="rounded,filled", fillcolor="{dot.PAPER}", margin="0.08,0.04"'
    label = f'<table border="0" cellspacing="0" cellpadding="1">{table}</table>'
    drawing.add(f'B{block.number} [id="{element}", {look}, label=<{label}>]')


def _loops(written: AsWritten) -> list[Loop]:
    return sorted(natural_loops(written.dominators), key=lambda loop: loop.header)


def _name(block: Block, printer: Printer) -> str:
    """The block's number and its last label, such as `B1 while.1`."""
    labels = [printer.quad(quad).removesuffix(":") for quad in block.quads if quad.op is Op.LABEL]
    return " ".join([f"B{block.number}", *labels[-1:]])


def _set(numbers: Iterable[int]) -> str:
    return "{" + ", ".join(f"B{number}" for number in sorted(numbers)) + "}"
