"""Local value numbering: build the DAG of each block, and write the block out again from it.

    t1 = a + b         t1 = a + b
    t2 = b + a    →    t2 = t1
    c = 4              c = 4
    d = t2 * c         d = t1 * 4

Every edge, those of `dag_edges` too, leads to a node made earlier. So the order of creation
respects them all, and it also keeps each call's PARAMs together.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.arrays import written_array
from sysy_compiler.tuples.ir import Block, Graph, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.passes.blocks import BEGINS_BLOCK, ENDS_BLOCK
from sysy_compiler.tuples.passes.constants import OPERATORS, fold

COMMUTATIVE = frozenset({Op.ADD, Op.MUL, Op.EQUAL, Op.NOTEQUAL})
SHAREABLE = frozenset({*OPERATORS, Op.NEG, Op.TOFLOAT, Op.TOINT, Op.RARRAY})


class DagNode:
    """A tuple to write out, or a leaf: a constant, or what a variable holds as the block begins."""

    __slots__ = ("head", "name", "number", "operands", "quad")

    def __init__(self, number: int, name: Operand | None, quad: Quad | None, operands: list[DagNode]) -> None:
        self.number = number
        self.name = name
        """The leaf's constant or variable, or the scalar that the tuple writes."""
        self.quad = quad
        self.operands = operands
        """For each of `quad.args`, the node of which it is the delegate."""
        self.head = self
        """The node that computes the value: for a copy, the head of its chain of copies."""


@dataclass(slots=True, eq=False)
class Dag:
    block: Block
    nodes: list[DagNode]
    """In order of creation, at the index of their `number`."""
    node_of: dict[Quad, DagNode]
    """For each tuple of the block but those of control flow. A copy that does nothing has the node
    that already gave its variable the value."""
    operands_of: dict[Quad, list[DagNode]]
    """What each tuple found for its `args`, even if it was then folded or shared."""
    delegates: dict[Var, DagNode]
    """Where each name that the block mentions is found at its end."""
    ending: Quad | None
    """The jump, branch, CALL or RET. It is no node, but its operands are resolved like a node's."""


def rewrite_blocks(graph: Graph) -> Graph:
    return Graph(graph.function, [_rewrite(block) for block in graph.blocks])


def _rewrite(block: Block) -> Block:
    if len(block.quads) == 1 and block.quads[0].op in ENDS_BLOCK:
        return block
    dag = build_dag(block)
    return write_block(dag, dag.nodes)


def write_block(dag: Dag, order: Iterable[DagNode]) -> Block:
    block = dag.block
    quads = [quad for quad in block.quads if quad.op in BEGINS_BLOCK]
    quads += [node.quad for node in order if node.quad is not None]
    if dag.ending is not None:
        quads.append(dag.ending)
    return Block(block.number, quads, block.successors, block.is_exit)


def build_dag(block: Block) -> Dag:
    builder = _Builder()
    node_of: dict[Quad, DagNode] = {}
    operands_of: dict[Quad, list[DagNode]] = {}
    ending = None
    for quad in block.quads:
        if quad.op in BEGINS_BLOCK:
            continue
        operands = operands_of[quad] = builder.find_operands(quad)
        if quad.op in ENDS_BLOCK:
            ending = _reading(quad, operands)
        else:
            node_of[quad] = builder.add(quad, operands)
    return Dag(block, builder.nodes, node_of, operands_of, builder.final_delegates(), ending)


def _reading(quad: Quad, operands: list[DagNode]) -> Quad:
    """`quad`, with each scalar operand replaced by the name of its node."""
    args = []
    changed = False
    for arg, node in zip(quad.args, operands, strict=True):
        name = node.name
        if name is not arg and name is not None and isinstance(arg, Var) and not arg.type.dimensions:
            arg, changed = name, True
        args.append(arg)
    return quad.reading(tuple(args)) if changed else quad


