"""What a hover says of data in memory: arrays, initialisers, subscripts and the bits of a float."""

import math
from collections.abc import Mapping

from sysy_compiler.diagnostics.message import Message, plural
from sysy_compiler.semantics.arithmetic import convert, format_const
from sysy_compiler.semantics.symbols import VariableSymbol, known_contents, scalar_constant
from sysy_compiler.semantics.values import (
    INT_TYPE,
    UNKNOWN_SIZE,
    Const,
    Type,
    element_count,
    subscripts_of,
    widened,
)
from sysy_compiler.summaries.storage import CROWDING_ROW
from sysy_compiler.syntax import tree
from sysy_compiler.tuples.views.printer import declaration
from sysy_lsp.ide.hover.card import Card, code, with_rest
from sysy_lsp.ide.hover.quoting import Quoter, quoted, shorten

_ELEMENT_BYTES = 4
_MOST_ELEMENTS = 64
_MOST_PLACES = 8
_LONGEST_ZEROS = 8
"""A longer run at the end of a list is counted, not spelled out."""


def add_storage(card: Card, symbol: VariableSymbol) -> None:
    type_ = symbol.type
    if not type_.dimensions:
        add_float(card, scalar_constant(symbol))
        return
    if UNKNOWN_SIZE in type_.dimensions:
        return
    sizes = [size for size in type_.dimensions if size is not None]
    count, shape = math.prod(sizes), " × ".join(map(str, sizes))
    size = count * _ELEMENT_BYTES
    if type_.dimensions[0] is None:
        rows = Message("the address of any number of rows of {shape}, {n:,} bytes each.", shape=shape, n=size)
        elements = Message("the address of any number of elements, {n:,} bytes each.", n=size)
        card.add(Message("Shape"), rows if sizes else elements)
        _add_padding(card, type_)
        return
    elements = plural("{count:,} element.", "{count:,} elements.", count)
    product = Message("{shape} = {elements}", shape=shape, elements=elements)
    card.add(Message("Shape"), product if len(sizes) > 1 else elements)
    card.add(Message("Size"), Message("{size:,} bytes.", size=size))
    _add_padding(card, type_)
    if (contents := known_contents(symbol)) is not None:
        contents = contents[: _MOST_ELEMENTS + 1]
        values = {index: format_const(Const(widened(type_).base, bits)) for index, bits in contents}
        label = Message("Value") if symbol.is_const else Message("Initial value")
        card.add(label, code(_expanded(type_, values)))


def add_float(card: Card, constant: Const | None) -> None:
    if constant is None or constant.type is not tree.Scalar.FLOAT:
        return
    value, bits = float(constant.value), constant.bits & 0xFFFFFFFF
    if math.isfinite(value):
        digits, _, exponent = value.hex().partition("p")
        hexadecimal = f"{digits.rstrip('0').rstrip('.')}p{exponent}"
        card.add(Message("Decimal"), Message("`{value:.9g}`, to nine significant digits.", value=value))
        card.add(Message("As %a"), code(hexadecimal))
    else:
        card.add(Message("As %a"), code("-" * (bits >> 31) + str(abs(value))))
    sign, power, fraction = bits >> 31, bits >> 23 & 0xFF, bits & 0x7FFFFF
    fields = Message("sign {s}, exponent {e:08b}, fraction {f:023b}", s=sign, e=power, f=fraction)
    card.add(Message("Bits"), Message("`0x{bits:08x}`: {fields}.", bits=bits, fields=fields))


def describe_initialiser(quoter: Quoter, node: tree.Declarator, offset: int) -> Card | None:
    """`offset` picks the nested list whose elements are placed."""
    checked = quoter.checked
    symbol, layout = checked.symbols.get(node.id), checked.layouts.get(node.id)
    if layout is None or not isinstance(symbol, VariableSymbol) or not symbol.type.dimensions:
        return None
    type_, name = symbol.type, shorten(symbol.name)

    def value(expression: tree.Expression) -> str:
        constant = checked.constants.get(expression.id)
        return format_const(convert(constant, type_.base)) if constant else quoter.text(expression)

    card = Card(declaration(type_, name))
    values = {index: value(each) for index, each in layout[: _MOST_ELEMENTS + 1]}
    card.add(Message("Layout"), code(_expanded(type_, values)))
    sizes = type_.dimensions
    given = plural(
        "{given:,} of {count:,} element; any others are zero.",
        "{given:,} of {count:,} elements; any others are zero.",
        element_count(sizes),
        given=len(layout),
    )
    card.add(Message("Given"), given)
    later = [(index, each) for index, each in layout if each.start >= offset]
    places = []
    for index, each in later[:_MOST_PLACES]:
        store = code(f"{name}{subscripts_of(sizes, index)} = {value(each)}")
        places.append(Message("{store}, at byte {byte:,}", store=store, byte=index * _ELEMENT_BYTES))
    card.add(Message("From here"), *with_rest(places, len(later)))
    return card


def add_offset(card: Card, quoter: Quoter, node: tree.Access) -> None:
    checked, symbol = quoter.checked, quoter.checked.symbols.get(node.id)
    if not isinstance(symbol, VariableSymbol) or node.id not in checked.types:
        return
    sizes = symbol.type.dimensions
    if UNKNOWN_SIZE in sizes or any(checked.types.get(each.id) is not INT_TYPE for each in node.subscripts):
        return
    terms, known = [], []
    for depth, subscript in enumerate(node.subscripts):
        stride = _ELEMENT_BYTES * element_count(sizes[depth + 1 :])
        text = quoter.text(subscript)
        terms.append(f"({text}) * {stride}" if isinstance(subscript, tree.Binary) else f"{text} * {stride}")
        if constant := checked.constants.get(subscript.id):
            known.append(constant.bits * stride)
    total = code(" + ".join(terms)) + (f" = {sum(known):,}" if len(known) == len(terms) else "")
    offset = Message("{total}, from the start of {name}.", total=total, name=quoted(node.name))
    card.add(Message("Byte offset"), offset)
    _add_padding(card, symbol.type)


def _add_padding(card: Card, type_: Type) -> None:
    if len(type_.dimensions) > 1 and (type_.dimensions[-1] or 1) % CROWDING_ROW == 0:
        note = Message("this is the layout as declared; optimised code may pad rows of this length.")
        card.add(Message("Padding"), note)


def _expanded(type_: Type, values: Mapping[int, str]) -> str:
    """Write an initialiser with every brace. For a long list, `values` need only hold the start."""
    sizes = [size or 0 for size in type_.dimensions]
    zero, last = format_const(Const(widened(type_).base, 0)), max(values, default=-1)
    room = _MOST_ELEMENTS

    def spell(depth: int, start: int) -> str:
        nonlocal room
        if depth == len(sizes) or not sizes[depth]:
            room -= 1
            return values.get(start, zero) if depth == len(sizes) else "{}"
        stride, parts = math.prod(sizes[depth + 1 :]), []
        for number in range(sizes[depth]):
            first, left = start + number * stride, (sizes[depth] - number) * stride
            if left > _LONGEST_ZEROS and first > last and len(values) <= _MOST_ELEMENTS:
                parts.append(str(Message("… {count:,} zeros", count=left)))
                break
            if room <= 0:
                parts.append("…")
                break
            parts.append(spell(depth + 1, first))
        return f"{{{', '.join(parts)}}}"

    return spell(0, 0)
