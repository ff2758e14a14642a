"""The syntax tree of one top-level item.

Offsets are relative to the item's text. Node numbers depend only on the item's tokens, so a
comment or a space changes none. Nodes compare by identity, and nothing changes them once built.
A chain of `Binary` nodes may lean left for thousands of levels: loop down it, never recurse.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from sysy_compiler.diagnostics.diagnostic import Diagnostic
from sysy_compiler.diagnostics.dialect import Dialect


class Scalar(Enum):
    INT = "int"
    FLOAT = "float"
    CHAR = "char"
    VOID = "void"


class Operator(Enum):
    PLUS = "+"
    MINUS = "-"
    NOT = "!"
    TIMES = "*"
    DIVIDE = "/"
    MODULO = "%"
    LESS = "<"
    LESS_EQUAL = "<="
    MORE = ">"
    MORE_EQUAL = ">="
    EQUAL = "=="
    NOT_EQUAL = "!="
    AND = "&&"
    OR = "||"


ARITHMETIC = (Operator.PLUS, Operator.MINUS, Operator.TIMES, Operator.DIVIDE, Operator.MODULO)
LOGICAL = (Operator.AND, Operator.OR)


@dataclass(slots=True, eq=False)
class Node:
    id: int
    start: int
    end: int


@dataclass(slots=True, eq=False)
class IntLiteral(Node):
    text: str
    """A well-formed decimal, octal or hexadecimal integer, of any size."""


@dataclass(slots=True, eq=False)
class FloatLiteral(Node):
    text: str
    """A well-formed decimal or hexadecimal float, without a suffix."""


@dataclass(slots=True, eq=False)
class CharLiteral(Node):
    value: int
    """The character's code, from 0 to 255."""


@dataclass(slots=True, eq=False)
class StringLiteral(Node):
    value: bytes
    """UTF-8, with escapes resolved."""


@dataclass(slots=True, eq=False)
class Access(Node):
    """`name` or `name[i][j]`. The name stands at `start`."""

    name: str
    subscripts: list[Expression]


@dataclass(slots=True, eq=False)
class Call(Node):
    """The name stands at `start`."""

    name: str
    arguments: list[Expression]
    complete: bool = True
    """False if a syntax error cut the arguments short, so that their count means nothing."""


@dataclass(slots=True, eq=False)
class Group(Node):
    """An expression in parentheses."""

    inner: Expression


@dataclass(slots=True, eq=False)
class Unary(Node):
    operator: Operator
    operand: Expression


@dataclass(slots=True, eq=False)
class Binary(Node):
    operator: Operator
    operator_start: int
    left: Expression
    right: Expression


@dataclass(slots=True, eq=False)
class Broken(Node):
    """An expression whose syntax error is already reported, with what could be read of it."""

    parts: list[Expression]


Expression = (
    IntLiteral | FloatLiteral | CharLiteral | StringLiteral | Access | Call | Group | Unary | Binary | Broken
)


@dataclass(slots=True, eq=False)
class InitialiserList(Node):
    elements: list[Expression | InitialiserList]


@dataclass(slots=True, eq=False)
class Declarator(Node):
    """`name[dim]… = initialiser`. The name stands at `start`."""

    name: str
    dimensions: list[Expression]
    initialiser: Expression | InitialiserList | None


@dataclass(slots=True, eq=False)
class Declaration(Node):
    is_const: bool
    base: Scalar
    declarators: list[Declarator]
    is_static: bool = False
    is_macro: bool = False
    """True for `#define NAME number`, which is read as the declaration of a constant."""


@dataclass(slots=True, eq=False)
class Assignment(Node):
    target: Access
    value: Expression


@dataclass(slots=True, eq=False)
class ExpressionStatement(Node):
    """`expression;`, a lone `;`, or a statement that could not be read (a `Broken` expression)."""

    expression: Expression | None


@dataclass(slots=True, eq=False)
class Block(Node):
    statements: list[Statement]


@dataclass(slots=True, eq=False)
class If(Node):
    condition: Expression
    then: Statement
    otherwise: Statement | None


@dataclass(slots=True, eq=False)
class While(Node):
    condition: Expression
    body: Statement


@dataclass(slots=True, eq=False)
class For(Node):
    """`for (initial; condition; steps) body`. Both lists hold assignments, unless one has a syntax error."""

    initial: list[Statement]
    condition: Expression | None
    steps: list[Statement]
    body: Statement


Loop = While | For


@dataclass(slots=True, eq=False)
class Break(Node):
    pass


@dataclass(slots=True, eq=False)
class Continue(Node):
    pass


@dataclass(slots=True, eq=False)
class Return(Node):
    value: Expression | None


Statement = (
    Declaration | Assignment | ExpressionStatement | Block | If | While | For | Break | Continue | Return
)


@dataclass(slots=True, eq=False)
class Parameter(Node):
    base: Scalar
    name: str
    name_start: int
    dimensions: list[Expression] | None
    """Those after the empty first one, or None for a scalar."""


@dataclass(slots=True, eq=False)
class FunctionDefinition(Node):
    result: Scalar
    name: str
    name_start: int
    parameters: list[Parameter]
    body: Block
    complete: bool = True
    """False if the parameter list has a syntax error, so that calls cannot be held to it."""


@dataclass(slots=True, eq=False, weakref_slot=True)
class ParsedItem:
    """The result of parsing one item. It depends on `text` and `dialect` alone."""

    text: str
    tree: FunctionDefinition | Declaration | None
    """None if nothing could be made of the text."""
    nodes: list[Node]
    """Every node, at the index of its `id`."""
    diagnostics: list[Diagnostic]
    uncertain_names: frozenset[str] = frozenset()
    """Names that unreadable text (`#define N 10`, a broken declaration) may have meant to declare.
    Using one, here or in a later item if this is no function, is not reported a second time."""
    mistakes: int = 0
    """How many syntax errors the parser met, those that it left unsaid included."""
    dialect: Dialect = Dialect.SYSY
