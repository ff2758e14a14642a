"""Verify a module, and run LLVM's code generator on it, as `llc` does. No pass of `opt` runs.

Only a process of its own imports this, since LLVM may abort or never end.
"""

import re
from functools import cache
from typing import Any

import llvmlite.binding as llvm

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.llvm.foreign.complaints import parse_error, verifier_error
from sysy_compiler.llvm.foreign.marks import mark_lines, marks_to_locations, split_locations
from sysy_compiler.llvm.foreign.results import IRError, Translation
from sysy_compiler.llvm.foreign.retarget import retarget
from sysy_compiler.llvm.spelling import TRIPLE

_PLAIN_NAME = re.compile(r"[\w.]+", re.ASCII)


def generate_code(text: str) -> Translation:
    # LLVM drops debug information that has no version. We want the lines of the IR, not of its source.
    text = text.replace('!"Debug Info Version"', '!"no debug information"')
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise IRError(Message("this is not LLVM IR as text: it holds a zero byte"), line)
    with _parse(text) as module:
        try:
            module.verify()
        except RuntimeError as error:
            raise verifier_error(str(error), text) from None
        if not any(each.name == "main" and not each.is_declaration for each in module.functions):
            raise IRError(Message("the module does not define `@main`"))
        names = _rename_definitions(module)
        printed = str(module)
    with llvm.parse_assembly(marks_to_locations(retarget(printed)), llvm.create_context()) as module:
        assembly, lines = split_locations(_target_machine().emit_assembly(module))
    return Translation(assembly, lines, names)


def _parse(text: str) -> Any:
    """LLVM reads any layout of lines. If the marks do not fit this one, the module does without them."""
    try:
        return llvm.parse_assembly(mark_lines(text), llvm.create_context())
    except RuntimeError:
        try:
            return llvm.parse_assembly(text, llvm.create_context())
        except RuntimeError as error:
            raise parse_error(str(error), text) from None


def _rename_definitions(module: Any) -> dict[str, str]:
    """Give each a prefix, so that a program's own `memset` or `a0` is not the library's, or a register."""
    names = {}
    for prefix, values in (("fn", module.functions), ("var", module.global_variables)):
        for index, value in enumerate(values):
            name = value.name
            if not value.is_declaration and not name.startswith("llvm."):
                value.linkage = "external"  # A private function would get no symbol.
                if name != "main":
                    value.name = f"{prefix}.{name if _PLAIN_NAME.fullmatch(name) else index}"
                names[value.name] = name or value.name
    return names


@cache
def _target_machine() -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    llvm.set_option("sysy", "-trap-unreachable")  # Else `unreachable` runs on into the next function.
    return llvm.Target.from_triple(TRIPLE).create_target_machine(
        cpu="generic-rv64", features="+m,+a,+f,+d", opt=2, reloc="static", codemodel="small", abiname="lp64d"
    )
