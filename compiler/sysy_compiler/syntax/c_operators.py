"""Report C's operators that SysY lacks, and put tokens that the grammar accepts in their place.

A prefix becomes `!` and an infix `||`, each with an empty text, from which a `Broken` node is built.
"""

from sysy_compiler.diagnostics import habit_rules as habits
from sysy_compiler.diagnostics.diagnostic import rule_in_main
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.syntax.reports import Reports, lacks, quote
from sysy_compiler.syntax.tokens import Kind, Tokens, kind_pattern

INCREMENT = rule_in_main(
    "increment",
    what="`++` or `--` is applied to a variable.",
    why="Only assignment changes a variable in SysY. As two signs, `++i` would quietly do nothing.",
    example="int i = 0;\ni++;\nputint(i);",
    fixed="int i = 0;\ni = i + 1;\nputint(i);",
)
CONDITIONAL_OPERATOR = rule_in_main(
    "conditional-operator",
    what="The `?:` operator.",
    why="SysY chooses only with `if`.",
    example="putint(getint() ? 1 : 2);",
    fixed="if (getint()) putint(1);\nelse putint(2);",
)
BIT_OPERATOR = rule_in_main(
    "bit-operator",
    what="`&`, `|`, `^`, `~`, `<<` or `>>`.",
    why="SysY has only arithmetic, comparisons and logic.",
    example="putint(getint() << 3);",
    fixed="putint(getint() * 8);",
)

_VALUES = frozenset({Kind.NAME, Kind.INT_LITERAL, Kind.FLOAT_LITERAL, Kind.CHARACTER, Kind.STRING})
_OPERAND_ENDS = _VALUES | {Kind.CLOSE_BRACKET, Kind.CLOSE_PAREN}
_SUSPECT = kind_pattern(
    "PLUS PLUS | MINUS MINUS | BIT_OPERATOR | QUESTION | COLON | MEMBER"
    "| TIMES (?<![NAME INT_LITERAL FLOAT_LITERAL CHARACTER STRING CLOSE_BRACKET CLOSE_PAREN] TIMES)"
    "(?=[NAME OPEN_PAREN TIMES])"
)
_STATEMENT_END = kind_pattern("[SEMICOLON OPEN_BRACE CLOSE_BRACE END]")
_BIT_ADVICE = {
    "<<": Message("multiply by a power of two instead"),
    ">>": Message("divide by a power of two instead"),
    "&": Message("write `&&` for “and”, or take low bits with `%`"),
    "|": Message("write `||` for “or”, or add bits that do not overlap"),
    "^": Message("compare bits with `%` and `/`; for a power, multiply"),
    "~": Message("write `-x - 1` for `~x`"),
}
_POINTER = Message("SysY has no pointers; use the variable itself, or an array and a subscript")


def mend_operators(tokens: Tokens, reports: Reports) -> None:
    questions = statement_end = 0  # How many `?` await their `:`, and where their statement ends.
    for match in _SUSPECT.finditer(bytes(tokens.kinds)):
        index = match.start()
        kind, text = tokens.kinds[index], tokens.texts[index]
        follows_operand = tokens.kinds[index - 1] in _OPERAND_ENDS
        if kind in (Kind.PLUS, Kind.MINUS):
            _step(tokens, reports, index)
        elif kind == Kind.TIMES or (text == "&" and not follows_operand):
            _pointer(tokens, reports, index)
        elif kind == Kind.BIT_OPERATOR:
            _bit_operator(tokens, reports, index, follows_operand)
        elif kind == Kind.QUESTION:
            message = Message("SysY has no `?:`; assign the value in the two branches of an `if`")
            reports.at(CONDITIONAL_OPERATOR, index, index, message)
            tokens.replace(index, index, Kind.OR, "")
            if statement_end <= index:
                questions, statement_end = 0, _statement_end(tokens, index)
            questions += 1
        elif kind == Kind.COLON and questions and index < statement_end:
            questions -= 1
            tokens.replace(index, index, Kind.OR, "")
        elif kind == Kind.MEMBER and follows_operand and tokens.kinds[index + 1] == Kind.NAME:
            message = Message(
                "SysY has no structures, so no `{text}`; keep each member in a variable or array of its own",
                text=text,
            )
            reports.at(habits.STRUCTURE, index, index + 1, message)
            tokens.drop(index, index + 1)
    tokens.compact()


