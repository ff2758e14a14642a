"""Follow each local from its declaration, while it is live and unassigned, to a read."""

from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from sysy_compiler.diagnostics.diagnostic import Diagnostic, Related, WarningRule
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.lint.path_facts import PathFacts
from sysy_compiler.lint.reachability import is_branch, successor_if
from sysy_compiler.lint.usage import reads_in
from sysy_compiler.semantics.symbols import CheckedItem, VariableSymbol
from sysy_compiler.syntax.tree import For, If, Node, While
from sysy_compiler.syntax.walk import name_span
from sysy_compiler.tuples.as_written import AsWritten
from sysy_compiler.tuples.ir import Block, Label, Op, Quad, Var
from sysy_compiler.tuples.passes.liveness import Liveness, Name, is_tracked

MAYBE_UNINITIALISED = WarningRule(
    "maybe-uninitialised",
    what="A path leads from a local scalar's declaration to a read, past no assignment. The notes show it.",
    why="A local starts with no value. The program's input may rule the path out.",
    example="int main() {\n    int n;\n    if (getint()) n = 1;\n    return n;\n}\n",
    fixed="int main() {\n    int n = 0;\n    if (getint()) n = 1;\n    return n;\n}\n",
)

_STEPS_PER_TUPLE, _SPARE_STEPS = 10, 5000
"""The searches of one function share this much work. Beyond it they say nothing."""
_MOST_TURNS = 6
_SUPPOSITIONS = {
    **dict.fromkeys(("then", "body"), Message("then suppose that this is true")),
    **dict.fromkeys(("else", "endif", "endwhile", "endfor"), Message("then suppose that this is false")),
}


class _Path(NamedTuple):
    block: int
    name: Name
    facts: PathFacts
    loop: range
    """The blocks of the loop that it is going round again, if any."""
    before: "_Path | None"


def uninitialised_reads(item: CheckedItem, written: AsWritten) -> Iterator[Diagnostic]:
    """At most one for each variable."""
    function = written.function
    search = _Search(item, written.liveness)
    for number, variable in function.declared.items():
        if number not in function.statements or not is_tracked(variable):
            continue
        start, end = function.statements[number]
        start += start < end and function.quads[start].op is Op.PUSH
        if start < end and not any(variable in quad.args for quad in function.quads[start:end]):
            continue
        is_reached = start < len(function.quads) and function.quads[start] not in written.unreached
        if is_reached and (found := search.first_read(variable, start)):
            yield search.warning(item.parsed.nodes[number], *found)


class _Search:
    def __init__(self, item: CheckedItem, liveness: Liveness) -> None:
        self._item = item
        self._liveness = liveness
        self._blocks = liveness.graph.blocks
        self._quads = liveness.graph.function.quads
        self._steps = _STEPS_PER_TUPLE * len(self._quads) + _SPARE_STEPS

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(len(block.quads) for block in self._blocks)]

    @cached_property
    def _mentions(self) -> dict[Var, list[int]]:
        found = defaultdict(list)
        for index, quad in enumerate(self._quads):
            for operand in quad.dest, *quad.args:
                if type(operand) is Var:
                    found[operand].append(index)
        return found

    def _is_live(self, variable: Var, start: int, block: Block) -> bool:
        mentions = self._mentions[variable]
        at = bisect_left(mentions, start)
        if at < len(mentions) and mentions[at] < self._starts[block.number + 1]:
            return variable in self._quads[mentions[at]].args
        return any(self._liveness.is_live_in(self._blocks[each], variable) for each in block.successors)

    def first_read(self, variable: Var, start: int) -> tuple[Quad, _Path] | None:
        """Breadth first from the tuple at `start`, so the path is a short one."""
        first = bisect_right(self._starts, start) - 1
        if self._steps < 0 or not self._is_live(variable, start, self._blocks[first]):
            return None
        facts = PathFacts()
        earlier = bisect_right(self._starts, start - 1) - 1
        for quad in self._quads[self._starts[earlier] : start]:
            facts.run(quad, earlier)
        self._steps -= start - self._starts[earlier]
        pending = deque([_Path(first, variable, facts, range(0), None)])
        seen = set()
        while pending and self._steps >= 0:
            path = pending.popleft()
            block, name = self._blocks[path.block], path.name
            quads = block.quads if path.before else block.quads[start - self._starts[first] :]
            self._steps -= len(quads) + len(path.facts) // 16
            for quad in quads:
                if quad.op is Op.PUSH and quad.dest is name:
                    name = quad.slot
                elif quad.op is Op.POP and quad.slot == name:
                    name = variable
                elif name is variable and variable in quad.args:
                    return quad, path
                elif quad.dest is name:
                    break
                path.facts.run(quad, block.number)
            else:
                for onward in self._onward(path, name):
                    if (key := (onward.block, name, onward.loop)) not in seen:
                        seen.add(key)
                        pending.append(onward)
        return None

    def _onward(self, path: _Path, name: Name) -> Iterator[_Path]:
        block = self._blocks[path.block]
        ways = dict.fromkeys(block.successors, path.facts)
        if is_branch(block):
            tested, ways = block.quads[-1].args[0], {}
            known = path.facts.truth(tested)
            for truth in (True, False) if known is None else (known,):
                facts = ways[successor_if(block, truth)] = path.facts.copy()
                facts.assume(tested, truth)
        for number, facts in ways.items():
            if self._liveness.is_live_in(self._blocks[number], name):
                loop = path.loop if number in path.loop else range(0)
                if number <= block.number:
                    facts.repeat(number)
                    loop = range(number, block.number + 1)
                yield _Path(number, name, facts, loop, path)

    def warning(self, declarator: Node, quad: Quad, path: _Path) -> Diagnostic:
        turns: list[Related] = []
        while path.before is not None:
            if turn := self._turn(self._blocks[path.before.block], self._blocks[path.block]):
                turns.append(turn)
            path = path.before
        symbol = self._item.variable(declarator)
        note = Message("`{name}` is declared here, and has no value yet", name=symbol.name)
        read = self._read(symbol, self._item.parsed.nodes[quad.node])
        message = Message("`{name}` may be read here before it is given a value", name=symbol.name)
        related = (Related(*name_span(declarator), note), *reversed(turns[:_MOST_TURNS]))
        return Diagnostic(MAYBE_UNINITIALISED, read.start, read.end, message, related)

    @cached_property
    def _owners(self) -> dict[Label | None, int]:
        return {quad.label: quad.node for quad in self._quads if quad.op is Op.LABEL}

    def _turn(self, source: Block, target: Block) -> Related | None:
        if not is_branch(source):
            return None
        quad = source.quads[-1] if target.number == source.successors[1] else target.quads[0]
        if quad.label is None or (quad is not source.quads[-1] and quad.op is not Op.LABEL):
            return None
        owner = self._item.parsed.nodes[self._owners[quad.label]]
        if not isinstance(owner, If | While | For) or owner.condition is None:
            return None
        return Related(owner.condition.start, owner.condition.end, _SUPPOSITIONS[quad.label.purpose])

    @cached_property
    def _reads(self) -> dict[object, list[Node]]:
        found = defaultdict(list)
        for node in reads_in(self._item):
            found[self._item.symbols[node.id]].append(node)
        return {symbol: sorted(reads, key=lambda read: read.start) for symbol, reads in found.items()}

    def _read(self, symbol: VariableSymbol, within: Node) -> Node:
        reads = self._reads.get(symbol, [])
        return next((read for read in reads if within.start <= read.start < within.end), within)
