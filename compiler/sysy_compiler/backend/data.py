"""Print what is not a function: the file's header, globals, private constants and routines."""

from collections.abc import Iterable

from sysy_compiler.backend.labels import symbol_label, user_label
from sysy_compiler.backend.routines import ROUTINES
from sysy_compiler.llvm.ir import Data, Symbol
from sysy_compiler.semantics.symbols import GlobalSymbol
from sysy_compiler.semantics.values import element_count
from sysy_compiler.syntax.positions import Listing, Position

INDENT = "    "
_DIRECTIVES = {1: ".byte", 2: ".half", 4: ".word", 8: ".dword"}
_PER_LINE = 8
_LINE, _WAY = 64, 4096
"""In bytes. Addresses that lie a multiple of `_WAY` apart compete for one set of the first cache."""
_GAP = 5 * _LINE
"""After an array of about such a length, this keeps `a[i]` and the next array's `b[i]` in different sets."""
# By whether it is an array, and whether any of it is not zero. GNU as knows no flags for the small ones.
_SECTIONS = {
    (True, True): ".data",
    (True, False): ".bss",
    (False, True): '.section .sdata, "aw", @progbits',
    (False, False): '.section .sbss, "aw", @nobits',
}


def instruction_line(mnemonic: str, operands: str) -> str:
    return f"{INDENT}{mnemonic:7} {operands}".rstrip()


def print_header() -> Listing:
    listing = Listing()
    listing.add("# RV64GC, LP64D")
    listing.add(f'{INDENT}.section .note.GNU-stack, "", @progbits')
    return listing


def print_global(symbol: GlobalSymbol, position: Position | None, spaced: bool = False) -> Listing:
    """Scalars go in the small sections, where the linker can reach them from `gp` in one instruction."""
    is_array = bool(symbol.type.dimensions)
    length = element_count(symbol.type.dimensions)
    pieces: list[tuple[int, int | str]] = []
    done = 0
    for index, bits in symbol.contents:
        pieces += [(4 * (index - done), 0), (4, bits)]
        done = index + 1
    pieces.append((4 * (length - done), 0))
    section = _SECTIONS[is_array, bool(symbol.contents)]
    listing = Listing()
    if is_array or not symbol.is_const:
        _print_object(listing, section, 3 if is_array else 2, user_label(symbol.name), pieces, position)
    if spaced and is_array and 4 * length >= _WAY and min(4 * length % _WAY, -4 * length % _WAY) < _LINE:
        listing.add(f"{INDENT}.zero {_GAP}")
    return listing


def print_private(listing: Listing, data: Data, function: str) -> None:
    pieces = [
        (
            size,
            f"{symbol_label(value.name, function)}{value.offset:+}" if isinstance(value, Symbol) else value,
        )
        for size, value in data.pieces
    ]
    _print_object(
        listing,
        _SECTIONS[True, any(value for _, value in pieces)],
        3,
        symbol_label(data.name, function),
        pieces,
        None,
    )


def _print_object(
    listing: Listing,
    section: str,
    alignment: int,
    label: str,
    pieces: list[tuple[int, int | str]],
    at: Position | None,
) -> None:
    listing.add("")
    listing.add(INDENT + section)
    listing.add(f"{INDENT}.p2align {alignment}")
    listing.add(f"{label}:", at)
    rows: list[tuple[str, list[int | str]]] = []
    for size, value in pieces:
        if value == 0 and (size != 4 or len(pieces) == 1):
            rows += [(".zero", [size])] if size else []
        elif rows and rows[-1][0] == _DIRECTIVES[size] and len(rows[-1][1]) < _PER_LINE:
            rows[-1][1].append(value)
        else:
            rows.append((_DIRECTIVES[size], [value]))
    for directive, values in rows:
        listing.add(f"{INDENT}{directive} {', '.join(map(str, values))}", at)


def print_routines(names: Iterable[str]) -> Listing:
    listing = Listing()
    for name in sorted(set(names)):
        for line in ("", f"{INDENT}.text", f"{INDENT}.p2align 1", f"{name}:"):
            listing.add(line)
        for line in ROUTINES[name]():
            mnemonic, _, operands = line.partition(" ")
            listing.add(line if line.endswith(":") else instruction_line(mnemonic, operands))
    return listing
