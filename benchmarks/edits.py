"""Type edits into a language server, and time what an editor would wait for."""

import re
import time
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from statistics import median
from typing import NamedTuple

from processes import HERE, megabytes, own_megabytes

_loader = SourceFileLoader("probe", str(HERE / "probe"))
probe = module_from_spec(spec_from_loader("probe", _loader))
_loader.exec_module(probe)

ROUNDS = 9
KEYS = 300
DECLARATIONS = "int getarray(int[]); void putint(int); "
PASSAGE = """\
    i = {n};
    while (i < n) {{
        int value = a[i] * {factor} + sum / {divisor};
        if (value % {divisor} == 0 && value > low) {{
            sum = sum + value - table[(i + {n}) % 64];
        }} else {{
            a[i] = value % {limit};
        }}
        i = i + 1;
    }}
"""


def with_long_function(lines):
    passages = [PASSAGE.format(n=n, factor=3 + n, divisor=3 + n % 13, limit=900 + n) for n in range(30)]
    passages[15] += "    low = low + 1002;\n"
    header = "int lengthy(int a[], int n, int low) {\n    int i, sum = 0;\n"
    main = "int main() {\n    int n = getarray(data), sum = 0;\n"
    added = f"{header}{''.join(passages)}    return sum;\n}}\n\n{main}    sum = lengthy(data, n, n);\n"
    return probe.program(lines).replace(main, added)


def with_step0_imported(lines):
    """Every fourth function calls `step0` in its loop, and so imports its body."""
    parts = probe.program(lines).split("low = low + 1;")
    calls = (
        "low = low + step0(a, i, low);" if n % 4 == 3 else "low = low + 1;" for n in range(len(parts) - 1)
    )
    return parts[0] + "".join(call + part for call, part in zip(calls, parts[1:], strict=True))


def new_constant(offset):
    return lambda text, turn: [(offset(text), 4, str(1203 + 2 * turn))]


def unclosed_brace(text, _):
    offset = text.index("putint(low", len(text) // 2)
    return [(offset, 0, "if (low) {"), (offset, len("if (low) {"), "")]


class Edit(NamedTuple):
    name: str
    program: Callable[[int], str]
    changes: Callable[[str, int], list[tuple[int, int, str]]]
    """(offset, length, new text). Diagnostics are timed after the first, and assembly after the last."""


IN_STEP0 = new_constant(lambda text: text.index("putint(low + ") + len("putint(low + "))
HARD_EDITS = (
    Edit("A new line at the top", probe.program, lambda text, turn: [(0, 0, "\n")]),
    Edit("An unclosed brace, then its repair", probe.program, unclosed_brace),
    Edit("In `step0`", probe.program, IN_STEP0),
    Edit("In `step0`, imported by a quarter of the functions", with_step0_imported, IN_STEP0),
    Edit(
        "In a 300-line function",
        with_long_function,
        new_constant(lambda text: text.rindex("\n    low = low + ") + 17),
    ),
)


class Typist:
    def __init__(self, server, text, folder):
        self.reads_c = server == "clangd"
        self.text, self.version = (DECLARATIONS if self.reads_c else "") + text, 0
        path = folder / ("edited.c" if self.reads_c else "edited.sy")
        path.write_text(self.text, encoding="utf-8")
        self.uri, self.client = path.as_uri(), probe.Client([server])
        self.client.start(folder.as_uri())
        assert not probe.errors(self.client.open(self.uri, self.text, "c" if self.reads_c else "sysy"))
        self.wait_for_assembly()

    def _position(self, offset):
        return {
            "line": self.text.count("\n", 0, offset),
            "character": offset - self.text.rfind("\n", 0, offset) - 1,
        }

    def change(self, offset, length, new):
        """Gives when it was sent and the errors that came back."""
        span = {"start": self._position(offset), "end": self._position(offset + length)}
        self.text, self.version = self.text[:offset] + new + self.text[offset + length :], self.version + 1
        document = {"uri": self.uri, "version": self.version}
        params = {
            "textDocument": document,
            "contentChanges": [{"range": span, "text": new}],
            "wantDiagnostics": True,
        }
        sent = time.perf_counter()
        self.client.send(method="textDocument/didChange", params=params)
        return sent, probe.errors(self.client.diagnostics(self.uri, self.version))

    def wait_for_assembly(self):
        if not self.reads_c:
            view = self.client.request("sysy/view", {"textDocument": {"uri": self.uri}, "stage": "asm"})
            assert view["version"] == self.version, "stale assembly"


def time_edit(server, edit, text, folder):
    """Median milliseconds to diagnostics and to assembly."""
    typist, diagnostics, assembly = Typist(server, text, folder), [], []
    for turn in range(ROUNDS):
        changes = edit.changes(typist.text, turn)
        for index, change in enumerate(changes):
            sent, errors = typist.change(*change)
            if index == 0:
                diagnostics.append(time.perf_counter() - sent)
            assert bool(errors) == (index < len(changes) - 1), errors
        typist.wait_for_assembly()
        assembly.append(time.perf_counter() - sent)
    typist.client.stop()
    return median(diagnostics) * 1000, median(assembly) * 1000


def memory_over_edits(server, count, folder):
    """Peak megabytes in each half of `count` edits, each of which gives a function a constant that is new."""
    typist, samples = Typist(server, probe.program(1000), folder), []
    offsets = [
        n + len("putint(low + ") for n in range(len(typist.text)) if typist.text.startswith("putint(low", n)
    ]
    for turn in range(count):
        typist.change(offsets[turn % len(offsets)], 4, str(2000 + turn))
        typist.wait_for_assembly()
        if turn % 10 == 0:
            samples.append(megabytes(typist.client.process.pid))
    typist.client.stop()
    return max(samples[: len(samples) // 2]), max(samples[len(samples) // 2 :])


def _inside_longest_function(text):
    """The offset just after the `{` of the function that is furthest from the next one."""
    bodies = [found.end() for found in re.finditer(r"\b(?:int|float|void)\s+\w+\s*\([^()]*\)\s*\{", text)]
    return max(zip(bodies, [*bodies[1:], len(text)], strict=True), key=lambda span: span[1] - span[0])[0]


def memory_over_keys(server, text, folder):
    """Megabytes of the server's own process after the first compile, and the most while `KEYS` are typed.

    The keys spell new statements in the longest function. Each key waits for its diagnostics, and the
    last also for the assembly.
    """
    typist = Typist(server, text, folder)
    pid, offset = typist.client.process.pid, _inside_longest_function(text)
    first = most = own_megabytes(pid)
    keys = "".join(f" putint({1000 + n}); " for n in range(KEYS // len(" putint(1000); ")))
    for index, key in enumerate(keys):
        typist.change(offset + index, 0, key)
        most = max(most, own_megabytes(pid))
    typist.wait_for_assembly()
    most = max(most, own_megabytes(pid))
    typist.client.stop()
    return first, most
