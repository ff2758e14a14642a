"""A sparse bit set: a set of natural numbers, on which one machine operation handles many members.

The bits are kept in pages, and empty pages are left out. With one long row of bits, each of a huge
function's many small sets would take as much room and time as the largest.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

PAGE_SIZE = 1024


def page_of(member: int) -> int:
    return member // PAGE_SIZE


class BitSet:
    """Its operators mean what they do for Python's `set`."""

    __slots__ = ("pages",)

    def __init__(self, members: Iterable[int] = ()) -> None:
        self.pages: dict[int, int] = {}
        """The bits of each page that has a member, by the page's number."""
        for member in members:
            page, bit = divmod(member, PAGE_SIZE)
            self.pages[page] = self.pages.get(page, 0) | 1 << bit

    def add_range(self, first: int, last: int) -> None:
        """Add the numbers from `first` to `last`, both included."""
        while first <= last:
            page, bit = divmod(first, PAGE_SIZE)
            count = min(last - first + 1, PAGE_SIZE - bit)
            self.pages[page] = self.pages.get(page, 0) | ((1 << count) - 1) << bit
            first += count

    def __contains__(self, member: int) -> bool:
        return bool(self.pages.get(member // PAGE_SIZE, 0) >> member % PAGE_SIZE & 1)

    def __iter__(self) -> Iterator[int]:
        for page, bits in self.pages.items():
            while bits:
                highest = bits.bit_length() - 1
                bits ^= 1 << highest
                yield page * PAGE_SIZE + highest

    def __len__(self) -> int:
        return sum(map(int.bit_count, self.pages.values()))

    def __bool__(self) -> bool:
        return bool(self.pages)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BitSet) and self.pages == other.pages

    def isdisjoint(self, other: BitSet) -> bool:
        """This takes time for the pages of `self` alone, so call it on the smaller set."""
        for page, bits in self.pages.items():  # noqa: SIM110 - a loop is faster than `any`
            if bits & other.pages.get(page, 0):
                return False
        return True

    def __and__(self, other: BitSet) -> BitSet:
        few, many = self.pages, other.pages
        if len(many) < len(few):
            few, many = many, few
        return _of_pages({page: both for page, bits in few.items() if (both := bits & many.get(page, 0))})

    def __or__(self, other: BitSet) -> BitSet:
        union = self.copy()
        union |= other
        return union

    def __ior__(self, other: BitSet) -> BitSet:
        for page, bits in other.pages.items():
            # A page that is taken whole is shared, which saves memory.
            self.pages[page] = self.pages[page] | bits if page in self.pages else bits
        return self

    def __sub__(self, other: BitSet) -> BitSet:
        rest = self.copy()
        rest -= other
        return rest

    def __isub__(self, other: BitSet) -> BitSet:
        for page in self.pages.keys() & other.pages.keys():
            self.pages[page] &= ~other.pages[page]
            if not self.pages[page]:
                del self.pages[page]
        return self

    def copy(self) -> BitSet:
        return _of_pages(self.pages.copy())


def _of_pages(pages: dict[int, int]) -> BitSet:
    made = BitSet()
    made.pages = pages
    return made
