"""Each kind of fault, beside a valid program that looks like it."""

import subprocess
import sys

import pytest

from support.libraries import needs_unicorn
from sysy_compiler.checks.failure import read_failure
from sysy_compiler.checks.runtime import Check
from sysy_compiler.driver.checked import link, run_with_checks
from sysy_compiler.driver.incremental.build import ProgramError, compile_text
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.machine import launch
from sysy_compiler.machine.runtime.library import REPORT
from sysy_compiler.testing.generator.program import generate
from sysy_lsp.cli.checked import run_checked

NEXT = "int n; int next() { n = n + 1; return n; }"
SAY = "int say(int x) { putint(x); return x; }"
LEAST = "int m = -2147483648;"


def run(text, stdin=""):
    return run_checked(snapshot_of(text), "a.sy", stdin.encode(), True, 60, Distributor(0))


def program(before, body):
    return f"{before}\nint main() {{ {body} return 0; }}"


# Top-level text, the body of `main`, the input, and the heading of the report.
FAULTS = [
    ("", "int z = 0; putint(7 % z);", "", "division-by-zero]: `7 % z` divides by zero: it is 7 % 0"),
    ("", "1 / 0;", "", "division-by-zero]: `1 / 0`"),
    (LEAST, "putint(m / getint());", "-1", "division-overflow]: `m / getint()` divides the least `int`"),
    ("int a[2];", "int i = 65536; a[i * i] = 1;", "", "subscript-overflow]: `i * i` overflows"),
    (LEAST + "int a[2];", "putint(a[m + m]);", "", "it is -2147483648 + -2147483648"),
    (LEAST + "int a[2];", "putint(a[1 - m + m]);", "", "it is 1 - -2147483648"),
    ("int a[2];", "putint(a[-65536 * -32768]);", "", "it is -65536 * -32768"),
    ("int a[2];", "putint(a[65536 * 65536]);", "", "it is 65536 * 65536"),
    ("int a[2][3];", "int j = 3; a[0][j] = 1;", "", "subscript is 3, and dimension 2 of `a` has size 3"),
    ("int a[2][2]; void f(int r[]) {}", "f(a[2]);", "", "out-of-range]: `a[2]` is out of range"),
    ("const int c = -2147483648; int a[2];", "putint(a[-c]);", "", "it is -(-2147483648)"),
    ("", "int x = 1; { int x; putint(x); }", "", "undefined-read]: `x`"),
    (NEXT, "putint(next() * 2 - 1 + n);", "", "the result of `next() * 2 - 1 + n`"),
    ("int a[2][3]; int f(int r[]) { return r[3]; }", "f(a[0]);", "", "is 3, and `r` has size 3"),
    ("int a[2][3]; void f(int r[][3]) { r[-1][0] = 1; }", "f(a);", "", "is -1, and dimension 1 of `r`"),
    ("", "int a[2]; getarray(a);", "3 1 2 3", "out-of-range]: `getarray` reads 3 elements, but `a` has 2"),
    ("int a[0];", "getarray(a);", "1 7", "`getarray` reads 1 element, but `a` has 0"),
    ("int a[0];", "putarray(1, a);", "", "`putarray` writes 1 element, but `a` has 0"),
    ("float a[2][2];", "putfarray(3, a[0]);", "", "`putfarray` writes 3 elements, but `a[0]` has 2"),
    ("", "int x = x + 1;", "", "undefined-read]: `x` is read before it is given a value"),
    ("", "int i = 0; while (i < 2) { int x; if (!i) x = 1; i = i + x; }", "", "undefined-read]: `x`"),
    ("", "int i = 0; while (i < 2) { int a[2]; a[i] = 1; i = i + a[0]; }", "", "undefined-read]: `a[0]`"),
    ("int f(int r[]) { return r[1]; }", "int a[2][2]; a[0][1] = 1; f(a[1]);", "", "undefined-read]: `r[1]`"),
    ("", "int a[2][2]; getarray(a); putarray(4, a);", "3 1 2 3", "`putarray` prints `a[1][1]` before"),
    ("", "getint(); getint();", "1 \n", "end-of-input]: `getint()` reads past the end of the input"),
    ("", "getfloat(); getch();", "1.5", "end-of-input]: `getch()`"),
    ("float a[3];", "getfarray(a);", "3 1 2", "the end of the input, after 2 of its 3 elements"),
    ("int f(int x) { if (x) return 1; }", "putint(f(0));", "", "missing-result]: the result of `f(0)`"),
    (NEXT, "putint(next() - next());", "", "evaluation-order]: the result of `next() - next()`"),
    (NEXT + "int a[2];", "a[n] = next(); putarray(2, a);", "", "the result of `a[n] = next();`"),
    (SAY, "say(1) + say(2);", "", "evaluation-order]: the result of `say(1) + say(2)`"),
    ("int f(int x, int y) { return x; }", "return f(getint(), getint());", "1 2", "evaluation-order]"),
    (
        "int g[1]; int set() { g[0] = 5; return 0; } int f(int p[]) { return p[0] + set(); }",
        "putint(f(g));",
        "",
        "evaluation-order]: the result of `p[0] + set()`",
    ),
]

