import random
import re

import pytest

from support.random_edits import LEDGER, versions
from sysy_compiler.diagnostics.checks import Checks
from sysy_compiler.diagnostics.diagnostic import Severity
from sysy_compiler.driver.incremental.snapshot import History, snapshot_of
from sysy_compiler.syntax.steps import finish
from sysy_compiler.testing.generator import generate

MARK = re.compile("«([a-z-]+) (.*?)»")
BODIES = [
    "int «unused-variable x» = 1; x = 2;",
    "int «unused-variable a»[2]; a[0] = 1;",
    "const int n = 2; int a[n] = {}; putarray(2, a);",
    "int x = «dead-store 1»; x = 2; putint(x); «dead-store x = x + 1;»",
    "int x = 0; x = 2; putint(x);",
    "int x = 1; { int x = 2; putint(x); «dead-store x = 3;» } putint(x);",
    "const int debug = 0; int x = «dead-store getint()»; if (debug) putint(x);",
    "const int debug = 1; int x = getint(); if (debug) putint(x);",
    "int x = «dead-store 5»; while (1) { x = getint(); if (x) break; } putint(x);",
    "const int debug = 0; int x; if (debug) putint(x);",
    "int x; putint(«maybe-uninitialised x»); putint(x);",
    "int x = «maybe-uninitialised x» + 1; putint(x);",
    "int x; { int x = 1; putint(x); } putint(«maybe-uninitialised x»);",
    "int x = 1; { int x; putint(«maybe-uninitialised x»); } putint(x);",
    "int x, i = 0; while (i < 9) { if (getint()) x = i; i = i + 1; } putint(«maybe-uninitialised x»);",
    "int x, i = 0; while (i < 9) { x = i; i = i + 1; } putint(x);",
    "int x; while (1) { x = getint(); if (x) break; } putint(x);",
    "int x, c = getint(); if (c > 1) x = 1; putch(10); if (c > 1) putint(x);",
    "int x, c = getint(); if (c) x = 1; if (!c) x = 2; putint(x);",
    "int x, seen = 0; while (getint()) if (getch()) { x = 1; seen = 1; } if (seen) putint(x);",
    "int x = 1; while (getint()) { break; «unreachable-code putint(x); int y;» }",
    "if (0) «unreachable-code { putint(1); }» else putint(2);",
    "int a[2][3] = {}; putint(a[«subscript-out-of-range -1»][«subscript-out-of-range 3»]);",
    "int a[2][3] = {}; putarray(0, a[2]);",
    "const int n = 2; int a[n] = {}; if (n > 4) putint(a[4]);",
    "putint(«literal-out-of-range 2147483648»); putint(-2147483648); putint(0xffffffff);",
    "putfloat(«literal-out-of-range 1e39»); putfloat(«literal-out-of-range 1e-50»); putfloat(0.0e5);",
    "int x; int y = 1; putint(x + «unknown-name z»);",
]
PROGRAMS = [
    "int main() { return 0; int «unused-variable x»; }",
    "int «unused-variable g»; int main() { int g = 1; return g; }",
    "int «unused-function f»(int n) { return f(n); } int main() { return 0; }",
    "void f(int a[], int «unused-parameter n») { a[0] = 1; } int main() { int a[1]; f(a, 1); return a[0]; }",
    "int f() { return 1; } int main() { return f() + «unknown-name z»; }",
]
STRICT = [
    "putint(«not-standard 1 < 2 && 3»); putint(«not-standard !1»);",
    "if ((«not-standard getint() || getch()») && !getint() + -(!getch()) < 1 == 1) putch(1);",
    "int x = «not-standard {{1}}»; x «not-standard +=» 1; putint(x);",
    "int a[2][2] = {1, «not-standard {2}», {«not-standard 3.0»}}; putarray(4, «not-standard a»);",
    "float a[2][1] = {{1}, {}}; int x = 1.5; putfarray(x, a[0]);",
]


def in_main(body):
    return f"int main() {{ {body} return 0; }}"


def check(marked, checks):
    text = MARK.sub(r"\2", marked)
    found = snapshot_of(text).diagnostics(checks)
    assert [(each.rule.code, text[each.start : each.end]) for each in found] == MARK.findall(marked)


@pytest.mark.parametrize("marked", [*map(in_main, BODIES), *PROGRAMS])
def test_warnings(marked):
    check(marked, Checks())


@pytest.mark.parametrize("body", STRICT)
def test_strict_mode(body):
    check(in_main(body), Checks(strict=True))
    lenient = snapshot_of(MARK.sub(r"\2", in_main(body))).diagnostics()
    assert all(each.rule.severity is Severity.WARNING for each in lenient)


def test_the_path_to_an_uninitialised_read():
    text = in_main("int x; if (getint()) { while (getch()) x = 1; putint(x); }")
    (warning,) = snapshot_of(text).diagnostics()
    notes = [(text[each.start : each.end], str(each.message).split()[-1]) for each in warning.related]
    assert notes == [("x", "yet"), ("getint()", "true"), ("getch()", "false")]


def test_an_edit_examines_one_item():
    history, text = History(), "int f() { int x; return 1; }\nint main() { return f() + 2; }"
    for version in text, "\n" + text.replace("2", "3"):
        assert len(finish(history.update(version)).diagnostics()) == 1
    assert history.linter.linted_count == 3


def test_edits_give_what_a_fresh_start_does():
    history, checks = History(), Checks(strict=True)
    for text in versions(random.Random(5), LEDGER, 40):
        assert finish(history.update(text)).diagnostics(checks) == snapshot_of(text).diagnostics(checks)


@pytest.mark.parametrize("seed", range(4))
def test_generated_programs_are_standard_and_defined(seed):
    codes = {each.rule.code for each in snapshot_of(generate(seed).source).diagnostics(Checks(strict=True))}
    assert not codes & {"not-standard", "maybe-uninitialised", "subscript-out-of-range"}
