"""The directives that choose sections, define symbols and make data."""

import re

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.assembler.errors import StatementError, shown
from sysy_compiler.machine.assembler.expressions import constant, parse
from sysy_compiler.machine.assembler.literals import real, strings
from sysy_compiler.machine.assembler.objects import MOST_BYTES, MOST_FILLED, ObjectFile, Region, Section
from sysy_compiler.machine.assembler.relocations import Code, Part, Relocation, data_bytes
from sysy_compiler.machine.assembler.statements import STRING
from sysy_compiler.target.machines import Target

NAME = rf"[\w.$]+|{STRING}"

_INTEGERS = {".byte": 1} | dict.fromkeys((".half", ".short", ".hword", ".2byte"), 2)
_INTEGERS |= dict.fromkeys((".word", ".long", ".int", ".4byte"), 4)
_INTEGERS |= dict.fromkeys((".dword", ".quad", ".8byte"), 8)
_REALS = {".float": 4, ".single": 4, ".double": 8}
_ENDINGS = {".ascii": b"", ".asciz": b"\0", ".string": b"\0"}
DATA = frozenset((*_INTEGERS, *_REALS, *_ENDINGS, ".uleb128", ".sleb128"))

# These speak to debuggers and to linkers of many files, or choose among encodings that do the same.
_IGNORED = {".globl", ".global", ".local", ".extern", ".hidden", ".protected", ".internal", ".type", ".size"}
_IGNORED |= {".file", ".loc", ".ident", ".option", ".addrsig", ".addrsig_sym", ".variant_cc", ".warning"}

_REGIONS = {"text": Region.CODE, "sdata": Region.SMALL_DATA, "sbss": Region.SMALL_ZEROS}
_REGIONS |= {
    "data": Region.DATA,
    "bss": Region.ZEROS,
    "rodata": Region.CONSTANTS,
    "srodata": Region.CONSTANTS,
}
_NOT_LOADED = (".debug", ".note", ".comment", ".eh_frame", ".gcc_except_table", ".llvm", ".riscv.attributes")
_MOST_ALIGNMENT = 16
_FORMS = {
    **dict.fromkeys((".text", ".data", ".bss", ".rodata", ".popsection", ".previous"), ""),
    **dict.fromkeys((".section", ".pushsection", ".weak"), " NAME"),
    **dict.fromkeys((".set", ".equ", ".equiv", ".eqv", ".attribute"), " NAME, VALUE"),
    **dict.fromkeys((".comm", ".lcomm"), " NAME, SIZE[, ALIGNMENT]"),
    **dict.fromkeys((".align", ".p2align", ".balign"), " ALIGNMENT[, FILL[, MOST]]"),
    **dict.fromkeys((".zero", ".space", ".skip"), " SIZE[, FILL]"),
    ".fill": " COUNT[, SIZE[, VALUE]]",
    ".error": ' "TEXT"',
}


def is_ignored(name: str) -> bool:
    return name in _IGNORED or name.startswith(".cfi_")


def data(name: str, operands: list[str], file: ObjectFile) -> Code:
    """What one of the `DATA` directives makes."""
    if name in _REALS:
        return b"".join(real(each, _REALS[name]) for each in operands), ()
    if name in _ENDINGS:
        return b"".join(strings(each) + _ENDINGS[name] for each in operands), ()
    if name not in _INTEGERS:
        return b"".join(_leb128(constant(each, file), name == ".sleb128") for each in operands), ()
    size, contents, relocations = _INTEGERS[name], bytearray(), []
    for operand in operands:
        file.offset = len(contents)
        value = parse(operand, file)
        if isinstance(value, int):
            contents += data_bytes(value, size)
        else:
            relocations.append(Relocation(len(contents), size, Part.WHOLE, value))
            contents += bytes(size)
    file.offset = 0
    return bytes(contents), tuple(relocations)


def _leb128(value: int, has_sign: bool) -> bytes:
    """Seven bits in each byte, lowest first. The top bit says that more follow."""
    if not has_sign:
        value %= 1 << 64
    bits = max(value, ~value).bit_length() + has_sign
    groups = [value >> shift & 0x7F for shift in range(0, max(bits, 1), 7)]
    return bytes([*(group | 0x80 for group in groups[:-1]), groups[-1]])


def symbol_name(text: str) -> str:
    if not re.fullmatch(NAME, text) or text == ".":
        raise StatementError(Message("`{text}` cannot be the name of a symbol", text=shown(text)))
    return text.strip('"')