# The same, with the output in place of the heading.
VALID = {
    "division": (
        LEAST,
        "int z = 0; putint(z && 7 / z); putint(m / -2); putint((m + 1) % -1); putfloat(1.0 / z);",
        "",
        "010737418240inf",
    ),
    "subscripts": (
        "int a[2][3] = {1, 2, 3, 4, 5, 6}; int f(int r[]) { return r[2]; }"
        "int g(int r[][3]) { return f(r[1]); }",
        "int i = 65536; putint(a[i * i % 2][i - i]); putint(g(a)); putarray(6, a);",
        "",
        "166: 1 2 3 4 5 6\n",
    ),
    "products at the limits": (
        "int a[2] = {8, 9};",
        "int i = 65536; putint(a[i * -32768 - -i * 32768]); putint(a[-i * -32767 - i * 32767 + 1]);",
        "",
        "89",
    ),
    "definitions": (
        "void set(int r[]) { r[1] = 7; }"
        "int deep(int n) { int a[2]; a[n % 2] = n; if (n) deep(n - 1); return a[n % 2]; }",
        "int x, a[2][2], b[9] = {1}; x = 1; set(a[x]); putint(a[1][1] + b[8] + deep(5));",
        "",
        "12",
    ),
    "input": (
        "",
        "float a[2]; putfarray(getfarray(a), a); putint(getch()); putint(getint());",
        "2 1 2 7",
        "2: 0x1p+0 0x1p+1\n327",
    ),
    "results": (
        "int f(int x) { if (x) return 1; } int g() { f(0); return 2; }",
        "f(0); putint(f(1) + g());",
        "",
        "3",
    ),
    "commuting operands": (NEXT, "putint(next() + next()); putint(next() && next() == 4);", "", "31"),
    "a shared memo": (
        "int memo[40]; int fib(int n) { if (n < 2) return n;"
        "if (!memo[n]) memo[n] = fib(n - 1) + fib(n - 2); return memo[n]; }",
        "putint(fib(30));",
        "",
        "832040",
    ),
    "the checker's own names": (
        "int depth = 3, g_depth[900] = {{1}}; int stop(int free) { return free; }",
        'putf("%d {} call putarray\\n", stop(depth) + g_depth[0]);',
        "",
        "4 {} call putarray\n",
    ),
}


@pytest.mark.parametrize(("before", "body", "stdin", "heading"), FAULTS, ids=[row[1] for row in FAULTS])
def test_fault(before, body, stdin, heading):
    outcome, report = run(program(before, body), stdin)
    assert heading in report.split("\n")[0]
    assert outcome.code == 1


