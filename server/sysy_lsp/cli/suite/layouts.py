"""How courses lay out a test: where its input is, and what it expects.

Most courses    NAME.sy          NAME.in       NAME.out, which ends with the exit code
Sun Yat-sen     NAME.sysu.c      NAME.in.gz    NAME.out, likewise
Beihang         testfile1.txt    input1.txt    output1.txt, with no exit code
Zhejiang        NAME.sy, which opens with `// Input: 1 2` and `// Output: 3`, or with `// Syntax Error`
"""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.diagnostics.source import SourceError, read_source
from sysy_lsp.cli.inputs import as_utf8
from sysy_lsp.cli.suite.cases import Case
from sysy_lsp.cli.suite.comparison import Expectation
from sysy_lsp.cli.suite.files import find_data, read_first

SUFFIXES = (".sy", ".sysy", ".c")
_BEIHANG_NAME = re.compile(r"testfile(\d*)\.txt")
_SYSU_SUFFIX = ".sysu.c"
_OPENING_COMMENT = re.compile(r"\s*(?://([^\r\n]*)|/\*(.*?)\*/)", re.DOTALL)


class Companions(NamedTuple):
    """The names that a program's input and expected output may have. The usual name comes first."""

    inputs: list[Path]
    outputs: list[Path]
    expectation: Expectation


def companions_of(program: Path) -> Companions:
    if beihang := _BEIHANG_NAME.fullmatch(program.name):
        inputs = [program.with_name(f"{stem}{beihang[1]}.txt") for stem in ("input", "in")]
        outputs = [program.with_name(f"{stem}{beihang[1]}.txt") for stem in ("ans", "output")]
        # Beside a plain testfile.txt, output.txt may be what the student's own compiler wrote.
        return Companions(inputs, outputs[::-1] if beihang[1] else outputs, Expectation.LINES)
    stems = [program.stem]
    if program.name.lower().endswith(_SYSU_SUFFIX):
        stems.insert(0, program.name[: -len(_SYSU_SUFFIX)])
    inputs, outputs = ([program.with_name(stem + suffix) for stem in stems] for suffix in (".in", ".out"))
    return Companions(inputs, outputs, Expectation.OUT_FILE)


def is_program(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES or _BEIHANG_NAME.fullmatch(path.name) is not None


def is_scratch_copy(program: Path) -> bool:
    """A Beihang compiler reads `testfile.txt`, so its project has one even if that is no test."""
    return program.name == "testfile.txt" and not find_data(companions_of(program).outputs)


def read_input(program: Path) -> bytes:
    """With the line ends that its file has. With no file, the input is empty."""
    return as_utf8(read_first(companions_of(program).inputs) or b"", Message("the input file"))


class CaseReader:
    """It remembers what it learns of each folder, so it serves for one run."""

    def __init__(self) -> None:
        self._is_zhejiang_folder = cache(_is_zhejiang_folder)

    def is_test(self, program: Path) -> bool:
        return bool(find_data(companions_of(program).outputs) or self._zhejiang_case(program))

    def read(self, program: Path) -> Case | None:
        """None if nothing says what the program must give."""
        companions = companions_of(program)
        if (recorded := read_first(companions.outputs)) is None:
            return self._zhejiang_case(program)
        return Case(program, read_input(program), recorded, companions.expectation)

    def _zhejiang_case(self, program: Path) -> Case | None:
        if program.suffix.lower() != ".sy":
            return None
        if case := _case_in_comments(program):
            return case
        # Anywhere else, a program with no expected output is a test that is not finished.
        if self._is_zhejiang_folder(program.parent):
            return Case(program, b"", b"", Expectation.ACCEPTANCE)
        return None


def _is_zhejiang_folder(folder: Path) -> bool:
    """Some program there says in comments what it expects, and none has a `.out` file."""
    programs = list(folder.glob("*.sy"))
    has_out_files = any(find_data(companions_of(program).outputs) for program in programs)
    return not has_out_files and any(map(_case_in_comments, programs))


def _case_in_comments(program: Path) -> Case | None:
    comments = _opening_comments(program)
    given, wanted = _field(comments, "Input:"), _field(comments, "Output:")
    if wanted is not None:
        return Case(program, given or b"", wanted, Expectation.WORDS)
    if comments and "Error" in comments[0]:
        return Case(program, b"", b"", Expectation.REFUSAL)
    return None


def _opening_comments(program: Path) -> list[str]:
    """A file that cannot be read has none. Whoever compiles it will say what is wrong."""
    comments: list[str] = []
    with suppress(OSError, SourceError):
        text, position = read_source(program).text if program.is_file() else "", 0
        while comment := _OPENING_COMMENT.match(text, position):
            comments.append((comment[1] or comment[2] or "").strip())
            position = comment.end()
    return comments


def _field(comments: list[str], label: str) -> bytes | None:
    for comment in comments:
        if comment.startswith(label):
            value = comment.removeprefix(label).strip()
            return b"" if value in ("", "None") else f"{value}\n".encode(errors="replace")
    return None
