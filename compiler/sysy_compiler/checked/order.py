"""Evaluate operands that C leaves unsequenced, in an order that is chosen when the program runs.

Each evaluation of operands that could interfere is a numbered choice. The first `settings[0]` choices
go right to left, and the program stops after the one numbered `settings[1]`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sysy_compiler.checked.sites import VALUES, Kind
from sysy_compiler.checked.writer import Array, Writer
from sysy_compiler.semantics.wording import quote
from sysy_compiler.syntax.tree import Expression, Node, Scalar


@dataclass(slots=True)
class Value:
    """`text` has no effect and cannot fault: the lines written before it have done all that."""

    text: str
    reads: int = 0
    writes: int = 0
    array: Array | None = None
    """If given, the value is this array, and `text` is its offset."""


def together(text: str, parts: Sequence[Value]) -> Value:
    whole = Value(text)
    for part in parts:
        whole.reads |= part.reads
        whole.writes |= part.writes
    return whole


def unsequenced(
    out: Writer, whole: Node, operands: Sequence[Expression], evaluate: Callable[[Expression], Value]
) -> list[Value]:
    overlap = out.shared.effects.overlap
    values, marks = [], [len(out.lines)]
    reads = writes = 0
    interfere = False
    for operand in operands:
        value = evaluate(operand)
        values.append(value)
        marks.append(len(out.lines))
        if writes or value.writes:
            interfere |= overlap(writes, value.reads | value.writes) or overlap(reads, value.writes)
        reads, writes = reads | value.reads, writes | value.writes
    if interfere:
        _choose(out, whole, operands, values, marks)
    return values


def _choose(
    out: Writer, whole: Node, operands: Sequence[Expression], values: list[Value], marks: list[int]
) -> None:
    """Put the operands' lines, which `marks` divide, in a loop that takes them from either end."""
    pieces = [out.lines[marks[index] : marks[index + 1]] for index in range(len(values))]
    del out.lines[marks[0] :]
    shown: dict[str, str] = {}
    for operand, value, piece in zip(operands, values, pieces, strict=True):
        base = Scalar.INT if value.array else out.item.types[operand.id].base
        result = out.hold("0", base)
        piece.append(f"{result} = {value.text};")
        value.text = result
        if base is Scalar.INT and not value.array and value.reads | value.writes and len(shown) < VALUES:
            shown[result] = quote(out.item, operand)
    out.lines.append("choices = choices + (choices < 2147483647);")
    choice, step, last = out.hold("choices"), out.hold("0"), len(values) - 1
    out.lines.append(f"while ({step} <= {last}) {{")
    turn = out.hold(step)
    out.lines.append(f"if ({choice} <= settings[0]) {turn} = {last} - {step};")
    for index, piece in enumerate(pieces):
        out.lines += [f"if ({turn} == {index}) {{", *piece, "}"]
    out.lines.append(f"{step} = {step} + 1; }}")
    message = f"the result of {out.quote(whole)} depends on the order of evaluation"
    site = out.site(whole, Kind.EVALUATION_ORDER, message, operands=tuple(shown.values()))
    out.stop_if(f"{choice} == settings[1]", site, *shown)
