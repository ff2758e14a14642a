"""Line up a table's cells on a terminal."""

from collections.abc import Sequence
from unicodedata import east_asian_width


def in_columns(rows: Sequence[Sequence[str]], text_columns: int) -> str:
    """The first `text_columns` are flush left. The others hold numbers, and are flush right."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def padded(index: int, cell: str) -> str:
        gap = " " * (widths[index] - _width(cell))
        return cell + gap if index < text_columns else gap + cell

    return "".join("  ".join(map(padded, range(len(row)), row)).rstrip() + "\n" for row in rows)


def _width(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
