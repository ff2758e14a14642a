"""Run instrumented code up to an exact moment, and tell what happens on the way.

The clock stops the program at the start of the block that would pass the limit. A block is straight code,
so the moment is then at a known instruction of it, and a trap at that patch point does the rest.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_void_p
from typing import NamedTuple

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.assembler.decoder import decode
from sysy_compiler.machine.debugging.instrumentation import (
    CLOCK,
    ECALL_WORD,
    VARIABLES,
    Test,
    Variable,
    store_size,
)
from sysy_compiler.machine.debugging.journal import Journal, UndoLog
from sysy_compiler.machine.debugging.loading import DebugLoaded
from sysy_compiler.machine.debugging.records import Goal, Reason
from sysy_compiler.machine.debugging.tape import Position, Starved, Tape
from sysy_compiler.machine.emulator import cpu as riscv
from sysy_compiler.machine.emulator.execution import ECALL, Emulator
from sysy_compiler.machine.emulator.memory import Trap
from sysy_compiler.machine.emulator.postmortem import BAD_FETCHES, BAD_STORES, Postmortem
from sysy_compiler.machine.emulator.translation import SPARE
from sysy_compiler.machine.findings import Fault
from sysy_compiler.machine.runtime.library import ENTRY
from sysy_compiler.target.immediates import signed
from sysy_compiler.target.registers import FIRST_FLOAT

_REASONS = {Test.BREAKPOINT: Reason.BREAKPOINT, Test.DEPTH: Reason.STEP, Test.COUNTDOWN: Reason.STEP}


class Event(NamedTuple):
    """Something that happened at an instruction. `moment` is the one just before that instruction."""

    reason: Reason
    moment: int
    watch: range | None = None
    fault: Fault | None = None
    report: tuple[int, ...] = ()
    code: int | None = None

    @property
    def is_final(self) -> bool:
        """The instruction is half done, and the processor cannot go on until a snapshot is restored."""
        return self.reason in (Reason.INPUT, Reason.FAULT, Reason.REPORT, Reason.EXIT)


class Snapshot(NamedTuple):
    moment: int
    address: int
    registers: c_void_p
    top: int
    position: Position
    log: UndoLog
    """It takes memory back from the next snapshot, or from the present, to this one."""


class Processor:
    def __init__(self, loaded: DebugLoaded, tape: Tape) -> None:
        self._loaded, self._code, self._tape = loaded, loaded.instrumented, tape
        self._emulator = Emulator(loaded)
        self._cpu = self._emulator.power_on()
        self._bits, layout = loaded.image.target.bits, loaded.memory.layout
        self._journal = Journal(loaded.memory, (VARIABLES, layout.library, layout.last_page))
        loaded.memory.on_array = self._on_host_access
        self._tests: dict[int, Test] = {}
        self._is_exact = True
        self._watches: tuple[range, ...] = ()
        self._written: range | None = None
        """A watched range that the host's half of the library has just written."""
        self._served: int | Exception | None = None
        """What came of the last request of the library. A number is the exit code."""
        self._limit_trap: int | None = None
        """The patch point at which the last stretch was to end."""
        self._postmortem = Postmortem(loaded, self.register)
        self._pc = loaded.place_of(ENTRY)
        self._block_end = 0
        """The moment at which the present block will have run."""
        self.address = self._code.instruction_of(self._pc)
        """The instruction that runs next."""

    @property
    def moment(self) -> int:
        return self._block_end - self._code.left.get(self.address, 0)

    def register(self, register: int) -> int:
        if register >= FIRST_FLOAT:
            return self._cpu.read(riscv.REG_F0 + register - FIRST_FLOAT)
        if register in SPARE and not self._code.saves_registers:
            return 0  # They are ours, and the program never sets them.
        return self._cpu.read(riscv.REG_X0 + register)

    def aim(self, goal: Goal, countdown: tuple[int, int] | None = None) -> None:
        """Choose what is an event. `countdown` is an address, and which execution of it from now is one."""
        loaded = self._loaded
        tests = {address: Test.DEPTH for address in goal.steps if address in self._code.left}
        tests |= {address: Test.BREAKPOINT for address in goal.breakpoints if address in self._code.left}
        if countdown:
            tests[countdown[0]] = Test.COUNTDOWN
            loaded.set_variable(Variable.COUNTDOWN, countdown[1])
        loaded.set_variable(Variable.HIGHEST_TOP, loaded.shadow_stack + goal.depth * loaded.record_bytes)
        watches = tuple(filter(None, goal.watches))
        for index, watch in enumerate(watches):
            loaded.set_variable(Variable.WATCHES + 16 * index, watch.start)
            loaded.set_variable(Variable.WATCHES + 16 * index + 8, len(watch))
        if (tests, len(watches)) != (self._tests, len(self._watches)):
            self._code.set_stubs(tests, len(watches))
            self._install_code()
        self._tests, self._watches = tests, watches
        self._stand_at(self.address, self.moment)

    def run(self, limit: int, stretch: int) -> Event | None:
        """Run to an event or to the moment `limit`. If that is far, run about `stretch` instructions."""
        # Code that is not exact can pass its end by the rest of a block, and then by one forward path.
        is_exact = limit - self.moment <= stretch + 2 * len(self._code.left)
        if is_exact != self._is_exact:
            self._is_exact = is_exact
            self._install_code()
        end = limit if is_exact else self.moment + stretch
        while self.moment < end or self.address not in self._code.left:
            with self._trap_at_moment(limit):
                cause, pc = self._run_to_trap(end)
            if event := self._handle(cause, pc):
                return event
        return None

    # Snapshots.

    def snapshot(self) -> Snapshot:
        top, position = self._loaded.variable(Variable.TOP), self._tape.position()
        snapshot = Snapshot(self.moment, self.address, self._cpu.save(), top, position, {})
        self._journal.begin(snapshot.log)
        self._emulator.flush_tlb()
        return snapshot

    def restore(self, snapshot: Snapshot, later: list[Snapshot]) -> None:
        """`later` are all the snapshots that were taken after it. They are of no use any more."""
        self._tape.services.output.deliver()
        for each in reversed(later):
            self._journal.undo(each.log)
            self.discard(each)
        self._journal.undo(snapshot.log)
        snapshot.log.clear()
        self._journal.begin(snapshot.log)
        self._cpu.restore(snapshot.registers)
        self._emulator.flush_tlb()
        self._loaded.set_variable(Variable.TOP, snapshot.top)
        self._tape.rewind(snapshot.position)
        self._stand_at(snapshot.address, snapshot.moment)

    def discard(self, snapshot: Snapshot) -> None:
        self._cpu.discard(snapshot.registers)

    # One stretch between traps.

    def _stand_at(self, address: int, moment: int) -> None:
        self.address, self._block_end = address, moment + self._code.left.get(address, 0)
        is_own = address in self._code.left
        self._pc = self._code.patch_points[address] if is_own else self._code.resumption(address) or address

    @contextmanager
    def _trap_at_moment(self, limit: int) -> Iterator[None]:
        self._limit_trap = None
        if self._block_end <= limit:
            yield
            return
        point = self._code.patch_points[self._code.block_of[self.address][limit - self._block_end]]
        self._limit_trap = point
        word = bytes(self._loaded.memory.view(point, 4)[:4])
        self._write_code(point, ECALL_WORD.to_bytes(4, "little"))
        yield
        self._write_code(point, word)

    def _install_code(self) -> None:
        self._write_code(self._loaded.memory.layout.copy, self._code.patched(self._is_exact))

    def _write_code(self, address: int, code: bytes) -> None:
        self._loaded.write_code(address, code)
        self._cpu.forget_code(address, address + len(code))

    def _run_to_trap(self, limit: int) -> tuple[int, int]:
        """Gives the trap's cause and its `pc`."""
        cpu, loaded, causes = self._cpu, self._loaded, []

        def goes_on(cause: int) -> bool:
            pc = self._trapped_at()
            if cause in BAD_STORES and self._allow_store(pc):
                cpu.write(riscv.REG_PC, pc)
                return True
            if cause == ECALL and pc != self._limit_trap and self._serve():
                return True
            causes.append((cause, pc))
            return False

        clock = (self._block_end - limit - 1) % (1 << self._bits)
        if self._code.saves_registers:
            loaded.set_variable(Variable.CLOCK, clock)
        else:
            cpu.write(riscv.REG_X0 + CLOCK, clock)
        cpu.run(self._pc, goes_on)
        cause, pc = causes[0]
        for register, address in self._code.borrowed.get(pc, ()):
            cpu.write(riscv.REG_X0 + register, loaded.word(address))
        is_in_memory = self._code.saves_registers
        clock = loaded.variable(Variable.CLOCK) if is_in_memory else cpu.read(riscv.REG_X0 + CLOCK)
        self._block_end = signed(clock, self._bits) + limit + 1
        return cause, pc

    def _trapped_at(self) -> int:
        """Unicorn steps four bytes over whatever traps."""
        return (self._cpu.read(riscv.REG_PC) - 4) % (1 << self._bits)

    def _allow_store(self, pc: int) -> bool:
        """Whether the store at `pc` faulted only because the journal had to see it first."""
        store = decode(self._loaded.word(pc) & 0xFFFF_FFFF, self._loaded.image.target)
        if store is None or store.rs1 is None:
            return False
        address = (self._cpu.read(riscv.REG_X0 + store.rs1) + store.immediate) % (1 << self._bits)
        return self._journal.allow(address, store_size(store))

    def _handle(self, cause: int, pc: int) -> Event | None:
        code = self._code
        if cause in BAD_FETCHES or (code.resumption(pc) and not code.stub_jump(pc)):
            return self._finish_jump(cause, pc)
        self.address = code.instruction_of(pc)
        if alarm := code.alarms.get(pc):
            self._pc = alarm.resume
            if alarm.test is Test.WRITE:
                return self._event(Reason.WATCH)._replace(watch=self._watches[alarm.watch])
            return None if alarm.test is Test.LIMIT else self._event(_REASONS[alarm.test])
        if cause == ECALL and pc == self._limit_trap:
            self._pc = pc
        elif cause == ECALL:
            self._pc = pc + 4
            return self._event_of_service()
        elif place := code.stub_jump(pc):
            self._pc = place
        elif pc in code.borrowed and cause in BAD_STORES:  # Only a push on the shadow stack can fault.
            message = Message("stack overflow: the calls nest too deeply for the debugger")
            return self._crash(self._postmortem.place(Fault(message, cause="stack-overflow"), self.address))
        else:
            return self._crash(self._postmortem.explain(cause, self.address))
        return None

    def _finish_jump(self, cause: int, pc: int) -> Event | None:
        """The block is over, and its last instruction has jumped to the image, or far, or to no code."""
        if place := self._code.resumption(pc):
            self._stand_at(self._code.instruction_of(place), self._block_end)
            return None
        return Event(Reason.FAULT, self._block_end - 1, fault=self._postmortem.explain(cause, pc))

    def _serve(self) -> bool:
        """Do what the library asks. False if that is an event. Unicorn calls this, so it must not raise."""
        self._written = None
        try:
            self._served = self._tape.services.serve()
        except Exception as error:
            self._served = error
        return self._served is None and self._written is None

    def _event_of_service(self) -> Event:
        match self._served:
            case None:
                return self._event(Reason.WATCH)._replace(watch=self._written)
            case Starved():
                return self._event(Reason.INPUT)
            case Trap(args=(Fault() as fault,)):
                return self._crash(self._postmortem.place(fault, self.address))
            case Exception() as error:
                raise error
            case _ if self._tape.report:
                return self._event(Reason.REPORT)._replace(report=self._tape.report)
            case code:
                return self._event(Reason.EXIT)._replace(code=code)

    def _on_host_access(self, address: int, size: int, is_store: bool) -> None:
        if is_store:
            self._journal.allow(address, size)
            written = (each for each in self._watches if each.start < address + size and address < each.stop)
            self._written = next(written, None)

    def _event(self, reason: Reason) -> Event:
        """What happens outside the program's own code belongs to the instruction that led there."""
        return Event(reason, self.moment if self.address in self._code.left else self._block_end - 1)

    def _crash(self, fault: Fault) -> Event:
        return self._event(Reason.FAULT)._replace(fault=fault)
