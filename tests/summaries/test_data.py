"""The passes on data: where each fires, where it must not, and that results stay the same."""

import pytest

from support.libraries import needs_llvm
from support.running import run_program
from support.units import remarks_on, units_of
from sysy_compiler.driver.incremental.build import Builder, compile_snapshot, compile_text
from sysy_compiler.driver.incremental.snapshot import History
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.syntax.steps import finish

pytestmark = needs_llvm
PLAIN = Options(Level.O0)


def named_by(name, source):
    return {remark.message.arguments["name"] for remark in remarks_on(source) if remark.name == name}


def assert_same_result(source, given=""):
    assert run_program(source, given) == run_program(source, given, PLAIN)


FILL = "int i = 0; while (i < 4) { t[i] = i * i; i = i + 1; }"
TABLES = {
    "initialiser": ("int t[4] = {3, 1, 4}; return t[n];", "t"),
    "counter read afterwards": (f"int t[4]; {FILL} return t[n] + i;", "t"),
    "counting down": ("int t[4], i = 3; while (i >= 0) { t[i] = 7 - i; i = i - 1; } return t[n];", "t"),
    "bound in a global": ("int t[4]; " + FILL.replace("< 4", "< four") + " return t[n];", "t"),
    "from a helper": ("int t[4]; " + FILL.replace("i * i", "twice(i)") + " return t[n];", "t"),
    "after an early return": (f"int t[4]; if (n == 2) return 9; {FILL} return t[n];", "t"),
    "in an arm": (f"if (n) {{ int t[4]; {FILL} return t[n]; }} return 5;", "t"),
    "in a loop": (f"int s = 0; while (n) {{ int t[4]; {FILL} s = s + t[n]; n = n - 1; }} return s;", "t"),
    "summed in place": (
        "int t[4] = {1, 2, 3, 4}, i = 1;"
        "while (1) { int j = i; { int i = j - 1; t[j] = t[j] + t[i]; } i = i + 1; if (i == 4) break; }"
        "return t[n];",
        "t",
    ),
    "floats in rows": (
        "float t[2][2] = {{0.1, -0.0}, {3}}; t[1][1] = t[0][0] * 70; return t[n / 2][n % 2];",
        "t",
    ),
    "wrapping": ("int t[4] = {2147483647}; t[1] = t[0] + 1; return t[n];", "t"),
    "beside one that varies": ("int t[4] = {1, 2}, u[4] = {n}; u[1] = t[1]; return t[n] + u[n];", "t"),
    "from one that varies later": ("int u[4] = {5}, t[4] = {u[0]}; u[n] = 1; return t[n] + u[0];", ""),
    "element from the input": ("int t[4] = {1, n}; return t[n];", ""),
    "subscript from the input": ("int t[4] = {1}; t[n] = 5; return t[0];", ""),
    "store under a test": ("int t[4] = {1}; if (n) t[1] = 5; return t[n] + t[1];", ""),
    "value under a test": ("int x = 1; if (n) x = 2; int t[4] = {x, x}; return t[n];", ""),
    "store after a read": ("int t[4] = {1}; int x = t[n]; t[0] = 2; return x + 9 * t[n];", ""),
    "store in a later iteration": (
        "int t[4] = {1}, s = 0; while (n) { s = s + t[0]; t[0] = 5; n = n - 1; } return s;",
        "",
    ),
    "value from an outer loop": (
        "int x = 1, s = 0; while (n) { int t[4] = {x, x}; s = s + t[n]; x = x + 1; n = n - 1; } return s;",
        "",
    ),
    "written by a callee": ("int t[4] = {1}; spoil(t); return t[n];", ""),
    "from a global that changes": ("g = g + 1; int t[4] = {g, g}; return t[n];", ""),
    "loop with output": ("int t[4]; " + FILL.replace("t[i] =", "putint(i); t[i] =") + " return t[n];", ""),
    "too many steps": (
        "int t[4] = {}, i = 0; while (i < 99999) { t[i % 4] = t[i % 4] + i; i = i + 1; } return t[n];",
        "",
    ),
}


@pytest.mark.parametrize(("body", "tables"), TABLES.values(), ids=TABLES)
def test_tables(body, tables):
    source = f"""int four = 4, g; int twice(int x) {{ return 2 * x; }} void spoil(int a[]) {{ a[1] = 8; }}
        int f(int n) {{ {body} }}
        int main() {{ putint(f(0)); putint(f(1)); putint(f(2)); putint(f(3)); return 0; }}"""
    assert named_by("tables", source) == set(tables)
    assert_same_result(source)


