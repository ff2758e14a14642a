"""What names refer to, and what the checker finds out about one item."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from sysy_compiler.diagnostics.diagnostic import Diagnostic, Related, Rule, Severity
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.values import Const, Contents, Type, element_at, plain_type, widened
from sysy_compiler.syntax.tree import Access, Call, Declaration, Expression, Node, ParsedItem, Scalar
from sysy_compiler.syntax.walk import name_span

_LONGEST_QUOTE = 40


@dataclass(frozen=True, slots=True)
class GlobalSymbol:
    """Holds no position, so it compares equal until its meaning changes."""

    name: str
    type: Type
    is_const: bool
    contents: Contents
    is_known: bool = True
    """False if an error in its declaration leaves `contents` without meaning."""

    def widened(self) -> GlobalSymbol:
        """As the stages after the checker see it: with `int` for `char`."""
        return replace(self, type=widened(self.type)) if self.type.base is Scalar.CHAR else self


@dataclass(frozen=True, slots=True)
class FunctionSymbol:
    name: str
    result: Scalar
    parameters: tuple[Type, ...] | None
    """None if calls are not held to a list: `putf`, or a function whose header is broken."""
    is_runtime: bool = False

    def widened(self) -> FunctionSymbol:
        """As the stages after the checker see it: with `int` for `char`."""
        parameters = self.parameters and tuple(map(widened, self.parameters))
        if self.result is not Scalar.CHAR and parameters == self.parameters:
            return self
        return replace(self, result=plain_type(self.result).base, parameters=parameters)


@dataclass(slots=True, eq=False)
class LocalSymbol:
    """One local declarator or parameter."""

    name: str
    type: Type
    is_const: bool
    is_parameter: bool
    node: int
    hides: LocalSymbol | GlobalSymbol | None
    contents: Contents | None = None
    """The value of a constant, unless its declaration is in error."""
    static: GlobalSymbol | None = None
    """The global that holds a `static` local. Its name has dots, so no source can mention it."""


VariableSymbol = LocalSymbol | GlobalSymbol
TopLevelSymbol = GlobalSymbol | FunctionSymbol
Symbol = VariableSymbol | FunctionSymbol


def known_contents(symbol: VariableSymbol) -> Contents | None:
    """None for a local that is not `const`, and where the declaration is in error."""
    return None if isinstance(symbol, GlobalSymbol) and not symbol.is_known else symbol.contents


def scalar_constant(symbol: VariableSymbol) -> Const | None:
    """The value of a `const` that is no array."""
    contents = known_contents(symbol)
    if not symbol.is_const or symbol.type.dimensions or contents is None:
        return None
    return element_at(symbol.type, contents, ())


@dataclass(frozen=True, slots=True)
class Unresolved:
    """A use that finds nothing. What to say of it depends on the rest of the file."""

    use: Access | Call
    is_other_kind: bool
    """The name is a variable's where a function is wanted, or the other way round."""
    similar: str | None = None
    """A local in scope whose name is nearly the same."""


@dataclass(slots=True, eq=False, weakref_slot=True)
class CheckedItem:
    """A pure function of the parsed item and its lookups. Tables are by node number."""

    parsed: ParsedItem
    diagnostics: list[Diagnostic] = field(default_factory=list)
    """The checker's own, at the item's offsets. Those that need the whole file are the Program's."""
    symbols: dict[int, Symbol] = field(default_factory=dict)
    """What each Access and Call finds, and each Declarator, Parameter and function declares."""
    types: dict[int, Type] = field(default_factory=dict)
    """Of each expression, before any implicit conversion. One in error has none."""
    constants: dict[int, Const] = field(default_factory=dict)
    """Of each constant expression."""
    layouts: dict[int, list[tuple[int, Expression]]] = field(default_factory=dict)
    """Of each Declarator initialised with a list: (row-order index, expression), in source order."""
    exports: list[GlobalSymbol | FunctionSymbol] = field(default_factory=list)
    statics: list[LocalSymbol] = field(default_factory=list)
    """The `static` locals, in source order."""
    lookups: dict[str, GlobalSymbol | FunctionSymbol | None] = field(default_factory=dict)
    """Each top-level name that was asked for, and what was found."""
    unresolved: list[Unresolved] = field(default_factory=list)
    faulty_calls: set[int] = field(default_factory=set)
    """Calls whose arguments cannot be matched with parameters."""
    has_syntax_errors: bool = field(init=False)

    def __post_init__(self) -> None:
        self.has_syntax_errors = any(each.rule.severity is Severity.ERROR for each in self.parsed.diagnostics)

    @property
    def has_errors(self) -> bool:
        own = (each.rule.severity is Severity.ERROR for each in self.diagnostics)
        return self.has_syntax_errors or bool(self.unresolved) or any(own)

    def variable(self, node: Node) -> VariableSymbol:
        """What an Access finds, or what a Declarator or a Parameter declares."""
        symbol = self.symbols[node.id]
        assert not isinstance(symbol, FunctionSymbol)
        return symbol

    @property
    def stored_globals(self) -> list[tuple[int, GlobalSymbol]]:
        """The data that it defines, widened, each with its declarator: globals, or `static` locals."""
        tree = self.parsed.tree
        if not isinstance(tree, Declaration):
            return [(local.node, local.static.widened()) for local in self.statics if local.static]
        pairs = zip(tree.declarators, self.exports, strict=True)
        return [(node.id, symbol.widened()) for node, symbol in pairs if isinstance(symbol, GlobalSymbol)]

    def export_span(self, index: int) -> tuple[int, int]:
        """Where the name of `exports[index]` is declared."""
        tree = self.parsed.tree
        assert tree is not None
        return name_span(tree.declarators[index] if isinstance(tree, Declaration) else tree)

    def report(self, rule: Rule, node: Node, message: Message) -> None:
        self.diagnostics.append(Diagnostic(rule, node.start, node.end, message))

    def report_name(self, rule: Rule, node: Node, message: Message, *related: Related) -> None:
        self.diagnostics.append(Diagnostic(rule, *name_span(node), message, related))

    def quote(self, node: Node) -> str:
        """The user's own text, on one line, cut short if it is long."""
        text = " ".join(self.parsed.text[node.start : min(node.end, node.start + _LONGEST_QUOTE)].split())
        return f"`{text}...`" if node.end - node.start > _LONGEST_QUOTE else f"`{text}`"


def quote_name(name: str) -> str:
    """Cut a long name short. A message may repeat it more often than the source does."""
    return f"`{name[:_LONGEST_QUOTE]}...`" if len(name) > _LONGEST_QUOTE else f"`{name}`"
