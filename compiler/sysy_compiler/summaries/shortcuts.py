"""Memoise a chain: when its key comes to one from which an earlier call started, skip to the end.

The tail calls become a loop, so the stack stays constant, and only the first key of a call is stored.
The key is the table's index, so calls with neighbouring keys use neighbouring entries. An entry holds
the result for an accumulator of zero, and a tag:

    tag = stamp + 2 * (the length of the chain) + (1 if the result includes the accumulator)

The stamp changes when any other input does, which puts all the older tags out of range.
"""

from enum import IntEnum

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.values import Type
from sysy_compiler.summaries.chains import Chain, find_carriers
from sysy_compiler.syntax.positions import Position
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Function, Label, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.passes.inlining import copy_body
from sysy_compiler.tuples.passes.tail_calls import eliminate_tail_calls, self_calls, write_as_loop
from sysy_compiler.tuples.passes.unshadowing import without_shadows
from sysy_compiler.tuples.remarks import Remark
from sysy_compiler.tuples.writer import Writer

ENTRIES = 2**20
MAX_DEBT = 20_000
CALL_COST = 16
"""In steps of the chain. A call adds this and a quarter of its steps to the debt, and a hit takes off
the steps that it skips. Past the limit, the table is never used again."""
_LONGEST = 1023
_STAMP_STEP = 2 * (_LONGEST + 1)
_LAST_STAMP = 2**30
_TAG, _RESULT = range(2)


class _State(IntEnum):
    DEBT = 0
    STAMP = 1
    LOWEST = 2
    HIGHEST = 3  # No key outside these two has been stored, so none is looked up.
    INPUTS = 4


def add_shortcuts(bodies: list[Function], chain: Chain | None, remarks: list[Remark]) -> list[Function]:
    if chain is None:
        return bodies
    function = without_shadows(bodies[-1])
    calls = self_calls(function)
    carriers = set() if chain.accumulator is None else find_carriers(function, chain.accumulator)
    if carriers is None or any(call.addends is None for call in calls):
        return bodies  # An earlier pass has changed its shape.
    message = Message("memoised: the rest of the recursion is skipped where an earlier call began")
    remarks += [Remark("shortcuts", Position(function.key, call.quad.node), message) for call in calls]
    w = Writer(function)
    w.quads.append(function.quads[0])
    plain, result = w.label("plain"), w.temporary()
    _Walk(w, chain, carriers).write(plain)
    w.place(plain)
    loop = eliminate_tail_calls(function)
    copy_body(w, loop, {each: (each,) for each in function.parameters}, result)
    w.emit(Op.RET, None, result)
    return [*bodies[:-1], w.finish()]


