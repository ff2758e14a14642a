"""The dependence edges of a DAG. Any order of its nodes that respects them does what the block did.

b = a + 1      n2
a = a + 2      n4, after n2, which reads the old `a`
c = a + 3      n6, after n4, its operand
"""

from enum import Enum
from typing import NamedTuple

from sysy_compiler.tuples.arrays import written_array
from sysy_compiler.tuples.ir import Function, Op, Quad, Storage, Var
from sysy_compiler.tuples.passes.dag import Dag, DagNode


class EdgeKind(Enum):
    DATA = "data"
    OLD_REF = "old_ref"
    """The earlier node reads a value that the later one overwrites."""
    OVERWRITE = "overwrite"
    """Both write one variable."""
    EFFECT = "effect"


class Pseudo(Enum):
    """Variables that stand for the world outside the block."""

    STACK = "STACK"
    PARAM = "PARAM"
    IN = "IN"
    OUT = "OUT"


class Edge(NamedTuple):
    kind: EdgeKind
    earlier: DagNode
    later: DagNode
    variable: Var | Pseudo | None
    """As `earlier` names it; None for data."""


_EFFECTS = {
    Op.PARAM: (Pseudo.STACK, Pseudo.PARAM),
    Op.INPUT: (Pseudo.IN,),
    Op.OUTPUT: (Pseudo.OUT, Pseudo.PARAM),
}
_ALSO_AFTER = {Op.INPUT: (Pseudo.OUT,), Op.OUTPUT: (Pseudo.IN,)}


def find_edges(dag: Dag, function: Function) -> list[Edge]:
    """Grouped by their later node, in order of creation."""
    finder = _Finder(any(parameter.type.dimensions for parameter in function.parameters))
    for node in dag.nodes:
        if node.quad is not None:
            finder.visit(node, node.quad)
    return finder.edges


_Access = tuple[DagNode, Var]


class _Finder:
    """All array parameters may alias, so they count as one variable, whose key is None."""

    def __init__(self, has_array_parameters: bool) -> None:
        self.edges: list[Edge] = []
        self._has_array_parameters = has_array_parameters
        self._ref_sets: dict[Var | None, list[_Access]] = {}
        self._writers: dict[Var | None, _Access] = {}
        self._effects: dict[Pseudo, DagNode] = {}
        # Only those with a `ref_set`, so that a store through a parameter need not visit them all.
        self._global_arrays_read: dict[Var, None] = {}

    def visit(self, node: DagNode, quad: Quad) -> None:
        found = [Edge(EdgeKind.DATA, operand, node, None) for operand in node.operands]
        for pseudo in _EFFECTS.get(quad.op, ()) + _ALSO_AFTER.get(quad.op, ()):
            if pseudo in self._effects:
                found.append(Edge(EdgeKind.EFFECT, self._effects[pseudo], node, pseudo))
        for pseudo in _EFFECTS.get(quad.op, ()):
            self._effects[pseudo] = node

        array = written_array(quad)
        for arg in quad.args:
            if isinstance(arg, Var) and arg is not array:
                self._ref_sets.setdefault(_key(arg), []).append((node, arg))
                if arg.type.dimensions and arg.storage is Storage.GLOBAL:
                    self._global_arrays_read[arg] = None
        if quad.dest is not None:
            found += self._redefine(quad.dest, node, quad.dest)
        if array is not None:
            for key in self._aliases(array):
                found += self._redefine(key, node, array)
        self.edges += dict.fromkeys(found)

    def _aliases(self, array: Var) -> list[Var | None]:
        if array.storage is Storage.PARAMETER:
            read, self._global_arrays_read = self._global_arrays_read, {}
            return [None, *read]
        if array.storage is Storage.GLOBAL and self._has_array_parameters:
            return [array, None]
        return [array]

    def _redefine(self, key: Var | None, node: DagNode, written: Var) -> list[Edge]:
        found = [
            Edge(EdgeKind.OLD_REF, reader, node, variable)
            for reader, variable in self._ref_sets.pop(key, ())
            if reader is not node
        ]
        if key in self._writers:
            writer, variable = self._writers[key]
            if writer not in node.operands:
                found.append(Edge(EdgeKind.OVERWRITE, writer, node, variable))
        self._writers[key] = (node, written)
        return found


def _key(variable: Var) -> Var | None:
    return None if variable.type.dimensions and variable.storage is Storage.PARAMETER else variable
