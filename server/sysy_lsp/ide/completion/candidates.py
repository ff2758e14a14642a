"""The names, keywords and snippets that can stand at the cursor, nearest scope first."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from sysy_compiler.diagnostics.dialect import Dialect, Feature
from sysy_compiler.semantics.program import Item, Program
from sysy_compiler.semantics.runtime import runtime_of
from sysy_compiler.semantics.symbols import FunctionSymbol, Symbol
from sysy_compiler.syntax import tree
from sysy_compiler.tuples.views.printer import declaration
from sysy_lsp.ide.completion.cursor_context import Surroundings, qualifiers_of, surroundings, types_of
from sysy_lsp.ide.completion.signatures import runtime_signature, signature_of

MOST_NAMES = 100
_OPERAND_END = re.compile(r'[\w.)\]}"]')
_SNIPPETS = {
    "if": ("if (…) { … }", "if (${1:condition}) {\n\t$0\n}"),
    "else": ("else { … }", "else {\n\t$0\n}"),
    "while": ("while (…) { … }", "while (${1:condition}) {\n\t$0\n}"),
    "for": ("for (…; …; …) { … }", "for (${1:i} = 0; $1 < ${2:n}; $1 = $1 + 1) {\n\t$0\n}"),
}
_COUNTING_LOOP = "int ${1:i} = 0;\nwhile ($1 < ${2:n}) {\n\t$0\n\t$1 = $1 + 1;\n}"
_MAIN = "int main() {\n\t$0\n\treturn 0;\n}"
_FUNCTION = "${1:int} ${2:name}($3) {\n\t$0\n}"


class Sort(Enum):
    VARIABLE = auto()
    CONSTANT = auto()
    FUNCTION = auto()
    KEYWORD = auto()
    SNIPPET = auto()


class Suggestion(NamedTuple):
    label: str
    sort: Sort
    detail: str = ""
    documentation: str = ""
    snippet: str | None = None
    """What to insert in place of the label, if the client takes snippets."""


class Completions(NamedTuple):
    suggestions: list[Suggestion]
    is_partial: bool = False
    """Names were left out, so the client must ask again as the word grows."""


class _Place(Enum):
    NOWHERE = auto()
    TOP_LEVEL = auto()
    TYPE = auto()
    STATEMENT = auto()
    EXPRESSION = auto()
    CONSTANT = auto()


def complete(program: Program, offset: int) -> Completions:
    text, start = program.text, offset
    while start and text[start - 1].isascii() and (text[start - 1].isalnum() or text[start - 1] == "_"):
        start -= 1
    word, around = text[start:offset], surroundings(program, start)
    place = _Place.NOWHERE if word[:1].isdigit() else _place(around, program.dialect)
    keywords = _keywords(around, place, program.dialect)
    has_parenthesis = re.compile(r"\w*[ \t]*\(").match(text, offset) is not None
    suggestions = [_suggest_keyword(keyword, has_parenthesis) for keyword in keywords]
    if place is _Place.TOP_LEVEL:
        suggestions.append(Suggestion("function", Sort.SNIPPET, "int name(…) { … }", snippet=_FUNCTION))
        if "main" not in program.by_key:
            suggestions.append(Suggestion("main", Sort.SNIPPET, "int main() { … }", snippet=_MAIN))
    if place is _Place.STATEMENT and "int" in keywords and "for" not in keywords:
        suggestions.append(
            Suggestion("for", Sort.SNIPPET, "int i = 0; while (…) { … }", snippet=_COUNTING_LOOP)
        )
    if place not in (_Place.STATEMENT, _Place.EXPRESSION, _Place.CONSTANT):
        return Completions(suggestions)

    names = [each for each in _visible(around, start, program.dialect) if _fits(each[0], place)]
    is_partial = len(names) > MOST_NAMES
    if is_partial:
        # Those that begin with the word come first, so that no name is out of reach.
        letters = re.compile("".join(f"[^{letter}]*+{letter}" for letter in word), re.IGNORECASE)
        names = [each for each in names if letters.match(each[0].name)]
        names.sort(key=lambda each: (each[0].name != word, not each[0].name.startswith(word)))
    named = [_suggest(program, *each, has_parenthesis) for each in names[:MOST_NAMES]]
    return Completions(named + suggestions, is_partial)


def _place(around: Surroundings, dialect: Dialect) -> _Place:
    phrase, brackets = around.phrase, around.brackets
    types, qualifiers = (*types_of(dialect), "void"), qualifiers_of(dialect)
    beginning = _Place.STATEMENT if around.holders else _Place.TOP_LEVEL
    if around.in_comment or around.in_string or around.in_directive or around.is_unread:
        return _Place.NOWHERE
    if not phrase:
        return _Place.EXPRESSION if around.in_head else beginning
    last, declares = phrase[-1], phrase[0] in (*types, *qualifiers)
    if last in qualifiers:
        return _Place.TYPE
    if last in (*types, "if", "while") or (last == "," and not brackets):
        return _Place.NOWHERE
    if last != "return" and (_OPERAND_END.match(last[-1]) or last[0] in "\"'"):
        return beginning if around.begins_line else _Place.NOWHERE  # After a missing `;`.
    if not around.holders:
        is_header = len(brackets) == 1 and phrase[brackets[0].index] == "(" and "=" not in phrase
        return _Place.TYPE if is_header else _Place.CONSTANT
    if phrase[0] in qualifiers or (declares and brackets and _is_dimension(phrase, brackets[0].index)):
        return _Place.CONSTANT
    return _Place.EXPRESSION


def _is_dimension(phrase: list[str], index: int) -> bool:
    """Whether the outermost bracket at `index` comes before its declarator's `=`."""
    depth = 0
    for text in reversed(phrase[:index]):
        depth += (text in (")", "]", "}")) - (text in ("(", "[", "{"))
        if depth == 0 and text in ("=", ","):
            return text == ","
    return True


