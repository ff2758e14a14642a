"""Array padding: make each row one cache line longer, so that the rows do not evict each other.

    int a[1024][1024];    →    int a[1024][1040];

An address's low bits choose its set in the cache. With rows of 1,024 elements a whole column has the same
low bits, and so competes for one set. The subscripts stay as they are; only the array's type changes.
"""

from collections.abc import Collection
from dataclasses import replace

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.values import Type
from sysy_compiler.tuples.ir import Function, Operand, Var
from sysy_compiler.tuples.remarks import Remark

PADDING = 16
"""The elements in a cache line."""


def padded(type_: Type, rows: Collection[int]) -> Type:
    """`rows` holds the lengths that are padded."""
    *outer, length = type_.dimensions or (None,)
    return Type(type_.base, (*outer, length + PADDING)) if outer and length and length in rows else type_


def pad_arrays(function: Function, rows: Collection[int], remarks: list[Remark]) -> Function:
    wider: dict[Operand, Var] = {
        array: replace(array, type=type_)
        for array in (function.variables if rows else ())
        if (type_ := padded(array.type, rows)) != array.type
    }
    if not wider:
        return function
    first_uses = {arg: quad for quad in reversed(function.quads) for arg in quad.args if arg in wider}
    for array, quad in first_uses.items():
        message = Message(
            "each row of '{name}' is padded by {n} elements, so that the rows do not share cache sets",
            name=wider[array].name,
            n=PADDING,
        )
        position = quad.position(function.key)
        remarks.append(Remark("pad", position, message))
    return replace(
        function,
        parameters=[wider.get(each, each) for each in function.parameters],
        variables=[wider.get(each, each) for each in function.variables],
        quads=[quad.reading(tuple([wider.get(arg, arg) for arg in quad.args])) for quad in function.quads],
    )
