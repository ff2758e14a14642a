"""The hover on a variable's name: its type, and its liveness after the statement, as written."""

from sysy_compiler.driver.incremental.snapshot import Snapshot
from sysy_compiler.lint.stores import reads_that_never_run
from sysy_compiler.semantics.arithmetic import format_const
from sysy_compiler.semantics.program import Item
from sysy_compiler.semantics.symbols import GlobalSymbol, LocalSymbol, VariableSymbol, scalar_constant
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.walk import children
from sysy_compiler.tuples.ir import Graph, Op, Quad, Storage, Var
from sysy_compiler.tuples.passes.liveness import Name
from sysy_compiler.tuples.views.printer import declaration
from sysy_lsp.ide.hover.card import Card, code, with_rest
from sysy_lsp.ide.hover.facts import Facts, facts_of
from sysy_lsp.ide.hover.next_reads import next_reads
from sysy_lsp.ide.hover.quoting import Quoter, Step, shorten, step_in, without_groups

_MOST_READS = 4
_MOST_HIDDEN = 6
_MOST_NAMES = 20


def describe_variable(
    snapshot: Snapshot, item: Item, path: list[tree.Node], symbol: VariableSymbol, has_errors: bool
) -> Card:
    quoter = Quoter(snapshot.program, item)
    card = Card(_declaration(symbol))
    card.add(*_origin(symbol, quoter))
    untracked = _why_untracked(symbol)
    if untracked:
        card.add("Liveness", untracked)
    definition, step = item.checked.parsed.tree, step_in(path)
    if not isinstance(definition, tree.FunctionDefinition) or step is None:
        return card

    if isinstance(symbol, LocalSymbol) and symbol.is_parameter and symbol.type.dimensions:
        index = [parameter.id for parameter in definition.parameters].index(symbol.node)
        aliases = snapshot.summaries().aliases(item.key, index)
        listed = ", ".join(with_rest(aliases[:_MOST_NAMES], len(aliases)))
        card.add("May alias", f"{listed}." if aliases else "nothing, as no call passes it an array.")

    facts = facts_of(snapshot.lowered(item))
    span = (1, 1) if isinstance(step, tree.Parameter) else facts.function.statements.get(step.id)
    if span is None:
        return card
    after = _After(facts, item, quoter, step, span)
    store = None
    if isinstance(symbol, LocalSymbol) and not untracked and symbol.node in facts.function.declared:
        variable = facts.function.declared[symbol.node]
        store = after.store_to(variable)
        card.add(*after.state(variable, is_stored=store is not None))
        unreached = next(reads_that_never_run(item.checked, facts, symbol), None)
        if unreached is not None and not after.is_live(symbol):
            card.add("Not counted", f"the read on line {quoter.line(unreached.id)}, which can never run.")
    card.add("Hides", *after.hidden(symbol))
    card.add("Also live here" if after.is_live(symbol) else "Live here", after.others(symbol))
    if store is not None and not has_errors:
        card.add("Optimiser", *_removal(facts, store))
    return card


def _declaration(symbol: VariableSymbol) -> str:
    text = declaration(symbol.type, shorten(symbol.name))
    if not symbol.is_const:
        return text
    value = scalar_constant(symbol)
    return f"const {text} = {format_const(value)}" if value else f"const {text}"


def _origin(symbol: VariableSymbol, quoter: Quoter) -> tuple[str, str]:
    if isinstance(symbol, GlobalSymbol):
        return "Global", "visible to every function after it."
    return "Parameter" if symbol.is_parameter else "Local", f"declared on line {quoter.line(symbol.node)}."


def _why_untracked(symbol: VariableSymbol) -> str | None:
    if symbol.type.dimensions:
        return "not tracked for an array."
    if symbol.is_const:
        return "not tracked for a constant, whose uses are replaced by its value."
    return "not tracked for a global." if isinstance(symbol, GlobalSymbol) else None


def _removal(facts: Facts, store: Quad) -> list[str]:
    def survives_in(graph: Graph) -> bool:
        quads = (quad for block in graph.blocks for quad in block.quads)
        return any(q.node == store.node and q.dest is store.dest and q.op is not Op.PUSH for q in quads)

    if survives_in(facts.optimised):
        return []
    if not survives_in(facts.rewritten):
        return ["removes this store, as the variable already holds the value."]
    action = "keeps the call but drops its result" if store.callee is not None else "removes this store"
    if store not in facts.liveness.needed:
        return [f"{action}."]
    return [f"{action}, as each read of it is dead too, or can get the value another way."]


