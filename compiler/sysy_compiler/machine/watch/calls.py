"""Write the code for jumps, calls and returns.

The program sees only its own addresses: `ra` holds what it would in a plain run. A call also pushes a frame
on a second stack, which the program cannot reach. That frame says where the return must go, what `sp` must
be, and what the registers held. After the return, each register that changed gets a bad tag.
"""

from sysy_compiler.machine.watch.emitter import Condition, Operation
from sysy_compiler.machine.watch.listing import Step
from sysy_compiler.machine.watch.liveness import EVERY_REGISTER, Liveness
from sysy_compiler.machine.watch.shadow import TAG_BYTES, Cause, Frame, Record, Variable
from sysy_compiler.machine.watch.workspace import Alarm, Check, Workspace
from sysy_compiler.target.registers import (
    A0,
    CALL_CLOBBERS,
    CALLEE_SAVED,
    COUNT,
    FA0,
    FIRST_FLOAT,
    RA,
    SP,
    STACK_ALIGNMENT,
    ZERO,
    mask_of,
)

_SAVED = mask_of(CALLEE_SAVED)
_TEMPORARIES = CALL_CLOBBERS & ~mask_of((RA, A0, FA0))
_LOOK_UP, _UNWIND = "look up", "unwind"


class Calls:
    def __init__(self, out: Workspace, liveness: Liveness, is_strict: bool) -> None:
        self._out, self._liveness, self._is_strict = out, liveness, is_strict
        self.entries = out.tables.reserve(2 * len(out.listing.image.text))
        """For each two bytes of the original code, a 32-bit offset into the translation, or 0."""

    def jump(self, step: Step, index: int) -> None:
        out, listing = self._out, self._out.listing
        is_own = not listing.is_library(step.address)
        enters_library = is_own and listing.is_library(step.target)
        if is_own and (enters_library or step.target not in listing.index_at):
            out.constant(out.a, index)
            out.put(out.a, Variable.LAST_JUMP)
        if enters_library or (is_own and step.is_call and self._is_strict):
            out.immediate(Operation.AND, out.a, SP, STACK_ALIGNMENT - 1)
            out.alarm_if(Condition.UNEQUAL, out.a, ZERO, Check(Alarm.MISALIGNED, index))
        if step.is_call:
            self._call(step, index)
        else:
            self._transfer(step)

    def go_to(self, address: int) -> None:
        out = self._out
        if address in out.listing.index_at:
            out.jump(out.listing.index_at[address], out.a)
        else:
            out.constant(out.c, address)
            out.jump(_LOOK_UP, out.a)

    def _transfer(self, step: Step) -> None:
        out = self._out
        if step.target is None:
            out.add(out.c, out.fetch(step.sources[0], out.c), step.immediate)
            out.immediate(Operation.AND, out.c, out.c, -2)
        if step.result != ZERO:
            with out.writing(step.result) as link:
                out.constant(link, step.following)
        if step.target is not None:
            self.go_to(step.target)
            return
        if not step.is_call:  # a jump to the return address is a return, from whatever register
            out.get(out.b, Variable.FRAME)
            out.load(out.a, self._field(Frame.RETURN_ADDRESS), out.b)
            with out.only_if(Condition.EQUAL, out.a, out.c):
                self._resume()
        out.jump(_UNWIND if step.is_return else _LOOK_UP, out.a)

    def _resume(self) -> None:
        """Go on after the call whose frame `b` points to."""
        self._out.load(self._out.a, self._field(Frame.CONTINUATION), self._out.b)
        self._out.jump_to_register(self._out.a)

    def _field(self, field: Frame) -> int:
        return field * self._out.word_bytes

    def _call(self, step: Step, index: int) -> None:
        out, a, b = self._out, self._out.a, self._out.b
        watched = self._watched(step, index)
        slots = {register: -2 * out.word_bytes * (n + 1) for n, register in enumerate(watched)}
        out.get(a, Variable.FRAME)
        out.add(b, a, out.word_bytes * (len(Frame) + 2 * len(slots)))
        out.store(a, self._field(Frame.PREVIOUS), b)
        out.store(SP, self._field(Frame.SP), b)
        out.constant(a, step.following)
        out.store(a, self._field(Frame.RETURN_ADDRESS), b)
        out.put(b, Variable.FRAME)
        for register, slot in slots.items():
            out.store(self._value_of(register), slot, b)
            out.get_tag(a, register)
            out.store(a, slot + out.word_bytes, b, TAG_BYTES)
        with out.address_of_end(a):
            out.store(a, self._field(Frame.CONTINUATION), b)
            self._transfer(step)
        out.load(a, self._field(Frame.SP), b)
        out.alarm_if(Condition.UNEQUAL, a, SP, Check(Alarm.SP_CHANGED, index))
        for register, slot in slots.items():
            self._compare(Cause(index, register), slot)
        out.load(b, self._field(Frame.PREVIOUS), b)
        out.put(b, Variable.FRAME)

    def _watched(self, step: Step, index: int) -> list[int]:
        listing, liveness = self._out.listing, self._liveness
        callee = listing.index_at.get(step.target)
        written = EVERY_REGISTER if callee is None else liveness.written[callee]
        needed = liveness.live.get(index + 1, 0) | (_SAVED if self._is_strict else 0)
        watched = written & needed & (_SAVED | _TEMPORARIES)
        if listing.is_library(step.target):
            if listing.is_library(step.address):
                return []
            if listing.function_at(step.target or 0).startswith(
                "__"
            ):  # libgcc's routines also give a result in a1
                watched &= ~(1 << A0 + 1)
        return [register for register in range(COUNT) if watched >> register & 1]

    def _value_of(self, register: int) -> int:
        """Of a float register, only the low 32 bits count, since SysY has no doubles."""
        out = self._out
        if register < FIRST_FLOAT:
            return out.fetch(register, out.a)
        out.from_float(out.a, register)
        return out.a

    def _compare(self, cause: Cause, slot: int) -> None:
        out, register = self._out, cause.register
        a, b, c = out.a, out.b, out.c
        out.load(c, slot, b)
        out.compute(Operation.SUB, c, c, self._value_of(register))
        if self._is_strict and register in CALLEE_SAVED:
            out.alarm_if(Condition.UNEQUAL, c, ZERO, Check(Alarm.SAVED_CHANGED, cause.step, register))
            out.load(a, slot + out.word_bytes, b, TAG_BYTES)
        else:
            out.load(a, slot + out.word_bytes, b, TAG_BYTES)
            with out.only_if(Condition.UNEQUAL, c):
                out.get_tag(a, register)
                with out.only_if(Condition.LESS, ZERO, a):  # a tag that is bad already has an earlier cause
                    self._make_bad(cause)
        out.put_tag(a, register)

    def _make_bad(self, cause: Cause) -> None:
        """Record the tag in `a`, which names the writer, and replace it by the cause's."""
        out, tag = self._out, self._out.tables.bad_tag(cause)
        out.constant(out.c, tag)
        out.compute(Operation.ADD, out.c, out.c, out.origin)
        out.store(out.a, Record.DETAIL, out.c, TAG_BYTES)
        out.store(ZERO, Record.COPIER, out.c, TAG_BYTES)
        out.constant(out.a, tag)

    def write_routines(self) -> None:
        self._write_look_up()
        self._write_unwind()

    def _write_look_up(self) -> None:
        """Go to the translation of the address in `c`."""
        out, image = self._out, self._out.listing.image
        a, b, c = out.a, out.b, out.c
        out.label(_LOOK_UP)
        out.constant(a, image.base)
        out.compute(Operation.SUB, a, c, a)
        out.constant(b, len(image.text))
        with out.only_if(Condition.NOT_BELOW, a, b):
            out.jump_to_register(c)  # this is not code, so it faults as it does in a plain run
        out.immediate(Operation.SHIFT_LEFT, a, a, 1)
        rest = out.point_near(b, self.entries)
        out.compute(Operation.ADD, a, a, b)
        out.load(a, rest, a, 4)
        out.alarm_if(Condition.EQUAL, a, ZERO, Check(Alarm.NO_LABEL))
        out.get(b, Variable.CODE)
        out.compute(Operation.ADD, a, a, b)
        out.jump_to_register(a)

    def _write_unwind(self) -> None:
        """A return to `c` does not match the frame in `b`. It may match an outer one, with `sp` too.

        That happens when a compiler uses `jal` or `call` as a far jump within a function.
        """
        out = self._out
        a, b, c = out.a, out.b, out.c
        out.label(_UNWIND)
        loop = out.here
        out.load(b, self._field(Frame.PREVIOUS), b)
        out.alarm_if(Condition.EQUAL, b, ZERO, Check(Alarm.WRONG_RETURN))
        out.load(a, self._field(Frame.RETURN_ADDRESS), b)
        out.branch_back(loop, Condition.UNEQUAL, a, c)
        out.load(a, self._field(Frame.SP), b)
        out.branch_back(loop, Condition.UNEQUAL, a, SP)
        out.put(b, Variable.FRAME)
        self._resume()
