"""The file's own scope, and the diagnostics that no item can make by itself.

These name places in other items, so they are made afresh for each version and never cached.
"""

import re

from sysy_compiler.diagnostics.diagnostic import Diagnostic, Related, Rule
from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.diagnostics.habit_rules import C_KEYWORD, POINTER
from sysy_compiler.diagnostics.limits import ARRAY_BYTES
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.diagnostics.other_dialects import naming_dialect
from sysy_compiler.semantics.declarations import ARRAY_TOO_LARGE, REDEFINITION, first_declared, size_in_bytes
from sysy_compiler.semantics.program import Item
from sysy_compiler.semantics.runtime import feature_with, runtime_of
from sysy_compiler.semantics.spelling import MOST_SEARCHES, similar_name
from sysy_compiler.semantics.symbols import (
    FunctionSymbol,
    GlobalSymbol,
    TopLevelSymbol,
    Unresolved,
    VariableSymbol,
)
from sysy_compiler.semantics.unresolved import C_LIBRARY, explain
from sysy_compiler.syntax.tree import Call, FunctionDefinition, Scalar
from sysy_compiler.syntax.walk import name_span

MISSING_MAIN = Rule(
    "missing-main",
    what="The program has no `main`.",
    why="A program starts at `int main()`.",
    example="int start() { return 0; }\n",
    fixed="int main() { return 0; }\n",
)
INVALID_MAIN = Rule(
    "invalid-main",
    what="`main` is not `int main()`.",
    why="It is called without arguments, and its result is the exit code.",
    example="void main() {}\n",
    fixed="int main() { return 0; }\n",
)

_DIVIDED_BY_SIZEOF = re.compile(r"\s*/\s*sizeof\b")


