"""How a function is presented: its signature, and the comment above it or the library's description."""

import re
from bisect import bisect_left
from typing import NamedTuple

from sysy_compiler.diagnostics.lines import LINE_END
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.program import Item, Program
from sysy_compiler.semantics.symbols import FunctionSymbol, LocalSymbol
from sysy_compiler.syntax.tokens import COMMENTS
from sysy_compiler.syntax.tree import FunctionDefinition
from sysy_compiler.tuples.views.printer import declaration

_MARGIN = re.compile(r"^\s*(?:\*+(?:\s|$))?")
_MOST_LINES = 20
_LONGEST_LINE = 200

_READS_BYTE = Message("Reads one byte, white space too, and returns its code.")
_READS_ARRAY = Message("Reads a count, then that many elements into the array. Returns the count.")
_PRINTS_ARRAY = Message("Prints n and a colon, the first n elements each after a space, and a newline.")
_LIBRARY = {
    "getint": ((), Message("Reads a decimal integer, skipping white space before it.")),
    "getch": ((), _READS_BYTE),
    "getfloat": ((), Message("Reads a decimal or hexadecimal float, as scanf does with %a.")),
    "getarray": (("int a[]",), _READS_ARRAY),
    "getfarray": (("float a[]",), _READS_ARRAY),
    "putint": (("int value",), Message("Prints an integer in decimal, with nothing after it.")),
    "putch": (("int code",), Message("Prints the byte with this code: 10 is a newline, 32 a space.")),
    "putfloat": (("float value",), Message("Prints a float in hexadecimal, as printf does with %a.")),
    "putarray": (("int n", "int a[]"), _PRINTS_ARRAY),
    "putfarray": (("int n", "float a[]"), _PRINTS_ARRAY),
    "putf": (('"format"', "..."), Message("Prints as printf does. The format must be a string literal.")),
    "printf": (
        ('"format"', "..."),
        Message("Prints the format, with an argument in place of each %d or %c."),
    ),
    "getchar": ((), _READS_BYTE),
    "starttime": ((), Message("Starts a timer. Timings go to standard error.")),
    "stoptime": ((), Message("Stops the timer that starttime started. Timings go to standard error.")),
}


class Signature(NamedTuple):
    result: str
    name: str
    parameters: tuple[str, ...]
    description: Message | str
    """The library's description, or the user's comment. Both are plain text."""

    @property
    def documentation(self) -> str:
        return str(self.description)

    @property
    def label(self) -> str:
        return f"{self.result} {self.name}({', '.join(self.parameters)})"

    def parameter_spans(self) -> list[tuple[int, int]]:
        """Return where each parameter starts and ends in the label."""
        spans, start = [], self.label.index("(") + 1
        for parameter in self.parameters:
            spans.append((start, start + len(parameter)))
            start += len(parameter) + len(", ")
        return spans


def runtime_signature(function: FunctionSymbol) -> Signature:
    return Signature(function.result.value, function.name, *_LIBRARY[function.name])


def signature_of(program: Program, item: Item) -> Signature:
    function = item.checked.parsed.tree
    assert isinstance(function, FunctionDefinition)
    symbols = [item.checked.symbols[parameter.id] for parameter in function.parameters]
    parameters = tuple(declaration(each.type, each.name) for each in symbols if isinstance(each, LocalSymbol))
    return Signature(function.result.value, function.name, parameters, _comment_above(program, item))


def _comment_above(program: Program, item: Item) -> str:
    """Return the comments just above the item. One on the last line of the item before is not among them."""
    index = bisect_left(program.items, item.start, key=lambda each: each.start)
    before = program.items[index - 1] if index else None
    gap = program.text[before.start + len(before.checked.parsed.text) if before else 0 : item.start]
    comments, end = [], len(gap)
    for match in reversed(list(COMMENTS.finditer(gap))):
        trails = before is not None and not LINE_END.search(gap, 0, match.start())
        if trails or len(LINE_END.findall(gap, match.end(), end)) > 1:
            break
        comments.append(match[0])
        end = match.start()
    lines = []
    for comment in reversed(comments):
        if comment.startswith("//"):
            lines.append(comment.lstrip("/").strip())
        else:
            lines += [_MARGIN.sub("", line).rstrip() for line in LINE_END.split(comment[2:-2].strip("*"))]
    lines = "\n".join(lines).strip().split("\n")
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = ["…"]
    return "\n".join(map(_printable, lines))


def _printable(line: str) -> str:
    if len(line) > _LONGEST_LINE:
        line = f"{line[:_LONGEST_LINE]}…"
    return "".join(" " if c.isspace() else c if c.isprintable() else "\ufffd" for c in line)
