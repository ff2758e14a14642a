"""Hold a run against what a test expects. As a rule that is a `.out` file: the output, then the exit code."""

from contextlib import suppress
from enum import Enum, auto
from itertools import zip_longest

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.diagnostics.source import SourceError, decode
from sysy_lsp.cli.inputs import as_utf8, with_line_feeds
from sysy_lsp.cli.suite.excerpts import printable
from sysy_lsp.cli.suite.verdicts import Ending, Failure, Verdict

_BLANKS = b" \t\r\n"
_EXIT_CODES = frozenset(b"%d" % code for code in range(256))
_SHOWN_LINES = 3
_SHOWN_BYTES = 100
_BYTES_BEFORE = 30
_JOINED = Message("if the file's last line is output joined to an exit code, put a line break between")


class Expectation(Enum):
    OUT_FILE = auto()
    """The lines of the output, and then the exit code."""
    LINES = auto()
    """The lines of the output, and any exit code."""
    WORDS = auto()
    """The output with blanks anywhere, since `putint` prints none between numbers; and any exit code."""
    ACCEPTANCE = auto()
    """The compiler accepts the program, which is not run."""
    REFUSAL = auto()
    """The compiler reports an error."""

    @property
    def needs_run(self) -> bool:
        return self not in (Expectation.ACCEPTANCE, Expectation.REFUSAL)

    def record(self, ending: Ending) -> bytes:
        """What a test that expects this ending holds."""
        return as_out_file(ending) if self is Expectation.OUT_FILE else ending.stdout


def as_out_file(ending: Ending) -> bytes:
    gap = b"\n" if ending.stdout and not ending.stdout.endswith(b"\n") else b""
    return b"%s%s%d\n" % (ending.stdout, gap, ending.code)


def mismatch(
    recorded: bytes, ending: Ending, expectation: Expectation = Expectation.OUT_FILE
) -> Failure | None:
    actual, compare = expectation.record(ending), _COMPARISONS[expectation]
    if recorded == actual:  # whatever it looks like, this is no UTF-16
        return None
    saved = as_utf8(recorded, Message("the expected output"))
    # A lone CR, or a byte that is not UTF-8, may be the editor's doing or the program's.
    text = with_line_feeds(_decoded(saved, ending))
    failure = compare(text, ending)
    if failure is None or compare(saved, ending) is None:
        return None
    failure.expected, failure.actual = _without_end_blanks(text), _without_end_blanks(actual)
    return failure


def _decoded(saved: bytes, ending: Ending) -> bytes:
    if not saved.isascii():
        with suppress(UnicodeError, SourceError):
            ending.stdout.decode()  # only text can have been saved in another encoding
            return decode(saved).text.encode()
    return saved


def _without_end_blanks(output: bytes) -> bytes:
    """They do not count, so a diff should not show them."""
    return b"\n".join(_lines(output)) + b"\n"


def _compare_out_file(recorded: bytes, ending: Ending) -> Failure | None:
    text = recorded.rstrip(_BLANKS)
    before, _, last = text.rpartition(b"\n")
    code, got = b"%d" % ending.code, _lines(ending.stdout)
    wrong_code, notes = None, []
    # A last line that can be an exit code is one. Otherwise "10" would pass printing 1 and returning 0.
    if (wanted_code := last.strip(_BLANKS)) in _EXIT_CODES:
        wanted = _lines(before)
        if wanted_code != code:
            wrong_code = Message("exit code {got}, expected {want}", got=ending.code, want=int(wanted_code))
            if text == ending.stdout + code:
                notes = [_JOINED]
    elif last.endswith(code):
        wanted = _lines(text.removesuffix(code))
    else:
        message = Message("the .out file does not end with the exit code, {code}", code=ending.code)
        return Failure(Verdict.WRONG_OUTPUT, message, *_diff(_lines(text), [*got, code]))
    if wanted == got:
        return Failure(Verdict.WRONG_OUTPUT, wrong_code) if wrong_code else None
    message = Message("the output differs at line {line}", line=_first_difference(wanted, got) + 1)
    if wrong_code:
        message = Message("{first}; {second}", first=message, second=wrong_code)
    return Failure(Verdict.WRONG_OUTPUT, message, *_diff(wanted, got), *notes)


def _compare_lines(recorded: bytes, ending: Ending) -> Failure | None:
    wanted, got = _lines(recorded), _lines(ending.stdout)
    if wanted == got:
        return None
    message = Message("the output differs at line {line}", line=_first_difference(wanted, got) + 1)
    return Failure(Verdict.WRONG_OUTPUT, message, *_diff(wanted, got))


def _compare_words(recorded: bytes, ending: Ending) -> Failure | None:
    wanted, got = recorded.split(), ending.stdout.split()
    if b"".join(wanted) == b"".join(got):
        return None
    message = Message("the output differs from the `// Output:` comment, even without blanks")
    return Failure(Verdict.WRONG_OUTPUT, message, *_diff(_lines(b" ".join(wanted)), _lines(b" ".join(got))))


_COMPARISONS = {
    Expectation.OUT_FILE: _compare_out_file,
    Expectation.LINES: _compare_lines,
    Expectation.WORDS: _compare_words,
}


def _lines(output: bytes) -> list[bytes]:
    output = output.rstrip(_BLANKS)
    return [line.rstrip(_BLANKS) for line in output.split(b"\n")] if output else []


def _first_difference(wanted: list[bytes] | bytes, got: list[bytes] | bytes) -> int:
    return next((index for index, (a, b) in enumerate(zip_longest(wanted, got)) if a != b), 0)


def _diff(wanted: list[bytes], got: list[bytes]) -> list[Message | str]:
    """A few lines from the first difference on, each cut to the columns around it."""
    first = _first_difference(wanted, got)
    column = _first_difference(wanted[first], got[first]) if first < min(len(wanted), len(got)) else 0
    start = column - _BYTES_BEFORE if column > _SHOWN_BYTES - _BYTES_BEFORE else 0

    def row(mark: str, lines: list[bytes], index: int) -> str:
        line, left = lines[index], start if index == first else 0
        shown = printable(line[left : left + _SHOWN_BYTES].decode(errors="backslashreplace"))
        more = "…" if len(line) > left + _SHOWN_BYTES else ""
        return f"{mark} {index + 1:>{len(str(first + _SHOWN_LINES))}} | {'…' if left else ''}{shown}{more}"

    stop = first + 1
    while stop < first + _SHOWN_LINES and wanted[stop : stop + 1] != got[stop : stop + 1]:
        stop += 1
    rows: list[Message | str] = [row(" ", wanted, first - 1)] if first else []
    for mark, lines in ("-", wanted), ("+", got):
        shown = [row(mark, lines, index) for index in range(first, min(stop, len(lines)))]
        rows += shown or [Message("{mark} (end of output)", mark=mark)]
    return rows
