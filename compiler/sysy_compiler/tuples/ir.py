"""Tuples: three-address code that keeps the source's variable names and is not in SSA form."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from sysy_compiler.semantics.symbols import FunctionSymbol
from sysy_compiler.semantics.values import Const, Contents, Type
from sysy_compiler.syntax.positions import Position
from sysy_compiler.syntax.tree import Scalar


class Op(Enum):
    """An array operand is always followed by its subscripts, to the end of `args`."""

    ASSIGN = auto()  # dest = args[0]
    NEG = auto()
    ADD = auto()  # dest = args[0] + args[1], and so on
    SUB = auto()
    MUL = auto()
    DIV = auto()
    MOD = auto()
    MIN = auto()  # of two ints; only passes write these two
    MAX = auto()
    SELECT = auto()  # dest = args[1] if args[0] is not zero, else args[2]; all int, and only passes write it
    LESS = auto()  # comparisons give the int 0 or 1; `!x` is `x == 0`
    LESSOREQUAL = auto()
    MORE = auto()
    MOREOREQUAL = auto()
    EQUAL = auto()
    NOTEQUAL = auto()
    TOFLOAT = auto()  # dest = args[0], converted
    TOINT = auto()
    BITCAST = auto()  # dest = the bits of args[0], read as the other type
    RARRAY = auto()  # dest = args[0][args[1]][args[2]]…
    WARRAY = auto()  # args[1][args[2]][args[3]]… = args[0]
    CLEAR = auto()  # every element of the local array args[0] = 0
    PARAM = auto()  # a scalar, or an array and the subscripts of a row
    CALL = auto()  # [dest =] callee(the PARAMs before it)
    RET = auto()  # [args[0]]
    INPUT = auto()  # [dest =] callee(args), a `get…` function
    OUTPUT = auto()  # callee(args), a `put…` or timer function; `putf` takes `text` and PARAMs instead
    FUNC = auto()
    LABEL = auto()
    JMP = auto()
    BEQ = auto()  # to `label` if args[0] == args[1], both int
    BEZ = auto()  # to `label` if the int args[0] is zero
    PUSH = auto()  # save args[0] in `slot`; dest, the same variable, becomes undefined
    POP = auto()  # restore dest from `slot`
    UNKNOWN = auto()  # [dest =] code in error that reads args; only hovers ever see it

    __hash__ = object.__hash__  # Enum's own is a Python call, and passes look opcodes up constantly


MIRRORED = {
    Op.LESS: Op.MORE,
    Op.LESSOREQUAL: Op.MOREOREQUAL,
    Op.MORE: Op.LESS,
    Op.MOREOREQUAL: Op.LESSOREQUAL,
    Op.EQUAL: Op.EQUAL,
    Op.NOTEQUAL: Op.NOTEQUAL,
}
"""Each comparison, with the one that gives the same when the operands are swapped."""
NEGATED = {Op.LESS: Op.MOREOREQUAL, Op.LESSOREQUAL: Op.MORE, Op.EQUAL: Op.NOTEQUAL}
NEGATED |= {opposite: op for op, opposite in NEGATED.items()}
"""Each comparison, with the one that gives the opposite on ints."""


class Storage(Enum):
    TEMPORARY = auto()
    LOCAL = auto()
    PARAMETER = auto()
    GLOBAL = auto()
    STATIC = auto()  # an array that a pass made for one function; it starts at zero and outlives a call


@dataclass(slots=True, eq=False)
class Var:
    """Compares by identity: each function has one object for each variable that it mentions.

    A local scalar that hides a local scalar shares its `Var`, and may differ in type. So the type
    of a scalar at one place is the tuple's `type`, not the variable's. Constants share with nothing.
    A temporary is written once, except one that joins paths, such as the 0 or 1 of `&&`.
    """

    name: str
    """As in the source. A temporary is `%1`, `%2`…"""
    number: int
    """Its index in `Function.variables`."""
    storage: Storage
    type: Type
    node: int = -1
    """The outermost declarator or parameter of a local."""
    contents: Contents | None = None
    """The value of a `const`, which no tuple initialises."""
    inlined: Inlined | None = None
    """The call that brought it here, if it is a callee's."""

    def __reduce__(self) -> tuple[object, ...]:
        rest = self.node, self.contents, self.inlined
        return Var, (self.name, self.number, self.storage, self.type, *rest)


Operand = Var | Const


