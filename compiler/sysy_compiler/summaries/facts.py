"""What one function's own tuples say, before anything is known of its callers and callees."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from sysy_compiler.semantics.values import Const, element_count
from sysy_compiler.summaries.uses import Uses, find_uses
from sysy_compiler.syntax.steps import Steps
from sysy_compiler.tuples.ir import Function, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.passes.blocks import find_loops, split_blocks
from sysy_compiler.tuples.passes.constants import fold
from sysy_compiler.tuples.passes.termination import finite_loops

TUPLES_PER_STEP = 200
SCALARS_IN_REGISTERS = 20


class LocalArray(NamedTuple):
    function: str
    name: str


Place = int | str | LocalArray
"""A variable as one function sees it: the index of its parameter, a global's name, or its local array."""

Argument = Place | Const | None
"""An array, or a scalar's value: a constant, that of a global or of a parameter on entry, or unknown."""


class Call(NamedTuple):
    callee: str
    scalars: tuple[tuple[int, Argument], ...]
    arrays: tuple[tuple[int, Place, bool], ...]
    """Index, array, and whether it is passed whole rather than a row."""


class Facts(NamedTuple):
    """All that the summaries are made from. Most edits leave it as it was."""

    key: str
    reads: frozenset[int | str]
    writes: frozenset[int | str]
    does_io: bool
    loops_end: bool
    calls: tuple[Call, ...]
    """Without repeats."""


class Sites(NamedTuple):
    """Where one function calls another."""

    total: int
    in_loop: bool


@dataclass(frozen=True, slots=True, eq=False)
class Scan:
    function: Function
    facts: Facts
    size: int
    """In tuples, labels and jumps aside."""
    stack: int
    """The words that inlining it may add to a frame: its arrays, and the scalars that find no register."""
    has_loops: bool
    callees: dict[str, Sites]
    globals: frozenset[str]
    """Those that it names."""
    uses: Uses

    @property
    def is_recursive(self) -> bool:
        return self.function.key in self.callees


def place_of(function: Function, parameters: dict[Var, int], variable: Var) -> Place:
    """`parameters` gives each parameter's index."""
    if variable.storage is Storage.GLOBAL:
        return variable.name
    index = parameters.get(variable)
    return LocalArray(function.key, variable.name) if index is None else index


def scan_function(function: Function) -> Steps[Scan]:
    quads, graph = function.quads, split_blocks(function)
    loops = find_loops(graph)
    repeated = {quad for loop in loops for number in loop.own_nodes for quad in graph.blocks[number].quads}
    scanner = _Scanner(function)
    for start in range(0, len(quads), TUPLES_PER_STEP):
        yield
        for quad in quads[start : start + TUPLES_PER_STEP]:
            scanner.visit(quad, quad in repeated)
    facts = Facts(
        function.key,
        frozenset(scanner.reads),
        frozenset(scanner.writes),
        scanner.does_io,
        len(finite_loops(graph, loops)) == len(loops),
        tuple(scanner.calls),
    )
    mentioned = frozenset(v.name for v in function.variables if v.storage is Storage.GLOBAL)
    yield
    stack, uses = frame_words(function), find_uses(graph)
    return Scan(function, facts, scanner.size, stack, bool(loops), scanner.callees, mentioned, uses)


def frame_words(function: Function) -> int:
    own = [v for v in function.variables if v.storage not in (Storage.TEMPORARY, Storage.GLOBAL)]
    arrays = [v.type.dimensions for v in own if v.storage is Storage.LOCAL and v.type.dimensions]
    return sum(map(element_count, arrays)) + max(0, len(own) - len(arrays) - SCALARS_IN_REGISTERS)


class _Scanner:
    def __init__(self, function: Function) -> None:
        self.function = function
        self.parameters = {variable: index for index, variable in enumerate(function.parameters)}
        self.assigned = {quad.dest for quad in function.quads}
        self.reads: set[int | str] = set()
        self.writes: set[int | str] = set()
        self.does_io = False
        self.size = 0
        self.calls: dict[Call, None] = {}
        self.callees: dict[str, Sites] = {}
        self.pending: list[Quad] = []
        self.values: dict[Var, Argument] = {}
        """Of the temporaries set since the last label, where paths that set them differently can meet."""

    def visit(self, quad: Quad, in_loop: bool) -> None:
        op = quad.op
        if op is Op.LABEL:
            self.values.clear()
            return
        if op is not Op.JMP:
            self.size += 1
        for operand in quad.args:
            if isinstance(operand, Var):
                if not operand.type.dimensions:
                    if operand.storage is Storage.GLOBAL:
                        self.reads.add(operand.name)
                elif op is not Op.PARAM:
                    self.access(operand, op is Op.WARRAY or op is Op.INPUT)
        if op is Op.PARAM:
            self.pending.append(quad)
        elif op is Op.CALL:
            self.call(quad, in_loop)
        elif op is Op.INPUT or op is Op.OUTPUT:
            self.does_io = True
            self.pending.clear()
        dest = quad.dest
        if dest is not None:
            if dest.storage is Storage.TEMPORARY:
                self.values[dest] = self.result(quad)
            elif dest.storage is Storage.GLOBAL:
                self.writes.add(dest.name)

    def access(self, array: Var, is_write: bool) -> None:
        place = place_of(self.function, self.parameters, array)
        if not isinstance(place, LocalArray):
            (self.writes if is_write else self.reads).add(place)

    def call(self, quad: Quad, in_loop: bool) -> None:
        pending, self.pending = self.pending, []
        if quad.callee is None:
            return
        scalars: list[tuple[int, Argument]] = []
        arrays: list[tuple[int, Place, bool]] = []
        for index, parameter in enumerate(pending):
            operand = parameter.args[0]
            if isinstance(operand, Var) and operand.type.dimensions:
                place = place_of(self.function, self.parameters, operand)
                arrays.append((index, place, len(parameter.args) == 1))
            else:
                scalars.append((index, self.value(operand)))
        name = quad.callee.name
        self.calls[Call(name, tuple(scalars), tuple(arrays))] = None
        sites = self.callees.get(name, Sites(0, False))
        self.callees[name] = Sites(sites.total + 1, sites.in_loop or in_loop)

    def value(self, operand: Operand) -> Argument:
        if isinstance(operand, Const):
            return operand
        if operand.storage is Storage.TEMPORARY:
            return self.values.get(operand)
        if operand.type.dimensions:
            return None
        if operand.contents is not None:
            return Const(operand.type.base, operand.contents[0][1] if operand.contents else 0)
        if operand.storage is Storage.GLOBAL:
            return operand.name
        return None if operand in self.assigned else self.parameters.get(operand)

    def result(self, quad: Quad) -> Argument:
        if quad.op is Op.ASSIGN:
            return self.value(quad.args[0])
        if quad.callee is not None or quad.op is Op.UNKNOWN:
            return None
        constants = []
        for operand in quad.args:
            value = self.value(operand)
            if not isinstance(value, Const):
                return None
            constants.append(value)
        return fold(quad, constants)