UNREAD = {
    "by name": ("", "a[n] = getint();", {"a"}),
    "through a parameter": ("void set(int p[]) { p[1] = 2; }", "set(a);", {"a"}),
    "read by a callee": ("int get(int p[]) { return p[1]; }", "a[n] = 3; putint(get(a));", set()),
    "read by the runtime": ("", "a[n] = 3; putarray(2, a);", set()),
    "parameter may be another": ("void set(int p[]) { p[1] = 2; }", "set(a); set(b);", set()),
}


@pytest.mark.parametrize(("functions", "body", "unread"), UNREAD.values(), ids=UNREAD)
def test_unread_arrays(functions, body, unread):
    source = f"int a[4], b[4]; {functions} int main() {{ int n = getint(); {body} return b[n] + getint(); }}"
    assert named_by("unread", source) == unread
    assert_same_result(source, "1 2 3")


SCALARS = {
    "only in main": ("", "putint(g); g = getint(); putint(g);", True),
    "set first everywhere": ("void f() { g = 1; putint(g); }", "putint(g); f(); g = 2; putint(g);", True),
    "never read": ("void f() { g = 1; }", "f();", True),
    "set by a call's result": ("int f() { g = 1; return g + 1; }", "g = f(); putint(g);", True),
    "read by a callee": ("void f() { putint(g); }", "g = 2; f();", False),
    "kept between calls": ("void f() { g = g + 1; putint(g); }", "f(); f();", False),
    "set by a callee's callee": ("void e() { g = 1; } void f() { e(); }", "g = 2; f(); putint(g);", False),
    "set on one path": ("void f(int n) { if (n) g = n; putint(g); }", "f(3); f(0);", False),
    "set by recursion": ("void f(int n) { g = n; if (n) f(n - 1); putint(g); }", "f(2);", False),
    "read in the next iteration": ("void f() { g = 1; }", "while (getint()) { putint(g); f(); }", False),
    "main calls itself": ("", "putint(g); g = g + 1; if (getint()) main();", False),
}


@pytest.mark.parametrize(("functions", "body", "is_private"), SCALARS.values(), ids=SCALARS)
def test_private_scalars(functions, body, is_private):
    source = f"int g = 7; {functions} int main() {{ {body} return 0; }}"
    assert ("@var.g" not in compile_text(source, stage="llvm", jobs=0)) == is_private
    assert_same_result(source, "1 2 0")


def matrices(extra="", declarations=""):
    return f"""int a[80][128], b[2][3][128]; {declarations}
        void fill(int row[], int n) {{ row[0] = n; row[127] = -n; }}
        int corner(int m[][128], int i) {{ return m[i][127] * 100 + m[i + 1][0]; }}
        int last(int m[][128]) {{ return m[79][127]; }}
        int main() {{
            int i = 0;
            while (i < 80) {{ fill(a[i], i); fill(b[i % 2][i % 3], i); i = i + 1; }}
            {extra} putint(corner(a, 5)); putint(corner(b[1], 1)); putint(last(a)); return 0;
        }}"""


PADDING = {
    "rows and planes as arguments": (matrices(), True),
    "a row to the runtime": (matrices("putarray(128, a[i - 1]);"), True),
    "all to the runtime": (matrices("putarray(300, a);"), False),
    "a plane to the runtime": (matrices("putarray(300, b[i % 2]);"), False),
    "the first row to mean all": (matrices("putarray(300, a[0]);"), False),
    "a local": (matrices("int c[2][128] = {{}, {4}}; putint(corner(c, 0));"), False),
    "initial values": (matrices("putint(corner(c, 0));", "int c[2][128] = {{}, {4}};"), False),
}


@pytest.mark.parametrize(("source", "is_padded"), PADDING.values(), ids=PADDING)
def test_padding(source, is_padded):
    assert (f".zero {80 * 144 * 4}" in compile_text(source, jobs=0)) == is_padded
    assert units_of(source)["corner"].knowledge.padded_rows == (128,) * is_padded
    assert_same_result(source)


@pytest.mark.parametrize("options", [PLAIN, Options(disabled=frozenset({"pad"}))])
def test_without_the_pass_the_layout_is_as_declared(options):
    text = compile_text(matrices(), options, jobs=0)
    assert [line.split()[1] for line in text.splitlines() if ".zero" in line] == ["40960", "3072"]
    assert run_program(matrices(), "", options) == run_program(matrices())


def test_an_edit_to_one_function_changes_the_storage_of_all():
    shared = "int g, log[4]; void f() { g = 1; log[g] = 2; }"
    edits = ["f();", "putarray(300, a);", "f(); putint(g);", "f(); putint(log[1]);", "f();"]
    history, builder = History(), Builder("asm", Options())
    with Distributor(0) as distributor:
        for source in (matrices(edit, shared) for edit in edits):
            snapshot = finish(history.update(source))
            assert compile_snapshot(snapshot, builder, distributor).text == compile_text(source, jobs=0)
