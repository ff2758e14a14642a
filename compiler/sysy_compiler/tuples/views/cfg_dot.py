"""Draw a function's control-flow graph: its blocks, their tuples, and what is live around each."""

from sysy_compiler.tuples.as_written import AsWritten
from sysy_compiler.tuples.ir import Block, Op
from sysy_compiler.tuples.passes.blocks import BEGINS_BLOCK
from sysy_compiler.tuples.views import dot
from sysy_compiler.tuples.views.dot import Drawing, cell, escape, font, wrapped
from sysy_compiler.tuples.views.printer import Printer
from sysy_compiler.tuples.views.text import SetPrinter

_OUTCOMES = {Op.BEZ: ("not zero", "zero"), Op.BEQ: ("not equal", "equal")}
"""Of falling through, and of taking the branch."""
_LONGEST_EDGE = 24
"""In blocks. A longer edge ends at its target's name: nobody could follow it, and Graphviz can take
most of a minute to route many of them."""


def draw_cfg(written: AsWritten, note: str = "") -> Drawing:
    function, graph = written.function, written.graph
    drawing, printer = Drawing(function.key, function.key, note), Printer(function)
    sets = SetPrinter(printer, function)
    _add_terminal(drawing, "entrance", 0)
    for block in graph.blocks:
        states = sets.through(block, written.liveness)
        _add_block(drawing, printer, block, states[0], states[-1])
    drawing.add("entrance0 -> B0 [weight=4]")
    for block in graph.blocks:
        _add_edges(drawing, block)
    drawing.close()
    return drawing


def _add_terminal(drawing: Drawing, role: str, number: int) -> None:
    drawing.add(
        f'{role}{number} [id="{role}-{number}", class="terminal", label="{role}", shape=box, style=rounded, '
        f'height=0.28, fontname="Helvetica", fontsize=11, color="{dot.GREEN}", fontcolor="{dot.GREEN}"]'
    )


def _add_block(drawing: Drawing, printer: Printer, block: Block, live_in: str, live_out: str) -> None:
    number = block.number
    first = next((quad for quad in block.quads if quad.op is not Op.LABEL), block.quads[0])
    drawing.sources[f"block-{number}"] = first
    drawing.add(f'B{number} [id="block-{number}", class="block", shape=plain, label=<', first)
    drawing.add(f'  <table cellborder="0" cellspacing="0" cellpadding="3" bgcolor="{dot.PAPER}">')
    name = font(f"<b>B{number}</b>", dot.INK, 12, "Helvetica")
    shaded = f'align="left" cellpadding="4" bgcolor="{dot.SHADE}"'
    drawing.add(f"  <tr>{cell(f'heading-{number}', 'Basic block', name, shaded)}</tr>")
    drawing.add(_live_row(f"live-in-{number}", "Live at the start of the block", f"in {live_in}"))
    for quad in block.quads:
        element = drawing.elements[quad] = f"tuple-{len(drawing.elements)}"
        drawing.sources[element] = quad
        text = escape(printer.quad(quad)) + " "
        markup = f"<b>{text}</b>" if quad.op in BEGINS_BLOCK else text
        plain = f'align="left" bgcolor="{dot.PAPER}"'
        drawing.add(f"  <tr>{cell(element, quad.op.name, markup, plain)}</tr>", quad)
    drawing.add(_live_row(f"live-out-{number}", "Live at the end of the block", f"out {live_out}"))
    drawing.add("  </table>>]")


def _live_row(element: str, tooltip: str, text: str) -> str:
    markup = font(wrapped(text), dot.BLUE, 11)
    attributes = f'align="left" balign="left" bgcolor="{dot.SHADE}"'
    return f"  <tr>{cell(element, tooltip, markup, attributes)}</tr>"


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
        if abs(successor - number) > _LONGEST_EDGE:
            target = f"far{number}"
            drawing.add(
                f'{target} [class="far", label="to B{successor}", shape=box, style="rounded,dashed", '
                'height=0.28, fontname="Helvetica", fontsize=11]'
            )
        drawing.add(f"B{number} -> {target} [{attributes}]", last)
