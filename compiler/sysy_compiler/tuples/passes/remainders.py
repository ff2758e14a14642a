"""Take the remainder of a sum by one subtraction, whenever that is enough.

                              r = SELECT x >= m, x - m, x
    r = x % m         →       if (r < 0 || r >= m) r = x % m

The result is right for any `x` and `m`. It is faster where `x` is nearly always below `2 * m`, so that the
test predicts well. That is guessed of a short sum whose remainder goes back to where one of its terms came
from, as in `s = (s + t) % m` and `f[i] = (f[i - 1] + f[i - 2]) % m`: such a term is a remainder already.
"""

from collections.abc import Container

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.tuples.ir import Function, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.remarks import Remark
from sysy_compiler.tuples.writer import Writer

MOST_REMAINDERS = 16
"""In one function. Each adds two branches."""


def subtract_moduli(function: Function, constant_globals: Container[str], remarks: list[Remark]) -> Function:
    if not any(quad.op is Op.MOD for quad in function.quads):
        return function
    sums = _Sums(function.quads)
    chosen = [
        quad
        for quad in function.quads
        if quad.op is Op.MOD and _is_unknown(quad.args[1], constant_globals) and sums.is_likely_small(quad)
    ]
    if not 0 < len(chosen) <= MOST_REMAINDERS:
        return function
    writer = Writer(function)
    for quad in function.quads:
        if quad in chosen:
            _write_remainder(writer, quad)
            position = quad.position(function.key)
            message = Message("{remainder} divides only if one subtraction is not enough", remainder=position)
            remarks.append(Remark("remainders", position, message))
        else:
            writer.quads.append(quad)
    return writer.finish()


def _is_unknown(modulus: Operand, constant_globals: Container[str]) -> bool:
    """A constant is divided by with two multiplications, which cost no more than the tests here."""
    return isinstance(modulus, Var) and not (
        modulus.storage is Storage.GLOBAL and modulus.name in constant_globals
    )


class _Sums:
    def __init__(self, quads: list[Quad]) -> None:
        self._definitions: dict[Operand, Quad] = {
            quad.dest: quad for quad in quads if quad.dest and quad.dest.storage is Storage.TEMPORARY
        }
        self._homes = {quad.args[0]: quad.args[1] for quad in quads if quad.op is Op.WARRAY}
        """The array into which each value is stored."""

    def is_likely_small(self, remainder: Quad) -> bool:
        addition = self._definitions.get(remainder.args[0])
        if addition is None or addition.op is not Op.ADD or remainder.dest is None:
            return False
        homes = {remainder.dest, self._homes.get(remainder.dest)}
        if homes.isdisjoint(map(self._origin, addition.args)):
            return False
        return not any(self._definitions[t].op is Op.MUL for t in addition.args if t in self._definitions)

    def _origin(self, term: Operand) -> Operand:
        definition = self._definitions.get(term)
        return definition.args[0] if definition and definition.op is Op.RARRAY else term


def _write_remainder(writer: Writer, quad: Quad) -> None:
    dividend, modulus = quad.args
    divide, done = writer.label("divide"), writer.label("reduced")
    writer.move_to(quad)
    result = writer.temporary()
    is_over = writer.compute(Op.MOREOREQUAL, dividend, modulus)
    writer.emit(Op.SELECT, result, is_over, writer.compute(Op.SUB, dividend, modulus), dividend)
    writer.jump_unless(Op.MOREOREQUAL, result, 0, divide)
    writer.jump_unless(Op.MOREOREQUAL, result, modulus, done)
    writer.place(divide)
    writer.emit(Op.MOD, result, dividend, modulus)
    writer.place(done)
    writer.emit(Op.ASSIGN, quad.dest, result)
