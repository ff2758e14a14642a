"""Cut assembly into statements, and a statement into its operands."""

import re
from collections.abc import Iterator

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.assembler.errors import AssemblyError

Statement = tuple[int, str]
"""The zero-based line, and text without comments or blanks around it."""

STRING = r'"(?:[^"\\]|\\.)*+"'
CHARACTER = r"'(?:[^\\]|\\.)'?"
_NEEDS_CARE = re.compile(r"""["';/]""")
_PART = rf"""{STRING}|{CHARACTER}|/[*/]|[^"';/#]+|".*|."""
_OPERAND_PART = rf"""{STRING}|{CHARACTER}|[^"',]+|".*|."""


def statements(text: str) -> Iterator[Statement]:
    """A `;` ends a statement. Comments start with `#` or `//`, or lie between `/*` and `*/`."""
    comment_start = None
    for line, written in enumerate(text.removeprefix("\ufeff").split("\n")):
        code = written.partition("#")[0]
        if comment_start is None and not _NEEDS_CARE.search(code):
            if code := code.strip():
                yield line, code
            continue
        found: list[list[str]] = [[]]
        pattern, at = re.compile(_PART), 0
        while part := pattern.match(written, at):
            if comment_start is not None:
                if (end := written.find("*/", at)) < 0:
                    break
                comment_start, at = None, end + 2
                continue
            at = part.end()
            if part[0] in ("#", "//"):
                break
            if part[0] == "/*":
                comment_start = line
            elif part[0] == ";":
                found.append([])
            else:
                found[-1].append(part[0])
        yield from ((line, each) for parts in found if (each := "".join(parts).strip()))
    if comment_start is not None:
        raise AssemblyError(comment_start, Message("this comment has no `*/`"))


def split_name(statement: str) -> tuple[str, str]:
    """The mnemonic or directive, whose case does not matter, and the rest."""
    words = statement.split(None, 1)
    return words[0].lower(), words[1] if len(words) > 1 else ""


def split_operands(text: str) -> list[str]:
    if '"' not in text and "'" not in text:
        return list(map(str.strip, text.split(","))) if text else []
    operands: list[list[str]] = [[]]
    for part in re.findall(_OPERAND_PART, text):
        if part == ",":
            operands.append([])
        else:
            operands[-1].append(part)
    return ["".join(parts).strip() for parts in operands]