def _keywords(around: Surroundings, place: _Place, dialect: Dialect) -> list[str]:
    if place is _Place.TOP_LEVEL:
        return [*types_of(dialect), "void", "const"]
    if place is _Place.TYPE:
        return [*types_of(dialect)]
    if place is not _Place.STATEMENT:
        return []
    keywords = ["if", "for" if dialect.has(Feature.FOR) else "while", "return"]
    if any(isinstance(holder, tree.Loop) for holder in around.holders):
        keywords += ["break", "continue"]
    if not around.is_branch or around.phrase:
        keywords += [*types_of(dialect), *qualifiers_of(dialect)]
        if _takes_else(around.last_statement):
            keywords.append("else")
    if "while" not in keywords:  # It goes last, since the course's newest grammar lacks it.
        keywords.append("while")
    return keywords


def _takes_else(node: tree.Node | None) -> bool:
    while isinstance(node, tree.If | tree.Loop):
        node = node.body if isinstance(node, tree.Loop) else node.otherwise
        if node is None:
            return True
    return False


def _visible(around: Surroundings, offset: int, dialect: Dialect) -> Iterator[tuple[Symbol, Item | None]]:
    """A local hides a variable, but never a function."""
    seen: set[tuple[str, bool]] = set()
    for symbol, item in _declared(around, offset, dialect):
        key = symbol.name, isinstance(symbol, FunctionSymbol)
        if symbol.name and key not in seen:
            seen.add(key)
            yield symbol, item


def _declared(around: Surroundings, offset: int, dialect: Dialect) -> Iterator[tuple[Symbol, Item | None]]:
    if around.earlier:
        own = around.earlier[-1]
        root, symbols = own.checked.parsed.tree, own.checked.symbols
        nodes: list[tree.Node] = []
        for holder in around.holders or ([root] if root else []):
            if isinstance(holder, tree.FunctionDefinition) and around.holders:
                nodes += holder.parameters
            for statement in holder.statements if isinstance(holder, tree.Block) else [holder]:
                if isinstance(statement, tree.Declaration):
                    nodes += statement.declarators
        for node in reversed(nodes):
            if own.start + node.start < offset and node.id in symbols:
                yield symbols[node.id], own
        if isinstance(root, tree.FunctionDefinition):
            yield symbols[root.id], own
    for item in reversed(around.earlier[:-1]):
        for symbol in item.checked.exports:
            yield symbol, item
    for symbol in runtime_of(dialect).values():
        yield symbol, None


def _fits(symbol: Symbol, place: _Place) -> bool:
    if isinstance(symbol, FunctionSymbol):
        has_value = symbol.result is not tree.Scalar.VOID
        return place is _Place.STATEMENT or (place is _Place.EXPRESSION and has_value)
    return symbol.is_const or place is not _Place.CONSTANT


def _suggest_keyword(keyword: str, has_parenthesis: bool) -> Suggestion:
    """A keyword carries its own outline, so that the list holds it once."""
    if keyword not in _SNIPPETS or has_parenthesis:
        return Suggestion(keyword, Sort.KEYWORD)
    outline, snippet = _SNIPPETS[keyword]
    return Suggestion(keyword, Sort.KEYWORD, outline, snippet=snippet)


def _suggest(program: Program, symbol: Symbol, item: Item | None, has_parenthesis: bool) -> Suggestion:
    name = symbol.name
    if isinstance(symbol, FunctionSymbol):
        signature = signature_of(program, item) if item else runtime_signature(symbol)
        snippet = None if has_parenthesis else f"{name}($0)" if signature.parameters else f"{name}()"
        return Suggestion(name, Sort.FUNCTION, signature.label, signature.documentation, snippet)
    if symbol.is_const:
        return Suggestion(name, Sort.CONSTANT, f"const {declaration(symbol.type, name)}")
    return Suggestion(name, Sort.VARIABLE, declaration(symbol.type, name))
