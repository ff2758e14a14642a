"""Uops: RISC-V-like operations on unlimited VRegs.

A register is a number: below `FIRST_VREG` a machine register, else a VReg. Until allocation, VRegs are
in SSA form. Machine registers then appear only as `zero`, as `sp`, and briefly within one block to
carry arguments and results.

Selection keeps each `int` sign-extended to 64 bits. After the `extensions` pass, that holds only where
the upper 32 bits are read, as in a comparison, an address, an argument or a result.

Allocation works in place. Each Uop keeps its identity and order, and `Uop.values` keeps the registers
that it had; only a constant (`Op.constant`) may be dropped. What the allocator adds has no `values`:
moves, stores to and loads from spill slots, and copies of constants. It adds them between Uops, or in
a new block on an edge, and it removes the phis.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from sysy_compiler.llvm.ir import Data, DebugValues, Mention, Site
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import COUNT, FIRST_FLOAT

FIRST_VREG = COUNT


@dataclass(slots=True, eq=False)
class Slot:
    """A piece of the stack frame. The stack map gives it its offset from `sp`."""

    name: str
    size: int
    is_spill: bool = False
    offset: int = 0


@dataclass(slots=True, eq=False)
class Uop:
    op: Op
    dest: int = 0
    """0 if there is none."""
    sources: tuple[int, ...] = ()
    """For a load or store, the base address comes first. For a call or return, the machine registers read."""
    immediate: int = 0
    site: Site = ()
    symbol: str = ""
    slot: Slot | None = None
    """Its offset is added to the immediate of a `FRAME`, or of a load or store whose base is `sp`."""
    region: object = None
    """The object that a load or store touches, if known. Different regions never overlap."""
    clobbers: int = 0
    """The machine registers that a call may change, a bit for each."""
    exact: bool = False
    """This operation on words does not overflow, so it gives what its 64-bit form would.
    On a move, the value is a word."""
    values: tuple[int, ...] = ()
    """After allocation: the `dest` and `sources` from before it."""
    line: int = -1
    """After printing: its line in the function's listing."""

    def copy(self, dest: int) -> Uop:
        return Uop(
            self.op,
            dest,
            self.sources,
            self.immediate,
            self.site,
            self.symbol,
            self.slot,
            self.region,
            self.clobbers,
            self.exact,
        )


@dataclass(slots=True, eq=False)
class Phi:
    dest: int
    sources: dict[Block, int]


@dataclass(slots=True, eq=False)
class Loop:
    header: Block
    blocks: list[Block] = field(default_factory=list)
    """Those in no inner loop."""
    parent: Loop | None = None
    depth: int = 1


@dataclass(slots=True, eq=False, repr=False)
class Block:
    name: str
    uops: list[Uop] = field(default_factory=list)
    """The last is a jump, branch, return or tail call, and no other is."""
    successors: list[Block] = field(default_factory=list)
    """All different. A branch goes to the first if it is taken, else to the second."""
    predecessors: list[Block] = field(default_factory=list)
    phis: list[Phi] = field(default_factory=list)
    copied: tuple[Block, ...] = ()
    """The blocks whose code tail duplication has copied into it. This never changes the code."""
    source_index: int | None = None
    """The place in the function of the LLVM block that it was selected from."""
    # `flow.analyse` fills in the rest.
    number: int = 0
    dominator: Block | None = None
    loop: Loop | None = None
    frequency: float = 1.0

    @property
    def depth(self) -> int:
        return self.loop.depth if self.loop else 0


@dataclass(slots=True, eq=False)
class Function:
    name: str
    site: Site = ()
    blocks: list[Block] = field(default_factory=list)
    """The entrance comes first, and has no predecessor."""
    floats: list[bool] = field(default_factory=lambda: [n >= FIRST_FLOAT for n in range(COUNT)])
    """For each register, whether it is in the float file."""
    slots: list[Slot] = field(default_factory=list)
    outgoing: int = 0
    """Bytes at the bottom of the frame for the arguments of calls."""
    frame_size: int = 0
    data: list[Data] = field(default_factory=list)
    is_readable: bool = False
    """At `-Og`: an operator is its own instruction, and the frame is made at the entrance."""
    assigned: set[int] = field(default_factory=set)
    """The VRegs that a statement sets by a copy or to a constant. Each keeps its own instruction."""
    # The rest is for the editor, and never changes the code.
    mentions: dict[int, tuple[Mention, ...]] = field(default_factory=dict)
    """For each VReg, the reads and writes of the user's variables whose value it holds."""
    debug_values: DebugValues = field(default_factory=list)
    parameters: dict[int, str] = field(default_factory=dict)
    """The name of the parameter that each of these VRegs receives. An array has no mentions."""
    arguments: list[tuple[str, int]] = field(default_factory=list)
    """Each parameter's name, and its place as `place_arguments` gives it."""
    dropped_moves: dict[Uop, list[Uop]] = field(default_factory=dict)
    """After the stack map: the moves of a register to itself that stood just before each instruction."""
    homes: dict[int, Slot | None] = field(default_factory=dict)
    """After allocation: each VReg that was left, with its spill slot if it has one."""

    def new_vreg(self, is_float: bool) -> int:
        self.floats.append(is_float)
        return len(self.floats) - 1

    def replace(self, replacements: dict[int, int]) -> None:
        """Read each value's replacement in its place. No replacement may itself be replaced."""
        if not replacements:
            return
        replaced = replacements.keys()
        for block in self.blocks:
            for phi in block.phis:
                phi.sources = {edge: replacements.get(source, source) for edge, source in phi.sources.items()}
            for uop in block.uops:
                if not replaced.isdisjoint(uop.sources):
                    uop.sources = tuple([replacements.get(source, source) for source in uop.sources])
        for old, new in replacements.items():
            if old in self.mentions:
                self.mentions[new] = self.mentions.get(new, ()) + self.mentions.pop(old)
