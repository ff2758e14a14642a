"""Make a program count how often each of its blocks runs, in `gp` and `tp`, which our code never uses.

    loop:                      loop:
        addi a0, a0, -1    →       (add 1 to this block's counter)
        bne a0, zero, loop         addi a0, a0, -1
                                   beq a0, zero, past
                                   j loop
                               past:

The counting makes the code longer, so a branch might no longer reach its label.
"""

from typing import NamedTuple

from sysy_compiler.target.instructions import BY_MNEMONIC, OPPOSITE

COUNTERS = 1 << 36
_ENDS_BLOCK = frozenset(("j", "jump", "call", "tail", "ret"))
_MOST_LINES_FOR_SHORT_JUMPS = (1 << 20) // 48


class Counted(NamedTuple):
    lines: list[str]
    origins: list[int]
    """For each line, the line of the original that it stands for."""
    blocks: list[list[int]]
    """For each counter, the lines of the original that it counts."""


def add_counters(lines: list[str]) -> Counted:
    counted = Counted([], [], [])
    jump = "j {}" if len(lines) < _MOST_LINES_FOR_SHORT_JUMPS else "jump {}, gp"
    in_block = False
    for number, line in enumerate(lines):
        mnemonic, *operands = line.partition("#")[0].replace(",", " ").split() or [""]
        new = [line]
        if mnemonic.endswith(":"):
            in_block = False
        elif mnemonic and not mnemonic.startswith("."):
            opposite = OPPOSITE.get(BY_MNEMONIC[mnemonic]) if mnemonic in BY_MNEMONIC else None
            if opposite:
                a, b, label = operands
                past = f".L.past.{number}"
                new = [f"{opposite.mnemonic} {a}, {b}, {past}", jump.format(label), f"{past}:"]
            elif mnemonic == "j":
                new = [jump.format(operands[0])]
            if not in_block:
                new[:0] = _count(len(counted.blocks))
                counted.blocks.append([])
            counted.blocks[-1].append(number)
            in_block = not opposite and mnemonic not in _ENDS_BLOCK
        counted.lines.extend(new)
        counted.origins.extend([number] * len(new))
    return counted


def _count(index: int) -> list[str]:
    group, offset = divmod(COUNTERS + 8 * index, 2048)
    return [
        f"li gp, {group}",
        "slli gp, gp, 11",
        f"ld tp, {offset}(gp)",
        "addi tp, tp, 1",
        f"sd tp, {offset}(gp)",
    ]
