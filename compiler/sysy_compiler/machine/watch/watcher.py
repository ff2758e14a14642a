"""Set up a watched run, and read from the shadow state what went wrong."""

import struct
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import islice
from typing import TypeVar

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.assembler.decoder import Instruction
from sysy_compiler.machine.emulator.flow import Flow
from sysy_compiler.machine.emulator.memory import CODE, STACK_BYTES, Memory, Trap
from sysy_compiler.machine.findings import Fault, Rule, Violation
from sysy_compiler.machine.watch.listing import Kind, Listing
from sysy_compiler.machine.watch.shadow import NOBODY, TAG_BYTES, Frame, Record, Variable, home_of, tag_of
from sysy_compiler.machine.watch.state import State
from sysy_compiler.machine.watch.translation import Translation
from sysy_compiler.machine.watch.workspace import Alarm, Check
from sysy_compiler.target.immediates import signed
from sysy_compiler.target.registers import CALLEE_SAVED, RA, SP, STACK_ALIGNMENT

_MOST_CALLERS = 50
_Finding = TypeVar("_Finding", Fault, Violation)


class Watcher:
    """It adds the translation and the shadow state to the memory."""

    def __init__(self, flow: Flow, memory: Memory, is_strict: bool) -> None:
        self._image, self._listing, layout = flow.image, Listing(flow), memory.layout
        self._translation = Translation(self._listing, is_strict)
        self._out = out = self._translation.out
        self._code = range(layout.copy, layout.copy + 4 * out.here)
        self._stack = range(layout.stack, layout.stack + STACK_BYTES)
        memory.add(layout.copy, len(self._code), CODE).write(struct.pack(f"<{out.here}I", *out.words))
        self._state = State(self._translation, memory)

    def start(self, read: Callable[[int], int], write: Callable[[int, int], None]) -> int:
        """Take the means to reach the real integer registers, and give the first `pc`."""
        self._read = read
        write(self._out.origin, self._state.origin)
        return self._code.start

    def blocks(self) -> list[list[Instruction]]:
        """The basic blocks, for a profile."""
        steps, instructions = self._listing.steps, self._listing.flow.instructions
        addresses = ((steps[index].address for index in block) for block in self._translation.blocks.values())
        return [[instructions[at] for at in block if at in instructions] for block in addresses]

    def block_counts(self) -> list[int]:
        return list(map(self._state.word, self._translation.counters.values()))

    # What the emulator asks when the processor traps. `pc` is in the translated code.

    def finding(self, pc: int) -> Violation | Fault | None:
        """None if the trap is one that a plain run has too."""
        if check := self._out.checks.get((pc - self._code.start) // 4):
            return self._explain(check, pc)
        if (index := self._step_at(pc)) is None:
            return None
        step = self._listing.steps[index]
        if step.kind in (Kind.STORE, Kind.ATOMIC):
            if self.register(step.sources[0]) + step.immediate in self._image.read_only:
                return self._violation(Rule.STORE_TO_CONSTANT, index)
        elif step.is_call:  # only the push of the frame can fault
            message = Message("stack overflow: the calls nest too deeply for a watched run")
            return self.place(Fault(message, cause="stack-overflow"), pc)
        return None

    def original_address(self, pc: int) -> int:
        index = self._step_at(pc)
        return pc if index is None else self._listing.steps[index].address

    def register(self, register: int) -> int:
        """The program's value of an integer register."""
        return self._state.word(home_of(register)) if register in self._out.borrowed else self._read(register)

    def place(self, fault: Fault, pc: int) -> Fault:
        """Give a crash its line and its true call stack."""
        return self._placed(fault, self._step_at(pc))

    def host_access(self, address: int, size: int, is_store: bool) -> None:
        """The host's half of the runtime is about to read or write an array."""
        if address not in self._stack:
            return
        if is_store:
            self._state.mark_stored(address, size // TAG_BYTES)
            return
        above_sp = address - self._read(SP)
        if above_sp < 0:
            raise Trap(self._violation(Rule.LOAD_BELOW_SP, None)._replace(amount=-above_sp))
        for n, tag in enumerate(self._state.stack_tags(address, size // TAG_BYTES)):
            if tag < 0:
                raise Trap(self._bad_value(tag, None))
            if tag == 0:
                raise Trap(
                    self._violation(Rule.UNSET_STACK_LOAD, None)._replace(amount=above_sp + TAG_BYTES * n)
                )

    # The rules.

    def _explain(self, check: Check, pc: int) -> Violation | Fault:
        sp = self._read(SP)
        match check.alarm:
            case Alarm.BAD_VALUE:
                return self._bad_value(self._state.number(tag_of(check.register)), check.step, check.register)
            case Alarm.BELOW_SP:
                amount = sp - self._read(self._out.a)
                return self._violation(Rule.LOAD_BELOW_SP, check.step)._replace(amount=amount)
            case Alarm.MISALIGNED:
                found = self._violation(Rule.SP_MISALIGNED, check.step)
                return found._replace(callee=self._callee(check.step), amount=sp % STACK_ALIGNMENT)
            case Alarm.SP_CHANGED:
                amount = signed(sp - next(self._state.frames())[Frame.SP], self._image.target.bits)
                return self._at_return(Rule.SP_NOT_RESTORED, SP)._replace(amount=amount, origin=None)
            case Alarm.SAVED_CHANGED:
                return self._at_return(Rule.SAVED_REGISTER_CHANGED, check.register)
            case Alarm.WRONG_RETURN:
                return self._at_return(Rule.RA_NOT_RESTORED, RA)
            case Alarm.NO_LABEL:
                return self.place(
                    Fault(Message("a watched run cannot follow a jump to code that has no label")), pc
                )

    def _bad_value(self, tag: int, user: int | None, holder: int | None = None) -> Violation:
        cause, detail = self._out.tables.causes[tag], self._state.number(tag + Record.DETAIL)
        if not cause.register:
            found = self._violation(Rule.UNSET_STACK_LOAD, user)
            return found._replace(origin=self._line(cause.step), amount=detail)
        is_saved = cause.register in CALLEE_SAVED
        found = self._violation(Rule.SAVED_REGISTER_READ if is_saved else Rule.TEMPORARY_READ, user)
        copier = 0 if holder == cause.register else self._state.number(tag + Record.COPIER)
        return found._replace(
            register=cause.register,
            callee=self._callee(cause.step),
            origin=self._writer(detail) if is_saved else self._line(cause.step),
            copied=self._line(copier - 1) if copier else None,
        )

    def _at_return(self, rule: Rule, register: int) -> Violation:
        callee = self._callee(next(self._calls(), None), self._state.word(Variable.LAST_JUMP))
        origin = self._writer(self._state.number(tag_of(register)))
        return self._violation(rule, None)._replace(register=register, callee=callee, origin=origin)

    def _writer(self, tag: int) -> int | None:
        """The line that put a value with this tag in its register, if that is known."""
        if tag < 0:
            cause = self._out.tables.causes[tag]
            tag = self._state.number(tag + Record.COPIER) if cause.register else cause.step + 1
        return None if tag in (0, NOBODY) else self._line(tag - 1)

    def _callee(self, call: int | None, inside: int | None = None) -> str:
        """If the call goes through a register, a step `inside` the callee can still name it."""
        steps = self._listing.steps
        address = None if call is None else steps[call].target
        if address is None and inside is not None:
            address = steps[inside].address
        return "?" if address is None else self._listing.function_at(address)

    # Places.

    def _violation(self, rule: Rule, index: int | None) -> Violation:
        own = self._own_step(index)
        blocks = list(self._translation.blocks)
        counter = self._translation.counters[blocks[bisect_right(blocks, own) - 1]]
        address = self._listing.steps[own].address
        return self._placed(Violation(rule, 0, address=address, execution=self._state.word(counter)), index)

    def _placed(self, finding: _Finding, index: int | None) -> _Finding:
        own = self._own_step(index)
        calls: list[int] = list(islice(self._calls(), _MOST_CALLERS + 2))
        if own != index and calls[:1] == [own]:  # that jump is the innermost call itself
            del calls[0]
        addresses = [self._listing.steps[each].address for each in (own, *calls[:_MOST_CALLERS])]
        line, *callers = (self._image.line_at(address) or 0 for address in addresses)
        functions = tuple(map(self._listing.function_at, addresses))
        is_cut = len(calls) > _MOST_CALLERS
        return finding._replace(line=line, callers=tuple(callers), is_cut=is_cut, functions=functions)

    def _own_step(self, index: int | None) -> int:
        """What happens in the library, or on the way from a jump, belongs to the jump that led there."""
        if index is None or self._line(index) is None:
            return self._state.word(Variable.LAST_JUMP)
        return index

    def _calls(self) -> Iterator[int]:
        """The program's calls that are under way, innermost first."""
        for frame in self._state.frames():
            call = self._listing.index_at.get(frame[Frame.RETURN_ADDRESS], 0) - 1
            if call >= 0 and self._line(call) is not None:
                yield call

    def _step_at(self, pc: int) -> int | None:
        return self._translation.step_at((pc - self._code.start) // 4) if pc in self._code else None

    def _line(self, index: int) -> int | None:
        return self._image.line_at(self._listing.steps[index].address)
