"""Notice text that was written for another target."""

import re

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.target.machines import Target

# Each pattern matches the start of a statement that RISC-V assembly never has.
_FOREIGN = {
    "x86": r"(?:mov|push|pop|lea|sub|add|xor)[lq]?\s+(?:\$-?\w+,\s*)?%?[re](?:[a-d]x|[sb]p|[sd]i)\b"
    r"|\.intel_syntax",
    "ARM": r"(?:ldr|str|ldp|stp|mov|movw)\s+[rwx]\d+,|(?:push|pop)\s*\{|bx\s+lr\b"
    r"|\.arch\s+arm|\.syntax\s+unified",
    "MIPS": r"(?:addiu|addu|subu|lw|sw|li|la|move|jr)\s+\$\w|syscall\b",
}
_LLVM = r"(?:define|declare)\s.*@|target\s+(?:triple|datalayout)\b|source_filename\s*="
_RISCV = {
    Target.RV32: r'\.attribute\s+\w+,\s*"rv32|sw\s+(?:ra|x1)\s*,',
    Target.RV64: r'\.attribute\s+\w+,\s*"rv64|(?:ld|sd|addiw|addw|subw|mulw|divw|remw|slliw|sext\.w)\s',
}


def other_target(text: str, target: Target) -> Message | None:
    """Only for text that has already failed: a program for RV64 is free to store half of `ra`."""

    def has(pattern: str) -> bool:
        return re.search(rf"^[ \t]*+(?:{pattern})", text, re.MULTILINE) is not None

    if has(_LLVM):
        return Message("this looks like LLVM IR: name the file `.ll`, or use `--target llvm` with `--test`")
    for machine, pattern in _FOREIGN.items():
        if has(pattern):
            return Message("this looks like {machine} assembly, and only RISC-V can be run", machine=machine)
    seen = next((each for each in (Target.RV64, Target.RV32) if has(_RISCV[each])), target)
    if seen is not target:
        return Message(
            "this looks like {machine} assembly: use `--target {name}`", machine=seen.name, name=seen.value
        )
    return None
