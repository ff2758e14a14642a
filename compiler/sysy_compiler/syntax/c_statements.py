"""Report C's statements that SysY lacks, and read each as the nearest thing that it has.

`for`, `do` and `switch` become loops, so their declarations and their `break`s raise nothing more. These
words are ordinary names in SysY: each is taken as C's only where a name could not stand.
"""

from collections.abc import Callable

from sysy_compiler.diagnostics import habit_rules as habits
from sysy_compiler.diagnostics.diagnostic import Rule, rule_in_main
from sysy_compiler.diagnostics.dialect import Feature
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.syntax.builders import BROKEN
from sysy_compiler.syntax.recovery import Recovery
from sysy_compiler.syntax.reports import lacks
from sysy_compiler.syntax.tokens import DECLARATION_STARTS, END, OPERAND_STARTS, Kind

FOR_LOOP = rule_in_main(
    "for-loop",
    what="A `for` loop.",
    why="SysY's only loop is `while`. A `continue` must take the step too.",
    example="for (int i = 0; i < 3; i++) {\n    putint(i);\n}",
    fixed="int i = 0;\nwhile (i < 3) {\n    putint(i);\n    i = i + 1;\n}",
)
DO_LOOP = rule_in_main(
    "do-loop",
    what="A `do` loop.",
    why="SysY's only loop is `while`.",
    example="do {\n    putint(1);\n} while (getint());",
    fixed="while (1) {\n    putint(1);\n    if (!getint()) break;\n}",
)
SWITCH = rule_in_main(
    "switch",
    what="A `switch` statement.",
    why="SysY chooses only with `if`.",
    example="switch (getint()) {\ncase 1: putint(1); break;\ndefault: putint(0);\n}",
    fixed="if (getint() == 1) putint(1);\nelse putint(0);",
)

_IN_HEADER = DECLARATION_STARTS | {Kind.SEMICOLON}
_BODY_STARTS = frozenset({Kind.OPEN_BRACE, Kind.NAME, Kind.IF, Kind.WHILE, Kind.FOR, Kind.RETURN, Kind.BREAK})


def _report(parser: Recovery, rule: Rule, message: Message) -> int:
    """Report the word at hand and step past it."""
    first = parser.index
    parser.reports.at(rule, first, first, message)
    parser.index += 1
    return first


def _for(parser: Recovery) -> bool:
    kinds, inside = parser.kinds, parser.index + 2
    if kinds[inside - 1] != Kind.OPEN_PAREN:
        return False
    end = parser.closer(inside, Kind.CLOSE_PAREN)
    if end is not None and kinds[end + 1] not in _BODY_STARTS and kinds[inside] not in DECLARATION_STARTS:
        return False
    end = parser.closer(inside, Kind.CLOSE_PAREN, _IN_HEADER)
    advice = Message("write the first part before a `while`, and the step at the end of its body")
    first = _report(parser, FOR_LOOP, lacks("for", advice))
    parser.reports.name_dialect(Feature.FOR, "for")
    parser.index += 1
    height = len(parser.stack)
    if kinds[inside] in DECLARATION_STARTS:
        parser.declaration()
    elif parser.begins_assignment(inside):
        parser.simpleStatement()
    header = parser.index
    parts = 0
    while not _header_ends(parser, end):
        before = parser.index
        if kinds[before] in OPERAND_STARTS:
            parser.expression()  # It reads nothing of a line that looks like the next statement.
            parts += 1
        parser.index = max(parser.index, before + 1)
    parser.reduce(BROKEN, header, parts)
    parser.index += kinds[parser.index] == Kind.CLOSE_PAREN
    parser.reports.for_heads.append((parser.tokens.ends[first], parser.tokens.ends[parser.index - 1]))
    if end is None:
        parser.last_complaint = max(parser.last_complaint, parser.index - 1)
    parser.statement()
    parser.reduce(Kind.RULE_whileStatement, header, 2)
    parser.reduce(Kind.RULE_block, first, len(parser.stack) - height)
    return True


def _header_ends(parser: Recovery, closer: int | None) -> bool:
    """At its `)`. If it has none, then at a brace or at the end of the line."""
    index, tokens = parser.index, parser.tokens
    if closer:
        return index >= closer
    return parser.kinds[index] in (Kind.OPEN_BRACE, Kind.CLOSE_BRACE, END) or tokens.begins_line(index)


def _do(parser: Recovery) -> bool:
    if parser.kinds[parser.index + 1] not in _BODY_STARTS:
        return False
    advice = Message("write `while (1) {{ …; if (!(condition)) break; }}`")
    if parser.tokens.dialect.has(Feature.FOR):
        advice = Message("write `for (;;) {{ …; if (!(condition)) break; }}`")
    first = _report(parser, DO_LOOP, lacks("do", advice))
    parser.statement()
    if parser.kinds[parser.index] == Kind.WHILE:
        parser.index += 1
        parser.condition()
        parser.index += parser.kinds[parser.index] == Kind.SEMICOLON
    else:
        parser.reduce(BROKEN, parser.index)
    parser.stack[-2:] = reversed(parser.stack[-2:])
    parser.reduce(Kind.RULE_whileStatement, first, 2)
    return True


def _switch(parser: Recovery) -> bool:
    if parser.kinds[parser.index + 1] != Kind.OPEN_PAREN:
        return False
    end = parser.closer(parser.index + 2, Kind.CLOSE_PAREN)
    if end is None or parser.kinds[end + 1] != Kind.OPEN_BRACE:
        return False
    first = _report(parser, SWITCH, lacks("switch", Message("write a chain of `if` and `else if`")))
    parser.condition()
    parser.reduce(BROKEN, first + 1, 1)
    parser.switch_depth += 1
    parser.statement()
    parser.switch_depth -= 1
    parser.reduce(Kind.RULE_whileStatement, first, 2)
    return True


def _case(parser: Recovery) -> bool:
    first = parser.index
    colon = parser.kinds.find(Kind.COLON, first, first + 8)
    if colon < 0 or not parser.switch_depth or Kind.SEMICOLON in parser.kinds[first:colon]:
        return False
    parser.index = colon + 1
    parser.broken_statement(first)
    return True


def _goto(parser: Recovery) -> bool:
    if parser.kinds[parser.index + 1] != Kind.NAME:
        return False
    advice = Message("use `while`, `break` and `return`")
    if parser.tokens.dialect.has(Feature.FOR):
        advice = Message("use `for`, `break` and `return`")
    first = _report(parser, habits.C_KEYWORD, lacks("goto", advice))
    parser.skip_statement()
    parser.broken_statement(first)
    return True


def read_label(parser: Recovery) -> bool:
    first = parser.index
    if not parser.switch_depth and not parser.has_goto:
        _report(parser, habits.C_KEYWORD, Message("SysY has no labels; remove this one"))
    parser.index = first + 2
    parser.broken_statement(first)
    return True


READERS: dict[str, Callable[[Recovery], bool]] = {
    "for": _for,
    "do": _do,
    "switch": _switch,
    "case": _case,
    "goto": _goto,
}
"""By first word. Each pushes one statement, or returns False and leaves the parser as it was."""
