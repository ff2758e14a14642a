"""The LLVM text of small programs, as emitted and as optimised."""

import re

import pytest

from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.llvm.emit.unit import emit_module
from sysy_compiler.syntax.steps import finish
from sysy_compiler.tuples.passes.blocks import split_blocks
from sysy_compiler.tuples.passes.constants import remove_constants
from sysy_compiler.tuples.passes.termination import mark_finite_loops

llvm = pytest.importorskip("llvmlite.binding")
passes = pytest.importorskip("sysy_compiler.llvm.optimise")


def emitted(source, name="f", optimise=True):
    snapshot = snapshot_of(source if "main" in source else source + " int main() { return 0; }")
    assert not snapshot.program.has_errors
    (unit,) = [unit for unit in finish(snapshot.plan()).units if unit.function.key == name]
    bodies = [*(unit.imports if optimise else ()), unit.function]
    graphs = [split_blocks(mark_finite_loops(remove_constants(body))) for body in bodies]
    text = emit_module(graphs, unit.knowledge if optimise else None)
    llvm.parse_assembly(text, llvm.create_context()).verify()
    return text


def optimised(source, name="f"):
    text = passes.optimise_module(emitted(source, name))
    assert re.findall(r"^define .*?@([\w.]+)", text, re.MULTILINE) == [f"fn.{name}"]
    return text


def opaque(header, body):
    """A function that is too large to import."""
    return f"{header} {{ int pad = 3; {'pad = pad * pad;' * 300} {body} }}\n"


@pytest.mark.parametrize(
    ("source", "present", "absent"),
    [
        ("int f(int x) { return x + 1; }", "add i32", "nsw"),
        ("int f(int a[], int x) { return a[x + 1]; }", "add nsw i32", "sdiv"),
        ("int f(int a[], int x) { return a[(x * 2) / 3]; }", "mul i32", "nsw"),
        ("float f(float x) { return x * x + 0.1; }", "fadd float %t3, 0x3FB99999A0000000", "contract"),
        ("int f(float x) { return x != x; }", "fcmp une", "icmp"),
        ("int f(int x) { if (x < 1 || x > 5) return 1; return 0; }", "br i1", "zext"),
        ("int f(int x) { { float x = 2; } return x; }", "%saved.addr", "bitcast"),
        ("int memcpy; int f() { return memcpy; }", "@var.memcpy", "@memcpy"),
        ("void f() { starttime(); }", "call void @timer.starttime.f.", "_sysy"),
        ('void f(float x) { putf("\\"%f\\n", x); }', 'c"\\22%f\\0A\\00"', "float %t1)"),
        (
            "int f(int i) { const int t[2] = {4}; return t[i]; }",
            "constant [2 x i32] [i32 4, i32 0]",
            "memset",
        ),
        ("int f(int i) { const int t[900000] = {4}; return t[i]; }", "memset", "i32 0, i32 0"),
        (f"int f(int {'n' * 2100}) {{ return {'n' * 2100}; }}", f'name: "{"n" * 2100}"', f"%{'n' * 100}"),
        ("int g = 3; int h() { return g; } int f() { return h() + g; }", "load i32, ptr @var.g", "available"),
    ],
    ids=lambda value: value[:40],
)
def test_unoptimised_text(source, present, absent):
    text = emitted(source, optimise=False)
    assert present in text
    assert absent not in text


def test_every_instruction_and_variable_has_its_syntax_node():
    source = "int f(int first) { int second = first * 7; return second; } int main() { return 0; }"
    nodes = snapshot_of(source).program.items[0].checked.parsed.nodes
    text = emitted(source, optimise=False)

    def written(line):
        return source[nodes[int(line) - 1].start : nodes[int(line) - 1].end]

    location = re.search(r"mul i32 .* !dbg (!\d+)", text)[1]
    assert (
        written(re.search(rf"^{location} = !DILocation\(line: (\d+)", text, re.MULTILINE)[1]) == "first * 7"
    )
    variables = re.findall(r'!DILocalVariable\(name: "(\w+)".*line: (\d+)', text)
    assert [name for name, line in variables if name in written(line)] == ["first", "second"]
    assert "#dbg_value" in optimised(source)


@pytest.mark.parametrize(
    ("source", "result"),
    [
        ("int g = 6; int f() { return g + 1; }", 7),
        ("int t[3] = {1, 2, 3}; int f() { return t[1]; }", 2),
        ("int zeros[5000]; int f(int i) { return zeros[i]; }", 0),
        ("int f(int n) { n = n + 1; return n; } int main() { return f(4); }", 5),
        ("int twice(int x) { return x + x; } int f() { return twice(4); }", 8),
        ("int g; int f(int a[]) { g = 1; a[0] = 2; return g; }", 1),
        ("int g; int f() { g = 1; putint(getint()); return g; }", 1),
        ("int a[1], b[1]; int f(int p[], int q[]) { p[0] = 1; q[0] = 2; return p[0]; }"
         "int main() { f(a, b); f(b, a); }", 1),
        ("int a[1]; int f(int p[]) { p[0] = 1; a[0] = 2; return p[0]; } int main() { f(a); }", 2),
        ("int f() { int x; if (x) return 1; return 2; }", 2),
        ("int f(int c) { int x; while (c) { x = 0; c = getint(); } return x; }", 0),
    ],
)  # fmt: skip
def test_facts_let_llvm_find_the_result(source, result):
    assert re.findall(r"ret i32 ([^,\n]+)", optimised(source)) == [str(result)]


