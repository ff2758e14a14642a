"""Memoisation: put a direct-mapped table of results in front of a tree recursion.

    f(n) = body(n)    →    f(n) = body(n)                    if the table has not paid its way
                                  table[hash(n)].result      if that entry is n's
                                  body(n), which is stored   otherwise

An entry holds a stamp, the result and the keys. It counts only while its stamp is the current one.
"""

from enum import IntEnum

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.values import Type
from sysy_compiler.summaries.recursion import Memo, is_self_call
from sysy_compiler.summaries.unrolling import unrolled
from sysy_compiler.syntax.positions import Position
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Function, Label, Op, Operand, Storage, Var
from sysy_compiler.tuples.passes.inlining import copy_body
from sysy_compiler.tuples.passes.tail_calls import self_calls
from sysy_compiler.tuples.passes.unshadowing import without_shadows
from sysy_compiler.tuples.remarks import Remark
from sysy_compiler.tuples.writer import Writer, integer

ENTRIES = 2**15
MAX_DEBT = 50_000
HIT_WORTH = 32
"""A miss adds one to the debt and a hit takes this off. Past the limit, the table is never used again."""
MAX_DEPTH = 50_000
"""A call that stores its result cannot be a tail call. Past this depth, tail calls run without the table."""
_LEAST_DEBT = -(2**30)
_LAST_STAMP = 2**31 - 1
_GOLDEN_RATIO = 0x9E3779B1
"""Fibonacci hashing: the top bits of a product with this number depend on all the bits of the key."""
_STAMP, _RESULT, _KEYS = range(3)


class _State(IntEnum):
    DEBT = 0
    STAMP = 1
    IS_RUNNING = 2
    DEPTH = 3


def memoise(bodies: list[Function], memo: Memo | None, remarks: list[Remark]) -> list[Function]:
    *imports, function = bodies
    if memo is None:
        return bodies
    calls = [quad for quad in function.quads if is_self_call(function, quad)]
    message = Message("memoised: a result for the same arguments is taken from a table")
    remarks += [Remark("memoise", Position(function.key, call.node), message) for call in calls]
    function = without_shadows(function)  # A copy of the body would leave its old slots unused.
    writer = Writer(function)
    writer.quads.append(function.quads[0])
    plain = writer.label("plain")
    _Lookup(writer, memo).write(plain)
    writer.place(plain)
    # Without the table, a small function runs several levels in one call, to make up for its larger frame.
    _write_body(writer, unrolled(function, imports, []))
    return [*imports, writer.finish()]


def _write_body(w: Writer, function: Function) -> None:
    scalar = function.symbol.result
    result = w.temporary(scalar)
    copy_body(w, function, {each: (each,) for each in function.parameters}, result)
    w.emit(Op.RET, None, result, scalar=scalar)


class _Lookup:
    def __init__(self, writer: Writer, memo: Memo) -> None:
        self.w, self.memo = writer, memo
        self.has_tail_calls = any(c.addends is not None for c in self_calls(without_shadows(writer.function)))
        self.scalar = writer.function.symbol.result
        self.state = writer.variable("state", Type(Scalar.INT, (len(_State),)), Storage.STATIC)
        shape = (ENTRIES, 4 if len(memo.keys) <= 2 else 8)
        self.table = writer.variable("table", Type(Scalar.INT, shape), Storage.STATIC)

    def get(self, part: _State) -> Var:
        return self.w.compute(Op.RARRAY, self.state, part)

    def set(self, part: _State, value: Operand | int) -> None:
        self.w.emit(Op.WARRAY, None, value, self.state, part)

    def write(self, plain: Label) -> None:
        w, function = self.w, self.w.function
        debt = self.get(_State.DEBT)
        w.jump_unless(Op.LESSOREQUAL, debt, MAX_DEBT, plain)
        depth = self.get(_State.DEPTH) if self.has_tail_calls else None
        if depth is not None:
            w.jump_unless(Op.LESS, depth, MAX_DEPTH, plain)
        stamp, was_running = self._enter(plain) if self.memo.expires else (integer(1), None)
        keys = [self._bits(p, p.type.base) for p in (function.parameters[n] for n in self.memo.keys)]
        index, miss = self._hash(keys), w.label("miss")
        fields = {_STAMP: stamp, **dict(enumerate(keys, _KEYS))}
        for field, wanted in fields.items():
            w.jump_unless(Op.EQUAL, w.compute(Op.RARRAY, self.table, index, field), wanted, miss)
        self._hit(debt, index)

        w.place(miss)
        self.set(_State.DEBT, owed := w.compute(Op.ADD, debt, 1))
        result, done = w.temporary(self.scalar), w.label("done")
        if depth is not None:
            self.set(_State.DEPTH, w.compute(Op.ADD, depth, 1))
        copy_body(w, function, {each: (each,) for each in function.parameters}, result)
        if depth is not None:
            self.set(_State.DEPTH, depth)
        if was_running is not None:
            self.set(_State.IS_RUNNING, was_running)
        # A base case leaves the debt as it was. It is not stored, since a hit on it would save nothing.
        w.jump_unless(Op.NOTEQUAL, self.get(_State.DEBT), owed, done)
        for field, value in (fields | {_RESULT: self._bits(result, self.scalar)}).items():
            w.emit(Op.WARRAY, None, value, self.table, index, field)
        w.place(done)
        w.emit(Op.RET, None, result, scalar=self.scalar)

    def _enter(self, plain: Label) -> tuple[Operand, Var]:
        """Each outermost call takes a new stamp, so it always misses. The last stamp ends the table's use."""
        w, last = self.w, self.get(_State.STAMP)
        w.jump_unless(Op.NOTEQUAL, last, _LAST_STAMP, plain)
        was_running = self.get(_State.IS_RUNNING)
        stamp = w.compute(Op.SUB, w.compute(Op.ADD, last, 1), was_running)
        self.set(_State.STAMP, stamp)
        self.set(_State.IS_RUNNING, 1)
        return stamp, was_running

    def _hit(self, debt: Var, index: Var) -> None:
        w = self.w
        repaid = w.compute(Op.MUL, w.compute(Op.MORE, debt, _LEAST_DEBT), HIT_WORTH)
        self.set(_State.DEBT, w.compute(Op.SUB, debt, repaid))
        known = w.compute(Op.RARRAY, self.table, index, _RESULT)
        if self.scalar is Scalar.FLOAT:
            bits, known = known, w.temporary(Scalar.FLOAT)
            w.emit(Op.BITCAST, known, bits)
        w.emit(Op.RET, None, known, scalar=self.scalar)

    def _bits(self, value: Var, scalar: Scalar) -> Var:
        """Always a copy, since the body may change its parameters."""
        bits = self.w.temporary()
        self.w.emit(Op.BITCAST if scalar is Scalar.FLOAT else Op.ASSIGN, bits, value, scalar=scalar)
        return bits

    def _hash(self, keys: list[Var]) -> Var:
        w = self.w
        mixed: Operand = integer(0)
        for index, key in zip(self.memo.keys, keys, strict=True):
            if w.function.parameters[index].type.base is Scalar.FLOAT:  # Its low bits are often all zeros.
                key = w.compute(Op.ADD, key, w.compute(Op.DIV, key, 2**16))
            mixed = w.compute(Op.MUL, w.compute(Op.ADD, mixed, key), _GOLDEN_RATIO)
        return w.compute(Op.ADD, w.compute(Op.DIV, mixed, 2**32 // ENTRIES), ENTRIES // 2)
