"""Explain a trap: what the program tried to do, at which line, and through which calls."""

from collections.abc import Callable
from itertools import islice

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.emulator.loading import Loaded
from sysy_compiler.machine.emulator.memory import PAGE, STACK_BYTES, Trap, bad_address
from sysy_compiler.machine.emulator.unwinding import Unwinder
from sysy_compiler.machine.findings import Fault, Operand
from sysy_compiler.machine.runtime.library import END
from sysy_compiler.target.registers import RA, SP

# The causes of traps, as the privileged architecture numbers them.
BAD_FETCHES, BAD_LOADS, BAD_STORES = (0, 1, 12), (4, 5, 13), (6, 7, 15)
_MOST_CALLS = 50


class Postmortem:
    """`read` gives the value of an integer register. Each `pc` is one of the code that ran."""

    def __init__(self, loaded: Loaded, read: Callable[[int], int]) -> None:
        self._loaded, self._image, self._read = loaded, loaded.image, read

    def explain(self, cause: int, pc: int) -> Fault:
        address = self._loaded.original(pc)
        instruction = self._image.instruction_at(address)
        if cause in BAD_FETCHES:
            watcher = self._loaded.watcher  # Only it knows which instruction jumped.
            return watcher.place(self._bad_jump(address), pc) if watcher else self._bad_jump(address)
        if instruction and (target := self._loaded.flow.targets.get(address)) is not None:
            return self.place(self._bad_jump(target), pc)  # A translation found no code at the label.
        if instruction and instruction.mnemonic == "ebreak":
            return self.place(Fault(Message("the program stopped at a breakpoint")), pc)
        if cause not in BAD_LOADS + BAD_STORES or not instruction or instruction.rs1 is None:
            return self.place(Fault(Message("illegal instruction")), pc)
        # Unicorn does not show the address of a page fault, so work it out from the load or store.
        operand = Operand(instruction.rs1, self._read(instruction.rs1), instruction.immediate)
        used = (operand.value + operand.offset) % (1 << self._image.target.bits)
        fault = self._bad_access(used, cause in BAD_STORES)
        return self.place(fault._replace(operand=operand) if instruction.line >= 0 else fault, pc)

    def _bad_jump(self, address: int) -> Fault:
        if self._image.data_start <= address < self._image.end:
            message = Message(
                "bad address: cannot jump to {address:#x}, which is not in `.text`", address=address
            )
        elif address == self._loaded.original(self._read(RA)):
            message = Message(
                "bad address: cannot jump to {address:#x}; "
                "a write outside a local array may have replaced a return address",
                address=address,
            )
        else:
            message = Message("bad address: cannot jump to {address:#x}", address=address)
        return Fault(message, cause="bad-address")

    def _bad_access(self, address: int, is_store: bool) -> Fault:
        image, stack, sp = self._image, self._loaded.memory.layout.stack, self._read(SP)
        # An `sp` that is far lower than any frame could take it has been overwritten.
        if sp >= max(stack // 2, image.end) and sp - PAGE <= address < stack:
            message = Message(
                "stack overflow: calls and local arrays need more than {size} GB", size=STACK_BYTES >> 30
            )
            return Fault(message, cause="stack-overflow")
        if is_store and image.base <= address < image.data_start + len(image.read_only):
            message = Message(
                "bad address: cannot write to {address:#x}, which is read-only", address=address
            )
            return Fault(message, cause="bad-address")
        return bad_address(address, is_store)

    def place(self, fault: Fault, pc: int) -> Fault:
        """Add the line and the calls. A fault in the library belongs to the call that led there."""
        image, flow = self._image, self._loaded.flow
        address = self._loaded.original(pc)
        if address == image.library_symbols[END]:
            message = Message("the program ran past its last instruction; a `ret` may be missing")
            name = flow.name_at(image.library_start - 1)
            return Fault(
                message, image.line_at(image.library_start - 1), (), name != "main", functions=(name,)
            )
        unwinder = Unwinder(flow, self._load, self._loaded.original)
        places = [address, *islice(unwinder.calls(address, self._read(SP), self._read(RA)), _MOST_CALLS)]
        if address >= image.library_start:
            routine = self._routine_at(places.pop(0))
            fault = fault._replace(message=Message("{fault}, in {name}", fault=fault.message, name=routine))
        if self._loaded.watcher:
            return self._loaded.watcher.place(fault, pc)
        # The library's only call is the one of `main`.
        lines = [line for line in map(image.line_at, places) if line is not None]
        return fault._replace(
            line=lines[0] if lines else None,
            callers=tuple(lines[1:]),
            is_cut=len(lines) == len(places),
            functions=tuple(map(flow.name_at, places[: len(lines)])),
        )

    def _routine_at(self, address: int) -> Message | str:
        """Of several names for one routine, this gives the shortest."""
        labels = self._image.library_symbols.items()
        routines = [(at, -len(name), name) for name, at in labels if at <= address and name[0] != "."]
        return max(routines)[2] if routines else Message("the runtime library")

    def _load(self, address: int) -> int | None:
        size = self._image.target.bytes
        try:
            return int.from_bytes(self._loaded.memory.view(address, size)[:size], "little")
        except Trap:
            return None