@pytest.mark.parametrize(
    "source",
    [
        "int g = 6; void set() { g = 7; } int f() { return g; }",
        "int t[1]; int f() { return t[0]; } int main() { getarray(t); }",
        "int a[1], b[1]; int f(int p[], int q[]) { p[0] = 1; q[0] = 2; return p[0]; }"
        "int main() { f(a, b); f(b, b); }",
        "int a[1], b[1]; int f(int p[]) { a[0] = 1; p[0] = 2; return a[0]; } int main() { f(a); f(b); }",
        "int f(int c) { int x; if (c) x = 5; return x; }",
        "int f(int x) { return x + 1 > x; }",
    ],
)
def test_results_that_llvm_must_not_know(source):
    assert re.search(r"ret i32 %", optimised(source))


CALLEES = "int kept, other, a[9], b[9], c[9];\n" + "".join(
    [
        opaque("void set_other()", "other = pad;"),
        opaque("void set_kept()", "kept = pad;"),
        opaque("void set_a()", "a[0] = pad;"),
        opaque("void set_c()", "c[0] = pad;"),
        opaque("void set(int to[])", "to[0] = pad;"),
        opaque("void show(int from[])", "putint(from[0] + pad);"),
        "void relay() { set_other(); }",
    ]
)


@pytest.mark.parametrize(
    ("place", "call", "survives"),
    [
        ("kept", "set_other()", True),
        ("kept", "relay()", True),
        ("kept", "set(p)", True),
        ("kept", "set_kept()", False),
        ("p[0]", "set_other()", True),
        ("p[0]", "set_c()", True),
        ("p[0]", "show(p)", True),
        ("p[0]", "set_a()", False),
        ("p[0]", "set(b)", False),
        ("a[0]", "set(p)", False),
        ("c[0]", "set(p)", True),
    ],
)
def test_a_call_in_a_loop_disturbs_only_what_it_can_reach(place, call, survives):
    source = f"""{CALLEES}
        void f(int p[]) {{ while (getch()) {{ {place} = 77; {call}; putch({place}); }} }}
        int main() {{ f(a); f(b); }}"""
    assert ("@putch(i32 signext 77)" in optimised(source)) == survives


def test_a_pure_call_whose_last_result_alone_is_used_leaves_its_loop():
    source = """int slow(int n) { int s = 1; while (n) { s = s * s + n; n = n / 2; } return s; }
        int f(int n) { int last = 0; while (n) { last = slow(n); n = n - 1; } return last; }"""
    assert "!llvm.loop" not in optimised(source)


@pytest.mark.parametrize(
    "source",
    [
        "int f() { while (1) {} return 1; }",
        "int f(int n) { while (1) { while (n > 5) n = n / 2; } return 1; }",
        "void spin() { while (1) {} } int f(int n) { while (n) { spin(); n = n - 1; } return 1; }",
    ],
)
def test_an_endless_loop_stays(source):
    text = optimised(source)
    assert "unreachable" not in text
    assert re.search(r"^([\w.]+):.*?br label %\1\b", text, re.MULTILINE | re.DOTALL)


def test_a_recursive_import_leaves_no_second_definition():
    source = """int fib(int n) { if (n < 2) return n; return fib(n - 1) * fib(n - 2) - n; }
        int f(int n) { while (n) n = fib(n); return n; }"""
    assert "define available_externally" in emitted(source)
    assert "@fn.fib(" in optimised(source)


def test_loops_become_no_library_calls_but_the_memory_intrinsics():
    source = """int f(int a[], int n) { int i = 0; while (a[i]) i = i + 1;
        while (n > 0) { n = n - 1; a[n] = 0; } return i; }"""
    called = set(re.findall(r"call .*?@([\w.]+)", optimised(source)))
    assert "llvm.memset.p0.i64" in called
    assert all(name.startswith("llvm.") for name in called)


def test_a_large_constant_array_is_declared_without_its_contents():
    text = emitted("const int t[100000] = {1, 2}; int f(int i) { return t[i]; }")
    assert "@var.t = external dso_local constant [100000 x i32], align 4" in text


def test_only_simple_loops_are_unrolled():
    def stores(condition):
        body = f"int i = 0; while (i < n) {{ if ({condition}) a[i] = i; i = i + 1; }}"
        return optimised(f"void f(int a[], int n) {{ {body} }}").count("  store ")

    assert stores("a[i] > 5") > 1
    assert stores("a[i] > 5 && a[i] % 3") > 1
    assert stores("a[i] > 5 && a[i] % 3 && a[i] % 7") == 1
    assert stores("n / a[i] > 5") == 1


def test_a_huge_function_gets_the_cheap_pipeline(monkeypatch):
    source = "int f(int n) { int i = 0; while (i < 3) { n = n * n; i = i + 1; } return n; }"
    assert "phi" not in optimised(source)
    monkeypatch.setattr(passes, "LIMITS", dict.fromkeys(passes.LIMITS, 10))
    text = optimised(source)
    assert "phi" in text
    assert "alloca" not in text


def test_the_result_does_not_depend_on_earlier_modules():
    source = "int f(int a[], int n) { int s = 0; while (n > 0) { n = n - 1; s = s + a[n]; } return s; }"
    first = optimised(source)
    optimised(CALLEES + "void f() { while (getch()) relay(); }")
    assert optimised(source) == first
