"""A digest of everything in a lowered function that later stages can see."""

import marshal
from hashlib import blake2b

from sysy_compiler.semantics.symbols import FunctionSymbol
from sysy_compiler.semantics.values import Const
from sysy_compiler.tuples.ir import Function

_PLAIN_FORMAT = 2
"""Later formats of `marshal` record which objects are shared, so equal data could differ in bytes."""


def digest_of(function: Function) -> bytes:
    # `_value_` is a plain attribute, where `value` is a slow property.
    variables = [
        (v.name, v.storage._value_, v.type.base._value_, v.type.dimensions, v.node, v.contents)
        for v in function.variables
    ]
    quads = [
        (
            q.op._value_,
            q.node,
            q.dest and q.dest.number,
            [(a.type._value_, a.bits) if isinstance(a, Const) else a.number for a in q.args],
            q.type._value_,
            q.label and (q.label.number, q.label.purpose),
            q.callee and _signature(q.callee),
            q.text,
            q.slot,
            q.exact,
        )
        for q in function.quads
    ]
    parameters = [each.number for each in function.parameters]
    whole = function.key, _signature(function.symbol), parameters, variables, quads
    return blake2b(marshal.dumps(whole, _PLAIN_FORMAT), digest_size=16).digest()


def _signature(symbol: FunctionSymbol) -> tuple[str, str, bool, str | None]:
    parameters = None if symbol.parameters is None else ",".join(map(str, symbol.parameters))
    return symbol.name, symbol.result._value_, symbol.is_runtime, parameters
