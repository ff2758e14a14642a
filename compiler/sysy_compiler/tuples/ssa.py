"""Static single assignment form, by the construction of Cytron, Ferrante, Rosen, Wegman and Zadeck.

    B0: s = 0             B0: s.1 = 0
    B1: BEZ s, end   →    B1: s.2 = phi(B0: s.1, B2: s.3); BEZ s.2, end
    B2: s = s + 1         B2: s.3 = s.2 + 1

1. Place phis. Two values of a variable can meet only in the dominance frontier of a block that writes
   it. A phi is a write too, so this is repeated. The form is pruned: a dead variable gets no phi.
2. Give each write a version of its own.
3. Rename the reads. Each sees the nearest write above it in the dominator tree.

Local scalars, parameters and temporaries are promoted. Globals and arrays stay in memory. This form is
only shown: on the way to assembly, LLVM does the same work.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from sysy_compiler.tuples.as_written import AsWritten
from sysy_compiler.tuples.ir import Function, Operand, Quad, Storage, Var
from sysy_compiler.tuples.passes.liveness import Liveness, is_tracked


@dataclass(slots=True, eq=False)
class Phi:
    variable: Var
    dest: Var
    sources: dict[int, Var] = field(default_factory=dict)
    """The version that arrives from each predecessor."""


@dataclass(slots=True, eq=False)
class Ssa:
    function: Function
    """For its signature, and its variables, which are the versions."""
    phis: dict[int, list[Phi]]
    """Those of each reachable block, by its number. The other blocks are left out."""
    renamed: dict[Quad, Quad]
    """What each tuple as written has become. PUSH and POP are gone."""


def to_ssa(written: AsWritten) -> Ssa:
    return _Renamer(written, _place_phis(written)).rename()


def _place_phis(written: AsWritten) -> dict[int, list[Var]]:
    """The variables that need a phi in each reachable block."""
    graph, frontiers = written.unshadowed.graph, written.dominators.frontiers()
    liveness = Liveness(graph, every_read_counts=True)
    placed: dict[int, list[Var]] = {number: [] for number in sorted(frontiers)}
    writers: defaultdict[Var, set[int]] = defaultdict(set)
    for number in placed:
        for quad in graph.blocks[number].quads:
            if quad.dest is not None and is_tracked(quad.dest):
                writers[quad.dest].add(number)
    for variable in graph.function.variables:
        worklist, joins = list(writers[variable]), set[int]()
        while worklist:
            for join in frontiers[worklist.pop()] - joins:
                if liveness.is_live_in(graph.blocks[join], variable):
                    joins.add(join)
                    placed[join].append(variable)
                    worklist.append(join)
    return placed


class _Versions:
    """Makes the new variables. Those of one name share one count, so no two are printed alike."""

    def __init__(self) -> None:
        self.made: list[Var] = []
        self._counts: Counter[str] = Counter()
        self._unset: dict[str, Var] = {}
        self._in_memory: Counter[str] = Counter()

    def next_of(self, variable: Var) -> Var:
        self._counts[variable.name] += 1
        return self.named(variable, f"{variable.name}.{self._counts[variable.name]}")

    def unwritten(self, variable: Var) -> Var:
        """What a read sees if no write is above it: `x.?`, which has no value, or a place in memory."""
        if is_tracked(variable):
            if variable.name not in self._unset:
                self._unset[variable.name] = self.named(variable, f"{variable.name}.?")
            return self._unset[variable.name]
        self._in_memory[variable.name] += 1
        count = self._in_memory[variable.name]
        return self.named(variable, variable.name if count == 1 else f"{variable.name}#{count}")

    def named(self, variable: Var, name: str) -> Var:
        self.made.append(replace(variable, name=name, number=len(self.made)))
        return self.made[-1]


class _Renamer:
    def __init__(self, written: AsWritten, placed: dict[int, list[Var]]) -> None:
        self._written, self._graph = written, written.unshadowed.graph
        self._versions = versions = _Versions()
        function = self._graph.function
        globals_first = sorted(function.variables, key=lambda each: each.storage is not Storage.GLOBAL)
        self._stacks = {variable: [versions.unwritten(variable)] for variable in globals_first}
        """The versions that are written on the way down the dominator tree. The last is the current one."""
        for parameter in filter(is_tracked, function.parameters):
            self._stacks[parameter].append(versions.next_of(parameter))
        self._phis: dict[int, list[Phi]] = {}
        self._dests: dict[Quad, Var] = {}
        self._renamed: dict[Quad, Quad] = {}
        self._number_writes(placed)

    def _number_writes(self, placed: dict[int, list[Var]]) -> None:
        """Versions count up as one reads down the page. A temporary with one write keeps its name."""
        writes = Counter(quad.dest for block in self._graph.blocks for quad in block.quads)
        for number, variables in placed.items():
            self._phis[number] = [Phi(each, self._versions.next_of(each)) for each in variables]
            for quad in self._graph.blocks[number].quads:
                if (dest := quad.dest) is None or not is_tracked(dest):
                    continue
                if dest.storage is Storage.TEMPORARY and writes[dest] == 1:
                    self._dests[quad] = self._versions.named(dest, dest.name)
                else:
                    self._dests[quad] = self._versions.next_of(dest)

    def rename(self) -> Ssa:
        """Walk the dominator tree. It can be very deep, so the walk keeps a stack of its own."""
        children = self._written.dominators.children()
        path = [(self._enter(0), iter(children[0]))]
        while path:
            pushed, waiting = path[-1]
            if (child := next(waiting, None)) is not None:
                path.append((self._enter(child), iter(children[child])))
            else:
                path.pop()
                for variable in pushed:
                    self._stacks[variable].pop()
        function = self._graph.function
        parameters = [self._stacks[parameter][-1] for parameter in function.parameters]
        pairs = self._written.unshadowed.quads.items()
        renamed = {quad: self._renamed[plain] for quad, plain in pairs if plain in self._renamed}
        function = Function(function.key, function.symbol, parameters, self._versions.made, [])
        return Ssa(function, self._phis, renamed)

    def _enter(self, number: int) -> list[Var]:
        """Rename one block, and return the variables of which it pushed a version."""
        block, pushed = self._graph.blocks[number], []
        for phi in self._phis[number]:
            self._stacks[phi.variable].append(phi.dest)
            pushed.append(phi.variable)
        for quad in block.quads:
            renamed = self._renamed[quad] = quad.reading(tuple(map(self._current, quad.args)))
            if quad.dest is not None:
                if quad in self._dests:
                    self._stacks[quad.dest].append(self._dests[quad])
                    pushed.append(quad.dest)
                renamed.dest = self._stacks[quad.dest][-1]
        for successor in block.successors:
            for phi in self._phis[successor]:
                phi.sources[number] = self._stacks[phi.variable][-1]
        return pushed

    def _current(self, operand: Operand) -> Operand:
        return self._stacks[operand][-1] if isinstance(operand, Var) else operand
