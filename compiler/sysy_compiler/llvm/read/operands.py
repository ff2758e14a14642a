"""Read LLVM's types and values from the tokens of one line."""

import re
import struct

from sysy_compiler.llvm.ir import (
    FLOAT,
    VOID,
    Constant,
    Instruction,
    Kind,
    Symbol,
    UnsupportedError,
    Value,
    constant,
)

Shape = int | tuple[int, "Shape"] | list["Shape"]
"""A scalar type, an array's length and element, or a structure's fields."""

_TOKEN = re.compile(r'[%@c]"[^"]*"|[-+\w.%@$#]+|[][(){}]')
_SCALARS = {"i32": 32, "i64": 64, "ptr": 64, "i1": 1, "float": FLOAT, "double": 64, "void": VOID}
_UNDEFINED = frozenset({"undef", "poison", "null", "zeroinitializer", "false"})
_EXPRESSIONS = frozenset({"getelementptr", "ptrtoint", "ptrtoaddr", "inttoptr", "trunc", "add", "sub", "xor"})
_WIDTH = re.compile(r"i\d+")


def size_of(shape: Shape) -> int:
    if isinstance(shape, int):
        return 1 << ((abs(shape) + 7) // 8 - 1).bit_length()
    if isinstance(shape, tuple):
        return shape[0] * size_of(shape[1])
    return sum(map(size_of, shape))


def name_of(token: str) -> str:
    return token[1:].strip('"')


class Operands:
    """A cursor over one line at a time, and the function's values by name."""

    def __init__(self) -> None:
        self.tokens: list[str] = []
        self.values: dict[str, Instruction] = {}
        self.expressions: list[Instruction] = []
        """Constant expressions that need code. It goes at the function's entrance."""

    def start(self, line: str) -> None:
        self.tokens = _TOKEN.findall(line)
        self.tokens.reverse()

    def named(self, token: str) -> Instruction:
        """The value of that name, blank until its definition is read."""
        found = self.values.get(token)
        if found is None:
            found = self.values[token] = Instruction(Kind.ARGUMENT)
        return found

    def _skip_word(self) -> str:
        word = self.tokens.pop()
        if self.tokens and self.tokens[-1] == "(":
            while self.tokens.pop() != ")":
                pass
        return word

    def flags(self) -> tuple[str, ...]:
        """Take the words that stand before a type."""
        found: tuple[str, ...] = ()
        while (word := self.tokens[-1]) not in _SCALARS and word not in "[{" and not _WIDTH.fullmatch(word):
            if word == "initializes":
                self._skip_ranges()
            else:
                found += (self._skip_word(),)
        return found

    def _skip_ranges(self) -> None:
        while self.tokens.pop() != ")" or self.tokens[-1] != ")":
            pass
        self.tokens.pop()

    def shape(self) -> Shape:
        token = self.tokens.pop()
        if token in _SCALARS:
            return _SCALARS[token]
        if token == "[":
            length, _ = int(self.tokens.pop()), self.tokens.pop()
            element = self.shape()
            self.tokens.pop()
            return length, element
        if token == "{":
            fields = []
            while self.tokens[-1] != "}":
                fields.append(self.shape())
            self.tokens.pop()
            return fields
        if not _WIDTH.fullmatch(token):
            raise UnsupportedError(f"the type `{token}`")
        return int(token[1:])

    def type(self) -> int:
        """A scalar type. The pair that an overflow check returns has its first field's."""
        shape = self.shape()
        first = shape[0] if isinstance(shape, list) else shape
        if not isinstance(first, int):
            raise UnsupportedError("an array as a value")
        return first

    def typed(self) -> Value:
        return self.value(self.type())

    def attributes(self) -> tuple[str, ...]:
        """Take the words that stand between an argument's type and its value."""
        found: tuple[str, ...] = ()
        while (word := self.tokens[-1])[0].isalpha():
            if word in _UNDEFINED or word in _EXPRESSIONS or word == "true":
                break
            if word == "initializes":
                self._skip_ranges()
            elif word == "align":
                found += (self.tokens.pop() + self.tokens.pop(),)
            else:
                found += (self._skip_word(),)
        return found

    def value(self, type: int) -> Value:
        token = self.tokens.pop()
        first = token[0]
        if first == "%":
            return self.named(token)
        if first == "@":
            return Symbol(name_of(token))
        if first.isalpha():
            if token in _EXPRESSIONS:
                return self._expression(token, type)
            if token != "true" and token not in _UNDEFINED:
                raise UnsupportedError(f"the value `{token}`")
            return Constant(type, int(token == "true"))
        if type != FLOAT and "." not in token and "x" not in token:
            return Constant(type, int(token))
        double = bytes.fromhex(token[2:].zfill(16)) if "x" in token else struct.pack(">d", float(token))
        if type == FLOAT:
            return constant(FLOAT, int.from_bytes(struct.pack(">f", *struct.unpack(">d", double))))
        return constant(64, int.from_bytes(double))

    def address(self, into: Instruction) -> None:
        """Read what follows `getelementptr` and its flags, folding the constant subscripts."""
        shape = self.shape()
        into.type, into.args = 64, [self.typed()]
        outermost = True
        while self.tokens and self.tokens[-1] != ")":
            index = self.typed()
            if isinstance(shape, list) and not outermost and isinstance(index, Constant):
                into.number += size_of(shape[: index.value])
                shape = shape[index.value]
                continue
            if isinstance(shape, tuple) and not outermost:
                shape = shape[1]
            outermost = False
            if isinstance(index, Constant):
                into.number += index.value * size_of(shape)
            else:
                into.args.append(index)
                into.scales += (size_of(shape),)

    def _expression(self, word: str, type: int) -> Value:
        while self.tokens.pop() != "(":
            pass
        made = Instruction(Kind.ADDRESS, type)
        if word == "getelementptr":
            self.address(made)
        elif word in ("add", "sub", "xor"):
            made.kind, made.args = Kind(word), [self.typed(), self.typed()]
        else:
            made.kind, made.args = Kind.TRUNC if type < 64 else Kind.BITCAST, [self.typed()]
        while self.tokens.pop() != ")":
            pass
        base = made.args[0]
        if made.kind in (Kind.ADDRESS, Kind.BITCAST) and len(made.args) == 1 and isinstance(base, Symbol):
            return Symbol(base.name, base.offset + made.number)
        self.expressions.append(made)
        return made

    def pieces(self, shape: Shape) -> list[tuple[int, int | Symbol]]:
        """Read a constant's initialiser."""
        token = self.tokens[-1]
        if token in _UNDEFINED:
            self.tokens.pop()
            return [(size_of(shape), 0)]
        if isinstance(shape, int):
            value = self.value(shape)
            if isinstance(value, Instruction):
                raise UnsupportedError("a computed initialiser")
            return [(size_of(shape), value if isinstance(value, Symbol) else value.value)]
        self.tokens.pop()
        if token[0] == "c":
            escaped = re.findall(r"\\\\|\\..|.", token[2:-1])
            return [(1, int(text[1:], 16) if len(text) == 3 else ord(text[0])) for text in escaped]
        found = []
        while self.tokens[-1] not in "]}":
            found += self.pieces(self.shape())
        self.tokens.pop()
        return found
