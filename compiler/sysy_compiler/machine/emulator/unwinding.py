"""Find the calls that were under way when a program faulted.

Our code keeps no frame pointer. So a forward data-flow analysis of each function's assembly works out
how far `sp` has moved at each line, and where the return address is. The walk stops at the first thing
that is not certain, such as a saved return address that the program has overwritten.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from sysy_compiler.target.immediates import signed
from sysy_compiler.target.instructions import BY_MNEMONIC, OPPOSITE

_Facts = dict[str, int]
"""What holds on every path to a line. A fact that is not known is absent.

sp     how far `sp` is from where it was on entry
ra     present while `ra` holds the return address
saved  where the return address is saved, from the `sp` of the entry
t6     the constant in `t6`, where the size of a large frame is built
"""


class Registers(NamedTuple):
    sp: int
    ra: int


class Unwinder:
    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._labels = {
            text[:-1]: number
            for number, line in enumerate(lines)
            if (text := line.partition("#")[0].strip()).endswith(":")
        }
        self._entries = [number for label, number in self._labels.items() if not label.startswith(".")]
        self._facts: dict[int, dict[int, _Facts]] = {}

    def calls(
        self,
        line: int,
        registers: Registers,
        load: Callable[[int], int | None],
        line_before: Callable[[int], int | None],
    ) -> Iterator[int]:
        """The line of each call that led to `line`, innermost first.

        `load` gives the doubleword at an address, and `line_before` the line before a return address.
        """
        sp = registers.sp
        while (entry := self._entry_of(line)) is not None:
            facts = self._analyse(entry).get(line, {})
            if "sp" not in facts:
                return
            sp -= facts["sp"]
            if "ra" in facts and registers.ra:
                address: int | None = registers.ra
            else:
                address = load(sp + facts["saved"]) if "saved" in facts else None
            call = None if address is None else line_before(address)
            if call is None or not self._leads_to(call, entry):
                return
            yield call
            line, registers = call, Registers(sp, 0)

    def _entry_of(self, line: int) -> int | None:
        index = bisect_right(self._entries, line)
        return self._entries[index - 1] if index else None

    def _words(self, line: int) -> list[str]:
        return self._lines[line].partition("#")[0].replace(",", " ").split()

    def _leads_to(self, call: int, entry: int) -> bool:
        """Whether this line calls the function at `entry`, directly or through tail calls."""
        match self._words(call):
            case ["call", callee]:
                reached = [self._labels[callee]]
            case _:
                return False
        for function in reached:
            if function == entry:
                return True
            tails = (words[1] for words in map(self._words, self._analyse(function)) if words[:1] == ["tail"])
            reached += {self._labels[name] for name in tails}.difference(reached)
        return False

    def _analyse(self, entry: int) -> dict[int, _Facts]:
        """The facts before each line that the function can reach."""
        if entry not in self._facts:
            before = self._facts[entry] = {entry: {"sp": 0, "ra": 0}}
            work = [entry]
            while work:
                line = work.pop()
                after = _step(before[line], self._words(line))
                for successor in self._successors(line):
                    met = dict(before.get(successor, after).items() & after.items())
                    if met != before.get(successor):
                        before[successor] = met
                        work.append(successor)
        return self._facts[entry]

    def _successors(self, line: int) -> list[int]:
        following = [line + 1] if line + 1 < len(self._lines) else []
        match self._words(line):
            case ["ret" | "tail", *_]:
                return []
            case ["j" | "jump", label, *_]:
                return [self._labels[label]]
            case [mnemonic, _, _, label] if BY_MNEMONIC.get(mnemonic) in OPPOSITE:
                return [self._labels[label], *following]
        return following


def _step(before: _Facts, words: list[str]) -> _Facts:
    """The facts after one line."""
    facts = dict(before)
    match words:
        case ["call", _]:
            facts.pop("ra", None)
            facts.pop("t6", None)
        case ["sd", "ra", place] if place.endswith("(sp)") and "ra" in facts and "sp" in facts:
            facts["saved"] = facts["sp"] + int(place.removesuffix("(sp)"), 0)
        case ["ld", "ra", place] if "saved" in facts and "sp" in facts:
            facts["ra"] = 0
            if place != f"{facts['saved'] - facts['sp']}(sp)":
                del facts["ra"]
        case ["addi" | "addiw", "sp" | "t6" as register, source, number] if source == register in facts:
            facts[register] += int(number, 0)
        case ["add", "sp", "sp", "t6"] if "sp" in facts and "t6" in facts:
            facts["sp"] += facts["t6"]
        case ["li", "t6", number]:
            facts["t6"] = int(number, 0)
        case ["lui", "t6", number]:
            facts["t6"] = signed(int(number, 0) << 12, 32)
        case [mnemonic, "sp" | "ra" | "t6" as register, *_] if mnemonic not in ("sd", "sw", "sb"):
            facts.pop(register, None)
    return facts
