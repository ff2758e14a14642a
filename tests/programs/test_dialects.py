"""Programs in the courses' dialects do what C says, at every level."""

import pytest

from support.running import run_assembly
from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.driver.checked import run_with_checks
from sysy_compiler.driver.debugging.build import compile_for_debugging
from sysy_compiler.driver.debugging.tables import AtLabel
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.llvm.loading import why_no_llvm

needs_llvm = pytest.mark.skipif(bool(why_no_llvm()), reason="LLVM's passes are not installed")

LOOPS = r"""
int first(int n) { int i; for (i = 3; i < n; i = i + 1) return i; return -1; }
int main() {
    int i, j, a[4], n = getint();
    for (i = 0,
         j = n; i < j; i = i + 1,
         j = j - 1) { if (i == 1) continue; printf("%d%d ", i, j); }
    for (;;) { i = i + 1; if (i > 8) break; }
    for (; i;) i = i - 3;
    for (a[0] = 0;; a[0] = a[0] + 2) { int i = a[0]; if (i < 5) continue; break; }
    for (j = 0; j < 2; j = j + 1) for (n = 0; n < 3; n = n + 1) { if (n > j) break; printf("*"); }
    for (; j < 5; j = j + 1);
    printf("%d %d %d %d %d\n", i, a[0], j, first(9), first(0));
    return 0;
}
"""
CHARACTERS = r"""
const char wrapped = 321, word[6] = "a\tb";
char minus = -1, exact[2] = "hi", rows[2][2] = {{'{', 300}, {';'}};
char twice(char c) { return c * 2; }
int sum(char s[], int n) { int t = 0; for (; n; n = n - 1) t = t + s[n - 1]; return t; }
int main() {
    char c = getchar(), text[8] = "x\"y", list[2] = {c + 256, -c};
    const char local[3] = "ok";
    int size[word[1]] = {'\0'}, k = '\'' * '"' - '\\';
    printf("%d %d %d %c%c %d\n", wrapped, minus, rows[0][1], exact[0], exact[1], size[8]);
    printf("%d %d %d %d\n", twice(c + 100), twice(-c), list[0], list[1]);
    c = -c - 512; text[7] = k;
    { int c = 1000; k = k + c; }
    printf("%d %d %d %c%d %d 100%%\n", c, sum(text, 8), k, local[c % 2], local[2], '\x41' + '\101' + '\a');
    return 0;
}
"""
STATICS = r"""
int n = 50;
int next() { static int n = 5, seen[3]; seen[n % 3] = seen[n % 3] + 1; n = n + 1; return n * 10 + seen[2]; }
int tree(int d) { static int calls; calls = calls + 1;
    if (d < 2) return calls; return tree(d - 1) + tree(d - 2); }
int say(int x) { printf("<%d>", x); return x; }
int main() {
    int i, x = 7;
    for (i = 0; i < 3; i = i + 1) {
        static int x = 1, a[3] = {1, 2};
        { static char x = 254; x = x + 1; printf("%d ", x); }
        { int x = 9; a[2] = a[2] + x; }
        x = x * 2;
        printf("%d %d %d;", x, a[2] + a[1], next());
    }
    printf("%d %d %d\n", x, n, tree(4));
    printf("a%db\n", say(3));
    return 0;
}
"""
MACROS = """#include <sysy/sylib.h>
#define N 0x10 // the size
#define LOW -3
#define HALF .5
int a[N], char = 2;
int main() { int for = 1, static = N - LOW; a[N - 1] = static * HALF * char + for; putint(a[15]); return 0; }
"""
CASES = {
    "loops": (Dialect.BUAA, LOOPS, "6", "06 24 ***0 6 5 3 -1\n"),
    "characters": (
        Dialect.BUAA,
        CHARACTERS,
        "A",
        "65 255 44 hi 0\n74 126 65 191\n191 485 2234 k0 137 100%\n",
    ),
    "statics": (Dialect.BUAA, STATICS, "", "255 2 11 61;0 4 20 71;1 8 29 81;7 50 32\n<3>a3b\n"),
    "macros": (Dialect.SYSU, MACROS, "", "20"),
}


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("name", CASES)
def test_output(name, level):
    dialect, source, stdin, expected = CASES[name]
    assert run_assembly(compile_text(source, Options(level), jobs=0, dialect=dialect), stdin)[:2] == (
        expected,
        0,
    )


def run_checked(source, dialect, stdin):
    with Distributor(0) as distributor:
        return run_with_checks(snapshot_of(source, dialect), stdin.encode(), True, 20, distributor)


@pytest.mark.parametrize("name", CASES)
def test_a_checked_run_gives_the_same(name):
    dialect, source, stdin, expected = CASES[name]
    run = run_checked(source.replace("tree(d - 1) + tree(d - 2)", "8 + tree(d - 1)"), dialect, stdin)
    assert run.failure is None
    assert run.outcome.stdout.decode() == expected.replace("50 32", "50 28")


def test_a_checked_run_finds_a_subscript_outside_a_static_array():
    source = "int main() { static char s[2]; int i; for (i = 0; i < 3; i = i + 1) s[i] = 1; return 0; }"
    message = str(run_checked(source, Dialect.BUAA, "").failure.message)
    assert message == "`s[i]` is out of range: the subscript is 2, and `s` has size 2"


@needs_llvm
def test_the_optimiser_treats_for_as_it_does_while():
    program = "int a[99]; int main() {{ int i, n = getint(); {} return a[n / 2]; }}"
    loops = "for (i = 0; i < n; i = i + 1) a[i] = i;", "i = 0; while (i < n) { a[i] = i; i = i + 1; }"
    for stage in ("nests", "remarks"):
        shown = [
            compile_text(program.format(each), stage=stage, jobs=0, dialect=Dialect.BUAA) for each in loops
        ]
        ours, theirs = ([line for line in each.splitlines() if "line 1" not in line] for each in shown)
        assert ours == theirs


def test_a_static_may_have_a_name_that_the_preprocessor_defines():
    source = "int main() { static int unix; unix = unix + getint(); return unix; }"
    assembly = compile_text(source, Options(Level.O0), jobs=0, dialect=Dialect.BUAA)
    assert "main.sy_unix.sy.1:" in assembly and run_assembly(assembly, "4")[1] == 4


def test_a_debugger_sees_a_static_among_the_locals():
    source = "int main() {\nint x = 1;\n{ static int x;\nx = x + getint();\n}\nreturn x;\n}"
    build = compile_for_debugging(source, Options(Level.O0), jobs=0, dialect=Dialect.BUAA)
    lines = {row.frames[0].line: line for line, row in build.rows.items() if row.is_statement}
    outer, inner = build.locals_at(lines[3])
    assert outer.is_hidden and (inner.name, inner.location, inner.is_hidden) == (
        "x",
        AtLabel("main.x.1"),
        False,
    )
    assert [each.is_hidden for each in build.locals_at(lines[5])] == [False]
