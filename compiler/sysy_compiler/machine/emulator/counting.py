"""Turn the counters of a translation's blocks into counts of lines."""

from collections import Counter
from collections.abc import Sequence

from sysy_compiler.machine.assembler.decoder import Instruction
from sysy_compiler.machine.assembler.image import Image


def statements_of(blocks: list[list[Instruction]], image: Image, assembly: str) -> list[list[Instruction]]:
    """Keep the first instruction of each statement, so that `call` counts as one. Padding counts as none."""
    starts, lines = set(image.starts), assembly.split("\n")

    def counts(instruction: Instruction) -> bool:
        is_nop = instruction.mnemonic == "addi" and not instruction.writes
        return instruction.address in starts and not (is_nop and "align" in lines[instruction.line])

    return [list(filter(counts, block)) for block in blocks]


def count_lines(blocks: list[list[Instruction]], counters: Sequence[int]) -> dict[int, int]:
    counts: Counter[int] = Counter()
    for block, count in zip(blocks, counters, strict=False):
        for instruction in block if count else ():
            counts[instruction.line] += count
    return dict(counts)
