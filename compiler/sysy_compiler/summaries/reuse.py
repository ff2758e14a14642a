"""Make a call once for a whole loop, if it changes nothing and the loop changes nothing that it reads.

    while (…) {                          known = 0;
        if (…) x = f(a, n);      →       while (…) {
    }                                        if (…) { if (!known) { kept = f(a, n); known = 1; } x = kept; }
                                         }

The first call stays where it was. So unlike hoisting, this is sound for a call that is made only on
some paths, or that might never return.
"""

from dataclasses import replace

from sysy_compiler.analysis.graphs import reachable
from sysy_compiler.analysis.loops import Loop
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.values import Const, plain_type
from sysy_compiler.summaries.unit import Callee, Knowledge
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Block, Function, Graph, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.passes.blocks import BEGINS_BLOCK, find_loops, split_blocks
from sysy_compiler.tuples.remarks import Remark
from sysy_compiler.tuples.writer import Writer

MAX_TUPLES = 2000
_TIMERS = ("starttime", "stoptime")
_ARITHMETIC = (Op.ASSIGN, Op.NEG, Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.MOD, Op.TOINT, Op.TOFLOAT, Op.RARRAY)


def reuse_results(bodies: list[Function], knowledge: Knowledge, remarks: list[Remark]) -> list[Function]:
    *imports, function = bodies
    pure = {
        c.name: c for c in knowledge.callees if not (c.writes_globals or c.parameters_written or c.does_io)
    }
    if not pure or len(function.quads) > MAX_TUPLES:
        return bodies
    graph = split_blocks(function)
    outermost: dict[Quad, Loop] = {}
    for loop in find_loops(graph):  # Inner loops come first.
        outermost |= dict.fromkeys(_Invariants(graph, loop, pure, knowledge).calls(), loop)
    message = Message("the call is made once for the loop, which changes nothing that it reads")
    for call in outermost:
        remarks.append(Remark("reuse", call.position(function.key), message))
    return [*imports, _rewrite(graph, outermost)] if outermost else bodies


class _Invariants:
    def __init__(self, graph: Graph, loop: Loop, pure: dict[str, Callee], knowledge: Knowledge) -> None:
        self.function, self.loop, self.pure = graph.function, loop, pure
        self.blocks = {number: graph.blocks[number] for number in sorted(loop.nodes())}
        self.quads = [quad for block in self.blocks.values() for quad in block.quads]
        self.unshared = {self.function.parameters[index] for index in knowledge.unshared_parameters}
        self.writers: dict[Operand | None, list[Quad]] = {}
        self.stored: set[Var] = set()
        for quad in self.quads:
            self.writers.setdefault(quad.dest, []).append(quad)
            if quad.op in (Op.WARRAY, Op.CLEAR, Op.INPUT):
                self.stored.update(a for a in quad.args if isinstance(a, Var) and a.type.dimensions)

    def calls(self) -> list[Quad]:
        for quad in self.quads:
            if quad.callee and (quad.callee.name not in self.pure if quad.op is Op.CALL else _is_timer(quad)):
                return []
        return [block.quads[-1] for block in self.blocks.values() if self._ends_in_repeated_call(block)]

    def _ends_in_repeated_call(self, block: Block) -> bool:
        call = block.quads[-1]
        if call.op is not Op.CALL or call.callee is None or call.dest is None:
            return False
        callee = self.pure[call.callee.name]
        if callee.returns and self._is_always_run(block):
            return False  # LLVM hoists it, which costs no test.
        read: list[Operand] = [self.function.parameters[n] for n in callee.touches if isinstance(n, int)]
        read += [
            v for v in self.function.variables if v.storage is Storage.GLOBAL and v.name in callee.touches
        ]
        read += [operand for quad in block.quads[_first_argument(block) :] for operand in quad.args]
        sources = reachable(read, lambda each: [a for quad in self.writers.get(each, ()) for a in quad.args])
        return all(map(self._is_steady, sources))

    def _is_always_run(self, block: Block) -> bool:
        others = self.blocks.keys() - {block.number}
        passed_by = reachable(others & {self.loop.header}, lambda n: others & set(self.blocks[n].successors))
        has_io = any(quad.op in (Op.INPUT, Op.OUTPUT) for quad in self.quads)
        return not has_io and set(passed_by).isdisjoint(self.loop.latches)

    def _is_steady(self, operand: Operand) -> bool:
        """A temporary is steady if the operands of its one tuple are."""
        if isinstance(operand, Const):
            return True
        if operand.type.dimensions:
            return not any(self._may_overlap(operand, array) for array in self.stored)
        if operand not in self.writers:
            return True
        first, *others = (quad for quad in self.function.quads if quad.dest is operand)
        return operand.storage is Storage.TEMPORARY and not others and first.op in _ARITHMETIC

    def _may_overlap(self, first: Var, second: Var) -> bool:
        storages = {first.storage, second.storage}
        is_shared = Storage.PARAMETER in storages and Storage.LOCAL not in storages
        return first is second or (is_shared and self.unshared.isdisjoint((first, second)))


def _is_timer(quad: Quad) -> bool:
    return quad.callee is not None and quad.callee.name in _TIMERS


def _first_argument(block: Block) -> int:
    index = len(block.quads) - 1
    while index and block.quads[index - 1].op is Op.PARAM:
        index -= 1
    return index


def _rewrite(graph: Graph, loops: dict[Quad, Loop]) -> Function:
    w = Writer(graph.function)
    flags = {call: w.variable("known", plain_type(Scalar.INT)) for call in loops}
    for block in graph.blocks:
        heading = [quad for quad in block.quads if quad.op in BEGINS_BLOCK]
        w.quads += heading
        w.move_to(block.quads[0])
        for call, loop in loops.items():
            if loop.header in block.successors and block.number not in loop.latches:
                w.emit(Op.ASSIGN, flags[call], 0)
        call = block.quads[-1]
        if call not in loops:
            w.quads += block.quads[len(heading) :]
            continue
        start, known = _first_argument(block), w.label("known")
        kept = w.variable("kept", plain_type(call.type))
        w.quads += block.quads[len(heading) : start]
        w.move_to(call)
        w.jump_unless(Op.EQUAL, flags[call], 0, known)
        w.quads += [*block.quads[start:-1], replace(call, dest=kept)]
        w.emit(Op.ASSIGN, flags[call], 1)
        w.place(known)
        w.emit(Op.ASSIGN, call.dest, kept, scalar=call.type)
    return w.finish()