class Directives:
    def __init__(self, file: ObjectFile) -> None:
        self._file = file
        self._previous = file.section
        self._pushed: list[Section] = []
        self._commons: dict[str, int] = {}
        self._filled = 0

    def obey(self, name: str, operands: list[str]) -> None:
        file = self._file
        match name, operands:
            case ".text" | ".data" | ".bss" | ".rodata", []:
                self._enter(self._section(name, []))
            case ".section" | ".pushsection", [section, *rest]:
                if name == ".pushsection":
                    self._pushed.append(file.section)
                self._enter(self._section(section.strip('"'), rest))
            case ".popsection", [] if self._pushed:
                self._enter(self._pushed.pop())
            case ".popsection", []:
                raise StatementError(Message("`{name}` has no `{opener}`", name=name, opener=".pushsection"))
            case ".previous", []:
                self._enter(self._previous)
            case ".set" | ".equ" | ".equiv" | ".eqv", [symbol, value]:
                file.equate(symbol_name(symbol), parse(value, file))
            case ".weak", [_, *_]:
                file.weak.update(map(symbol_name, operands))
            case ".comm" | ".lcomm", [symbol, size, *rest] if len(rest) < 2:
                self._common(symbol_name(symbol), self._size(size), rest)
            case ".align" | ".p2align" | ".balign", [boundary, *rest] if len(rest) < 3:
                self._align(self._boundary(boundary, is_power=name != ".balign"), *rest)
            case ".zero" | ".space" | ".skip", [count, *rest] if len(rest) < 2:
                self._fill(count, "1", *rest)
            case ".fill", [count, *rest] if len(rest) < 3:
                self._fill(count, *rest)
            case ".attribute", [tag, value]:
                self._attribute(tag, value)
            case ".error", [text]:
                raise StatementError(Message("`.error` says: {text}", text=shown(text)))
            case _ if name in _FORMS:
                raise StatementError(
                    Message("`{name}` is written `{name}{form}`", name=name, form=_FORMS[name])
                )
            case _:
                raise StatementError(Message("the directive `{name}` is not supported", name=shown(name)))

    def _enter(self, section: Section) -> None:
        self._previous, self._file.section = self._file.section, section

    def _section(self, name: str, rest: list[str]) -> Section:
        """`.text.startup` is code, as `.text` is. The flags decide for a name that is not a usual one."""
        if name.startswith((".init_array", ".fini_array", ".ctors")):
            raise StatementError(Message("`{name}` is not supported: only `main` is run", name=shown(name)))
        flags = rest[0] if rest else "w"
        region = _REGIONS.get(name.removeprefix(".").partition(".")[0])
        if name.startswith(_NOT_LOADED):
            region = Region.DISCARDED
        elif "x" in flags:
            region = Region.CODE
        elif region is None:
            region = Region.DATA if "w" in flags else Region.CONSTANTS
        return self._file.open(name, region)

    def _size(self, text: str) -> int:
        size = constant(text, self._file)
        if size < 0:
            raise StatementError(Message("the size {size} is negative", size=size))
        return size

    def _common(self, name: str, size: int, rest: list[str]) -> None:
        if self._commons.get(name) == size:
            return
        self._commons[name] = size
        file = self._file
        section = file.open("COMMON", Region.ZEROS)
        section.align(self._boundary(rest[0], is_power=False) if rest else 8, file.line)
        file.label(name, section)
        section.add_data((b"", ()), file.line, zeros=size)

    def _boundary(self, text: str, is_power: bool) -> int:
        value = constant(text, self._file)
        if is_power and not 0 <= value <= _MOST_ALIGNMENT:
            raise StatementError(
                Message(
                    "this alignment is the exponent of a power of two, and {value} is outside 0 to {most}",
                    value=value,
                    most=_MOST_ALIGNMENT,
                )
            )
        most = 1 << _MOST_ALIGNMENT
        if not is_power and (value & value - 1 or not 0 <= value <= most):
            raise StatementError(
                Message("the alignment {value} is not a power of two up to {most}", value=value, most=most)
            )
        return 1 << value if is_power else max(value, 1)

    def _align(self, boundary: int, fill: str = "", most: str = "") -> None:
        file = self._file
        byte = constant(fill, file) & 0xFF if fill else None
        if byte or file.section.region is Region.CODE:
            self._count_filled(boundary)
        file.section.align(boundary, file.line, self._size(most or "0") or None, byte)

    def _fill(self, count: str, size: str = "1", value: str = "0") -> None:
        """As in GNU as, an element has at most eight bytes, of which the value gives the low four."""
        file = self._file
        element = (constant(value, file) % (1 << 32)).to_bytes(8, "little")[: self._size(size)]
        times = self._size(count)
        if times * len(element) > MOST_BYTES[file.target]:
            raise too_large(file.target)
        if any(element) or file.section.region is Region.CODE:
            self._count_filled(times * len(element))
            file.section.add_data((element * times, ()), file.line)
        else:
            file.section.add_data((b"", ()), file.line, zeros=times * len(element))

    def _count_filled(self, size: int) -> None:
        self._filled += size
        if self._filled > MOST_FILLED:
            raise StatementError(
                Message(
                    "fills ask for more than {most} MB; only zeros in a data section may be larger",
                    most=MOST_FILLED >> 20,
                )
            )

    def _attribute(self, tag: str, value: str) -> None:
        named, target = value.strip('"')[:4].upper(), self._file.target
        if tag in ("arch", "Tag_RISCV_arch", "5") and named in Target.__members__ and named != target.name:
            raise StatementError(
                Message(
                    "this file is for {named}, and the target is {target}", named=named, target=target.name
                )
            )


def too_large(target: Target) -> StatementError:
    most = MOST_BYTES[target] >> 30
    return StatementError(Message("the program needs more than {most} GB of memory", most=most))
