"""Exactly which items an edit parses, checks, lowers and compiles."""

import re

import pytest

from support.editing import Editing
from sysy_compiler.driver.incremental import snapshot
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.driver.runner import compile_unit
from sysy_compiler.driver.workers.tasks import Task
from sysy_compiler.semantics import analyser
from sysy_compiler.summaries.unit import unit_alone
from sysy_compiler.syntax import items
from sysy_compiler.syntax.steps import finish

# `middle` imports `tiny`, and `looping` imports both. Nothing imports `large`; `main` imports nothing.
SOURCE = f"""\
const int N = 7;
const int M = N + 1;
const float ZERO = 0.0;
int limit = 100;
int seen, other;
int left[8], right[8];
int tiny(int x) {{ return x + M; }}
int middle(int x) {{ return tiny(x) * 3; }}
int looping(int n) {{
    int sum = 0;
    while (sum < n) sum = sum + middle(sum);
    return sum;
}}
void large(int n) {{ {"seen = seen * 3 + n; " * 140}seen = seen + 11; }}
void repeating() {{ while (getint()) large(getint()); }}
int bounded(int x) {{ return x % limit; }}
int scaled(int x, int by) {{ return x * by; }}
void copy(int to[], int from[]) {{ to[0] = from[1]; to[2] = from[1]; }}
void signs() {{ putfloat(ZERO); }}
void timed() {{
    starttime();
    putint(4321);
    stoptime();
}}
int main() {{
    putint(looping(getint()) + bounded(getint()) + scaled(getint(), 5));
    copy(left, right);
    repeating();
    signs();
    timed();
    return 0;
}}
"""
SIGNS = "void signs() { putfloat(ZERO); }\n"

# An edit; the items parsed; those checked as well; the functions compiled.
EDITS = {
    "a line at the top": (("const int N", "\nconst int N"), "", "", ""),
    "a comment at the top": (("const int N", "/* a\nb */ const int N"), "", "", ""),
    "a comment between items": (("int middle", "// why\nint middle"), "", "", ""),
    "other line ends": (("}\nint middle", "}\r\nint middle"), "", "", ""),
    "a space in a body": (("putint(4321)", "putint( 4321 )"), "timed", "", ""),
    "a line above starttime": (("    starttime", "\n    starttime"), "timed", "", ""),
    "a comment in an imported body": (("x + M", "x /* why */\n + M"), "tiny", "", ""),
    "a comment in a constant": (("N = 7", "N = /* why */ 7"), "N", "", ""),
    "a constant spelled otherwise": (("N = 7", "N = 3 + 4"), "N", "", ""),
    "a literal spelled otherwise": (("4321", "0x10e1"), "timed", "", ""),
    "a moved function": ((SIGNS, "", "int tiny", SIGNS + "int tiny"), "", "", ""),
    "a body that main calls once": (("4321", "1234"), "timed", "", "timed"),
    "the body of main": (("return 0", "return 1"), "main", "", "main"),
    "an importer": (("sum = 0", "sum = 1"), "looping", "", "looping"),
    "an imported body": (("* 3; }", "* 5; }"), "middle", "", "middle looping"),
    "a body imported through another": (("x + M", "x - M"), "tiny", "", "tiny middle looping"),
    "a body too large to import": (("+ 11", "+ 12"), "large", "", "large"),
    "a new function": (("int main", "void added() {}\nint main"), "added", "", "added"),
    "a constant, through another and imports": (("N = 7", "N = 8"), "N", "M tiny", "tiny middle looping"),
    "the sign of a zero": (("= 0.0", "= -0.0"), "ZERO", "signs", "signs"),
    "a parameter's type": (("tiny(int", "tiny(float"), "tiny", "middle", "tiny middle looping"),
    "a result's type": (("int bounded", "float bounded"), "bounded", "main", "bounded main"),
    "a parameter's name": (("int by) { return x * by", "int k) { return x * k"), "scaled", "", "scaled"),
    "a global's type": (("int seen", "float seen"), "seen", "large", "large"),
    "the value of a global that is never written": (("= 100", "= 200"), "limit", "bounded", "bounded"),
    "a global that is now written": (("putint(4321)", "limit = 3"), "timed", "", "bounded timed"),
    "an argument that is always the same": ((", 5)", ", 6)"), "main", "", "scaled main"),
    "an argument that now varies": ((", 5)", ", getint())"), "main", "", "scaled main"),
    "arrays that now overlap": (("(left, right)", "(left, left)"), "main", "", "copy main"),
    "the effects of a call in a loop": (("seen = seen + 11", "putch(n)"), "large", "", "large repeating"),
}


