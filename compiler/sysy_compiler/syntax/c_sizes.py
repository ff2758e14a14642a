"""Report the sizes that C works out for itself: `int a[] = {1, 2}` and `sizeof`."""

from sysy_compiler.diagnostics import habit_rules as habits
from sysy_compiler.diagnostics import syntax_rules as rules
from sysy_compiler.diagnostics.diagnostic import change_to
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.syntax.reports import Reports
from sysy_compiler.syntax.tokens import END, Kind, Tokens, kind_pattern

NO_SIZEOF = Message("SysY has no `sizeof`; keep an array's length in a `const int`")

_BRACKETS = "(?: OPEN_BRACKET [^CLOSE_BRACKET SEMICOLON]{1,99}+ CLOSE_BRACKET )*+"
_UNSIZED = kind_pattern(
    f"(?<=[INT FLOAT CHAR COMMA] NAME) OPEN_BRACKET CLOSE_BRACKET ({_BRACKETS}) ASSIGN OPEN_BRACE"
)
_BARE_SIZEOF = kind_pattern(f"NAME NAME {_BRACKETS} (?: DIVIDE (NAME) (?:NAME | TIMES NAME) {_BRACKETS} )?")
_OPENERS = (Kind.OPEN_BRACE, Kind.OPEN_BRACKET, Kind.OPEN_PAREN)
_CLOSERS = (Kind.CLOSE_BRACE, Kind.CLOSE_BRACKET, Kind.CLOSE_PAREN)


def mend_bare_sizeof(tokens: Tokens, reports: Reports) -> None:
    """Only `sizeof a` is met here. `sizeof(a)` could call the user's function, so the checker judges it."""
    if "sizeof" not in tokens.source:
        return
    for index, text in enumerate(tokens.texts):
        match = text == "sizeof" and _BARE_SIZEOF.match(tokens.kinds, index)
        if match and not tokens.begins_line(index + 1):
            divides_other = match[1] and tokens.texts[match.start(1)] != "sizeof"
            last = match.start(1) - 2 if divides_other else match.end() - 1
            reports.at(habits.C_KEYWORD, index, last, NO_SIZEOF)
            tokens.spoil(index, last)
    tokens.compact()


def report_unsized_arrays(tokens: Tokens, reports: Reports) -> None:
    for match in _UNSIZED.finditer(bytes(tokens.kinds)):
        first = match.start()
        elements = _first_kinds(tokens, match.end())
        message = Message("SysY does not count an array's elements; write its size between `[` and `]`")
        suggestion = None
        # Scalars fill rows of a size that only the checker knows.
        if elements and (not match[1] or set(elements) == {Kind.OPEN_BRACE}):
            size = len(elements)
            message = Message("SysY does not count an array's elements; write `[{size}]`", size=size)
            if not tokens.spelled(first, first + 1)[1:-1].strip():
                suggestion = change_to(f"[{size}]")
        reports.at(rules.MISSING_EXPRESSION, first, first + 1, message, suggestion)


def _first_kinds(tokens: Tokens, start: int) -> list[int]:
    """How each element of the list from `start` on begins. Empty if the list is not well formed."""
    kinds, depth = tokens.kinds, 0
    found: list[int] = []
    for index in range(start, len(kinds)):
        kind = kinds[index]
        begins = depth == 0 and (index == start or kinds[index - 1] == Kind.COMMA)
        if kind == Kind.CLOSE_BRACE and depth == 0:
            return found
        if kind in (Kind.SEMICOLON, Kind.ASSIGN, END) or (begins and kind == Kind.COMMA):
            break
        if begins:
            found.append(kind)
        depth += (kind in _OPENERS) - (kind in _CLOSERS)
    return []
