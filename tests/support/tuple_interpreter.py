"""Run tuples literally, with arithmetic that shares nothing with the compiler's.

It is strict, so that a pass which breaks a program shows it: an undefined value in use, an operand
of the wrong type, a subscript out of range and an `exact` tuple that overflows all raise `Fault`.
"""

import math
import operator
import struct
from dataclasses import dataclass

from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Op, Storage


class Fault(Exception):
    pass


@dataclass
class Behaviour:
    result: int
    events: list
    """Each runtime call in order, as (name, values…); floats are in hexadecimal, to compare by bits."""


def run(graphs, variables=(), inputs=(), fuel=200_000):
    """Call `main`. `graphs` is by name, `variables` are the GlobalSymbols, and `inputs` are numbers."""
    machine = _Machine(graphs, variables, inputs, fuel)
    return Behaviour(machine.call("main", []), machine.events)


def _single(value):
    try:
        return struct.unpack("<f", struct.pack("<f", value))[0]
    except OverflowError:
        return math.copysign(math.inf, value)


def _divide(a, b):
    if isinstance(a, float):
        return a / b if b else a * math.copysign(math.inf, b)
    if b == 0 or (a, b) == (-(2**31), -1):
        raise Fault("undefined division")
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def _truncate(value):
    if not -(2**31) <= value < 2**31:
        raise Fault("a float does not fit an int")
    return int(value)


OPERATIONS = {
    Op.NEG: operator.neg,
    Op.ADD: operator.add,
    Op.SUB: operator.sub,
    Op.MUL: operator.mul,
    Op.DIV: _divide,
    Op.MOD: lambda a, b: a - _divide(a, b) * b,
    Op.LESS: operator.lt,
    Op.LESSOREQUAL: operator.le,
    Op.MORE: operator.gt,
    Op.MOREOREQUAL: operator.ge,
    Op.EQUAL: operator.eq,
    Op.NOTEQUAL: operator.ne,
    Op.TOFLOAT: float,
    Op.TOINT: _truncate,
}


def _checked(value, scalar):
    if type(value) is not (int if scalar is Scalar.INT else float):
        raise Fault(f"{value!r} is used as {scalar.value}")
    return value


def _allocate(type_, contents):
    """A scalar's value, or an array as (cells, offset). Without contents it is undefined."""
    size = math.prod(type_.dimensions)
    cells = [None if contents is None else Const(type_.base, 0).value] * size
    for index, bits in contents or ():
        cells[index] = Const(type_.base, bits).value
    return (cells, 0) if type_.dimensions else cells[0]


class _Machine:
    def __init__(self, graphs, variables, inputs, fuel):
        self.graphs = graphs
        self.globals = {symbol.name: _allocate(symbol.type, symbol.contents) for symbol in variables}
        self.inputs = iter(inputs)
        self.fuel = fuel
        self.events = []

    def call(self, name, arguments):
        graph = self.graphs[name]
        frame = {
            variable: _allocate(variable.type, variable.contents)
            for variable in graph.function.variables
            if variable.storage in (Storage.LOCAL, Storage.TEMPORARY)
        }
        frame.update(zip(graph.function.parameters, arguments, strict=True))
        named = {q.label: block.number for block in graph.blocks for q in block.quads if q.op is Op.LABEL}
        waiting = []
        number = 0
        while True:
            following = number + 1
            for quad in graph.blocks[number].quads:
                self.fuel -= 1
                if self.fuel < 0:
                    raise Fault("out of fuel")
                if quad.op is Op.RET:
                    return _checked(self.read(quad.args[0], frame), quad.type) if quad.args else None
                if quad.op in (Op.JMP, Op.BEQ, Op.BEZ):
                    values = [_checked(self.read(arg, frame), Scalar.INT) for arg in quad.args]
                    left, right = [*values, 0, 0][:2]
                    if left == right:
                        following = named[quad.label]
                    continue
                value = self.execute(quad, frame, waiting)
                if quad.dest is not None and quad.dest.storage is Storage.GLOBAL:
                    self.globals[quad.dest.name] = value
                elif quad.dest is not None:
                    frame[quad.dest] = value
            number = following

    def read(self, operand, frame):
        if isinstance(operand, Const):
            return operand.value
        return self.globals[operand.name] if operand.storage is Storage.GLOBAL else frame[operand]

    def values(self, args, frame):
        """An array and its subscripts make one value, the address (cells, offset)."""
        values = [self.read(arg, frame) for arg in args]
        for at, value in enumerate(values):
            if isinstance(value, tuple):
                cells, offset = value
                dimensions = args[at].type.dimensions
                for depth, subscript in enumerate(values[at + 1 :], 1):
                    offset += _checked(subscript, Scalar.INT) * math.prod(dimensions[depth:])
                if not 0 <= offset < len(cells):
                    raise Fault("a subscript is out of range")
                return [*values[:at], (cells, offset)]
        return values

    def execute(self, quad, frame, waiting):
        values = self.values(quad.args, frame)
        match quad.op:
            case Op.ASSIGN:
                return _checked(values[0], quad.type)
            case Op.RARRAY:
                cells, offset = values[0]
                return _checked(cells[offset], quad.type)
            case Op.WARRAY:
                cells, offset = values[1]
                cells[offset] = _checked(values[0], quad.type)
            case Op.CLEAR:
                cells, _ = values[0]
                cells[:] = [Const(quad.args[0].type.base, 0).value] * len(cells)
            case Op.PUSH:
                frame[quad.slot] = values[0]
            case Op.POP:
                return frame.get(quad.slot)
            case Op.PARAM:
                waiting.append(values[0] if isinstance(values[0], tuple) else _checked(values[0], quad.type))
            case Op.CALL:
                arguments, waiting[:] = waiting[:], []
                return self.call(quad.callee.name, arguments)
            case Op.INPUT:
                return self.input(quad.callee.name, values)
            case Op.OUTPUT:
                if quad.text is not None:
                    values, waiting[:] = [quad.text, *waiting], []
                self.output(quad.callee.name, values)
            case Op.FUNC | Op.LABEL:
                pass
            case _:
                return self.operate(quad, [_checked(value, quad.type) for value in values])
        return None

    def operate(self, quad, values):
        value = OPERATIONS[quad.op](*values)
        if isinstance(value, float):
            return _single(value)
        wrapped = (value + 2**31) % 2**32 - 2**31
        if quad.exact and wrapped != value:
            raise Fault("an exact tuple overflows")
        return wrapped

    def input(self, name, values):
        self.events.append((name,))
        convert = _single if name in ("getfloat", "getfarray") else int
        if not values:
            return convert(next(self.inputs))
        cells, offset = values[0]
        count = next(self.inputs)
        for index in range(count):
            cells[offset + index] = convert(next(self.inputs))
        return count

    def output(self, name, values):
        if name in ("putarray", "putfarray"):
            count, (cells, offset) = values
            values = cells[offset : offset + count]
        if None in values:
            raise Fault("an undefined value is printed")
        self.events.append((name, *[v.hex() if isinstance(v, float) else v for v in values]))