class _After:
    """The liveness just after one statement."""

    def __init__(self, facts: Facts, item: Item, quoter: Quoter, step: Step, span: tuple[int, int]) -> None:
        self._facts = facts
        self._declared = facts.function.declared
        self._symbols = item.checked.symbols
        self._quoter = quoter
        self._step = step
        self._span = span
        self._points = facts.points_after(*span)
        self._live: set[Name] = set().union(*[facts.live_at(point) for point in self._points])

    def store_to(self, variable: Var) -> Quad | None:
        quads = self._facts.function.quads[self._span[0] : self._span[1]]
        return next((q for q in reversed(quads) if q.dest is variable and q.op is not Op.PUSH), None)

    def is_live(self, symbol: VariableSymbol) -> bool:
        return isinstance(symbol, LocalSymbol) and self._declared.get(symbol.node) in self._live

    def state(self, variable: Var, is_stored: bool) -> tuple[str, str]:
        when = "after this statement"
        if isinstance(self._step, tree.Parameter):
            when = "on entry"
        elif isinstance(self._step, tree.If | tree.While):
            when = "after this condition"
        if variable in self._live:
            return f"Live {when}", f"{self._reads(variable, variable)}."
        if is_stored:
            return f"Dead {when}", "nothing reads the value stored here."
        if isinstance(self._step, tree.Declarator) and self._declared.get(self._step.id) is variable:
            return f"Dead {when}", "nothing reads it before it is assigned."
        if isinstance(self._step, tree.Parameter):
            return f"Dead {when}", "nothing reads the value passed in."
        return f"Dead {when}", "its value is not read again."

    def hidden(self, symbol: VariableSymbol) -> list[str]:
        chain = self._chain(symbol)[1:]
        entries = []
        for outer, frame in chain[:_MOST_HIDDEN]:
            declaration = code(_declaration(outer))
            if isinstance(outer, GlobalSymbol):
                subject = f"global {declaration}"
            else:
                subject = f"{declaration} of line {self._quoter.line(outer.node)}"
            if frame is None or isinstance(outer, GlobalSymbol):
                entries.append(f"{subject}, whose liveness is not tracked.")
            elif frame in self._live:
                entries.append(f"{subject}, which is live: {self._reads(self._declared[outer.node], frame)}.")
            else:
                entries.append(f"{subject}, which is dead.")
        return with_rest(entries, len(chain))

    def others(self, symbol: VariableSymbol) -> str:
        pushes = {push.slot: push for push in self._facts.pushes.values()}
        entries = []
        for name in self._live - {frame for _, frame in self._chain(symbol)}:
            if isinstance(name, int):
                inner = self._symbols[pushes[name].node]
                assert isinstance(inner, LocalSymbol) and isinstance(inner.hides, LocalSymbol)
                entries.append((inner.name, inner.hides.node))
            elif name.storage is not Storage.TEMPORARY:
                entries.append((name.name, -1))
        texts = [
            code(shorten(name))
            if node < 0
            else f"the hidden {code(shorten(name))} of line {self._quoter.line(node)}"
            for name, node in sorted(entries)[:_MOST_NAMES]
        ]
        if not texts:
            return "nothing else." if self.is_live(symbol) else "nothing."
        return ", ".join(with_rest(texts, len(entries))) + "."

    def _chain(self, innermost: VariableSymbol) -> list[tuple[VariableSymbol, Name | None]]:
        """The symbol and those it hides, each with the frame that holds it if it is tracked."""
        chain: list[tuple[VariableSymbol, Name | None]] = []
        symbol: VariableSymbol | None = innermost
        saved_in = None
        while isinstance(symbol, LocalSymbol):
            own = None if _why_untracked(symbol) else self._declared.get(symbol.node)
            chain.append((symbol, own if saved_in is None else saved_in))
            push = self._facts.pushes.get(symbol.node)
            saved_in = None if push is None else push.slot
            symbol = symbol.hides
        return chain if symbol is None else [*chain, (symbol, None)]

    def _reads(self, variable: Var, frame: Name) -> str:
        lines: dict[int, str] = {}
        for index in next_reads(self._facts, self._points, variable, frame):
            line = self._line_of_read(self._facts.function.quads[index], variable)
            lines.setdefault(line, " (next time round the loop)" if index < self._span[1] else "")
        texts = [f"line {line}{lines[line]}" for line in sorted(lines)]
        if len(texts) > _MOST_READS:
            texts[_MOST_READS - 1 :] = [f"{len(texts) - _MOST_READS + 1} other lines"]
        return "next read on " + " or ".join(filter(None, [", ".join(texts[:-1]), texts[-1]]))

    def _line_of_read(self, quad: Quad, variable: Var) -> int:
        """The line of the name itself, since an expression may run over several."""
        node = self._quoter.parsed.nodes[quad.node]
        for child in map(without_groups, children(node)):
            is_target = isinstance(node, tree.Assignment) and child is node.target
            if isinstance(child, tree.Access) and child.name == variable.name and not is_target:
                return self._quoter.line_at(child.start)
        return self._quoter.line_at(node.start)
