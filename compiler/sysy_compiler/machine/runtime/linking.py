"""Choose the library's text for a program and its target."""

import re

from sysy_compiler.machine.emulator.memory import LAYOUTS
from sysy_compiler.machine.runtime import extras, library
from sysy_compiler.target.machines import Target

_ON_RV32 = {"ld": "lw", "sd": "sw", "addw": "add", "addiw": "addi", "mulw": "mul"}


def library_for(assembly: str, target: Target) -> str:
    """As a linker does with an archive, this takes only the extra routines that the program names."""
    named = (f"{name}:; {body}; ret" for name, body in extras.routines(target).items() if name in assembly)
    text = "\n".join([library.ROUTINES, *named]).replace(";", "\n")
    start = LAYOUTS[target].library
    text = text.replace(library.SHARED, f"li t0, {start >> 28}\nslli t0, t0, 28")
    if target is Target.RV32:
        text = re.sub(rf"\b({'|'.join(_ON_RV32)}) ", lambda found: f"{_ON_RV32[found[1]]} ", text)
    return text
