"""Assemble a program and the runtime library, and lay them out as one image of memory."""

from itertools import groupby

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.assembler.directives import too_large
from sysy_compiler.machine.assembler.errors import AssemblyError
from sysy_compiler.machine.assembler.image import PAGE, Image
from sysy_compiler.machine.assembler.linker import Linker
from sysy_compiler.machine.assembler.objects import MOST_BYTES, Region, Section
from sysy_compiler.machine.assembler.reader import read
from sysy_compiler.target.machines import Target

Placed = dict[Section, list[int]]
"""Sections, with the address of each piece and of the end."""


def assemble(text: str, base: int, target: Target = Target.RV64, library: str = "") -> Image:
    """Each of the two texts sees its own names first, and then those of the other that do not start `.L`."""
    try:
        return _link(Linker(read(text, target)), Linker(read(library, target)), base)
    except AssemblyError as error:
        from sysy_compiler.machine.assembler.hints import other_target

        raise AssemblyError(error.line, error.cause, other_target(text, target)) from None


def _link(program: Linker, library: Linker, base: int) -> Image:
    library_start = _round_up(_place([program], [Region.CODE], base), 4)
    text_end = _place([library], [Region.CODE], library_start)
    data_start = _round_up(text_end, PAGE)
    variables = _round_up(_place([library, program], [Region.CONSTANTS], data_start), PAGE)
    writable = [Region.SMALL_DATA, Region.SMALL_ZEROS, Region.DATA, Region.ZEROS]
    end = _place([library, program], writable, variables)

    own, provided = program.symbols(), library.symbols()
    program.fill(_public(provided))
    try:
        library.fill(_public(own))
    except AssemblyError as error:
        # The program lacks what the library calls. No line of the library would mean anything to the user.
        raise AssemblyError(0, error.cause) from None

    placed = program.addresses | library.addresses
    code = {section: addresses for section, addresses in placed.items() if section.region is Region.CODE}
    text = bytearray(text_end - base)
    for section, addresses in code.items():
        text[addresses[0] - base : addresses[-1] - base] = b"".join(section.contents)
    own_code = [section for section in code if section in program.addresses]
    return Image(
        target=program.file.target,
        base=base,
        text=bytes(text),
        library_start=library_start,
        data=sorted(
            each for section in placed if section not in code for each in _stretches(section, placed)
        ),
        data_start=data_start,
        read_only=range(data_start, variables),
        end=end,
        symbols=provided | own,
        library_symbols=provided,
        starts=[address for section in own_code for address in code[section][:-1]],
        lines=[line for section in own_code for line in section.lines],
        tables=frozenset(
            code[section][index] for section in own_code for index in section.tables if section.sizes[index]
        ),
    )


def _round_up(address: int, boundary: int) -> int:
    return address + -address % boundary


def _place(linkers: list[Linker], regions: list[Region], address: int) -> int:
    for region in regions:
        for linker in linkers:
            target = linker.file.target
            for section in linker.file.sections.values():
                if (
                    section.region is region
                    and (address := linker.place(section, address)) > MOST_BYTES[target]
                ):
                    _, line = max(zip(section.sizes, section.lines, strict=True), default=(0, 0))
                    raise AssemblyError(line, too_large(target).cause)
    return address


def _public(symbols: dict[str, int]) -> dict[str, int]:
    return {name: address for name, address in symbols.items() if not name.startswith(".L")}


def _stretches(section: Section, placed: Placed) -> list[tuple[int, bytes]]:
    """The runs of stored bytes that are not all zero, so that a large `.zero` costs nothing."""
    stretches = []
    contents, sizes = section.contents, section.sizes
    for is_stored, run in groupby(range(len(sizes)), lambda index: len(contents[index]) == sizes[index]):
        indices = list(run)
        stretch = b"".join(contents[indices[0] : indices[-1] + 1])
        if is_stored and any(stretch):
            if section.region in (Region.ZEROS, Region.SMALL_ZEROS):
                line = next(section.lines[index] for index in indices if any(contents[index]))
                raise AssemblyError(line, Message("`.bss` holds only zeros: put this in `.data`"))
            stretches.append((placed[section][indices[0]], stretch))
    return stretches
