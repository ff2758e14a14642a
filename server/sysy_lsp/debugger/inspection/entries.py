"""The rows of a debugger's tree of variables, and how a value becomes one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.arithmetic import format_const, make_int
from sysy_compiler.semantics.values import Const
from sysy_lsp.debugger.inspection.evaluation import Environment, entry_of, load
from sysy_lsp.debugger.inspection.values import Absent, Array, InMemory, InspectionError, Value, Word

PAGE = 100
"""No row has more children than this. A longer list is cut into pages, and pages of pages."""
_PREVIEW = 8
"""How many elements an array's own row shows."""
_GUESSED_LENGTH = 16
_SMALL = 1 << 16


@dataclass(frozen=True, slots=True)
class Entry:
    name: Message | str
    value: Message | str = ""
    type: str = ""
    note: Message | str = ""
    """Where the value is kept, and whether it is live."""
    expression: str | None = None
    """One that gives this value, in the same frame."""
    address: int | None = None
    """From where memory may be shown for this row."""
    memory: range | None = None
    """The bytes that every change of the value writes to, so that a watchpoint can be put on them."""
    children: Callable[[], list[Entry]] | None = None
    """It reads the machine, so it is valid only until the program moves."""

    @property
    def annotated(self) -> str:
        return f"{self.value}  ({self.note})" if self.note else str(self.value)


def paged(indices: range, entry_at: Callable[[int], Entry]) -> list[Entry]:
    if len(indices) <= PAGE:
        return [entry_at(index) for index in indices]
    size = PAGE
    while size * PAGE < len(indices):
        size *= PAGE
    pages = [indices[start : start + size] for start in range(0, len(indices), size)]
    return [Entry(f"[{page[0]}..{page[-1]}]", children=partial(paged, page, entry_at)) for page in pages]


def format_word(word: Word) -> str:
    """A number too wide for an `int` is most likely an address."""
    if make_int(word.number).bits != word.number:
        return f"{word.unsigned:#x}"
    return str(word.number) if -_SMALL < word.number < _SMALL else f"{word.number} = {word.unsigned:#x}"


def describe(name: str, value: Value, environment: Environment, expression: str | None) -> Entry:
    entry = Entry(name, _preview(value, environment, _PREVIEW)[0], expression=expression)
    if isinstance(value, Word):
        return replace(entry, address=value.unsigned)
    if isinstance(value, Const):
        return replace(entry, type=value.type.value)
    entry = replace(entry, type=str(value.type))
    if isinstance(value, Absent):
        return entry
    if isinstance(value, InMemory):
        size = value.size
        memory = None if size is None else range(value.address, value.address + size)
        entry = replace(entry, address=value.address, memory=memory)
    if value.type.dimensions:
        entry = replace(entry, children=partial(_elements, value, environment, expression))
    return entry


def _elements(array: Array, environment: Environment, expression: str | None) -> list[Entry]:
    def element(index: int) -> Entry:
        name = f"[{index}]"
        return describe(name, entry_of(array, index), environment, expression and expression + name)

    if array.length is not None:
        return paged(range(array.length), element)
    warning = Message("the length is not known, so these may run past the end")
    return [Entry("…", warning), *map(element, range(_GUESSED_LENGTH))]


def _preview(value: Value, environment: Environment, room: int) -> tuple[str, int]:
    """The value on one line, with at most `room` elements, and how many of them that took."""
    match value:
        case Word():
            return format_word(value), 1
        case Const():
            return format_const(value), 1
        case Absent():
            return f"<{value.reason}>", 1
        case InMemory() if not value.type.dimensions:
            try:
                return format_const(load(value, environment)), 1
            except InspectionError as error:
                return f"<{error.message}>", room
    parts: list[str] = []
    used = 0
    while used < room and len(parts) < (1 if value.length is None else value.length):
        text, count = _preview(entry_of(value, len(parts)), environment, room - used)
        parts.append(text)
        used += count
    if len(parts) != value.length:
        parts.append("…")
    return "{" + ", ".join(parts) + "}", max(used, 1)
