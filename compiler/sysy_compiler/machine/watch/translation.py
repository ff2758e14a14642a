"""Translate each basic block into code that does the same, and keeps and checks the tags.

                          (add 1 to the block's counter)
                          (trap if the tag of a1 is bad)
    addi a0, a1, 4    →   addi a0, a1, 4
    mul  a0, a0, a0       mul  a0, a0, a0
                          (tag a0 as written by the `mul`)

Within a block, a register that was checked or computed is known to be good. It is not checked again, and its
tag is written only once, at the end.
"""

from bisect import bisect_right

from sysy_compiler.machine.runtime.library import ENTRY
from sysy_compiler.machine.watch import stack
from sysy_compiler.machine.watch.calls import Calls
from sysy_compiler.machine.watch.emitter import Condition, Operation
from sysy_compiler.machine.watch.listing import Kind, Listing, Step
from sysy_compiler.machine.watch.liveness import Liveness
from sysy_compiler.machine.watch.shadow import TAG_BYTES, Record
from sysy_compiler.machine.watch.workspace import Alarm, Check, Workspace
from sysy_compiler.target.registers import CALLEE_SAVED, FIRST_FLOAT, NUMBERS, SP, ZERO

_FRAME_POINTERS = SP, NUMBERS["s0"]
_COPYING_ROUTINES = ("memcpy", "memmove")


