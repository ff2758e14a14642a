"""The chart of an allocation: the code that the allocator saw, and where each value is at each point.

Points are those of `regalloc.webs`, so row `n` reads at point `2n` and writes at point `2n + 1`.
"""

from dataclasses import dataclass

from sysy_compiler.analysis.bit_set import BitSet
from sysy_compiler.backend.charts.explanations import explain
from sysy_compiler.backend.charts.names import name_webs, variables_in
from sysy_compiler.backend.ir import FIRST_VREG, Function
from sysy_compiler.backend.regalloc.decisions import RecordedAssignment
from sysy_compiler.backend.regalloc.splitting import Piece
from sysy_compiler.backend.regalloc.webs import Ranges, Web
from sysy_compiler.backend.views import block_names, operands_of
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.llvm.ir import Site
from sysy_compiler.target.registers import NAMES


@dataclass(frozen=True, slots=True)
class Row:
    """A Uop, or the start of a block, where its phis write."""

    text: str
    site: Site
    block: str
    starts_block: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class LiveRange:
    """All that one web spends in one place. A web that was never split has only one."""

    name: str
    variables: tuple[str, ...]
    vregs: tuple[int, ...]
    is_float: bool
    is_constant: bool
    register: int
    """0 while it has none."""
    points: BitSet
    first_use: int
    """The first row that writes or reads it here, or else its first row."""

    @property
    def place(self) -> str:
        return NAMES[self.register] if self.register else "remade" if self.is_constant else "stack"


@dataclass(frozen=True, slots=True)
class Note:
    message: Message
    site: Site


@dataclass(frozen=True, slots=True)
class AllocationChart:
    function: str
    site: Site
    rows: list[Row]
    ranges: list[LiveRange]
    reserved: dict[int, BitSet]
    """For each register that a range has, the points at which the calling convention takes it."""
    notes: list[Note]
    """One for each eviction, split and spill. Those of one web stand together, in the order they happened."""


def chart_allocation(ranges: Ranges) -> AllocationChart:
    """Assign registers just as `allocate` does, but describe the result in place of rewriting the code."""
    function, assignment = ranges.function, RecordedAssignment(ranges)
    webs = sorted(dict.fromkeys(ranges.webs.values()), key=lambda web: (min(web.points), min(web.vregs)))
    pieces: dict[Web, list[Piece]] = {web: [] for web in webs}
    for piece in assignment.run():
        pieces[piece.web].append(piece)
    names = name_webs(function, webs)
    rows = _rows(ranges, names)
    found = [each for web in webs for each in _by_place(function, web, names[web], pieces[web])]
    reserved = {each.register: ranges.fixed[each.register] for each in found if each.register}
    rank, blocks = {web: index for index, web in enumerate(webs)}, [row.block for row in rows]
    notes = [
        Note(
            explain(decision, names, blocks), rows[_first_use(decision.piece.web, decision.piece.points)].site
        )
        for decision in sorted(assignment.decisions, key=lambda decision: rank[decision.piece.web])
    ]
    return AllocationChart(function.name, function.site, rows, found, reserved, notes)


def _rows(ranges: Ranges, names: dict[Web, str]) -> list[Row]:
    def name(register: int) -> str:
        return NAMES[register] if register < FIRST_VREG else names[ranges.webs[register]]

    rows, labels = [], block_names(ranges.function)
    for block, label in labels.items():
        rows.append(Row(f"{label}:", (), label, starts_block=True))
        targets = " else ".join(labels[successor] for successor in block.successors)
        for uop in block.uops:
            operands = operands_of(uop, name, targets, uop.slot.name if uop.slot else "")
            rows.append(Row(f"{uop.op.mnemonic:6} {operands}".rstrip(), uop.site, label))
    return rows


def _by_place(function: Function, web: Web, name: str, pieces: list[Piece]) -> list[LiveRange]:
    places = {0: web.points.copy()}
    for piece in pieces:
        places[piece.register] = places.get(piece.register, BitSet()) | piece.points
        places[0] -= piece.points
    variables, vregs = variables_in(function, web.vregs), tuple(web.vregs)
    is_constant = web.constant is not None
    return [
        LiveRange(
            name, variables, vregs, web.is_float, is_constant, register, points, _first_use(web, points)
        )
        for register, points in places.items()
        if points
    ]


def _first_use(web: Web, points: BitSet) -> int:
    return next((use for use in web.uses if use in points), min(points, default=0)) // 2