@pytest.mark.parametrize("name", VALID)
def test_valid(name):
    before, body, stdin, stdout = VALID[name]
    outcome, report = run(program(before, body + " return 300;"), stdin)
    assert (report, outcome.stdout.decode(), outcome.code) == (None, stdout, 44)


def test_the_first_fault_stops_the_run_and_shows_the_calls():
    outcome, report = run(
        "int f(int n) {\n  if (n) return f(n - 1);\n  return 8 / n;\n}\n"
        "int main() {\n  putint(1);\n  putint(f(3));\n}"
    )
    assert outcome.stdout == b"1"
    assert report.split("\n") == [
        "a.sy:3:10: error[division-by-zero]: `8 / n` divides by zero: it is 8 / 0",
        "   3 |   return 8 / n;",
        "     |          ^^^^^",
        "  in f, line 3",
        "  in f, line 2 (3 times)",
        "  in main, line 7",
    ]


@needs_unicorn
def test_the_order_is_blamed_where_it_matters_with_attached_input(tmp_path):
    source = tmp_path / "a.sy"
    source.write_text(
        "int main() {\n  putint(getint() + getint());\n  putch(10);\n  putint(getint() - getint());\n}"
    )
    command = [sys.executable, "-m", "sysy_lsp.cli", "--run", "--checked", source]
    done = subprocess.run(command, input="1 2 9 5", capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (1, "3\n4")
    assert done.stderr.splitlines()[-3:] == [
        "  left to right: `getint()` is 9, `getint()` is 5; output line 2 is `4`",
        "  right to left: `getint()` is 5, `getint()` is 9; output line 2 is `-4`",
        "  in main, line 4",
    ]


def test_a_failure_is_data():
    text = "int a[3]; int f(int i) { return a[i]; } int main() { return f(getint()); }"
    failure = run_with_checks(snapshot_of(text), b"7", True, 60, Distributor(0)).failure
    assert (failure.check, failure.values[:2], failure.depth) == (Check.SUBSCRIPT, (7, 3), 1)
    assert [text[slice(*site.span)] for site in (failure.site, *failure.callers)] == ["a[i]", "f(getint())"]


def test_a_build_without_optimisation_checks_too():
    text = "int f(int r[]) { return r[1]; } int main() { int a[2]; a[0] = 1; return f(a); }"
    assembly = compile_text(text, Options(Level.O0, checked=True), jobs=0)
    with launch.Machine() as machine:
        machine.run(link(assembly), b"", capture=True)
    assert read_failure(snapshot_of(text).program, machine.report).code == "undefined-read"


def test_a_constant_subscript_in_range_needs_no_check():
    def reports(subscript):
        text = f"int a[5]; int main() {{ return a[{subscript}]; }}"
        return compile_text(text, Options(Level.O0, checked=True), "llvm", jobs=0).count(REPORT)

    assert reports("2 * 2") == reports("4") < reports("getint()")


def test_timers_keep_their_lines():
    outcome, _ = run("int main() {\n  starttime();\n\n  stoptime();\n}")
    assert outcome.stderr.startswith(b"Timer@0002-0004")


def test_a_program_with_errors_is_refused():
    with pytest.raises(ProgramError):
        run("int main() { return x; }")


@pytest.mark.parametrize("seed", range(2))
def test_a_generated_program_is_valid_and_unchanged(seed):
    generated = generate(seed, extended=bool(seed % 2))
    plain = launch.run(compile_text(generated.source, jobs=0), generated.input.encode(), capture=True)
    outcome, report = run(generated.source, generated.input)
    assert (report, outcome.stdout, outcome.code) == (None, plain.stdout, plain.code)


def test_one_element_that_the_input_lacks_is_singular():
    _, report = run(program("int a[1];", "getarray(a);"), "1")
    assert report.split("\n")[0].endswith("after 0 of its 1 element")