@dataclass(frozen=True, slots=True)
class Label:
    number: int
    purpose: str
    """Such as `while`, `body`, `endwhile`, `then`, `else`, `endif`; assembly labels are made from it."""

    @property
    def heads_loop(self) -> bool:
        return self.purpose in ("while", "for")


class Inlined(NamedTuple):
    """Where a tuple came from, if not from the function that now holds it."""

    function: str
    call: int
    """The node of the call. It belongs to `outer`'s function, or else to the one that holds the tuple."""
    outer: Inlined | None


@dataclass(slots=True, eq=False)
class Quad:
    """One tuple. Passes make new ones and never change those that they are given."""

    op: Op
    node: int
    """The syntax node that it computes: the expression for an operation, else the statement,
    declarator or parameter. A conversion has the node of the value converted."""
    dest: Var | None = None
    args: tuple[Operand, ...] = ()
    type: Scalar = Scalar.INT
    """Of the scalar operands or array elements; for PUSH and POP, of the outer variable; for CALL,
    INPUT and UNKNOWN, of the result."""
    label: Label | None = None
    callee: FunctionSymbol | None = None
    text: bytes | None = None
    slot: int = -1
    exact: bool = False
    """This int ADD, SUB, MUL or NEG tops a subscript, so it does not overflow."""
    finite: bool = False
    """This LABEL heads a loop that may be assumed to end."""
    rolled: bool = False
    """This LABEL heads a loop that LLVM should not unroll."""
    inlined: Inlined | None = None
    moved: bool = False
    """A pass took it out of its branch, so it may run when its line does not."""

    def __reduce__(self) -> tuple[object, ...]:
        """Several times faster than the default for slots."""
        rest = (
            self.label,
            self.callee,
            self.text,
            self.slot,
            self.exact,
            self.finite,
            self.rolled,
            self.inlined,
            self.moved,
        )
        return Quad, (self.op, self.node, self.dest, self.args, self.type, *rest)

    @property
    def result_type(self) -> Scalar:
        if self.op in (Op.TOFLOAT, Op.TOINT, Op.BITCAST):
            return Scalar.FLOAT if self.type is Scalar.INT else Scalar.INT
        return Scalar.INT if self.op in MIRRORED else self.type

    def position(self, holder: str) -> Position:
        """Its place in the source, if it now stands in the function `holder`."""
        return Position(self.inlined.function if self.inlined else holder, self.node)

    def reading(self, args: tuple[Operand, ...]) -> Quad:
        """A copy with other operands."""
        rest = (
            self.label,
            self.callee,
            self.text,
            self.slot,
            self.exact,
            self.finite,
            self.rolled,
            self.inlined,
            self.moved,
        )
        return Quad(self.op, self.node, self.dest, args, self.type, *rest)

    def becoming(self, op: Op, args: tuple[Operand, ...], type_: Scalar = Scalar.INT) -> Quad:
        """Another tuple, with the same position, destination and label."""
        return Quad(op, self.node, self.dest, args, type_, self.label, inlined=self.inlined, moved=self.moved)


@dataclass(slots=True, eq=False, weakref_slot=True)
class Function:
    key: str
    """Its item's key, which in a program without errors is its name."""
    symbol: FunctionSymbol
    parameters: list[Var]
    variables: list[Var]
    quads: list[Quad]
    """FUNC comes first, and control never runs off the end."""
    digest: bytes = b""
    """Of all the above, as lowered: equal digests mean equal code."""
    declared: dict[int, Var] = field(default_factory=dict)
    """The variable of each local declarator and parameter, by node number."""
    statements: dict[int, tuple[int, int]] = field(default_factory=dict)
    """The half-open range in `quads` of each statement and declarator, by node number. That of an
    `if` or a loop is its condition's. Of the passes, only constant removal keeps these two tables."""

    def __reduce__(self) -> tuple[object, ...]:
        """Workers need neither table."""
        return Function, (self.key, self.symbol, self.parameters, self.variables, self.quads, self.digest)


@dataclass(slots=True, eq=False)
class Block:
    number: int
    """Its index in `Graph.blocks`."""
    quads: list[Quad]
    """With its FUNC or LABELs first, and its jump, branch, CALL or RET last."""
    successors: list[int] = field(default_factory=list)
    is_exit: bool = False


@dataclass(slots=True, eq=False)
class Graph:
    """A function in blocks, in the order of the source. Block 0 is the entrance."""

    function: Function
    """For its signature and variables; the code is in `blocks`."""
    blocks: list[Block]