class Translation:
    def __init__(self, listing: Listing, is_strict: bool) -> None:
        self._listing, liveness = listing, Liveness(listing)
        out = self.out = Workspace(listing)
        self.calls = Calls(out, liveness, is_strict)
        self._starts: list[int] = []
        """For each step, the word at which its translation starts."""
        self.blocks = liveness.blocks
        self.counters = {start: out.tables.reserve(out.word_bytes) for start in self.blocks}
        self._good: set[int] = set()
        self._stored: set[int] = set()
        self._unwritten_tags: dict[int, int] = {}
        if is_strict:
            self._mark_saved_registers()
        self.calls.go_to(listing.image.library_symbols[ENTRY])
        stack.write_release_routine(out)
        self.calls.write_routines()
        for block in self.blocks.values():
            self._block(block)
        out.raw(0)  # running off the end is illegal
        out.resolve_jumps()

    def step_at(self, word: int) -> int | None:
        """The step that this word of the translation belongs to. None in a shared routine."""
        place = bisect_right(self._starts, word)
        return place - 1 if place else None

    def _mark_saved_registers(self) -> None:
        """A change shows only if the old value differs, so start with values that no program computes."""
        out = self.out
        for register in CALLEE_SAVED:
            out.constant(out.a, 0x5AFE_0001 + (register << 8))
            if register >= FIRST_FLOAT:
                out.to_float(register, out.a)
            else:
                with out.writing(register) as real:
                    out.immediate(Operation.SHIFT_LEFT, real, out.a, 8 * out.word_bytes - 32)
                    out.add(real, real, register)

    def _block(self, block: range) -> None:
        out = self.out
        self._good = {ZERO, SP}
        self._stored = _computed_for_frame(self._listing.steps, block)
        out.label(block.start)
        for index in block:
            self._starts.append(out.here)
            if index == block.start:
                rest = out.point_near(out.a, self.counters[index])
                out.load(out.b, rest, out.a)
                out.add(out.b, out.b, 1)
                out.store(out.b, rest, out.a)
            self._step(self._listing.steps[index], index)
        self._write_tags()

    def _step(self, step: Step, index: int) -> None:
        match step.kind:
            case Kind.COPY if step.reads[0] not in self._good and step.result not in (ZERO, SP):
                self._copy(step, index)
            case Kind.COMPUTE if index in self._stored and not self._good.issuperset(step.reads):
                self._compute_for_frame(step, index)
            case Kind.LOAD:
                self._load(step, index)
            case Kind.STORE:
                self._store(step, index)
            case Kind.BRANCH:
                self._branch(step, index)
            case Kind.JUMP:
                self._use(() if step.is_return else step.reads, index)
                self._computed(step.result, index)
                self._write_tags()
                self.calls.jump(step, index)
            case _:
                self._use(step.reads, index)
                if step.kind is Kind.ATOMIC:
                    stack.store_tag(self.out, step, None)
                self._perform(step)
                self._computed(step.result, index)

    def _use(self, registers: tuple[int, ...], index: int) -> None:
        out = self.out
        for register in registers:
            if register not in self._good:
                out.get_tag(out.a, register)
                out.alarm_if(Condition.LESS, out.a, ZERO, Check(Alarm.BAD_VALUE, index, register))
                self._good.add(register)

    def _computed(self, register: int, index: int) -> None:
        if register not in (ZERO, SP):
            self._good.add(register)
            self._unwritten_tags[register] = index + 1

    def _copied(self, register: int) -> None:
        """The register's tag is in memory, and may be bad."""
        if register not in (ZERO, SP):
            self._good.discard(register)
            self._unwritten_tags.pop(register, None)

    def _write_tags(self) -> None:
        for register, tag in self._unwritten_tags.items():
            self.out.constant(self.out.a, tag)
            self.out.put_tag(self.out.a, register)
        self._unwritten_tags.clear()

    def _perform(self, step: Step) -> None:
        out = self.out
        if step.kind is Kind.AUIPC:
            with out.writing(step.result) as result:
                out.constant(out.a, step.address)
                out.constant(out.b, step.immediate)
                out.compute(Operation.ADD, result, out.a, out.b)
        elif step.result == SP and not _grows_stack(step):
            with stack.moving_sp(out):
                out.perform(step)
        else:
            out.perform(step)

    def _copy(self, step: Step, index: int) -> None:
        out, source = self.out, step.reads[0]
        out.get_tag(out.a, source)
        out.constant(out.b, index + 1)
        with out.only_if(Condition.LESS, out.a):
            self._note_copy(step, index, source)
            out.add(out.b, out.a, 0)
        out.put_tag(out.b, step.result)
        self._copied(step.result)
        out.perform(step)

    def _compute_for_frame(self, step: Step, index: int) -> None:
        """In `i = k + 1`, an unset `k` only makes `i` unset. That does no harm unless `i` is used."""
        out = self.out
        out.constant(out.c, index + 1)
        for source in step.reads:
            if source not in self._good:
                out.get_tag(out.a, source)
                with out.only_if(Condition.LESS, out.a):
                    self._alarm_if_stale(index, source)
                    out.add(out.c, out.a, 0)
        out.put_tag(out.c, step.result)
        self._copied(step.result)
        out.perform(step)

    def _alarm_if_stale(self, index: int, register: int) -> None:
        """`a` holds the register's bad tag. Let it pass only if its cause is an unset slot."""
        out = self.out
        out.compute(Operation.ADD, out.b, out.a, out.origin)
        out.load(out.b, Record.REGISTER, out.b, TAG_BYTES)
        out.alarm_if(Condition.UNEQUAL, out.b, ZERO, Check(Alarm.BAD_VALUE, index, register))

    def _note_copy(self, step: Step, index: int, source: int) -> None:
        """`a` holds a bad tag. If `source` is the register that the call changed, this step has read it."""
        out = self.out
        if not self._listing.is_library(step.address):
            out.compute(Operation.ADD, out.b, out.a, out.origin)
            out.load(out.c, Record.REGISTER, out.b, TAG_BYTES)
            out.add(out.c, out.c, -source)
            with out.only_if(Condition.EQUAL, out.c):
                out.constant(out.c, index + 1)
                out.store(out.c, Record.COPIER, out.b, TAG_BYTES)

    def _load(self, step: Step, index: int) -> None:
        out = self.out
        self._use(step.reads, index)
        out.constant(out.a, index + 1)
        out.put_tag(out.a, step.result)
        stack.load_tag(out, step, index)
        self._copied(step.result)
        self._perform(step)

    def _store(self, step: Step, index: int) -> None:
        out, (base, value) = self.out, step.sources
        self._use((base,), index)
        routine = self._listing.function_at(step.address) if self._listing.is_library(step.address) else None
        # These hand the host more argument registers than their caller may have set.
        takes_all = routine is not None and (routine == "putf" or routine.startswith("__"))
        if routine is not None and routine not in _COPYING_ROUTINES and not takes_all:
            self._use((value,), index)  # it is on its way to the output
        if value in self._good or takes_all:
            stack.store_tag(out, step, None)
        else:
            stack.store_tag(out, step, value)
            out.get_tag(out.a, value)
            with out.only_if(Condition.LESS, out.a):
                self._store_bad_value(step, index)
        out.perform(step)

    def _store_bad_value(self, step: Step, index: int) -> None:
        """Only the stack has tags, so a stale value that leaves it is used. Unset bytes may be copied out."""
        out, value = self.out, step.sources[1]
        with out.only_if(Condition.UNEQUAL, out.c):
            self._alarm_if_stale(index, value)
        if value not in CALLEE_SAVED:  # such a store most likely only saves the register
            self._note_copy(step, index, value)

    def _branch(self, step: Step, index: int) -> None:
        out = self.out
        self._use(step.reads, index)
        self._write_tags()
        assert step.target is not None
        with out.only_if(step.funct3, out.fetch(step.sources[0], out.a), out.fetch(step.sources[1], out.b)):
            self.calls.jump(step, index)


def _computed_for_frame(steps: list[Step], block: range) -> set[int]:
    """The steps whose results flow, within the block, into a store to the frame."""
    found, wanted = set[int](), set[int]()
    for index in reversed(block):
        step = steps[index]
        if step.kind is Kind.STORE and step.sources[0] in _FRAME_POINTERS:
            wanted |= {step.sources[1]} - {ZERO, SP}
        elif step.result in wanted:
            wanted.remove(step.result)
            if step.kind in (Kind.COMPUTE, Kind.COPY):
                found.add(index)
                wanted |= set(step.reads) - {SP}
    return found


def _grows_stack(step: Step) -> bool:
    return step.mnemonic == "addi" and step.sources == (SP,) and step.immediate < 0
