"""Conversions, `const` arrays and formats: what a checked run stops at, and what the editor warns of.

`«…»` marks the text that is to blame.
"""

import re

import pytest

from support.libraries import needs_unicorn
from sysy_compiler.diagnostics.checks import Checks
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_lsp.cli.checked import run_checked

FLOAT, CONST, FORMAT = "float-out-of-range", "const-array-written", "format-mismatch"
TABLE = "const int t[2][2] = {{1, 2}, {3, 4}};"
SET = "void set(int v[]) { v[0] = 0; }"

# Top-level text and the body of `main`, with `@` for the `float`.
CONVERSIONS = [
    ("", "int x; x = «@»;"),
    ("int a[2];", "a[1] = («@»);"),
    ("", "int x = «@»;"),
    ("", "int x = {«@»};"),
    ("", "int a[2][2] = {1, 2, {3, «@»}};"),
    ("void f(float x, int y) {}", "f(1e20, «@»);"),
    ("int f() { return «@»; }", "f();"),
    ("", "putch(«@»);"),
    ("int a[1];", "putarray(«@», a);"),
]
CONSTANTS = [
    ("int g = «3e9»;", ""),
    ("const float f = 1e5; const int g[2] = {1, «-f * f»};", ""),
    ("", "const int c = «1e38 * 10 * 0»;"),
    ("", "putint(«2147483647.0»);"),
]
FORMATS = [
    '«"%d %d"», 1',
    '"%d", «1 / 2.0»',
    '"%c %f", 65, «1»',
    '"%*d", «1.0», 1',
    '«"%.*f"», 1',
    '«"%s"», 1',
    '«"%ld"», 1',
    '«"%Lf"», 1.0',
    '«"100%"»',
    '«"%{"», 1',
]
# Top-level text, with the write marked, and the body of `main`, with the argument marked.
WRITES = [
    (TABLE + "void f(int v[][2]) { «v[1][1]» = 4; }", "f(«t»);"),
    (TABLE + "void f(int v[]) { «v[0]» = 0; } void g(int m[][2]) { f(m[1]); }", "g((«t»));"),
    ("void f(float v[]) { «v[0]» = 0; }", "const float c[2][1] = {}; f(«c[1]»);"),
    (TABLE + "void f(int v[]) { «getarray(v)»; }", "f(«t[0]»);"),
    ("const float c[1] = {}; void f(float v[]) { «getfarray(v)»; }", "f(«c»);"),
    (
        TABLE + "int w[2]; void f(int n, int a[], int b[]) { if (n) f(0, b, a); else «a[0]» = 0; }",
        "f(1, w, «t[0]»);",
    ),
]
VALID = [
    ("", "putint(-2147483648.0); putint(2147483520.0); putint(-0.9);", "-214748364821474835200"),
    ("float f(float x) { return x; }", "float x = 1e20; if (f(x)) putint(x > 1); putint(!x);", "10"),
    (
        "",
        r'putf("%%%-3d|%*.*f|%hhx|%c|%lg\0%d", 1, 4, 1, 2.5, 255, 65, 0.5);',
        "%1  | 2.5|ff|A|0.5",
    ),
    (TABLE + "void f(int a[], int b[]) { a[0] = b[1]; }", "int w[1]; f(w, t[1]); putint(w[0]);", "4"),
    (TABLE + "void f(int v[]) { putint(v[0]); { int v[1]; v[0] = 1; } }", "f(t[1]);", "3"),
]


def program(before, body):
    return f"{before} int main() {{ {body} return 0; }}"


def plain(text):
    return re.sub("[«»]", "", text)


def run(text, stdin="1 1"):
    return run_checked(snapshot_of(plain(text)), "a.sy", stdin.encode(), True, 60, Distributor(0))


def assert_stops(code, text, stdin="1 1"):
    outcome, report = run(text, stdin)
    assert outcome.code == 1
    assert report.startswith(f"a.sy:1:{text.index('«') + 1}: error[{code}]")


def warnings(text):
    text = plain(text)
    found = snapshot_of(text).diagnostics(Checks())
    return [(d.rule.code, text[d.start : d.end]) for d in found if d.rule.code in (FLOAT, CONST, FORMAT)]


def assert_warns(code, text):
    assert warnings(text) == [(code, re.findall("«(.*?)»", text)[-1])]


@needs_unicorn
@pytest.mark.parametrize("parts", CONVERSIONS)
def test_every_conversion_is_checked(parts):
    assert_stops(FLOAT, program(*parts).replace("@", "getfloat()"), "3e9")
    assert_warns(FLOAT, program(*parts).replace("@", "3e9"))


@needs_unicorn
@pytest.mark.parametrize(
    ("number", "problem"),
    [
        ("nan", "not a number"),
        ("inf", "more than"),
        ("2147483648", "more than"),
        ("-2147483904", "less than"),
    ],
)
def test_the_report_says_what_is_wrong_with_the_float(number, problem):
    assert problem in run(program("", "putint(getfloat());"), number)[1]


@needs_unicorn
@pytest.mark.parametrize(
    ("code", "parts"),
    [
        *((FLOAT, parts) for parts in CONSTANTS),
        *((FORMAT, ("", f"putf({arguments});")) for arguments in FORMATS),
        *((CONST, parts) for parts in WRITES),
    ],
)
def test_the_run_stops_and_the_editor_warns(code, parts):
    assert_stops(code, program(*parts))
    assert_warns(code, program(*parts))


@needs_unicorn
@pytest.mark.parametrize(("before", "body", "printed"), VALID)
def test_valid_programs_pass(before, body, printed):
    outcome, report = run(program(before, body))
    assert (outcome.stdout.decode(), report, warnings(program(before, body))) == (printed, None, [])


@needs_unicorn
def test_only_what_happens_is_a_fault():
    before = TABLE + SET + "void fill(int v[]) { getarray(v); }"
    body = 'if (getint()) { set(t[0]); putint(1e10); putf("%d"); } fill(t[0]);'
    assert run(program(before, body), "0 0")[1] is None


@needs_unicorn
def test_a_spare_argument_gets_only_a_warning():
    text = program("", 'putf("%d", 1, «2»);')
    assert run(text)[1] is None
    assert_warns(FORMAT, text)
