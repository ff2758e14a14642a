"""Draw a block's DAG. An arrow leads from a node to one that must come after it."""

from typing import NamedTuple

from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.positions import Listing
from sysy_compiler.tuples.as_written import AsWritten
from sysy_compiler.tuples.ir import Quad
from sysy_compiler.tuples.passes.dag import Dag, DagNode
from sysy_compiler.tuples.passes.dag_edges import Edge, EdgeKind, find_edges
from sysy_compiler.tuples.views import dot
from sysy_compiler.tuples.views.dot import Drawing, cell, escape, font, wrapped
from sysy_compiler.tuples.views.printer import Printer
from sysy_compiler.tuples.views.text import delegates_by_node, edge_variable


class _Look(NamedTuple):
    role: str
    colour: str
    style: str
    meaning: str


_LOOKS = {
    EdgeKind.DATA: _Look("data", dot.LINE, "solid", "The later node reads the value"),
    EdgeKind.OLD_REF: _Look("old-value", dot.ORANGE, "dashed", "It must be read before it is overwritten"),
    EdgeKind.OVERWRITE: _Look("overwrite", dot.GREEN, "dashed", "Both nodes write one variable"),
    EdgeKind.EFFECT: _Look("effect", dot.PURPLE, "dotted", "Input, output and arguments keep their order"),
}
_MOST_CURVES = 80
"""With more edges they are straight and placed roughly, as Graphviz would take seconds over long ones."""
_DELEGATES = "Delegates: the names that find this node at the end of the block"
_TABLE = '<table border="0" cellspacing="0" cellpadding="2">'


def show_dags(written: AsWritten) -> Listing:
    """One `digraph` for each block."""
    listing, printer = Listing(), Printer(written.function)
    for block in written.graph.blocks:
        dag = written.dag(block)
        drawn = draw_dag(written.function.key, dag, find_edges(dag, written.function), printer).listing
        listing.lines += drawn.lines
        listing.positions += drawn.positions
    return listing


def draw_dag(key: str, dag: Dag, edges: list[Edge], printer: Printer, note: str = "") -> Drawing:
    drawing = Drawing(key, f"{key} B{dag.block.number}", note)
    drawing.add(f'node [shape=box, style="rounded,filled", fillcolor="{dot.PAPER}", margin="0.08,0.04"]')
    drawing.add("node [width=0.5, height=0.3]")
    if len(edges) > _MOST_CURVES:
        drawing.add("graph [splines=false, outputorder=edgesfirst, nslimit=1, mclimit=0.2]")
    drawing.elements = {quad: f"node-{node.number}" for quad, node in dag.node_of.items()}
    first_readers = {node: quad for quad, nodes in reversed(dag.operands_of.items()) for node in nodes}
    delegates = delegates_by_node(dag, printer)
    for node in dag.nodes:
        _add_node(drawing, node, node.quad or first_readers.get(node), delegates.get(node, []), printer)
    _add_edges(drawing, edges, printer)
    if dag.ending is not None:
        _add_ending(drawing, dag, dag.ending, printer)
    if dag.nodes:
        _add_legend(drawing)
    elif dag.ending is None:
        drawing.add('empty [class="leaf", label="This block computes nothing", fontname="Helvetica"]')
    drawing.close()
    return drawing


def _add_node(
    drawing: Drawing, node: DagNode, source: Quad | None, delegates: list[str], printer: Printer
) -> None:
    number, caption = node.number, f"n{node.number}"
    if node.quad is not None:
        text, attributes = printer.quad(node.quad), 'class="operation"'
    else:
        assert node.name is not None
        text, attributes = printer.operand(node.name), f'class="leaf", fillcolor="{dot.SHADE}"'
        caption += "" if isinstance(node.name, Const) else " on entry"
    rows = [
        cell(f"caption-{number}", f"Node {number}", font(caption, dot.MUTED, 9, "Helvetica")),
        f"<td>{escape(text)}</td>",
    ]
    if delegates:
        names = font(wrapped(", ".join(delegates)), dot.BLUE, 11)
        rows.append(cell(f"delegates-{number}", _DELEGATES, names, f'bgcolor="{dot.TINT}"'))
    label = _TABLE + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"
    drawing.add(f'n{number} [id="node-{number}", {attributes}, label=<{label}>]', source)
    if source is not None:
        drawing.sources[f"node-{number}"] = source


def _add_edges(drawing: Drawing, edges: list[Edge], printer: Printer) -> None:
    """Edges of one kind between the same nodes share an arrow."""
    arrows: dict[tuple[DagNode, DagNode, EdgeKind], list[Edge]] = {}
    for edge in edges:
        arrows.setdefault((edge.earlier, edge.later, edge.kind), []).append(edge)
    for (earlier, later, kind), shared in arrows.items():
        look = _LOOKS[kind]
        attributes = f'class="{look.role}"'
        if kind is not EdgeKind.DATA:
            names = escape(", ".join(edge_variable(edge, printer) for edge in shared))
            attributes += f', color="{look.colour}", fontcolor="{look.colour}", style={look.style}'
            attributes += f", penwidth={2 if kind is EdgeKind.EFFECT else 1.4}, label=< {names} >"
            attributes += ", arrowhead=empty" if kind is EdgeKind.OVERWRITE else ""
        drawing.add(f"n{earlier.number} -> n{later.number} [{attributes}]", later.quad)


def _add_ending(drawing: Drawing, dag: Dag, ending: Quad, printer: Printer) -> None:
    written = dag.block.quads[-1]
    drawing.elements[written], drawing.sources["ending-0"] = "ending-0", written
    words = font("ends the block", dot.MUTED, 9, "Helvetica")
    caption = cell("caption-end", "Control flow is no node", words)
    label = f"{_TABLE}<tr>{caption}</tr><tr><td>{escape(printer.quad(ending))}</td></tr></table>"
    drawing.add(f'ending [id="ending-0", class="ending", style=filled, label=<{label}>]', written)
    drawing.add("{rank=sink; ending}")
    for operand in dict.fromkeys(dag.operands_of[written]):
        drawing.add(f'n{operand.number} -> ending [class="data"]', written)


def _add_legend(drawing: Drawing) -> None:
    """A sample of a line is the lower border of a cell half as high as the row."""
    cells = []
    for look in _LOOKS.values():
        style = "" if look.style == "solid" else f' style="{look.style}"'
        line = f'width="24" height="8" border="1" sides="b" color="{look.colour}"{style}'
        name = font(look.role.replace("-", " ") + "  ", dot.MUTED, 10, "Helvetica")
        cells.append(cell(f"{look.role}-key", look.meaning, "", line))
        cells.append(cell(f"caption-{look.role}", look.meaning, name, 'rowspan="2"'))
    names = font("delegates", dot.BLUE, 11)
    cells.append(cell("delegates-key", _DELEGATES, names, f'rowspan="2" bgcolor="{dot.TINT}"'))
    drawing.add(f'label=<{_TABLE}<tr><td height="14"></td></tr><tr>')
    for each in cells:
        drawing.add(f"  {each}")
    drawing.add("  </tr><tr>" + '<td height="8"></td>' * len(_LOOKS) + "</tr></table>>")
