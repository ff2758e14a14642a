"""An object file: the sections and symbols of one text, before anything has an address."""

from bisect import bisect_left
from enum import IntEnum
from itertools import accumulate

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.assembler.errors import StatementError, shown
from sysy_compiler.machine.assembler.expressions import Expression, Operation
from sysy_compiler.machine.assembler.relocations import Code, Part, Relocation
from sysy_compiler.target.machines import Target

MOST_BYTES = {Target.RV64: 1 << 35, Target.RV32: 1 << 31}
"""Of a whole program in memory."""
MOST_FILLED = 1 << 26
"""Of the bytes that fills and alignments ask for, apart from zeros in data, which are not stored."""
_BRANCH_OPCODE = 0x63


class Region(IntEnum):
    """In the order of addresses. Small variables come first, so that arrays do not push them out of reach."""

    CODE = 0
    CONSTANTS = 1
    SMALL_DATA = 2
    SMALL_ZEROS = 3
    DATA = 4
    ZEROS = 5
    DISCARDED = 6


class Section:
    """A row of pieces, one for each statement. A label is the index of the piece that follows it."""

    def __init__(self, region: Region) -> None:
        self.region = region
        self.alignment = 1
        self.contents: list[bytes | bytearray] = []
        self.sizes: list[int] = []
        """A piece that is longer than its contents ends with zeros."""
        self.lines: list[int] = []
        self.relocations: dict[int, tuple[Relocation, ...]] = {}
        self.paddings: dict[int, tuple[int, int, int | None]] = {}
        """For each piece that aligns: the boundary, the most bytes to skip, and the byte to fill with."""
        self.tables: list[int] = []
        """The pieces that hold data, in a section of code."""
        self.elastic: list[int] = []
        """The pieces whose size is not settled: paddings, and branches."""
        self._sums = [0]

    def add(self, code: Code, line: int) -> None:
        contents, relocations = code
        if relocations:
            self.relocations[len(self.sizes)] = relocations
            if relocations[0].part is Part.DISTANCE and contents[0] & 0x7F == _BRANCH_OPCODE:
                self.elastic.append(len(self.sizes))
        self.contents.append(contents)
        self.sizes.append(len(contents))
        self.lines.append(line)

    def add_data(self, code: Code, line: int, zeros: int = 0) -> None:
        if self.region is Region.CODE:
            self.tables.append(len(self.sizes))
        self.add(code, line)
        self.sizes[-1] += zeros

    def align(self, boundary: int, line: int, most: int | None = None, fill: int | None = None) -> None:
        self.alignment = max(self.alignment, boundary)
        self.paddings[len(self.sizes)] = boundary, boundary if most is None else most, fill
        self.elastic.append(len(self.sizes))
        self.add((b"", ()), line)

    def distance(self, start: int, end: int) -> int | None:
        """Between two pieces, unless an elastic one lies between them."""
        if bisect_left(self.elastic, start) != bisect_left(self.elastic, end):
            return None
        self._sums[-1:] = accumulate(self.sizes[len(self._sums) - 1 :], initial=self._sums[-1])
        return self._sums[end] - self._sums[start]

    def offsets(self) -> list[int]:
        """Size the paddings, then give where each piece starts and where the last one ends."""
        offset = previous = 0
        for index, (boundary, most, _) in self.paddings.items():
            offset += sum(self.sizes[previous:index])
            padding = -offset % boundary
            self.sizes[index], previous = padding if padding <= most else 0, index
        return list(accumulate(self.sizes, initial=0))


class ObjectFile:
    """Names that the assembler makes up have a line break in them, so no name of the user's can clash."""

    def __init__(self, target: Target) -> None:
        self.target = target
        regions = {".text": Region.CODE, ".data": Region.DATA, ".bss": Region.ZEROS}
        self.sections = {name: Section(region) for name, region in regions.items()}
        self.section = self.sections[".text"]
        self.line = 0
        """Of the statement that is being read."""
        self.offset = 0
        """How many bytes that statement has made so far."""
        self.labels: dict[str, tuple[Section, int]] = {}
        self.equates: dict[str, Expression] = {}
        """What `.set` defined, for the linker. A use that comes before any `.set` takes the first one."""
        self.weak: set[str] = set()
        self.is_place_used = False
        """Set when a name was looked up whose meaning depends on where it stands."""
        self._current: dict[str, Expression] = {}
        self._local_counts: dict[str, int] = {}

    def open(self, name: str, region: Region) -> Section:
        if name not in self.sections:
            self.sections[name] = Section(region)
        return self.sections[name]

    def defines(self, name: str) -> bool:
        return name in self.labels or name in self.equates

    def label(self, name: str, section: Section) -> None:
        if name.isdecimal():
            self._local_counts[name] = self._local_counts.get(name, 0) + 1
            name = f"{name}\n{self._local_counts[name]}"
        if self.defines(name):
            raise StatementError(Message("`{name}` is defined twice", name=shown(name)))
        self.labels[name] = section, len(section.sizes)

    def equate(self, name: str, value: Expression) -> None:
        if name in self.labels:
            raise StatementError(Message("`{name}` is defined twice", name=shown(name)))
        if not isinstance(value, int | str):
            # With a name of its own, it is evaluated once, however often it is used.
            own_name = f"{name}\n={len(self.equates)}"
            self.equates[own_name], value = value, own_name
        self.equates.setdefault(name, value)
        self._current[name] = value

    def look_up(self, name: str) -> Expression:
        if name == ".":
            self.is_place_used = True
            start = self._new_label(self.section)
            return Operation("+", start, self.offset) if self.offset else start
        if name[-1] in "bf" and name[:-1].isdecimal():
            self.is_place_used = True
            count = self._local_counts.get(name[:-1], 0) + (name[-1] == "f")
            if count == 0:
                raise StatementError(
                    Message("no label `{name}:` comes before this line", name=shown(name[:-1]))
                )
            return f"{name[:-1]}\n{count}"
        return self._current.get(name, name)

    def distance(self, start: str, end: str) -> int | None:
        if start not in self.labels or end not in self.labels:
            return None
        (section, first), (other, last) = self.labels[start], self.labels[end]
        return section.distance(first, last) if section is other else None

    def got_entry(self, address: Expression) -> str:
        """The label of a new constant that holds the address, in the global offset table."""
        table, size = self.open(".got", Region.CONSTANTS), self.target.bytes
        table.align(size, self.line)
        name = self._new_label(table)
        table.add_data((bytes(size), (Relocation(0, size, Part.WHOLE, address),)), self.line)
        return name

    def _new_label(self, section: Section) -> str:
        name = f".\n{len(self.labels)}"
        self.label(name, section)
        return name
