"""Turn what LLVM's parser and verifier say into errors at the lines of the file."""

import re

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.llvm.foreign.marks import MARK
from sysy_compiler.llvm.foreign.results import IRError

_PARSE_ERROR = re.compile(r"<string>:(\d+):\d+: error: (.*)")
_BLOCK_BOUNDARY = re.compile(r'\s*(\}|[-\w.$"]+:)')
_QUOTED_NAME = re.compile(r"ptr (@\S+)|(label %\S+)")
_MOST_QUOTED = 200


def parse_error(said: str, text: str) -> IRError:
    found = _PARSE_ERROR.search(said)
    if not found:
        return IRError(Message("LLVM cannot read the file: {reason}", reason=_shorten(said)))
    line, reason = min(int(found[1]), text.rstrip("\n").count("\n") + 1), _shorten(found[2])
    if reason == "expected instruction opcode" and _BLOCK_BOUNDARY.match(text.split("\n")[line - 1]):
        advice = Message("the block before this line has no terminator; end it with `br` or `ret`")
        return IRError(advice, line)
    return IRError(Message("LLVM cannot read this line: {reason}", reason=reason), line)


def verifier_error(said: str, text: str) -> IRError:
    """The verifier names a rule, and on the next lines quotes what breaks it. Only the first is reported."""
    rule, *rest = said.strip().split("\n")
    quoted = []
    for line in rest:
        if line[:1].isupper():  # Here the next rule begins.
            break
        quoted.append(line)
    marked = [int(number) for number in MARK.findall("\n".join(quoted))]
    if rule.startswith("Instruction does not dominate all uses") and len(marked) == 2:
        message = Message(
            "this uses the value defined on line {line}, but some path gets here without defining it: "
            "a definition must dominate its uses",
            line=marked[0],
        )
        return IRError(message, marked[1])
    message = Message("LLVM's verifier says: {rule}", rule=_shorten(rule))
    return IRError(message, marked[0] if marked else _line_naming(quoted, text))


def _line_naming(quoted: list[str], text: str) -> int | None:
    """The line that declares a quoted global, or that jumps to a quoted label, if only one line does."""
    for found in filter(None, map(_QUOTED_NAME.fullmatch, quoted)):
        name = re.escape(found[1] or found[2]) + r"(?![-\w.$])"
        pattern = re.compile(rf"^\s*((define|declare)\b.*)?{name}" if found[1] else name)
        lines = [number for number, line in enumerate(text.split("\n"), 1) if pattern.search(line)]
        if len(lines) == 1:
            return lines[0]
    return None


def _shorten(said: str) -> str:
    """LLVM's words may quote the file, which may hold anything."""
    return "".join(each if each.isprintable() else " " for each in said.strip()[:_MOST_QUOTED])
