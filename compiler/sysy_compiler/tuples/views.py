"""The `tuples`, `blocks`, `dag` and `liveness` views of one function."""

from collections.abc import Iterable
from heapq import nsmallest

from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.positions import Listing, Position
from sysy_compiler.tuples.blocks import BEGINS_BLOCK, split_blocks
from sysy_compiler.tuples.dag import Dag, DagNode, build_dag, write_block
from sysy_compiler.tuples.dag_edges import Edge, EdgeKind, Pseudo, find_edges
from sysy_compiler.tuples.frames import Frame, Frames, saved_slots
from sysy_compiler.tuples.ir import Block, Function, Graph, Op, Quad, Var
from sysy_compiler.tuples.liveness import Liveness, Name, is_tracked
from sysy_compiler.tuples.printer import Printer, operator_of

_MOST_NAMES = 64
"""A longer set is cut short, or the view of a huge function would be quadratic in its size."""
_WIDEST_COLUMN = 40


class _Page:
    def __init__(self, function: Function) -> None:
        self.listing = Listing()
        self.printer = Printer(function)
        self._key = function.key

    def add(self, line: str, quad: Quad | None = None) -> None:
        self.listing.add(line, None if quad is None else Position(self._key, quad.node))

    def add_quads(self, quads: Iterable[Quad], indent: str) -> None:
        for quad in quads:
            self.add(indent + self.printer.quad(quad), quad)

    def add_columns(self, rows: list[tuple[str, str, Quad | None]]) -> None:
        width = min(max(len(left) for left, _, _ in rows), _WIDEST_COLUMN)
        for left, right, quad in rows:
            self.add(f"    {left:{width}}   {right}".rstrip(), quad)

    def add_heading(self, block: Block) -> None:
        role = " (entrance)" if block.number == 0 else ""
        targets = "exit" if block.is_exit else ", ".join(f"B{number}" for number in block.successors)
        self.add(f"B{block.number}{role} -> {targets}", block.quads[0] if block.quads else None)


def show_tuples(function: Function) -> Listing:
    page = _Page(function)
    for quad in function.quads:
        page.add_quads([quad], "" if quad.op in BEGINS_BLOCK else "    ")
    return page.listing


def show_blocks(graph: Graph) -> Listing:
    page = _Page(graph.function)
    for block in graph.blocks:
        page.add_heading(block)
        page.add_quads(block.quads, "    ")
    return page.listing


def show_dag(graph: Graph) -> Listing:
    """Each of the splitter's blocks, its DAG, and the block as written out from that."""
    page = _Page(graph.function)
    for block in graph.blocks:
        dag = build_dag(block)
        page.add_heading(block)
        page.add("  before")
        page.add_quads(block.quads, "    ")
        if dag.node_of:
            page.add("  nodes")
            _add_nodes(page, dag)
        edges = [edge for edge in find_edges(dag, graph.function) if edge.kind is not EdgeKind.DATA]
        if edges:
            page.add("  order")
            page.add_columns([_edge_row(edge, page.printer) for edge in edges])
        page.add("  after")
        page.add_quads(write_block(dag, dag.nodes).quads, "    ")
    return page.listing


def _add_nodes(page: _Page, dag: Dag) -> None:
    delegates: dict[DagNode, list[str]] = {}
    for variable, node in dag.delegates.items():
        holder = node if variable.type.dimensions else node.head
        delegates.setdefault(holder, []).append(page.printer.operand(variable))
    page.add_columns(
        [
            (
                f"n{node.number}: {_describe(node, page.printer)}",
                f"[{', '.join(delegates[node])}]" if node in delegates else "",
                node.quad,
            )
            for node in dag.nodes
        ]
    )


def _describe(node: DagNode, printer: Printer) -> str:
    quad = node.quad
    if quad is None:
        assert node.name is not None
        return printer.operand(node.name) + ("" if isinstance(node.name, Const) else " on entry")
    operands = [f"n{operand.number}" for operand in node.operands]
    if quad.op is Op.ASSIGN and quad.dest is not None:
        return f"copy {operands[0]} to {printer.operand(quad.dest)}"
    callee = [] if quad.callee is None else [quad.callee.name]
    return " ".join([operator_of(quad), *callee, *operands])


