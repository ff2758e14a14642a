"""The `tuples`, `blocks`, `dag` and `liveness` views of one function."""

from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.positions import Listing
from sysy_compiler.tuples.as_written import AsWritten
from sysy_compiler.tuples.ir import Block, Function, Graph, Op, Quad, Var
from sysy_compiler.tuples.passes.blocks import BEGINS_BLOCK
from sysy_compiler.tuples.passes.dag import Dag, DagNode, write_block
from sysy_compiler.tuples.passes.dag_edges import Edge, EdgeKind, Pseudo, find_edges
from sysy_compiler.tuples.passes.liveness import Liveness, Name, is_tracked
from sysy_compiler.tuples.views.page import Page
from sysy_compiler.tuples.views.printer import Printer, operator_of

_MOST_NAMES = 100
"""A longer set is not listed, or the view of a huge function would be quadratic in its size."""
_TOO_MANY = f"{{more than {_MOST_NAMES} names}}"


def show_tuples(function: Function) -> Listing:
    page = Page(function)
    for quad in function.quads:
        page.add_quads([quad], "" if quad.op in BEGINS_BLOCK else "    ")
    return page.listing


def show_blocks(graph: Graph) -> Listing:
    page = Page(graph.function)
    for block in graph.blocks:
        page.add_heading(block)
        page.add_quads(block.quads, "    ")
    return page.listing


def show_dag(written: AsWritten) -> Listing:
    """Each of the splitter's blocks, its DAG, and the block as written out from that."""
    page = Page(written.function)
    for block in written.graph.blocks:
        dag = written.dag(block)
        page.add_heading(block)
        page.add("  before")
        page.add_quads(block.quads, "    ")
        if dag.node_of:
            page.add("  nodes")
            _add_nodes(page, dag)
        edges = [edge for edge in find_edges(dag, written.function) if edge.kind is not EdgeKind.DATA]
        if edges:
            page.add("  order")
            page.add_columns([_edge_row(edge, page.printer) for edge in edges])
        page.add("  after")
        page.add_quads(write_block(dag, dag.nodes).quads, "    ")
    return page.listing


def delegates_by_node(dag: Dag, printer: Printer) -> dict[DagNode, list[str]]:
    delegates: dict[DagNode, list[str]] = {}
    for variable, node in dag.delegates.items():
        holder = node if variable.type.dimensions else node.head
        delegates.setdefault(holder, []).append(printer.operand(variable))
    return delegates


def _add_nodes(page: Page, dag: Dag) -> None:
    delegates = delegates_by_node(dag, page.printer)
    rows = []
    for node in dag.nodes:
        names = f"[{', '.join(delegates[node])}]" if node in delegates else ""
        rows.append((f"n{node.number}: {_describe(node, page.printer)}", names, node.quad))
    page.add_columns(rows)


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


def edge_variable(edge: Edge, printer: Printer) -> str:
    assert edge.variable is not None
    return edge.variable.value if isinstance(edge.variable, Pseudo) else printer.operand(edge.variable)


def _edge_row(edge: Edge, printer: Printer) -> tuple[str, str, Quad | None]:
    name = edge_variable(edge, printer)
    return f"n{edge.earlier.number} before n{edge.later.number}", f"{edge.kind.value} {name}", edge.later.quad


def show_liveness(written: AsWritten) -> Listing:
    """Beside a tuple is what is live after it."""
    page = Page(written.function)
    sets = SetPrinter(page.printer, written.function)
    for block in written.graph.blocks:
        states = sets.through(block, written.liveness)
        used, defined = _use_and_def(block)
        page.add_heading(block)
        page.add(f"  use {sets.show(used)}")
        page.add(f"  def {sets.show(defined)}")
        page.add(f"  in  {states[0]}")
        page.add(f"  out {states[-1]}")
        rows = zip(block.quads, states[1:], strict=True)
        page.add_columns([(page.printer.quad(quad), after, quad) for quad, after in rows])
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


class SetPrinter:
    """Follows which PUSHes are in force, so it must be given the blocks in order."""

    def __init__(self, printer: Printer, function: Function) -> None:
        self._printer = printer
        self._owners = {q.slot: q.dest for q in function.quads if q.op is Op.PUSH and q.dest is not None}
        # A scope ends at its slot's last POP; the others are those of a `break` or `continue`.
        self._closing = {quad.slot: quad for quad in function.quads if quad.op is Op.POP}
        self._saved: dict[Var, list[int]] = {variable: [] for variable in self._owners.values()}

    def through(self, block: Block, liveness: Liveness) -> list[str]:
        """The live set at the block's start, and after each of its tuples."""
        moves = [quad for quad in block.quads if quad.op is Op.PUSH or quad.op is Op.POP]
        # A tuple ends the life of two names at most.
        if liveness.count_live_out(block) - 2 * len(block.quads) > _MOST_NAMES:
            states = [_TOO_MANY] * (len(block.quads) + 1)
        else:
            for quad in moves:
                self._move(quad, is_saving=quad.op is Op.PUSH)
            live = liveness.live_out(block)
            states = [self._show_states(live)]
            for quad in reversed(block.quads):
                liveness.step_back(quad, live)
                if quad.op is Op.PUSH or quad.op is Op.POP:
                    self._move(quad, is_saving=quad.op is Op.POP)
                states.append(self._show_states(live))
        for quad in moves:
            if quad.op is Op.PUSH or self._closing[quad.slot] is quad:
                self._move(quad, is_saving=quad.op is Op.PUSH)
        return states[::-1]

    def show(self, variables: set[Var]) -> str:
        if len(variables) > _MOST_NAMES:
            return _TOO_MANY
        return "{" + ", ".join(map(self._printer.operand, sorted(variables, key=_reading_order))) + "}"

    def _move(self, quad: Quad, is_saving: bool) -> None:
        slots = self._saved[self._owners[quad.slot]]
        if is_saving:
            slots.append(quad.slot)
        else:
            slots.pop()

    def _show_states(self, live: set[Name]) -> str:
        """A variable with saved frames shows a bit for each, innermost last: `x[1,0]`."""
        if len(live) > _MOST_NAMES:
            return _TOO_MANY
        variables = {self._owners[name] if isinstance(name, int) else name for name in live}
        texts = []
        for variable in sorted(variables, key=_reading_order):
            text = self._printer.operand(variable)
            if self._saved.get(variable):
                frames: list[Name] = [*self._saved[variable], variable]
                text += f"[{','.join('1' if frame in live else '0' for frame in frames)}]"
            texts.append(text)
        return "{" + ", ".join(texts) + "}"


def _reading_order(variable: Var) -> tuple[bool, str, int]:
    is_temporary = variable.name.startswith("%")
    return is_temporary, "" if is_temporary else variable.name, variable.number
