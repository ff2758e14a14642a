"""One LLVM function as the back end sees it: SSA values, with pointers as 64-bit integers."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from sysy_compiler.syntax.positions import Position

# A type is an integer's width, or one of these. A double only ever travels to `putf`, in an
# integer register, so it has the type 64.
VOID = 0
FLOAT = -32

Site = tuple[Position, ...]
"""Where code comes from, then the call that it was inlined at, and so on outward."""


class Moved(tuple[Position, ...]):
    """The site of code that a pass took out of its loop or branch. It may run when its line does not."""

    __slots__ = ()


class Kind(Enum):
    ADD = "add"
    SUB = "sub"
    MUL = "mul"
    SDIV = "sdiv"
    UDIV = "udiv"
    SREM = "srem"
    UREM = "urem"
    AND = "and"
    OR = "or"
    XOR = "xor"
    SHL = "shl"
    LSHR = "lshr"
    ASHR = "ashr"
    FADD = "fadd"
    FSUB = "fsub"
    FMUL = "fmul"
    FDIV = "fdiv"
    FNEG = "fneg"
    ICMP = "icmp"  # `text` is the predicate
    FCMP = "fcmp"
    SELECT = "select"
    FREEZE = "freeze"
    TRUNC = "trunc"
    ZEXT = "zext"
    SEXT = "sext"
    SITOFP = "sitofp"
    UITOFP = "uitofp"
    FPTOSI = "fptosi"
    FPTOUI = "fptoui"
    FPEXT = "fpext"
    BITCAST = "bitcast"
    ALLOCA = "alloca"  # of `number` bytes, named `text`
    ADDRESS = "getelementptr"  # args[0] + args[1] * scales[0] + … + number
    LOAD = "load"  # `number` is the alignment
    STORE = "store"  # args[0] at args[1]
    CALL = "call"  # `text` is the callee
    EXTRACT = "extractvalue"  # field `number`
    PHI = "phi"  # args[n] comes from blocks[n]
    BRANCH = "br"  # to blocks[0], or to blocks[1] if there is a condition and it is false
    SWITCH = "switch"  # on args[0]: args[n] goes to blocks[n], anything else to blocks[0]
    RETURN = "ret"
    UNREACHABLE = "unreachable"
    ARGUMENT = "argument"
    COPY = "copy"  # not LLVM's: an assignment that computes nothing, which only `-Og` keeps
    MULHU = "mulhu"  # not LLVM's: the upper half of an unsigned 64-bit product

    __hash__ = object.__hash__


@dataclass(slots=True, eq=False)
class Constant:
    type: int
    value: int
    """Sign-extended from its width, but 0 or 1 for a truth value. A float's bits."""


@dataclass(slots=True, eq=False)
class Symbol:
    """The address of a global, plus an offset."""

    name: str
    offset: int = 0
    type: int = 64


class Mention(NamedTuple):
    """One read or write of a user's local scalar. LLVM follows each as a variable of its own."""

    name: str
    position: Position
    """That of the tuple."""
    is_write: bool
    is_inlined: bool
    calls: Site = ()
    """Those that it was inlined at, innermost first."""


class OptimisedOut(Enum):
    """Why a mention's value is neither the result of an instruction nor a constant."""

    FOLDED = "folded into other arithmetic"
    UNKNOWN = "lost by LLVM"


DebugValues = list[tuple[Mention, OptimisedOut | str]]
"""The mentions whose value no instruction holds: each with the reason, or with its constant as text."""


@dataclass(slots=True, eq=False)
class Instruction:
    kind: Kind
    type: int = VOID
    args: list[Value] = field(default_factory=list)
    site: Site = ()
    text: str = ""
    number: int = 0
    flags: tuple[str, ...] = ()
    scales: tuple[int, ...] = ()
    blocks: tuple[Block, ...] = ()
    mentions: tuple[Mention, ...] = ()
    """The reads and writes of the user's variables whose value this is."""


Value = Instruction | Constant | Symbol


@dataclass(slots=True, eq=False)
class Block:
    name: str
    instructions: list[Instruction] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Data:
    """A private constant, as (size in bytes, value) pieces. Only a zero is longer than 8 bytes."""

    name: str
    pieces: list[tuple[int, int | Symbol]]


@dataclass(slots=True, eq=False)
class Function:
    name: str
    parameters: list[Instruction]
    blocks: list[Block]
    data: list[Data]
    site: Site
    debug_values: DebugValues


class UnsupportedError(Exception):
    """LLVM produced something that the back end cannot read or translate."""


def constant(type: int, value: int) -> Constant:
    if type == 1:
        return Constant(1, value & 1)
    half = 1 << (abs(type) - 1)
    return Constant(type, (value + half) % (half * 2) - half)
