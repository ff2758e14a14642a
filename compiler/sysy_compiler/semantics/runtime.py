"""The runtime library, which every program sees without declaring it."""

from sysy_compiler.semantics.symbols import FunctionSymbol
from sysy_compiler.semantics.values import FLOAT_TYPE, INT_TYPE, Type
from sysy_compiler.syntax.tree import Scalar

_INTS = Type(Scalar.INT, (None,))
_FLOATS = Type(Scalar.FLOAT, (None,))

RUNTIME: dict[str, FunctionSymbol] = {
    name: FunctionSymbol(name, result, parameters, is_runtime=True)
    for name, result, parameters in (
        ("getint", Scalar.INT, ()),
        ("getch", Scalar.INT, ()),
        ("getfloat", Scalar.FLOAT, ()),
        ("getarray", Scalar.INT, (_INTS,)),
        ("getfarray", Scalar.INT, (_FLOATS,)),
        ("putint", Scalar.VOID, (INT_TYPE,)),
        ("putch", Scalar.VOID, (INT_TYPE,)),
        ("putfloat", Scalar.VOID, (FLOAT_TYPE,)),
        ("putarray", Scalar.VOID, (INT_TYPE, _INTS)),
        ("putfarray", Scalar.VOID, (INT_TYPE, _FLOATS)),
        ("putf", Scalar.VOID, None),
        ("starttime", Scalar.VOID, ()),
        ("stoptime", Scalar.VOID, ()),
    )
}


def is_input(function: FunctionSymbol) -> bool:
    return function.is_runtime and function.result is not Scalar.VOID
