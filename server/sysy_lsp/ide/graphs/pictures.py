"""The pictures of the function, or of the block, at the cursor."""

from collections.abc import Callable
from dataclasses import dataclass, field

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.incremental.snapshot import Snapshot
from sysy_compiler.semantics.program import Item
from sysy_compiler.syntax.tree import FunctionDefinition
from sysy_compiler.tuples.ir import Op, Quad
from sysy_compiler.tuples.passes.dag_edges import find_edges
from sysy_compiler.tuples.views.cfg_dot import draw_cfg
from sysy_compiler.tuples.views.dag_dot import draw_dag
from sysy_compiler.tuples.views.dominators import draw_dominators
from sysy_compiler.tuples.views.dot import Drawing
from sysy_compiler.tuples.views.printer import Printer
from sysy_compiler.tuples.views.ssa import draw_ssa
from sysy_lsp.ide.graphs.kinds import GraphKind
from sysy_lsp.ide.graphs.tuple_spans import quad_at, span_of
from sysy_lsp.ide.hover.facts import Facts, facts_of
from sysy_lsp.ide.hover.quoting import shorten

# Beyond these nobody can read the picture, and Graphviz takes seconds to lay it out.
_MOST_BLOCKS = 150
_MOST_TUPLES = 1000
_MOST_NODES = 120
_MOST_EDGES = 300


@dataclass(frozen=True, slots=True)
class Picture:
    """It has either `dot` or a `message` that says why not."""

    title: Message
    dot: str | None = None
    message: Message | None = None
    spans: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The source of each element, by id."""
    current: str | None = None


def graph_at(snapshot: Snapshot, offset: int, kind: GraphKind) -> Picture | None:
    item = snapshot.program.item_at(offset)
    if item is None or not isinstance(item.checked.parsed.tree, FunctionDefinition):
        return None
    facts, lines = facts_of(snapshot.lowered(item)), snapshot.program.lines
    line = lines.line_of(offset)
    start = lines.starts[line] - item.start
    bounds = start, start + len(lines.line_text(line))
    quad = quad_at(item.checked.parsed, facts.function.quads, offset - item.start, bounds)
    return AS_WRITTEN[kind](item, facts, quad)


def _cfg(item: Item, facts: Facts, current: Quad) -> Picture:
    title = Message("Control flow of {function}", function=shorten(item.key))
    return _whole_function(title, draw_cfg, "blocks", item, facts, current)


def _dominators(item: Item, facts: Facts, current: Quad) -> Picture:
    title = Message("Dominator tree of {function}", function=shorten(item.key))
    return _whole_function(title, draw_dominators, "dominators", item, facts, current)


def _ssa(item: Item, facts: Facts, current: Quad) -> Picture:
    title = Message("SSA form of {function}", function=shorten(item.key))
    return _whole_function(title, draw_ssa, "ssa", item, facts, current)


def _whole_function(
    title: Message, draw: Callable[[Facts, str], Drawing], stage: str, item: Item, facts: Facts, current: Quad
) -> Picture:
    blocks, tuples = len(facts.graph.blocks), len(facts.function.quads)
    if blocks > _MOST_BLOCKS:
        size = Message("it has {count:,} blocks, and the limit is {most:,}", count=blocks, most=_MOST_BLOCKS)
    elif tuples > _MOST_TUPLES:
        size = Message("it has {count:,} tuples, and the limit is {most:,}", count=tuples, most=_MOST_TUPLES)
    else:
        return _picture(title, draw(facts, str(_note(item, facts))), item, current)
    why = Message(
        "This function is too large to draw: {n}. The stage '{stage}' shows it as text.", n=size, stage=stage
    )
    return Picture(title, message=why)


def _dag(item: Item, facts: Facts, current: Quad) -> Picture:
    block = next(block for block in facts.graph.blocks if current in block.quads)
    title = Message("DAG of block B{block} in {function}", block=block.number, function=shorten(item.key))
    dag = facts.dag(block)
    edges = find_edges(dag, facts.function)
    if len(dag.nodes) > _MOST_NODES:
        size = Message("it has {n:,} nodes, and the limit is {most:,}", n=len(dag.nodes), most=_MOST_NODES)
    elif len(edges) > _MOST_EDGES:
        size = Message("it has {n:,} edges, and the limit is {most:,}", n=len(edges), most=_MOST_EDGES)
    else:
        drawing = draw_dag(item.key, dag, edges, Printer(facts.function), str(_note(item, facts)))
        return _picture(title, drawing, item, current)
    why = Message("This block's DAG is too large to draw: {n}. The stage 'dag' shows it as text.", n=size)
    return Picture(title, message=why)


AS_WRITTEN: dict[GraphKind, Callable[[Item, Facts, Quad], Picture]] = {
    GraphKind.CFG: _cfg,
    GraphKind.DAG: _dag,
    GraphKind.DOMINATORS: _dominators,
    GraphKind.SSA: _ssa,
}
"""The pictures that need no worker, each from a function as written and the tuple at the cursor."""


def _note(item: Item, facts: Facts) -> Message | str:
    if any(quad.op is Op.UNKNOWN for quad in facts.function.quads):
        return Message(
            "Errors keep some of this function from being understood. UNKNOWN stands for that code."
        )
    if item.checked.has_errors:
        return Message("This function has errors, so this shows only the code that could be read.")
    return ""


def _picture(title: Message, drawing: Drawing, item: Item, current: Quad) -> Picture:
    spans = {}
    for element, quad in drawing.sources.items():
        start, end = span_of(item.checked.parsed, quad)
        spans[element] = item.start + start, item.start + end
    return Picture(title, drawing.text, None, spans, drawing.elements.get(current))
