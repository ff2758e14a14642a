"""Take out of a module what ties it to another machine. The text is as LLVM prints it."""

import re

from sysy_compiler.llvm.spelling import DATA_LAYOUT, TRIPLE

_EDITS = (
    (r"^target datalayout = .*|^target triple = .*|^!llvm\.module\.flags = .*", ""),
    # A function's attributes name a processor, ask for stack guards, or are hints for the optimiser.
    (r"^(attributes #\d+ = ).*", r"\1{ nounwind }"),
    (r"^((?:define|declare|  )[^@\"\n]*) (?:arm_a\w+cc|x86_\w+cc|win64cc)\b", r"\1"),
)
_LIBRARY_PARAMETERS = re.compile(r"^(declare [^@\n]*@(?!llvm\.)\w+)(\(.*)", re.MULTILINE)
_PLAIN_INT = re.compile(r"(?:(?<=\()|(?<=, ))i32(?=( noundef)?[,)])")


def retarget(printed: str) -> str:
    for pattern, replacement in _EDITS:
        printed = re.sub(pattern, replacement, printed, flags=re.MULTILINE)
    # On RV64 the library expects an `int` to fill its register, which IR for other machines does not say.
    printed = _LIBRARY_PARAMETERS.sub(lambda m: m[1] + _PLAIN_INT.sub("i32 signext", m[2]), printed)
    return f'target datalayout = "{DATA_LAYOUT}"\ntarget triple = "{TRIPLE}"\n{printed}'
