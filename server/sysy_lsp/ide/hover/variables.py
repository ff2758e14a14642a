"""The hover on a variable's name: its type, where its value comes from, and its liveness, as written."""

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.incremental.snapshot import Snapshot
from sysy_compiler.lint.stores import reads_that_never_run
from sysy_compiler.semantics.arithmetic import format_const
from sysy_compiler.semantics.program import Item
from sysy_compiler.semantics.symbols import GlobalSymbol, LocalSymbol, VariableSymbol, scalar_constant
from sysy_compiler.summaries.facts import LocalArray
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.walk import children
from sysy_compiler.tuples.ir import Op, Quad, Storage, Var
from sysy_compiler.tuples.passes.liveness import Name
from sysy_compiler.tuples.views.printer import declaration
from sysy_lsp.ide.hover.card import Card, Words, code, either, listed, sentence, with_rest
from sysy_lsp.ide.hover.facts import Facts, facts_of, survives
from sysy_lsp.ide.hover.next_reads import next_reads
from sysy_lsp.ide.hover.quoting import Quoter, Step, quoted, shorten, step_in, without_groups
from sysy_lsp.ide.hover.reaching import describe_reaching

_MOST_READS = 4
_MOST_HIDDEN = 6


def describe_variable(snapshot: Snapshot, item: Item, path: list[tree.Node], symbol: VariableSymbol) -> Card:
    quoter = Quoter(snapshot.program, item)
    card = Card(_declaration(symbol))
    card.add(*_origin(symbol, quoter))
    if untracked := _why_untracked(symbol):
        card.add(Message("Liveness"), untracked)
    definition, step = item.checked.parsed.tree, step_in(path)
    if not isinstance(definition, tree.FunctionDefinition) or step is None:
        return card

    if isinstance(symbol, LocalSymbol) and symbol.is_parameter and symbol.type.dimensions:
        index = [parameter.id for parameter in definition.parameters].index(symbol.node)
        aliases = [_array(each) for each in snapshot.summaries().aliases(item.key, index)]
        nothing = Message("nothing, as no call passes it an array.")
        card.add(Message("May alias"), sentence(listed(aliases)) if aliases else nothing)

    facts = facts_of(snapshot.lowered(item))
    span = (1, 1) if isinstance(step, tree.Parameter) else facts.function.statements.get(step.id)
    if span is None:
        return card
    after = _After(facts, item, quoter, step, span)
    store = None
    if isinstance(symbol, LocalSymbol) and not untracked and symbol.node in facts.function.declared:
        variable = facts.function.declared[symbol.node]
        is_target = isinstance(step, tree.Assignment) and step.target is path[-1]
        if isinstance(path[-1], tree.Access) and not is_target:
            card.add(Message("Value from"), *describe_reaching(facts, quoter, span, variable))
        store = after.store_to(variable)
        card.add(*after.state(variable, is_stored=store is not None))
        unreached = next(reads_that_never_run(item.checked, facts, symbol), None)
        if unreached is not None and not after.is_live(symbol):
            read = Message("the read on line {line}, which can never run.", line=quoter.line(unreached.id))
            card.add(Message("Not counted"), read)
    card.add(Message("Hides"), *after.hidden(symbol))
    label = Message("Also live here") if after.is_live(symbol) else Message("Live here")
    card.add(label, after.others(symbol))
    if store is not None and not item.checked.has_errors:
        card.add(Message("Optimiser"), *_removal(facts, store))
    return card


def _declaration(symbol: VariableSymbol) -> str:
    text = declaration(symbol.type, shorten(symbol.name))
    if not symbol.is_const:
        return text
    value = scalar_constant(symbol)
    return f"const {text} = {format_const(value)}" if value else f"const {text}"


def _array(array: str | LocalArray) -> Message:
    if isinstance(array, str):
        return Message("global {name}", name=quoted(array))
    function = array.function.partition("#")[0]
    return Message("{name} in {function}", name=quoted(array.name), function=quoted(function))


def _origin(symbol: VariableSymbol, quoter: Quoter) -> tuple[Message, Message]:
    if isinstance(symbol, GlobalSymbol):
        return Message("Global"), Message("visible to every function after it.")
    if symbol.static:
        kept = Message(
            "declared on line {line}; it keeps its value between calls, in a global named {name}.",
            line=quoter.line(symbol.node),
            name=quoted(symbol.static.name),
        )
        return Message("Static local"), kept
    label = Message("Parameter") if symbol.is_parameter else Message("Local")
    return label, Message("declared on line {line}.", line=quoter.line(symbol.node))


