"""What a loop pass may assume of a function's callees and array parameters."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sysy_compiler.tuples.arrays import may_alias
from sysy_compiler.tuples.ir import Function, Op, Storage, Var


class Surroundings(NamedTuple):
    pure: frozenset[str]
    """Functions that read and write nothing but their own locals and scalar parameters."""
    fixed: Mapping[Var, str]
    """The global array that a parameter always is."""
    unshared: frozenset[Var]
    """Parameters of which no other name reaches what they write, or writes what they read."""

    def may_clash(self, written: Var, read: Var) -> bool:
        if written is read:
            return True
        if written in self.unshared or read in self.unshared or not may_alias(written, read):
            return False
        names = [v.name if v.storage is Storage.GLOBAL else self.fixed.get(v) for v in (written, read)]
        return None in names or names[0] == names[1]


def pure_functions(functions: Iterable[Function]) -> frozenset[str]:
    """`functions` has callees before their callers."""
    pure: set[str] = set()
    for function in functions:
        if (
            not any(each.type.dimensions for each in function.parameters)
            and all(v.storage is not Storage.GLOBAL or v.contents is not None for v in function.variables)
            and all(q.callee is None or (q.op is Op.CALL and q.callee.name in pure) for q in function.quads)
        ):
            pure.add(function.key)
    return frozenset(pure)
