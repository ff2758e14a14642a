"""Take LLVM text that a test wrote straight through the back end."""

import re

from sysy_compiler.backend.data import print_routines
from sysy_compiler.backend.printer import print_function
from sysy_compiler.backend.routines import ROUTINES
from sysy_compiler.backend.select.function import select_instructions
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.table import UOP_PASSES
from sysy_compiler.llvm.read.function import read_function


def assemble(modules):
    """Each module defines one function."""
    lines = []
    for text in modules:
        function = select_instructions(read_function(text, re.search(r"define [^@]*@([\w.]+)", text)[1]))
        for row in UOP_PASSES:
            row.run(function, Options())
        lines += print_function(function).lines
    return "\n".join([*lines, *print_routines(ROUTINES).lines, ""])


def define(header, *body):
    lines = (line if line.endswith(":") else f"  {line}" for line in body)
    return "\n".join([f"define {header} {{", "entry:", *lines, "}", ""])