def _why_untracked(symbol: VariableSymbol) -> Message | None:
    if symbol.type.dimensions:
        return Message("not tracked for an array.")
    if symbol.is_const:
        return Message("not tracked for a constant, whose uses are replaced by its value.")
    if isinstance(symbol, GlobalSymbol):
        return Message("not tracked for a global.")
    return (
        Message("not tracked for a `static` variable, which the next call may read.")
        if symbol.static
        else None
    )


def _removal(facts: Facts, store: Quad) -> list[Message]:
    if survives(store, facts.optimised.blocks):
        return []
    if not survives(store, facts.rewritten.blocks):
        return [Message("removes this store, as the variable already holds the value.")]
    action = Message("keeps the call but drops its result") if store.callee else Message("removes this store")
    if store not in facts.liveness.needed:
        return [sentence(action)]
    return [Message("{does}, as each read of it is dead too, or can get the value another way.", does=action)]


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

    def state(self, variable: Var, is_stored: bool) -> tuple[Message, Message]:
        live, dead = Message("Live after this statement"), Message("Dead after this statement")
        if isinstance(self._step, tree.Parameter):
            live, dead = Message("Live on entry"), Message("Dead on entry")
        elif isinstance(self._step, tree.If | tree.Loop):
            live, dead = Message("Live after this condition"), Message("Dead after this condition")
        if variable in self._live:
            return live, sentence(self._reads(variable, variable))
        if is_stored:
            return dead, Message("nothing reads the value stored here.")
        if isinstance(self._step, tree.Declarator) and self._declared.get(self._step.id) is variable:
            return dead, Message("nothing reads it before it is assigned.")
        if isinstance(self._step, tree.Parameter):
            return dead, Message("nothing reads the value passed in.")
        return dead, Message("its value is not read again.")

    def hidden(self, symbol: VariableSymbol) -> list[Words]:
        chain = self._chain(symbol)[1:]
        entries = []
        for outer, frame in chain[:_MOST_HIDDEN]:
            name = code(_declaration(outer))
            if isinstance(outer, GlobalSymbol):
                subject = Message("global {name}", name=name)
            else:
                subject = Message("{name} of line {line}", name=name, line=self._quoter.line(outer.node))
            if frame is None or isinstance(outer, GlobalSymbol):
                entries.append(Message("{variable}, whose liveness is not tracked.", variable=subject))
            elif frame in self._live:
                reads = self._reads(self._declared[outer.node], frame)
                entries.append(Message("{variable}, which is live: {reads}.", variable=subject, reads=reads))
            else:
                entries.append(Message("{variable}, which is dead.", variable=subject))
        return with_rest(entries, len(chain))

    def others(self, symbol: VariableSymbol) -> Message:
        pushes = {push.slot: push for push in self._facts.pushes.values()}
        entries = []
        for name in self._live - {frame for _, frame in self._chain(symbol)}:
            if isinstance(name, int):
                inner = self._symbols[pushes[name].node]
                assert isinstance(inner, LocalSymbol) and isinstance(inner.hides, LocalSymbol)
                entries.append((inner.name, inner.hides.node))
            elif name.storage is not Storage.TEMPORARY:
                entries.append((name.name, -1))
        if not entries:
            return Message("nothing else.") if self.is_live(symbol) else Message("nothing.")
        names: list[Words] = [
            Message("the hidden {name} of line {line}", name=quoted(name), line=self._quoter.line(node))
            if node >= 0
            else quoted(name)
            for name, node in sorted(entries)
        ]
        return sentence(listed(names))

    def _chain(self, innermost: VariableSymbol) -> list[tuple[VariableSymbol, Name | None]]:
        """Return the symbol and those it hides, each with the frame that holds it if it is tracked."""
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

    def _reads(self, variable: Var, frame: Name) -> Message:
        lines: dict[int, Message] = {}
        for index in next_reads(self._facts, self._points, variable, frame):
            line = self._line_of_read(self._facts.function.quads[index], variable)
            again = Message("line {line} (next time round the loop)", line=line)
            lines.setdefault(line, again if index < self._span[1] else Message("line {line}", line=line))
        places = [lines[line] for line in sorted(lines)]
        if len(places) > _MOST_READS:
            places[_MOST_READS - 1 :] = [Message("{count} other lines", count=len(places) - _MOST_READS + 1)]
        *others, last = places
        return Message("next read on {lines}", lines=either(listed(others), last) if others else last)

    def _line_of_read(self, quad: Quad, variable: Var) -> int:
        """Return the line of the name itself, since an expression may run over several."""
        node = self._quoter.parsed.nodes[quad.node]
        for child in map(without_groups, children(node)):
            is_target = isinstance(node, tree.Assignment) and child is node.target
            if isinstance(child, tree.Access) and child.name == variable.name and not is_target:
                return self._quoter.line_at(child.start)
        return self._quoter.line_at(node.start)
