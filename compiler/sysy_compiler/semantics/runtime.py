"""The runtime library, which every program sees without declaring it."""

from dataclasses import replace
from functools import cache

from sysy_compiler.diagnostics.dialect import Dialect, Feature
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


_ALIASES = {"printf": (Feature.PRINTF, "putf"), "getchar": (Feature.CHAR, "getch")}
"""What a dialect adds to the library: each is another name for one of its functions."""


@cache
def runtime_of(dialect: Dialect) -> dict[str, FunctionSymbol]:
    return RUNTIME | {
        alias: replace(RUNTIME[name], name=alias)
        for alias, (feature, name) in _ALIASES.items()
        if dialect.has(feature)
    }


def feature_with(name: str) -> Feature | None:
    """The feature that adds a function of this name to the library."""
    return _ALIASES[name][0] if name in _ALIASES else None


def without_alias(function: FunctionSymbol) -> FunctionSymbol:
    return (
        RUNTIME[_ALIASES[function.name][1]] if function.is_runtime and function.name in _ALIASES else function
    )


def is_input(function: FunctionSymbol) -> bool:
    return function.is_runtime and function.result is not Scalar.VOID