class TopLevel:
    def __init__(self, text: str, dialect: Dialect) -> None:
        self._dialect = dialect
        self._runtime = runtime_of(dialect)
        self.visible: dict[str, TopLevelSymbol] = dict(self._runtime)
        self._text = text
        self._first: dict[str, tuple[Item, int]] = {}
        """Where each name is first declared: the item, and the index among its exports."""
        self._uncertain: set[str] = set()
        self._unresolved: list[tuple[Item, Unresolved, str | None]] = []
        self._diagnostics: list[Diagnostic] = []
        self._global_bytes = 0

    def add(self, item: Item) -> None:
        """Take in the next item of the file."""
        checked = item.checked
        parsed = checked.parsed
        if parsed.diagnostics or checked.diagnostics or checked.unresolved:
            self._diagnostics += [d.shifted(item.start) for d in parsed.diagnostics + checked.diagnostics]
            for each in checked.unresolved:
                if each.use.name not in self._uncertain and each.use.name not in parsed.uncertain_names:
                    self._unresolved.append((item, each, each.similar or self._similar(each)))
        if parsed.uncertain_names and not isinstance(parsed.tree, FunctionDefinition):
            self._uncertain |= parsed.uncertain_names
        for index, symbol in enumerate(checked.exports):
            name = symbol.name
            if name in self._first or name in self._runtime:
                self._redefine(symbol, item, index)
                continue
            self.visible[name] = symbol
            self._first[name] = item, index
            if type(symbol) is GlobalSymbol:
                self._reserve(symbol, item, checked.export_span(index))
        for local in checked.statics:
            self._reserve(local, item, name_span(parsed.nodes[local.node]))

    def diagnostics(self, items: list[Item]) -> list[Diagnostic]:
        """All of the file's, in order. Call it once, after the last item."""
        c_calls = {}
        for item, unresolved, similar in self._unresolved:
            diagnostic = explain(unresolved, item.start, self._later(item, unresolved), similar)
            if diagnostic.rule is C_LIBRARY and (feature := feature_with(unresolved.use.name)):
                diagnostic = naming_dialect(diagnostic, self._dialect, feature, unresolved.use.name)
            self._diagnostics.append(diagnostic)
            end = item.start + unresolved.use.end
            if diagnostic.rule is C_KEYWORD and (divisor := _DIVIDED_BY_SIZEOF.match(self._text, end)):
                end = divisor.end()
            if diagnostic.rule in (C_LIBRARY, C_KEYWORD):
                c_calls[diagnostic.start] = end
        self._check_main(items)
        ordered, c_call_end = [], 0
        for each in sorted(self._diagnostics, key=lambda each: (each.start, each.end)):
            # The `&` of `&x` goes away with the `scanf`, and `sizeof(a) / sizeof(*a)` is one mistake.
            if each.start >= c_call_end or each.rule not in (POINTER, C_KEYWORD):
                ordered.append(each)
            c_call_end = max(c_call_end, c_calls.get(each.start, 0))
        return ordered

    def _similar(self, unresolved: Unresolved) -> str | None:
        if len(self._unresolved) >= MOST_SEARCHES:
            return None
        kind = FunctionSymbol if isinstance(unresolved.use, Call) else GlobalSymbol
        names = [name for name, symbol in self.visible.items() if type(symbol) is kind]
        return similar_name(unresolved.use.name, names)

    def _later(self, item: Item, unresolved: Unresolved) -> tuple[int, int] | None:
        """Where something that would serve this use is declared, too late."""
        use = unresolved.use
        if use.name not in self._first:
            return None
        owner, index = self._first[use.name]
        span = _span(owner, index)
        serves = isinstance(owner.checked.exports[index], FunctionSymbol) == isinstance(use, Call)
        return span if serves and span[0] > item.start + use.start else None

    def _redefine(self, symbol: TopLevelSymbol, item: Item, index: int) -> None:
        name = symbol.name
        related: tuple[Related, ...] = ()
        if name in self._runtime:
            message = Message(
                "`{name}` is a function of the runtime library; give this one another name", name=name
            )
        else:
            message = Message(
                "`{name}` is already declared at the top level; give this one another name", name=name
            )
            related = (first_declared(name, _span(*self._first[name])),)
        self._diagnostics.append(Diagnostic(REDEFINITION, *_span(item, index), message, related))
        if name in self.visible and _shape(self.visible[name]) != _shape(symbol):
            # Later uses may mean either, so they are held to neither.
            del self.visible[name]
            self._uncertain.add(name)

    def _reserve(self, symbol: VariableSymbol, item: Item, span: tuple[int, int]) -> None:
        before = self._global_bytes
        self._global_bytes += size_in_bytes(symbol.type)
        if before <= ARRAY_BYTES < self._global_bytes:
            message = Message(
                "with `{name}`, the globals need more than the 2 GB that a program can address",
                name=symbol.name,
            )
            self._diagnostics.append(Diagnostic(ARRAY_TOO_LARGE, *span, message).shifted(item.start))

    def _check_main(self, items: list[Item]) -> None:
        if "main" in self._first:
            item, index = self._first["main"]
            main = item.checked.exports[index]
            if not isinstance(main, FunctionSymbol) or main.result is not Scalar.INT or main.parameters:
                message = Message(
                    "`main` must be a function that takes nothing and returns `int`; write `int main()`"
                )
                self._diagnostics.append(Diagnostic(INVALID_MAIN, *_span(item, index), message))
        elif not self._may_hide_main(items):
            message = Message("this program has no `main`; add `int main() {{ return 0; }}`, where it starts")
            self._diagnostics.append(Diagnostic(MISSING_MAIN, 0, 0, message))

    def _may_hide_main(self, items: list[Item]) -> bool:
        if items and not items[0].checked.parsed.text:  # A limit left some of the file unread.
            return True
        is_broken = any(item.checked.has_syntax_errors for item in items)
        return is_broken and re.search(r"\bmain\b", self._text) is not None


def _span(item: Item, index: int) -> tuple[int, int]:
    """Of the name of one of an item's exports, in the file."""
    start, end = item.checked.export_span(index)
    return item.start + start, item.start + end


def _shape(symbol: TopLevelSymbol) -> object:
    """What decides whether a use of it is an error."""
    if isinstance(symbol, FunctionSymbol):
        return symbol.result, symbol.parameters
    return symbol.type, symbol.is_const
