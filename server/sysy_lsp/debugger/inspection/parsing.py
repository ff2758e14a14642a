"""Read what the user types into the debugger: an expression, or a log message with expressions in it."""

import re
from dataclasses import dataclass

from sysy_compiler.diagnostics.diagnostic import Severity
from sysy_compiler.diagnostics.dialect import Dialect, Feature, dialect_with
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.parser import parse_item
from sysy_compiler.syntax.walk import descendants
from sysy_lsp.debugger.inspection.values import InspectionError

LONGEST = 2_000

# The parser reads whole items, so the text is made the one statement of a function.
_BEFORE, _AFTER = "void f() {\n", "\n;}"
_HOLE = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True, slots=True)
class Expression:
    text: str
    root: tree.Expression

    def quote(self, node: tree.Node) -> str:
        return self.text[node.start - len(_BEFORE) : node.end - len(_BEFORE)]


LogMessage = list[str | Expression]


def parse_expression(text: str) -> Expression:
    """Raises InspectionError unless the text is one expression that calls no function."""
    text = text.strip().removesuffix(";")
    if len(text) > LONGEST:
        raise InspectionError(Message("an expression may have at most {most:,} characters", most=LONGEST))
    # Only a character literal needs a dialect. Without one, `char` and `for` may be the program's own names.
    dialect = dialect_with(Feature.CHAR) if "'" in text else Dialect.SYSY
    parsed = parse_item(_BEFORE + text + _AFTER, {}, dialect)
    for diagnostic in parsed.diagnostics:
        if diagnostic.rule.severity is Severity.ERROR:
            if diagnostic.start >= len(_BEFORE) + len(text):
                raise InspectionError(Message("the expression `{text}` is not complete", text=text))
            raise InspectionError(diagnostic.message)
    assert isinstance(parsed.tree, tree.FunctionDefinition)
    match parsed.tree.body.statements:
        case [tree.ExpressionStatement(expression=root)] if root is not None:
            _refuse_calls(root)
            return Expression(text, root)
        case [tree.Assignment()]:
            raise InspectionError(Message("the debugger does not change variables; to compare, write `==`"))
    raise InspectionError(Message("write one expression, such as `a[i] + 1`"))


def _refuse_calls(root: tree.Expression) -> None:
    for node in (root, *descendants(root)):
        if isinstance(node, tree.Call):
            raise InspectionError(
                Message(
                    "the debugger never runs the program's code, so it cannot call `{name}`", name=node.name
                )
            )


def parse_log_message(text: str) -> LogMessage:
    """Each `{expression}` is a hole to fill. A brace without a partner is plain text."""
    pieces = _HOLE.split(text)
    return [parse_expression(piece) if index % 2 else piece for index, piece in enumerate(pieces)]
