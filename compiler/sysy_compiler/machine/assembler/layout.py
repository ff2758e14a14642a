"""Lay out the assembly that we print as an image of memory: the code, then the data from the next page."""

import re
import struct

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.assembler.encoder import Encoded, aim, encode, number
from sysy_compiler.machine.assembler.errors import AssemblyError
from sysy_compiler.machine.assembler.image import PAGE, Image
from sysy_compiler.target.machines import Target

_SIZES = {".byte": 1, ".half": 2, ".word": 4, ".dword": 8}
_IGNORED = (".globl", ".type", ".size")
# Small things first, so that large arrays do not push them out of the reach of `lla`.
_DATA_SECTIONS = (".sdata", ".sbss", ".rodata", ".data", ".bss")
_LABEL = re.compile(r"([\w.$]+):\s*")
_REFERENCE = re.compile(r"([\w.$]+)\s*(?:([+-])\s*(\w+))?")
_NOP = encode("mv", "zero, zero").words


def assemble(text: str, base: int, target: Target = Target.RV64, library: str = "") -> Image:
    assembler = _Assembler()
    assembler.read(text)
    own_words, own_names = len(assembler.words), set(assembler.defined)
    assembler.read(f".text\n{library}")
    return assembler.link(base, target, own_words, own_names)


class _Section:
    """Data, kept as stretches so that `.zero` costs nothing."""

    def __init__(self) -> None:
        self.size = 0
        self.alignment = 8
        self.labels: dict[str, int] = {}
        self.stretches: list[tuple[int, bytearray]] = []

    def open_stretch(self) -> bytearray:
        if not self.stretches or self.stretches[-1][0] + len(self.stretches[-1][1]) != self.size:
            self.stretches.append((self.size, bytearray()))
        return self.stretches[-1][1]


class _Assembler:
    def __init__(self) -> None:
        self.words: list[int] = []
        self.lines: list[int] = []
        self.code_labels: dict[str, int] = {}
        self.defined: set[str] = set()
        self.sections = {name: _Section() for name in _DATA_SECTIONS}
        # None stands for the code.
        self.section: _Section | None = None
        # What waits for an address: a word's index; and a line, a stretch, an offset in it and a size.
        self.jumps: list[tuple[int, tuple[int, ...], str]] = []
        self.pointers: list[tuple[int, bytearray, int, int, str]] = []

    def read(self, text: str) -> None:
        # Most lines repeat an earlier one, and are encoded once.
        known: dict[str, Encoded] = {}
        words, lines = self.words, self.lines
        for line, written in enumerate(text.split("\n")):
            statement = written.partition("#")[0].strip()
            if not statement:
                continue
            encoded = known.get(statement)
            if encoded is None:
                try:
                    encoded = self._statement(statement, line)
                except ValueError as error:
                    raise AssemblyError(line, Message("{cause}", cause=error)) from None
                if encoded is None:
                    continue
                if ":" not in statement:
                    known[statement] = encoded
            if self.section is not None:
                raise AssemblyError(line, Message("an instruction must be in `.text`"))
            code, target = encoded
            if target is not None:
                self.jumps.append((len(words), code, target))
            words += code
            lines += [line] * len(code)

    def _statement(self, statement: str, line: int) -> Encoded | None:
        while ":" in statement and (label := _LABEL.match(statement)):
            self._define(label[1])
            statement = statement[label.end() :]
        if not statement:
            return None
        name = statement.split(None, 1)[0]
        operands = statement[len(name) :].lstrip()
        if name[0] != ".":
            return encode(name, operands)
        self._directive(name, operands, line)
        return None

    def _define(self, label: str) -> None:
        if label in self.defined:
            raise ValueError(f"`{label}` is defined twice")
        self.defined.add(label)
        if self.section is None:
            self.code_labels[label] = 4 * len(self.words)
        else:
            self.section.labels[label] = self.section.size

    def _directive(self, name: str, operands: str, line: int) -> None:
        if name in (".text", ".data", ".bss", ".section"):
            chosen = operands.partition(",")[0].strip() if name == ".section" else name
            self.section = None if chosen == ".text" else self.sections.setdefault(chosen, _Section())
        elif name == ".p2align":
            self._align(number(operands), line)
        elif name == ".zero" or name in _SIZES:
            if self.section is None:
                raise ValueError(f"`{name}` must be in a data section")
            if name != ".zero":
                self._values(self.section, _SIZES[name], operands, line)
            elif (size := number(operands)) >= 0:
                self.section.size += size
            else:
                raise ValueError(f"the size {size} is negative")
        elif name not in _IGNORED:
            raise ValueError(f"there is no directive `{name}`")

    def _align(self, power: int, line: int) -> None:
        if not 0 <= power < PAGE.bit_length():
            raise ValueError(f"the alignment {power} is outside 0 to {PAGE.bit_length() - 1}")
        if self.section is None:
            padding = -4 * len(self.words) % (1 << power) // 4
            self.words += _NOP * padding
            self.lines += [line] * padding
        else:
            self.section.size += -self.section.size % (1 << power)
            self.section.alignment = max(self.section.alignment, 1 << power)

    def _values(self, section: _Section, size: int, operands: str, line: int) -> None:
        stretch = section.open_stretch()
        for operand in map(str.strip, operands.split(",")):
            if operand[:1] in "+-0123456789":
                stretch += _bytes_of(number(operand), size)
            else:
                self.pointers.append((line, stretch, len(stretch), size, operand))
                stretch += bytes(size)
            section.size += size

    def link(self, base: int, machine: Target, own_words: int, own_names: set[str]) -> Image:
        words = self.words
        symbols = {label: base + offset for label, offset in self.code_labels.items()}
        end = base + 4 * len(words)
        data_start = end = end + -end % PAGE
        stretches = []
        for section in self.sections.values():
            end += -end % section.alignment
            symbols |= {label: end + offset for label, offset in section.labels.items()}
            stretches += [(end + offset, stretch) for offset, stretch in section.stretches]
            end += section.size
        line = 0
        try:
            for index, code, target in self.jumps:
                line = self.lines[index]
                words[index : index + len(code)] = aim(code, _address(target, symbols) - base - 4 * index)
            for line, stretch, at, size, target in self.pointers:  # noqa: B007
                stretch[at : at + size] = _bytes_of(_address(target, symbols), size)
        except ValueError as error:
            raise AssemblyError(line, Message("{cause}", cause=error)) from None
        data = [(address, bytes(stretch)) for address, stretch in stretches if any(stretch)]
        return Image(
            machine,
            base,
            struct.pack(f"<{len(words)}I", *words),
            base + 4 * own_words,
            data,
            data_start,
            range(data_start, data_start),
            end,
            symbols,
            {name: at for name, at in symbols.items() if name not in own_names},
            list(range(base, base + 4 * own_words, 4)),
            self.lines[:own_words],
            frozenset(),
        )


def _bytes_of(value: int, size: int) -> bytes:
    if not -(1 << 8 * size - 1) <= value < 1 << 8 * size:
        raise ValueError(f"{value} does not fit in {8 * size} bits")
    return value.to_bytes(size, "little", signed=value < 0)


def _address(reference: str, symbols: dict[str, int]) -> int:
    if reference in symbols:
        return symbols[reference]
    match = _REFERENCE.fullmatch(reference)
    if match is None or match[1] not in symbols:
        raise ValueError(f"`{reference}` is not defined")
    return symbols[match[1]] + (number(match[2] + match[3]) if match[2] else 0)