def _edge_row(edge: Edge, printer: Printer) -> tuple[str, str, Quad | None]:
    assert edge.variable is not None
    name = edge.variable.value if isinstance(edge.variable, Pseudo) else printer.operand(edge.variable)
    return f"n{edge.earlier.number} before n{edge.later.number}", f"{edge.kind.value} {name}", edge.later.quad


def show_liveness(function: Function) -> Listing:
    """Of the tuples as written, where every read counts. Beside a tuple is what is live after it."""
    page = _Page(function)
    graph = split_blocks(function)
    liveness = Liveness(graph, every_read_counts=True)
    frames = Frames(graph)
    sets = _SetPrinter(page.printer, graph)
    for block in graph.blocks:
        in_force = [frames.at_start[block.number]]
        for quad in block.quads:
            in_force.append(frames.after(quad, in_force[-1]))
        live = liveness.live_out(block)
        rows: list[tuple[str, str, Quad | None]] = []
        for quad in reversed(block.quads):
            rows.append((page.printer.quad(quad), sets.states(live, in_force.pop()), quad))
            liveness.step_back(quad, live)
        used, defined = _use_and_def(block)
        page.add_heading(block)
        page.add(f"  use {sets.names(used)}")
        page.add(f"  def {sets.names(defined)}")
        page.add(f"  in  {sets.states(live, in_force[0])}")
        page.add(f"  out {rows[0][1]}")
        page.add_columns(rows[::-1])
    return page.listing


def _use_and_def(block: Block) -> tuple[set[Var], set[Var]]:
    """What the block reads before writing it, and what it writes. PUSH and POP only move frames."""
    used: set[Var] = set()
    defined: set[Var] = set()
    written: set[Name] = set()
    for quad in block.quads:
        if quad.op is Op.PUSH and quad.dest is not None:
            if quad.dest in written:
                written.add(quad.slot)
            written.add(quad.dest)
        elif quad.op is Op.POP and quad.dest is not None:
            written.discard(quad.dest)
            if quad.slot in written:
                written.add(quad.dest)
        else:
            used.update(a for a in quad.args if isinstance(a, Var) and is_tracked(a) and a not in written)
            if quad.dest is not None and is_tracked(quad.dest):
                written.add(quad.dest)
                defined.add(quad.dest)
    return used, defined


class _SetPrinter:
    def __init__(self, printer: Printer, graph: Graph) -> None:
        self._printer = printer
        self._owners = {
            quad.slot: quad.dest
            for block in graph.blocks
            for quad in block.quads
            if quad.op is Op.PUSH and quad.dest is not None
        }

    def names(self, variables: set[Var]) -> str:
        shown = nsmallest(_MOST_NAMES, variables, key=_reading_order)
        texts = [self._printer.operand(variable) for variable in shown]
        if len(variables) > len(shown):
            texts.append(f"and {len(variables) - len(shown)} more")
        return "{" + ", ".join(texts) + "}"

    def states(self, live: set[Name], frame: Frame | None) -> str:
        """A variable with saved frames shows a bit for each, innermost last: `x[1,0]`."""
        if len(live) > _MOST_NAMES:
            return f"{{{len(live)} names}}"
        variables = {self._owners[name] if isinstance(name, int) else name for name in live}
        slots = saved_slots(frame) if variables else {}
        texts = []
        for variable in sorted(variables, key=_reading_order):
            text = self._printer.operand(variable)
            if variable in slots:
                names: list[Name] = [*slots[variable], variable]
                text += f"[{','.join('1' if name in live else '0' for name in names)}]"
            texts.append(text)
        return "{" + ", ".join(texts) + "}"


def _reading_order(variable: Var) -> tuple[bool, str, int]:
    is_temporary = variable.name.startswith("%")
    return is_temporary, "" if is_temporary else variable.name, variable.number
