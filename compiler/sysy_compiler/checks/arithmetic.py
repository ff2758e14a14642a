"""Check the operations that C leaves undefined for some operands."""

from dataclasses import replace

from sysy_compiler.checks.runtime import Check
from sysy_compiler.checks.writer import LEAST, CheckWriter
from sysy_compiler.semantics.arithmetic import convert
from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Op, Quad
from sysy_compiler.tuples.writer import integer

_FLOAT_LEAST = convert(integer(LEAST), Scalar.FLOAT)


def check_division(w: CheckWriter, quad: Quad) -> None:
    a, b = quad.args
    if not isinstance(b, Const) or b.bits in (0, -1):
        w.fail_if(Check.DIVISION_BY_ZERO, (b, Op.EQUAL, 0), values=(a,))
        w.fail_if(Check.DIVISION_OVERFLOW, (b, Op.EQUAL, -1), (a, Op.EQUAL, LEAST), values=(a,))


def check_conversion(w: CheckWriter, quad: Quad) -> None:
    x, real = quad.args[0], Scalar.FLOAT
    w.fail_if(Check.NOT_A_NUMBER, (x, Op.NOTEQUAL, x), scalar=real)
    w.fail_if(Check.ABOVE_INT, (x, Op.MOREOREQUAL, w.compute(Op.NEG, _FLOAT_LEAST, scalar=real)), scalar=real)
    w.fail_if(Check.BELOW_INT, (x, Op.LESS, _FLOAT_LEAST), scalar=real)


def check_overflow(w: CheckWriter, quad: Quad) -> None:
    """Let the operation wrap, and then see whether it did."""
    w.quads.append(replace(quad, exact=False))
    a, b, result, check = quad.args[0], quad.args[-1], quad.dest, Check.SUBSCRIPT_OVERFLOW
    assert result is not None
    if quad.op is Op.NEG:
        w.fail_if(check, (a, Op.EQUAL, LEAST), values=quad.args)
    elif quad.op is Op.MUL:
        # Dividing undoes a product that did not wrap. Dividing by -1 could itself overflow.
        a, b = (b, a) if isinstance(a, Const) else (a, b)
        w.fail_if(check, (b, Op.EQUAL, -1), (a, Op.EQUAL, LEAST), values=quad.args)
        with w.when((b, Op.NOTEQUAL, 0), (b, Op.NOTEQUAL, -1)):
            w.fail_if(check, (w.compute(Op.DIV, result, b), Op.NOTEQUAL, a), values=quad.args)
    else:
        # The sign of `b` says on which side of `a` the result must lie.
        side = w.compute(Op.MOREOREQUAL if quad.op is Op.ADD else Op.LESSOREQUAL, result, a)
        w.fail_if(check, (w.compute(Op.MOREOREQUAL, b, 0), Op.NOTEQUAL, side), values=quad.args)
