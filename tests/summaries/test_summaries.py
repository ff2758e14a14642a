"""What the summaries find out about small programs."""

import pytest

from sysy_compiler.driver.incremental.snapshot import snapshot_of

MAIN = " int main() { return 0; }"


def summaries_of(source):
    return snapshot_of(source if "main" in source else source + MAIN).summaries()


@pytest.mark.parametrize(
    ("source", "reads", "writes"),
    [
        ("int g; int f() { return g; }", {"g"}, set()),
        ("int g; void f() { g = 1; }", set(), {"g"}),
        ("int g; void f() { int g; g = 1; }", set(), set()),
        ("int g; void h() { g = g + 1; } void f() { h(); }", {"g"}, {"g"}),
        ("void f(int a[], int b[]) { b[0] = a[0]; }", {0}, {1}),
        ("int g[2]; void h(int a[], int b[]) { b[0] = a[0]; } void f(int p[]) { h(g, p); }", {"g"}, {0}),
        ("int g[2][2]; void f() { getarray(g[1]); }", set(), {"g"}),
        ("void f(float a[]) { putfarray(1, a); }", {0}, set()),
        ("void h(int a[]) { a[0] = 1; } void f() { int own[2]; h(own); }", set(), set()),
        (
            "void f(int a[], int b[], int c[], int n) { a[0] = 1; if (n) f(c, a, b, n - 1); }",
            set(),
            {0, 1, 2},
        ),
        ("int g[1]; void f(int a[], int n) { a[0] = 1; if (n) f(g, n - 1); }", set(), {0, "g"}),
    ],
)
def test_reads_and_writes(source, reads, writes):
    effects = summaries_of(source).effects["f"]
    assert effects.reads | effects.parameters_read == reads
    assert effects.writes | effects.parameters_written == writes


@pytest.mark.parametrize(
    ("source", "does_io", "returns"),
    [
        ("int f(int n) { return n; }", False, True),
        ("void h() { putch(1); } void f() { h(); }", True, True),
        ("void f() { starttime(); }", True, True),
        ("void f(int n) { while (n > 1) n = n / 2; }", False, True),
        ("void f(int n) { while (1) { if (n) break; } }", False, False),
        ("void f(int n) { while (1) while (n) n = n - 1; }", False, False),
        ("const int on = 1; void h() { while (on + 1 > 0) {} } void f() { h(); }", False, False),
        ("void f(int n) { if (n) f(n - 1); }", False, False),
    ],
)
def test_input_output_and_termination(source, does_io, returns):
    effects = summaries_of(source).effects["f"]
    assert (effects.does_io, effects.returns) == (does_io, returns)


@pytest.mark.parametrize(
    ("source", "constants"),
    [
        ("void f(int a, int b) {} int main() { f(1, 2); f(1, 3); }", {0: 1}),
        ("const int n = 4; void f(int a) {} int main() { f(n * 2 + 1); f(9); }", {0: 9}),
        ("void f(float a) {} int main() { f(2); f(2.0); }", {0: 2.0}),
        ("void f(float a) {} int main() { f(0.0); f(-0.0); }", {}),
        ("int g = 7; void f(int a) {} int main() { f(g); }", {0: 7}),
        ("int g = 7; void f(int a) { g = 8; } int main() { f(g); f(g); }", {}),
        ("void f(int a) {} void h(int b) { f(b); } int main() { h(5); }", {0: 5}),
        ("void f(int a) {} void h(int b) { b = b + 1; f(b); } int main() { h(5); }", {}),
        ("void f(int a) {} void h(int b) { { int b = 6; f(b); } } int main() { h(5); }", {}),
        ("void f(int a, int n) { if (n) f(a, n - 1); } int main() { f(3, 3); }", {0: 3}),
        ("void f(int a, int b, int c) { if (getint()) f(b, c, 0); } int main() { f(1, 1, 1); }", {}),
        ("void f(int a) {} int main() { f(getint() && getint()); }", {}),
        ("void f(int a) {} int main() { f(1 / 0); }", {}),
        ("void f(int a) { f(1); }", {}),
    ],
)
def test_constant_arguments(source, constants):
    found = summaries_of(source).contexts["f"].constants
    assert {index: constant.value for index, constant in found.items()} == constants


@pytest.mark.parametrize(
    ("source", "aliases"),
    [
        (
            "int a[2]; void f(int p[]) {} int main() { int b[2]; f(b); f(a); }",
            ["a", ("main", "b")],
        ),
        (
            "int a[2][2]; void f(int p[]) {} void h(int q[][2]) { f(q[1]); } int main() { h(a); }",
            ["a"],
        ),
        ("void f(int p[]) { int own[1]; f(own); }", [("f", "own")]),
        ("void f(int p[]) {}", []),
        (
            "int a[2]; void f(int p[]) {} int main() { f(a); f(); f(1, a); g(a); nothing = a; }",
            ["a"],
        ),
    ],
)
def test_what_a_parameter_may_be(source, aliases):
    found = summaries_of(source).aliases("f", 0)
    assert [each if isinstance(each, str) else (each.function, each.name) for each in found] == aliases


def test_a_global_is_written_through_any_chain_of_parameters():
    source = """int read[2], filled[2], scalar;
        void set(int to[], int from[]) { to[0] = from[0]; }
        void relay(int a[], int b[]) { set(b, a); }
        int main() { relay(read, filled); return scalar; }"""
    assert summaries_of(source).written == {"filled"}