class _Builder:
    def __init__(self) -> None:
        self.nodes: list[DagNode] = []
        self._scalars: dict[Var, DagNode] = {}
        self._arrays: dict[Var, DagNode] = {}
        self._constants: dict[tuple[bool, int], DagNode] = {}
        self._operations: dict[tuple[object, ...], DagNode] = {}
        # Oldest first. Those whose name has since been redefined are dropped when they are met.
        self._copies: dict[DagNode, deque[DagNode]] = {}
        # The last store that may have changed every array of a storage class. With these, a store
        # becomes the delegate of all its aliases in constant time.
        self._aliasing_store: dict[Storage, DagNode] = {}

    def add(self, quad: Quad, operands: list[DagNode]) -> DagNode:
        op, dest = quad.op, quad.dest
        if dest is not None:
            if op is Op.ASSIGN:
                return self._copy(quad, dest, operands[0])
            if op in SHAREABLE:
                return self._operation(quad, dest, operands)
        node = self._define(_reading(quad, operands), operands)
        array = written_array(quad)
        if array is not None:
            self._arrays[array] = node
            if array.storage is Storage.PARAMETER:
                self._aliasing_store[Storage.GLOBAL] = node
            if array.storage is not Storage.LOCAL:
                self._aliasing_store[Storage.PARAMETER] = node
        return node

    def find_operands(self, quad: Quad) -> list[DagNode]:
        operands = []
        for arg in quad.args:
            if isinstance(arg, Const):
                node = self._constant(arg)
            elif arg.type.dimensions:
                node = self._array(arg)
            else:
                node = self._scalar(arg)
                if node.head is not node and quad.op is not Op.PUSH:
                    node = self._holder(node.head) or node
            operands.append(node)
        return operands

    def final_delegates(self) -> dict[Var, DagNode]:
        return self._scalars | {array: self._array(array) for array in self._arrays}

    def _operation(self, quad: Quad, dest: Var, operands: list[DagNode]) -> DagNode:
        op = quad.op
        key: tuple[object, ...]
        if op is Op.RARRAY:
            key = (quad.args[0], operands[0], *[node.head for node in operands[1:]])
        else:
            left, right = operands[0].head, operands[-1].head
            if isinstance(left.name, Const) and isinstance(right.name, Const):
                value = fold(quad, (left.name, right.name)[: len(operands)])
                if value is not None:
                    return self._copy(quad, dest, self._constant(value))
            key = (op, right, left) if right.number < left.number and op in COMMUTATIVE else (op, left, right)
        first = self._operations.get(key)
        holder = None if first is None else self._holder(first)
        if holder is not None:
            # The first keeps its own `exact`. It runs whenever the repeat does, on the same values,
            # so what it promises holds for both; a repeat's promise is not passed back.
            return self._copy(quad, dest, holder)
        node = self._operations[key] = self._define(_reading(quad, operands), operands)
        return node

    def _copy(self, quad: Quad, dest: Var, source: DagNode) -> DagNode:
        head = source.head
        old = self._scalars.get(dest)
        if old is not None and old.head is head:
            return old
        name = source.name
        assert name is not None
        if quad.op is not Op.ASSIGN or quad.args[0] is not name:
            kind = name.type if isinstance(name, Const) else quad.result_type
            quad = quad.becoming(Op.ASSIGN, (name,), kind)
        node = self._define(quad, [source])
        node.head = head
        if not isinstance(name, Const):
            self._copies.setdefault(head, deque()).append(node)
        return node

    def _holder(self, head: DagNode) -> DagNode | None:
        """`head` or its oldest copy, whichever is first to have a name that still holds the value."""
        if self._keeps_name(head):
            return head
        copies = self._copies.get(head)
        while copies:
            if self._keeps_name(copies[0]):
                return copies[0]
            copies.popleft()
        return None

    def _keeps_name(self, node: DagNode) -> bool:
        return not isinstance(node.name, Var) or self._scalars[node.name] is node

    def _define(self, quad: Quad, operands: list[DagNode]) -> DagNode:
        node = DagNode(len(self.nodes), quad.dest, quad, operands)
        self.nodes.append(node)
        if quad.dest is not None:
            self._scalars[quad.dest] = node
        return node

    def _leaf(self, name: Operand) -> DagNode:
        node = DagNode(len(self.nodes), name, None, [])
        self.nodes.append(node)
        return node

    def _constant(self, value: Const) -> DagNode:
        key = (value.type is Scalar.INT, value.bits)
        node = self._constants.get(key)
        if node is None:
            node = self._constants[key] = self._leaf(value)
        return node

    def _scalar(self, variable: Var) -> DagNode:
        node = self._scalars.get(variable)
        if node is None:
            node = self._scalars[variable] = self._leaf(variable)
        return node

    def _array(self, array: Var) -> DagNode:
        own = self._arrays.get(array)
        store = self._aliasing_store.get(array.storage) if self._aliasing_store else None
        if store is not None and (own is None or own.number < store.number):
            own = self._arrays[array] = store
        elif own is None:
            own = self._arrays[array] = self._leaf(array)
        return own
