"""Take LLVM text that a test wrote straight through the back end."""

import re

from sysy_compiler.backend.data import print_routines
from sysy_compiler.backend.printer import print_function
from sysy_compiler.backend.routines import ROUTINES
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.passes import Context
from sysy_compiler.driver.table import PASSES
from sysy_compiler.llvm.read.function import read_function


def finished(text):
    """The one function of a module, ready to be printed."""
    code = read_function(text, re.search(r"define [^@]*@([\w.]+)", text)[1])
    context = Context(None, Options(), uses_llvm=True)
    names = [row.name for row in PASSES]
    for row in PASSES[names.index("read") + 1 : -1]:
        if row.runs(context):
            code = row.run(code, context)
            row.gives.verify(code)
    return code


def assemble(modules):
    lines = [line for text in modules for line in print_function(finished(text)).listing.lines]
    return "\n".join([*lines, *print_routines(ROUTINES).lines, ""])


def define(header, *body):
    lines = (line if line.endswith(":") else f"  {line}" for line in body)
    return "\n".join([f"define {header} {{", "entry:", *lines, "}", ""])
