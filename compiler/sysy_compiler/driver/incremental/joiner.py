"""Join the items' listings into a file, and fill in all that depends on where the items stand.

                             # // line 7: starttime();
    li a0, @LINE@     →      li a0, 7

An item's share is made again only as far as it must be: an edit elsewhere leaves it alone, and
an edit that moves it only renumbers it.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from weakref import ref

from sysy_compiler.diagnostics.bugs import blaming
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.program import Program
from sysy_compiler.syntax.positions import LINE_MARK, Listing, Note, Position
from sysy_compiler.syntax.steps import Steps
from sysy_compiler.syntax.tree import ParsedItem

_LONGEST_QUOTE = 100
_LINES_PER_STEP = 1000
_INDENT = re.compile(r"[\s\ufeff]*")


@dataclass(frozen=True, slots=True)
class Piece:
    """One or more whole lines. It is the same object from version to version, until they change."""

    text: str
    lines: list[int | None]
    callers: list[tuple[int, list[int]]]
    """Each of its lines that came by inlining, with the source lines of the calls."""
    skipped: int = 0
    """How many blank lines its listing starts with."""
    moved: tuple[int, ...] = ()
    """Its lines that a pass took out of their loop or branch."""


_GAP = Piece("\n", [None], [])
_COMMENT = "    # // "
"""The `#` is for the assembler. The `//` is for the C preprocessor, which reads a `.S` file first: it
would take `# line` for a directive, and would look for comments and macros in the quoted source."""
_Origins = tuple[tuple[str, int], ...]
"""An item and a line within it; then the same for each call that it was inlined at."""
_Run = tuple[_Origins, Note | None, str, int]
"""Lines in a row from one source line: (their origins, their note, their text, their number)."""


@dataclass(frozen=True, slots=True)
class View:
    pieces: list[Piece]
    starts: dict[str, int]
    """The line of `text` at which each item begins."""
    shortfall: Message | None = None
    """Why the code is less optimised than was asked for, if it is."""

    @property
    def text(self) -> str:
        return "".join([piece.text for piece in self.pieces])

    @property
    def unnumbered_text(self) -> str:
        """For a diff, in which one new source line would otherwise change every comment below it."""
        return re.sub(rf"(?m)^{_COMMENT}line \d+: ", _COMMENT, self.text)

    @property
    def lines(self) -> list[int | None]:
        """The zero-based source line behind each line of `text`."""
        return [line for piece in self.pieces for line in piece.lines]

    def moved(self) -> set[int]:
        """The lines of `text` that a pass took out of their loop or branch."""
        return {start + row for _, start, piece in self.shares() for row in piece.moved}

    def shares(self) -> Iterator[tuple[str, int, Piece]]:
        """Each item's key, its first line, and its piece."""
        return ((*entry, piece) for entry, piece in zip(self.starts.items(), self.pieces[::2], strict=True))

    def locate(self, line: int) -> tuple[str, str, int] | None:
        """For a line of `text`: its item, itself, and its number in the item's listing."""
        for key, start, piece in self.shares():
            if start <= line < start + len(piece.lines):
                rows = piece.text.split("\n")[: line - start + 1]
                return key, rows[-1], piece.skipped + sum(not row.startswith(_COMMENT) for row in rows[:-1])
        return None

    def lines_of_listing(self, key: str) -> dict[int, int]:
        """For each line of an item's listing, its line in `text`."""
        start, piece = next((start, piece) for name, start, piece in self.shares() if name == key)
        rows = enumerate(piece.text.split("\n"), start)
        return dict(enumerate([line for line, row in rows if not row.startswith(_COMMENT)], piece.skipped))


def one_line(text: str) -> str:
    """Make any text short, and safe inside an assembly comment."""
    if not text.isprintable():
        text = "".join(character if character.isprintable() else " " for character in text)
    # A preprocessor would join the next line on after a backslash, or after its trigraph.
    while (text := text.rstrip(" \\")).endswith("??/"):
        text = text.removesuffix("??/")
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."


class _Source:
    """What the joiner looks up in one version, each thing once."""

    def __init__(self, program: Program) -> None:
        self.items = program.by_key
        self.lines = program.lines
        self._comments: dict[int, str] = {}
        self._places: dict[str, tuple[int, str, str]] = {}

    def comment(self, line: int) -> str:
        if line in self._comments:
            return self._comments[line]
        text, starts = self.lines.text, self.lines.starts
        end = starts[line + 1] if line + 1 < len(starts) else len(text)
        indent = _INDENT.match(text, starts[line], end)
        start = indent.end() if indent else starts[line]
        quote = one_line(text[start : min(end, start + 2 * _LONGEST_QUOTE)].rstrip())
        return self._comments.setdefault(line, f"{_COMMENT}line {line + 1}: {quote}\n")

    def place(self, key: str) -> tuple[int, str, str]:
        """An item's first line, and the two lines that it may share with its neighbours."""
        if key in self._places:
            return self._places[key]
        item = self.items[key]
        first = self.lines.line_of(item.start)
        last = self.lines.line_of(item.start + len(item.checked.parsed.text))
        return self._places.setdefault(key, (first, self.comment(first), self.comment(last)))

    def origin(self, position: Position) -> tuple[str, int]:
        """The position's item, and its line within that item."""
        item = self.items[position.item]
        offset = item.start + item.checked.parsed.nodes[position.node].start
        return position.item, self.lines.line_of(offset) - self.place(position.item)[0]


