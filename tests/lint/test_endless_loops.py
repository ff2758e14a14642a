import pytest

from support.suites import suite_programs
from sysy_compiler.driver.incremental.snapshot import snapshot_of

AROUND = """
const int OFF = 0; int g, table[4];
int step() {{ g = g + 1; table[0] = g; return g; }}
void fill(int v[]) {{ v[0] = 0; }}
void f(int i, int n, int p[], int q[]) {{ int a[4] = {{1}}, b[4] = {{}}, m[2][2] = {{}}; {} }}
"""


def warnings(body):
    found = snapshot_of(AROUND.format(body)).diagnostics()
    assert not snapshot_of(AROUND.format(body) + "int main() { return 0; }").program.has_errors
    return [str(each.message) for each in found if each.rule.code == "endless-loop"]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("while (i < n) g = g + i;", "changes `i` or `n`,"),
        ("while (i < n) step();", "changes `i` or `n`,"),
        ("while (i < 9) { int i = 0; i = i + 1; }", "changes `i`,"),
        ("while (i) { if (OFF) i = 0; if (OFF) break; }", "changes `i`,"),
        ("while (i) { while (n) break; continue; }", "changes `i`,"),
        ("while (g) putint(getint());", "changes `g`,"),
        ("while (a[i]) { fill(b); p[0] = 0; putarray(4, a); }", "changes `a` or `i`,"),
        ("while (p[0]) a[0] = 0;", "changes `p`,"),
        ("while (1) putch(getch());", "always true"),
        ("while (!OFF) { }", "always true"),
        ("while (getint() || 1) { }", "always true"),
        ("while (1) { while (1) { } break; }", "always true"),
    ],
)
def test_an_endless_loop(body, reason):
    (message,) = warnings(body)
    assert reason in message


@pytest.mark.parametrize(
    "body",
    [
        "while (i < n) if (g) n = n - 1;",
        "while (i) { { int i = 0; } i = getint(); }",
        "while (1) if (getint()) break;",
        "while (1) while (1) return;",
        "while (getch() != 10) { }",
        "while (step() < 9) { }",
        "while (g < 9) step();",
        "while (g < 9) { int i = step(); }",
        "while (table[0] < 9) step();",
        "while (p[0] < 9) step();",
        "while (p[0]) q[0] = 0;",
        "while (p[0]) table[0] = 0;",
        "while (table[0]) p[0] = 0;",
        "while (a[0]) fill(a);",
        "while (m[1][0]) fill(m[1]);",
        "while (a[0]) { int i = getarray(a); }",
        "while (a[i]) i = i + 1;",
        "while (OFF) { }",
        "while (OFF && i) { }",
        "if (OFF) while (1) { }",
    ],
)
def test_a_loop_that_may_end(body):
    assert warnings(body) == []


def test_the_loops_of_the_performance_suite_all_end():
    for path in suite_programs("performance"):
        if path.stat().st_size < 5000:
            found = snapshot_of(path.read_text(encoding="utf-8")).diagnostics()
            assert "endless-loop" not in {each.rule.code for each in found}, path.name