class _Walk:
    def __init__(self, w: Writer, chain: Chain, carriers: set[Var]) -> None:
        self.w, self.carriers = w, carriers
        parameters = w.function.parameters
        self.key = parameters[chain.key]
        self.accumulator = w.temporary() if chain.accumulator is None else parameters[chain.accumulator]
        self.has_accumulator = chain.accumulator is not None
        self.inputs = [each for each in parameters if each not in (self.key, self.accumulator)]
        self.inputs += [w.adopt(Var(name, -1, Storage.GLOBAL, type_)) for name, type_ in chain.globals]
        words = _State.INPUTS + len(self.inputs)
        self.state = w.variable("state", Type(Scalar.INT, (words,)), Storage.STATIC)
        self.table = w.variable("table", Type(Scalar.INT, (ENTRIES, 2)), Storage.STATIC)
        self.total, self.steps, self.skipped, self.includes = (w.temporary() for _ in range(4))
        self.done = w.label("done")

    def get(self, part: int) -> Var:
        return self.w.compute(Op.RARRAY, self.state, part)

    def set(self, part: int, value: Operand | int) -> None:
        self.w.emit(Op.WARRAY, None, value, self.state, part)

    def write(self, plain: Label) -> None:
        w = self.w
        w.jump_unless(Op.LESSOREQUAL, self.get(_State.DEBT), MAX_DEBT, plain)
        stamp = self._stamp(plain)
        first = w.compute(Op.ASSIGN, self.key)
        given = w.compute(Op.ASSIGN, self.accumulator if self.has_accumulator else 0)
        for variable in (self.accumulator, self.total, self.steps, self.skipped):
            w.emit(Op.ASSIGN, variable, 0)
        lowest, highest = self.get(_State.LOWEST), self.get(_State.HIGHEST)
        w.place(again := w.label("again"))
        self._look_up(stamp, lowest, highest)
        w.emit(Op.ADD, self.steps, self.steps, 1)
        write_as_loop(w, w.function, self.total, again, self._leave)
        w.move_to(w.function.quads[0])
        w.place(self.done)
        self._store(first, stamp, lowest, highest)
        w.emit(Op.RET, None, w.compute(Op.ADD, self.total, w.compute(Op.MUL, given, self.includes)))

    def _stamp(self, plain: Label) -> Var:
        """The first call takes a new stamp too, since a tag of zero marks an empty entry."""
        w = self.w
        renew, current = w.label("renew"), w.label("current")
        bits = [w.compute(Op.ASSIGN, v) if v.type.base is Scalar.INT else self._bits(v) for v in self.inputs]
        w.jump_unless(Op.NOTEQUAL, stamp := self.get(_State.STAMP), 0, renew)
        for part, value in enumerate(bits, _State.INPUTS):
            w.jump_unless(Op.EQUAL, self.get(part), value, renew)
        w.jump(current)
        w.place(renew)
        w.jump_unless(Op.LESS, stamp, _LAST_STAMP, plain)
        self.set(_State.STAMP, w.compute(Op.ADD, stamp, _STAMP_STEP))
        self.set(_State.LOWEST, ENTRIES)
        self.set(_State.HIGHEST, -1)
        for part, value in enumerate(bits, _State.INPUTS):
            self.set(part, value)
        w.place(current)
        return self.get(_State.STAMP)

    def _bits(self, value: Var) -> Var:
        self.w.emit(Op.BITCAST, bits := self.w.temporary(), value, scalar=Scalar.FLOAT)
        return bits

    def _look_up(self, stamp: Var, lowest: Var, highest: Var) -> None:
        w, miss = self.w, self.w.label("miss")
        w.jump_unless(Op.LESSOREQUAL, self.key, highest, miss)
        w.jump_unless(Op.MOREOREQUAL, self.key, lowest, miss)
        tag = w.compute(Op.SUB, w.compute(Op.RARRAY, self.table, self.key, _TAG), stamp)
        w.jump_unless(Op.MOREOREQUAL, tag, 0, miss)
        w.emit(Op.DIV, self.skipped, tag, 2)
        w.emit(Op.MOD, self.includes, tag, 2)
        rest = w.compute(Op.RARRAY, self.table, self.key, _RESULT)
        w.emit(Op.ADD, self.total, self.total, rest)
        w.emit(Op.ADD, self.total, self.total, w.compute(Op.MUL, self.accumulator, self.includes))
        w.jump(self.done)
        w.place(miss)

    def _leave(self, quad: Quad) -> None:
        self.w.emit(Op.ADD, self.total, self.total, *quad.args)
        self.w.emit(Op.ASSIGN, self.includes, int(quad.args[0] in self.carriers))
        self.w.jump(self.done)

    def _store(self, first: Var, stamp: Var, lowest: Var, highest: Var) -> None:
        w, end = self.w, self.w.label("stored")
        steps = w.compute(Op.MAX, self.steps, 0)  # A very long chain wraps the count.
        cost = w.compute(Op.SUB, w.compute(Op.ADD, w.compute(Op.DIV, steps, 4), CALL_COST), self.skipped)
        self.set(_State.DEBT, w.compute(Op.MAX, w.compute(Op.ADD, self.get(_State.DEBT), cost), -MAX_DEBT))
        w.jump_unless(Op.MOREOREQUAL, first, 0, end)
        w.jump_unless(Op.LESS, first, ENTRIES, end)
        length = w.compute(
            Op.ADD, w.compute(Op.MIN, steps, w.compute(Op.SUB, _LONGEST, self.skipped)), self.skipped
        )
        tag = w.compute(Op.ADD, w.compute(Op.ADD, stamp, self.includes), w.compute(Op.MUL, length, 2))
        w.emit(Op.WARRAY, None, tag, self.table, first, _TAG)
        w.emit(Op.WARRAY, None, self.total, self.table, first, _RESULT)
        self.set(_State.LOWEST, w.compute(Op.MIN, lowest, first))
        self.set(_State.HIGHEST, w.compute(Op.MAX, highest, first))
        w.place(end)