class Work:
    """Records the calls of each stage."""

    def __init__(self, monkeypatch):
        self._calls = {}
        self._watch(monkeypatch, items, "parse_item")
        self._watch(monkeypatch, analyser, "check_item")
        self._watch(monkeypatch, snapshot, "lower")
        self._watch(monkeypatch, Task, "perform")

    def _watch(self, monkeypatch, owner, name):
        real, calls = getattr(owner, name), self._calls.setdefault(name, [])
        monkeypatch.setattr(owner, name, lambda first, *rest: calls.append(first) or real(first, *rest))

    def keys(self, program):
        """Of the items parsed, checked, lowered and compiled."""
        keys = {item.checked.parsed.text: item.key for item in program.items}
        return (
            sorted(keys[text] for text in self._calls["parse_item"]),
            sorted(keys[parsed.text] for parsed in self._calls["check_item"]),
            sorted(self._calls["lower"]),
            sorted(task.unit.function.key for task in self._calls["perform"]),
        )


@pytest.fixture
def editing():
    editing = Editing()
    editing.compile(SOURCE)
    return editing


@pytest.mark.parametrize(("edit", "parsed", "rechecked", "compiled"), EDITS.values(), ids=EDITS)
def test_an_edit_redoes_exactly_what_it_reaches(editing, monkeypatch, edit, parsed, rechecked, compiled):
    text = SOURCE
    for old, new in zip(edit[::2], edit[1::2], strict=True):
        assert text.count(old) == 1
        text = text.replace(old, new)
    expected = Editing().compile(text)
    work = Work(monkeypatch)
    edited = editing.analyse(text)
    assert editing.build(edited) == expected
    checked = sorted(parsed.split() + rechecked.split())
    lowered = sorted(item.key for item in edited.functions() if item.key in checked)
    assert work.keys(edited.program) == (parsed.split(), checked, lowered, sorted(compiled.split()))


@pytest.mark.parametrize("level", [Level.O0, Level.OG])
def test_without_optimisation_an_edit_compiles_only_its_function(level):
    editing = Editing(level=level)
    editing.compile(SOURCE)
    before, text = editing.distributor.compiled_count, SOURCE.replace("x + M", "x - M")
    view = editing.compile(text)
    assert editing.distributor.compiled_count == before + 1
    assert editing.history.planner.scanned_count == 0
    units = finish(editing.analyse(text).plan()).units
    for unit in units:
        alone, planned = (compile_unit(each, Options(level)) for each in (unit_alone(unit.function), unit))
        assert alone.listing.lines == planned.listing.lines
    assert view == Editing(level=level).compile(text)


def test_the_line_that_starttime_passes_follows_a_line_at_the_top(editing):
    line, before = SOURCE.splitlines().index("    starttime();") + 1, editing.distributor.compiled_count
    for added in 0, 1, 3000:
        assert re.search(rf"li +a0, {line + added}\n", editing.compile("\n" * added + SOURCE).text)
    assert editing.distributor.compiled_count == before


@pytest.mark.parametrize(
    "edit", [("x + M", "x - M"), ("N = 7", "N = 8"), ("* 3; }", "* 3;"), ("* 3", "/* 3")]
)
def test_an_undo_parses_checks_and_compiles_nothing(editing, monkeypatch, edit):
    original = editing.compile(SOURCE)
    edited = editing.analyse(SOURCE.replace(*edit, 1))
    if not edited.program.has_errors:
        editing.build(edited)
    work = Work(monkeypatch)
    undone = editing.analyse(SOURCE)
    assert editing.build(undone) == original
    parsed, checked, _, compiled = work.keys(undone.program)
    assert parsed == checked == compiled == []