class _Share:
    """One listing, as the file holds it."""

    def __init__(self, listing: Listing) -> None:
        self.listing = listing
        self.piece = _GAP
        # The joiner spaces the items itself.
        self._skipped = next(index for index, line in enumerate(listing.lines) if line)
        positions = chain(listing.positions, *listing.callers.values())
        self._keys = list(dict.fromkeys([position.item for position in positions if position]))
        self._parsed: list[ref[ParsedItem]] | None = None
        """Weak, so that a view which is no longer asked for keeps no old tree alive."""
        self._places: list[tuple[int, str, str]] | None = None
        self._runs: list[_Run] = []

    def update(self, source: _Source, commented: bool) -> Steps[bool]:
        """Return whether anything had to be done. Nothing changes until the last step."""
        parsed = [ref(source.items[key].checked.parsed) for key in self._keys]
        places = [source.place(key) for key in self._keys]
        runs = self._runs
        if parsed != self._parsed:
            runs = yield from self._group(source)
        elif places == self._places:
            return False
        self.piece = yield from self._number(runs, source, commented)
        self._parsed, self._places, self._runs = parsed, places, runs
        return True

    def _group(self, source: _Source) -> Steps[list[_Run]]:
        lines, positions, runs = self.listing.lines, self.listing.positions, []
        each: list[_Origins] = []
        for start in range(0, len(positions), _LINES_PER_STEP):
            part = positions[start : start + _LINES_PER_STEP]
            origins = {position: (source.origin(position),) if position else () for position in set(part)}
            each += [origins[position] for position in part]
            yield
        for index, callers in self.listing.callers.items():
            each[index] += tuple(map(source.origin, callers))
        start, stop, notes = self._skipped, len(lines), self.listing.notes
        while not lines[stop - 1]:
            stop -= 1
        for end in range(start + 1, stop + 1):
            if end == stop or each[end] != each[start] or notes.get(end) is not notes.get(start):
                runs.append((each[start], notes.get(start), "\n".join(lines[start:end]) + "\n", end - start))
                start = end
            if end % _LINES_PER_STEP == 0:
                yield
        return runs

    def _number(self, runs: list[_Run], source: _Source, commented: bool) -> Steps[Piece]:
        firsts = {key: source.place(key)[0] for key in self._keys}
        texts: list[str] = []
        lines: list[int | None] = []
        callers: list[tuple[int, list[int]]] = []
        moved: list[int] = []
        quoted = None
        for index, (origins, note, text, count) in enumerate(runs, 1):
            if index % _LINES_PER_STEP == 0:
                yield
            line = None
            if origins:
                line, *calls = [firsts[key] + within for key, within in origins]
                if commented and (line, note) != quoted:
                    comment = source.comment(line)
                    texts.append(comment.replace(":", f" ({note.value}):", 1) if note else comment)
                    quoted = line, note
                    count += 1
                if note:
                    moved += range(len(lines), len(lines) + count)
                if LINE_MARK in text:
                    text = _fill_marks(text, line)
                if calls:
                    callers += [(len(lines) + row, calls) for row in range(count)]
            elif note and quoted:
                # Without this, the instruction would seem to belong to the line quoted above it.
                texts.append(f"{_COMMENT}{note.value}\n")
                quoted = None
                count += 1
            texts.append(text)
            lines += [line] * count
        return Piece("".join(texts), lines, callers, self._skipped, tuple(moved))


def _fill_marks(text: str, line: int) -> str:
    """What follows a quotation mark may be the user's own string, and stays as it is."""
    parts = (row.partition('"') for row in text.split("\n"))
    return "\n".join(code.replace(LINE_MARK, str(line + 1)) + mark + rest for code, mark, rest in parts)


class Joiner:
    """Joins one stage of one file, version after version."""

    def __init__(self, commented: bool) -> None:
        self.placed_count = 0
        self._commented = commented
        self._shares: dict[str, _Share] = {}

    def join(self, program: Program, listings: Iterable[tuple[str, Listing]]) -> Steps[View]:
        """Each listing comes with a name of its own, which for an item is its key."""
        source = _Source(program)
        pieces: list[Piece] = []
        starts: dict[str, int] = {}
        length = 0
        for name, listing in listings:
            if not any(listing.lines):
                continue
            share = self._shares.get(name)
            if share is None or share.listing is not listing:
                share = self._shares[name] = _Share(listing)
            with blaming("joiner", name):
                placed = yield from share.update(source, self._commented)
            self.placed_count += placed
            pieces += share.piece, _GAP
            starts[name] = length
            length += len(share.piece.lines) + 1
            yield
        self._shares = {name: share for name, share in self._shares.items() if name in starts}
        return View(pieces[:-1], starts)
