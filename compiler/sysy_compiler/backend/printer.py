"""Print a finished function as GNU assembly."""

from dataclasses import dataclass
from itertools import accumulate

from sysy_compiler.backend.data import INDENT, instruction_line, print_private
from sysy_compiler.backend.flow import probability
from sysy_compiler.backend.ir import Block, Function, Uop
from sysy_compiler.backend.labels import user_label
from sysy_compiler.backend.routines import ROUTINES
from sysy_compiler.backend.views import block_names, operands_of
from sysy_compiler.llvm.ir import Moved
from sysy_compiler.syntax.positions import Listing, Note
from sysy_compiler.target.instructions import OPPOSITE, Op
from sysy_compiler.target.registers import NAMES, SCRATCH, SP

_BRANCH_REACH = 1 << 12
_JUMP_REACH = 1 << 20
_LONGEST_ENDING = 20
"""Bytes in a branch over a far jump, then another far jump."""


@dataclass(frozen=True, slots=True)
class Assembly:
    function: Function
    listing: Listing
    instructions: int
    routines: tuple[str, ...]
    """Those of `backend.routines` that it calls."""


def print_function(function: Function) -> Assembly:
    printer = _Printer(function)
    listing = printer.run()
    called = {uop.symbol for block in function.blocks for uop in block.uops if uop.clobbers}
    return Assembly(
        function, listing, printer.instructions, tuple(name for name in ROUTINES if name in called)
    )


def orient_branch(block: Block, following: Block | None) -> tuple[Op, Block, Block]:
    """The branch that ends a block, its target, and where control goes if it is not taken."""
    op, (taken, otherwise) = block.uops[-1].op, block.successors
    if taken is following or (otherwise is not following and probability(block, taken) < 0.5):
        return OPPOSITE[op], otherwise, taken
    return op, taken, otherwise


def _most_bytes(block: Block) -> int:
    return sum([4 if uop.op.is_single else 8 for uop in block.uops]) + _LONGEST_ENDING


class _Printer:
    def __init__(self, function: Function) -> None:
        self.function = function
        self.listing = Listing()
        self.instructions = 0
        self.labels = {block: f".L{function.name}.{name}" for block, name in block_names(function).items()}
        ends = list(accumulate(map(_most_bytes, function.blocks)))
        self.ends = dict(zip(function.blocks, ends, strict=True))
        self.starts = dict(zip(function.blocks, [0, *ends], strict=False))

    def run(self) -> Listing:
        function, listing, name = self.function, self.listing, user_label(self.function.name)
        listing.add("")
        for directive in (
            ".text",
            ".p2align 1",
            *[".globl main"] * (name == "main"),
            f".type {name}, @function",
        ):
            listing.add(INDENT + directive)
        listing.add(f"{name}:", function.site[0] if function.site else None)
        for block, following in zip(function.blocks, [*function.blocks[1:], None], strict=True):
            if block is not function.blocks[0]:
                listing.add(f"{self.labels[block]}:")
            for uop in block.uops[:-1] if block.successors else block.uops:
                self._add(uop, uop.op.mnemonic, operands_of(uop, NAMES.__getitem__))
            if block.successors:
                self._end(block, following)
        listing.add(f"{INDENT}.size {name}, .-{name}")
        for data in function.data:
            print_private(listing, data, function.name)
        return listing

    def _add(self, uop: Uop, mnemonic: str, operands: str) -> None:
        self.instructions += 1
        if uop.line < 0:
            uop.line = len(self.listing.lines)
        if not uop.site and SP not in uop.sources and uop.op is not Op.J:
            self.listing.notes[len(self.listing.lines)] = Note.NO_LINE
        elif uop.site and type(uop.site) is Moved:
            self.listing.notes[len(self.listing.lines)] = Note.MOVED
        self.listing.add(instruction_line(mnemonic, operands), *uop.site)

    def _distance(self, block: Block, target: Block) -> int:
        return abs(self.starts[target] - self.ends[block]) + _LONGEST_ENDING

    def _end(self, block: Block, following: Block | None) -> None:
        last, otherwise = block.uops[-1], block.successors[-1]
        if len(block.successors) == 2:
            op, taken, otherwise = orient_branch(block, following)
            registers = ", ".join(NAMES[source] for source in last.sources)
            if self._distance(block, taken) < _BRANCH_REACH:
                self._add(last, op.mnemonic, f"{registers}, {self.labels[taken]}")
            else:
                past = f"{self.labels[block]}.past"
                self._add(last, OPPOSITE[op].mnemonic, f"{registers}, {past}")
                self._jump(block, taken)
                self.listing.add(f"{past}:")
        if otherwise is not following:
            self._jump(block, otherwise)

    def _jump(self, block: Block, target: Block) -> None:
        if self._distance(block, target) < _JUMP_REACH:
            self._add(block.uops[-1], "j", self.labels[target])
        else:
            self._add(block.uops[-1], "jump", f"{self.labels[target]}, {NAMES[SCRATCH]}")
