"""Draw a function's control-flow graph: its blocks, their tuples, and what is live around each."""

from sysy_compiler.tuples.as_written import AsWritten
from sysy_compiler.tuples.ir import Block, Op, Quad
from sysy_compiler.tuples.passes.blocks import BEGINS_BLOCK, first_action
from sysy_compiler.tuples.views import dot
from sysy_compiler.tuples.views.dot import Drawing, cell, escape, font, wrapped
from sysy_compiler.tuples.views.printer import Printer
from sysy_compiler.tuples.views.text import SetPrinter

_OUTCOMES = {Op.BEZ: ("not zero", "zero"), Op.BEQ: ("not equal", "equal")}
"""Of falling through, and of taking the branch."""
LONGEST_EDGE = 24
"""In blocks. A longer edge ends at its target's name: nobody could follow it, and Graphviz can take
most of a minute to route many of them."""


def draw_cfg(written: AsWritten, note: str = "") -> Drawing:
    function, graph = written.function, written.graph
    drawing, printer = Drawing(function.key, function.key, note), Printer(function)
    sets = SetPrinter(printer, function)
    for block in graph.blocks:
        states = sets.through(block, written.liveness)
        open_block(drawing, block)
        add_fact(drawing, f"live-in-{block.number}", "Live at the start of the block", f"in {states[0]}")
        for quad in block.quads:
            add_tuple(drawing, quad, printer.quad(quad))
        add_fact(drawing, f"live-out-{block.number}", "Live at the end of the block", f"out {states[-1]}")
        close_block(drawing)
    join_blocks(drawing, graph.blocks)
    drawing.close()
    return drawing


def open_block(drawing: Drawing, block: Block) -> None:
    """A block is a table. Its rows are added between this and `close_block`."""
    number, first = block.number, first_action(block)
    if number == 0:
        _add_terminal(drawing, "entrance", 0)
    drawing.sources[f"block-{number}"] = first
    drawing.add(f'B{number} [id="block-{number}", class="block", shape=plain, label=<', first)
    drawing.add(f'  <table cellborder="0" cellspacing="0" cellpadding="3" bgcolor="{dot.PAPER}">')
    name = font(f"<b>B{number}</b>", dot.INK, 12, "Helvetica")
    shaded = f'align="left" cellpadding="4" bgcolor="{dot.SHADE}"'
    drawing.add(f"  <tr>{cell(f'heading-{number}', 'Basic block', name, shaded)}</tr>")


def add_tuple(drawing: Drawing, quad: Quad, text: str) -> None:
    element = drawing.elements[quad] = f"tuple-{len(drawing.elements)}"
    drawing.sources[element] = quad
    markup = f"<b>{escape(text)} </b>" if quad.op in BEGINS_BLOCK else f"{escape(text)} "
    plain = f'align="left" bgcolor="{dot.PAPER}"'
    drawing.add(f"  <tr>{cell(element, quad.op.name, markup, plain)}</tr>", quad)


def add_fact(drawing: Drawing, element: str, tooltip: str, text: str) -> None:
    """Add a shaded row, for what an analysis found."""
    markup = font(wrapped(text), dot.BLUE, 11)
    attributes = f'align="left" balign="left" bgcolor="{dot.SHADE}"'
    drawing.add(f"  <tr>{cell(element, tooltip, markup, attributes)}</tr>")


def close_block(drawing: Drawing) -> None:
    drawing.add("  </table>>]")


def join_blocks(drawing: Drawing, blocks: list[Block]) -> None:
    drawing.add("entrance0 -> B0 [weight=4]")
    for block in blocks:
        _add_edges(drawing, block)


def _add_terminal(drawing: Drawing, role: str, number: int) -> None:
    drawing.add(
        f'{role}{number} [id="{role}-{number}", class="terminal", label="{role}", shape=box, style=rounded, '
        f'height=0.28, fontname="Helvetica", fontsize=11, color="{dot.GREEN}", fontcolor="{dot.GREEN}"]'
    )


def _add_edges(drawing: Drawing, block: Block) -> None:
    number, last = block.number, block.quads[-1]
    if block.is_exit:
        _add_terminal(drawing, "exit", number)
        drawing.sources[f"exit-{number}"] = last
        drawing.add(f"B{number} -> exit{number} [weight=4]", last)
    for index, successor in enumerate(block.successors):
        if successor <= number:
            attributes = f'class="back", color="{dot.PURPLE}"'
        else:
            attributes = f'class="forward", weight={3 if successor == number + 1 else 1}'
        if len(block.successors) > 1:
            attributes += f', label=" {_OUTCOMES[last.op][index]} "'
        target = f"B{successor}"
        if abs(successor - number) > LONGEST_EDGE:
            target = f"far{number}"
            drawing.add(
                f'{target} [class="far", label="to B{successor}", shape=box, style="rounded,dashed", '
                'height=0.28, fontname="Helvetica", fontsize=11]'
            )
        drawing.add(f"B{number} -> {target} [{attributes}]", last)
