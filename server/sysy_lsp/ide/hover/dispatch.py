"""Choose the hover for what is under the cursor."""

from collections.abc import Callable
from functools import partial

from sysy_compiler.backend.report import Report
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.incremental.snapshot import Snapshot
from sysy_compiler.semantics.program import Item
from sysy_compiler.semantics.symbols import FunctionSymbol, LocalSymbol, VariableSymbol
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.steps import LONG_ITEM, Job, Steps
from sysy_compiler.syntax.walk import name_span, path_to
from sysy_lsp.ide.hover.card import Card, Hover
from sysy_lsp.ide.hover.data import add_float, add_offset, add_storage, describe_initialiser
from sysy_lsp.ide.hover.expressions import describe_expression
from sysy_lsp.ide.hover.functions import add_callee, describe_definition
from sysy_lsp.ide.hover.loop_cycles import describe_cycles
from sysy_lsp.ide.hover.quoting import Quoter, without_groups
from sysy_lsp.ide.hover.remarks import remarks_on
from sysy_lsp.ide.hover.variable_locations import describe_location
from sysy_lsp.ide.hover.variables import describe_variable

_IN_ASSEMBLY = Message("In the assembly")

Reports = Callable[[str], Report | None]
"""Gives each function's report, once this version is compiled."""


def hover_steps(snapshot: Snapshot, offset: int, reports: Reports | None = None) -> Steps[Hover | None]:
    """Make the hover for the character at `offset`."""
    item = snapshot.program.item_at(offset)
    if item is None:
        return None
    parsed = item.checked.parsed
    offset -= item.start
    size = len(parsed.text)
    find = partial(path_to, parsed, offset)
    path = find() if size < LONG_ITEM else (yield from Job(find, size).steps())
    if not path:
        return None
    if _needs_summaries(item, path[-1], offset):
        yield from snapshot.summarise()
    describe = partial(_describe, snapshot, item, path, offset, reports)
    return describe() if size < LONG_ITEM else (yield from Job(describe, size).steps())


def _needs_summaries(item: Item, node: tree.Node, offset: int) -> bool:
    """A function's effects and an array parameter's aliases come from the whole program."""
    if isinstance(node, tree.FunctionDefinition):
        return 0 <= offset - node.name_start < len(node.name)
    symbol = item.checked.symbols.get(without_groups(node).id)
    if isinstance(symbol, FunctionSymbol):
        return not symbol.is_runtime
    return isinstance(symbol, LocalSymbol) and symbol.is_parameter and bool(symbol.type.dimensions)


def _describe(
    snapshot: Snapshot, item: Item, path: list[tree.Node], offset: int, reports: Reports | None
) -> Hover | None:
    parsed = item.checked.parsed
    card: Card | None
    named, report = variable_at(path[-1], offset), reports(item.key) if reports else None
    if named is not None:
        start, end = named
        symbol = item.checked.symbols.get(path[-1].id)
        if not isinstance(symbol, VariableSymbol):
            return None
        card = describe_variable(snapshot, item, path, symbol)
        add_storage(card, symbol)
        is_local_scalar = isinstance(symbol, LocalSymbol) and not symbol.type.dimensions and not symbol.static
        if is_local_scalar and report:
            card.add(_IN_ASSEMBLY, *describe_location(report, path, symbol.name))
    elif isinstance(function := path[-1], tree.FunctionDefinition):
        start, end = name_span(function)
        card = describe_definition(snapshot, item) if start <= offset < end else None
    elif isinstance(loop := path[-1], tree.Loop):
        keyword = "for" if isinstance(loop, tree.For) else "while"
        start, end, card = loop.start, loop.start + len(keyword), None
        if offset < end and report and (said := remarks_on(report, snapshot, item, loop)):
            card = Card(Quoter(snapshot.program, item).head(loop))
            card.add(_IN_ASSEMBLY, *said)
            card.add(Message("Cycles"), *describe_cycles(item, loop, report.loops))
    elif array := _initialised_at(path, parsed.text[offset]):
        shown = array.initialiser if path[-1] is array and array.initialiser else path[-1]
        start, end = min(shown.start, offset), shown.end
        card = describe_initialiser(Quoter(snapshot.program, item), array, shown.start)
    else:
        node = _expression_at(path, parsed.text[offset])
        if node is None:
            return None
        start, end = node.start, node.end
        if isinstance(node, tree.Access) and not node.subscripts:
            return _describe(snapshot, item, path_to(parsed, start), start, reports)
        card = _describe_operation(snapshot, item, node)
        if card and isinstance(node, tree.Call) and report:
            card.add(_IN_ASSEMBLY, *remarks_on(report, snapshot, item, node))
    if card is None:
        return None
    if item.checked.has_errors and isinstance(parsed.tree, tree.FunctionDefinition):
        note = Message("this function has errors, so this covers only the code that could be read.")
        card.add(Message("Note"), note)
    return card.at(item.start + start, item.start + end)


def variable_at(node: tree.Node, offset: int) -> tuple[int, int] | None:
    if not isinstance(node, tree.Access | tree.Declarator | tree.Parameter):
        return None
    start, end = name_span(node)
    return (start, end) if start <= offset < end else None


def _expression_at(path: list[tree.Node], character: str) -> tree.Node | None:
    """The `=` of a store, and the brackets of its target, stand for the whole store."""
    node = path[-1]
    if isinstance(node, tree.Assignment) or (isinstance(node, tree.Declarator) and not node.dimensions):
        return node if character == "=" else None
    if len(path) > 1 and isinstance(parent := path[-2], tree.Assignment) and node is parent.target:
        return parent
    return without_groups(node) if isinstance(node, tree.Expression) else None


def _describe_operation(snapshot: Snapshot, item: Item, node: tree.Node) -> Card | None:
    """Describe its place in the DAG, and then its callee, its address or its bits."""
    checked, quoter = item.checked, Quoter(snapshot.program, item)
    card = describe_expression(snapshot, item, node)
    if isinstance(callee := checked.symbols.get(node.id), FunctionSymbol):
        card = card or Card(quoter.text(node))
        add_callee(card, snapshot, item, callee)
    if card is not None:
        element = node.target if isinstance(node, tree.Assignment) else node
        if isinstance(element, tree.Access) and element.subscripts:
            add_offset(card, quoter, element)
        add_float(card, checked.constants.get(node.id))
    return card


def _initialised_at(path: list[tree.Node], character: str) -> tree.Declarator | None:
    """Find the array, if the cursor is on its `=` or on a brace or comma of its initialiser."""
    node = path[-1]
    if isinstance(node, tree.InitialiserList) and character in "{},":
        return next(each for each in reversed(path) if isinstance(each, tree.Declarator))
    return node if isinstance(node, tree.Declarator) and node.dimensions and character == "=" else None
