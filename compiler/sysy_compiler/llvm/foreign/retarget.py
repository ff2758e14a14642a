"""Take out of a module what ties it to another machine. The text is as LLVM prints it."""

import re

from sysy_compiler.llvm.spelling import DATA_LAYOUT, TRIPLE

_EDITS = (
    (r"^target datalayout = .*|^target triple = .*|^!llvm\.module\.flags = .*", ""),
    # A function's attributes name a processor, ask for stack guards, or are hints for the optimiser.
    (r"^(attributes #\d+ = ).*", r"\1{ nounwind }"),
    (r"^((?:define|declare|  )[^@\"\n]*) (?:arm_a\w+cc|x86_\w+cc|win64cc)\b", r"\1"),
)
_RESULT = re.compile(r"^(define (?:(?!signext|zeroext)[^@\n])*)(i32 @)", re.MULTILINE)
_CALL = re.compile(r"^  (?:\S+ = )?(?:tail )?call (?![^\n]*@llvm\.).*", re.MULTILINE)
_ARGUMENT = re.compile(r"((?:\(|, )i32(?: noundef)?) %")


def retarget(printed: str) -> str:
    for pattern, replacement in _EDITS:
        printed = re.sub(pattern, replacement, printed, flags=re.MULTILINE)
    return f'target datalayout = "{DATA_LAYOUT}"\ntarget triple = "{TRIPLE}"\n{_extend_ints(printed)}'


def _extend_ints(printed: str) -> str:
    """Have each `int` that is passed or returned fill its register, as RV64's library expects.

    This also keeps a load at its own line. LLVM would otherwise give it the line of the `call` or `ret`.
    """
    printed = _RESULT.sub(r"\1signext \2", printed)
    return _CALL.sub(lambda call: _ARGUMENT.sub(r"\1 signext %", call[0]), printed)
