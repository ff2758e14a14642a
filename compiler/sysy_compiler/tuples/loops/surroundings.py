"""What a loop pass may assume of a function's callees and array parameters."""

from collections.abc import Mapping
from typing import NamedTuple

from sysy_compiler.tuples.arrays import may_alias
from sysy_compiler.tuples.ir import Storage, Var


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