def _statement_end(tokens: Tokens, index: int) -> int:
    stop = _STATEMENT_END.search(tokens.kinds, index)
    assert stop is not None
    return stop.start()


def _pointer(tokens: Tokens, reports: Reports, index: int) -> None:
    kinds = tokens.kinds
    if kinds[index - 1] == Kind.TIMES and kinds[index] == Kind.TIMES:
        reports.at(habits.POINTER, index - 1, index, Message("SysY has no `**`; multiply instead"))
    elif (tokens.texts[index - 1] or kinds[index - 1] != Kind.NOT) and not _in_scanf(tokens, index):
        reports.at(habits.POINTER, index, index, _POINTER)
    tokens.replace(index, index, Kind.NOT, "")


def _in_scanf(tokens: Tokens, index: int) -> bool:
    """`scanf("…", &x)` is sure to get an error from the checker, which answers for the `&` too."""
    paren = _opener(tokens, index)
    return tokens.texts[paren - 1] == "scanf" and tokens.kinds[paren + 1] == Kind.STRING


def _bit_operator(tokens: Tokens, reports: Reports, index: int, follows_operand: bool) -> None:
    text = tokens.texts[index]
    if text in ("<<", ">>") and tokens.texts[index - 1] in ("cout", "cin"):
        message = Message("SysY has no streams; write `x = getint()`")
        if text == "<<":
            message = Message("SysY has no streams; write `putint(x)` or `putf(…)`")
        reports.at(BIT_OPERATOR, index - 1, index, message)
        tokens.spoil(index - 1, _statement_end(tokens, index) - 1)
        return
    reports.at(BIT_OPERATOR, index, index, lacks(text, _BIT_ADVICE[text.rstrip("=")]))
    tokens.replace(index, index, Kind.OR if follows_operand else Kind.NOT, "")


def _step(tokens: Tokens, reports: Reports, index: int) -> None:
    """Two signs that touch are `++` or `--` wherever C would change a variable: `a--1` is not."""
    kinds = tokens.kinds
    if not tokens.touches_next(index):
        if kinds[index + 2] != kinds[index] or not tokens.touches_next(index + 1):
            return
        index += 1
    before, after = kinds[index - 1], kinds[index + 2]
    if before == Kind.CLOSE_PAREN and kinds[_opener(tokens, index - 1) - 1] in (Kind.IF, Kind.WHILE):
        before = Kind.SEMICOLON
    ends_operand = after not in _VALUES and after not in (Kind.OPEN_PAREN, Kind.NOT)
    if before in (Kind.NAME, Kind.CLOSE_BRACKET) and (ends_operand or _new_statement(tokens, index + 2)):
        name = tokens.texts[index - 1] if before == Kind.NAME else "a[i]"
    elif after == Kind.NAME and before not in _OPERAND_ENDS:
        name = tokens.texts[index + 2] if kinds[index + 3] != Kind.OPEN_BRACKET else "a[i]"
        if kinds[index + 3] == Kind.OPEN_PAREN:
            return
    else:
        return
    sign = tokens.texts[index]
    message = lacks(sign * 2, Message("write the statement {code}", code=quote(f"{name} = {name} {sign} 1;")))
    reports.at(INCREMENT, index, index + 1, message)
    tokens.drop(index, index + 1)


def _new_statement(tokens: Tokens, index: int) -> bool:
    return tokens.begins_line(index) and tokens.kinds[index + 1] == Kind.ASSIGN


def _opener(tokens: Tokens, index: int) -> int:
    """The `(` around the token at `index`, or where its statement begins."""
    depth = 0
    for each in range(index - 1, max(-1, index - 1_000), -1):
        kind = tokens.kinds[each]
        depth += (kind == Kind.CLOSE_PAREN) - (kind == Kind.OPEN_PAREN)
        if depth < 0 or kind == Kind.SEMICOLON:
            return each
    return 0
