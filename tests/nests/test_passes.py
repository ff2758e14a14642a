"""Each pass fires however its loop is written, refuses where it must, and never changes a result."""

import pytest

from support.libraries import needs_llvm
from support.running import O0, run_program
from support.units import remarks_on
from sysy_compiler.driver.incremental.build import compile_text

pytestmark = needs_llvm

PROGRAM = """
int a[70][70], b[70][70], c[70][70], f[5000], g[5000], size, gi, gj;
float x[70][70], y[70];
int flat(int row, int column, int width) { return row * width + column; }
void add(int i, int j) { a[i][j] = a[i][j] + b[i][j] * j; }
void test(int n, int m, int p[][70], int q[][70], int r[][70]) {
    int i = 0, j = 0, k = 0, s = 1, t = 0; float real = 0.1;
    CODE
    putint(s); putfloat(real);
}
int main() {
    int i = 0, sum = 0;
    while (i < 4900) {
        a[i / 70][i % 70] = i * i % 11; b[i / 70][i % 70] = i * 7 % 5; f[i] = i;
        x[i / 70][i % 70] = i % 13 * 0.37;
        i = i + 1;
    }
    while (getint()) { size = getint(); test(size, getint(), a, b, a); }
    i = 0;
    while (i < 4900) {
        sum = sum * 31 + a[i / 70][i % 70] + 3 * b[i / 70][i % 70] + 5 * c[i / 70][i % 70] + 7 * f[i] + g[i];
        if (i < 70) putfloat(y[i]);
        i = i + 1;
    }
    putint(sum);
    return 0;
}
"""
INPUT = "1 0 5  1 5 0  1 1 1  1 7 9  1 19 18  1 -2147483648 3  0"


def up(name, bound, body, start="0", test="<", step="+ 1"):
    return f"{name} = {start}; while ({name} {test} {bound}) {{ {body} {name} = {name} {step}; }}"


ADD = "a[i][j] = a[i][j] + b[i][j] * j;"
COLUMNS = up("j", "n", up("i", "m", ADD))
DOT = "t = 0;" + up("k", "m", "t = t + a[i][k] * b[k][j];") + "c[i][j] = t;"
HALVES = "if (k < m / 2) t = t + f[k] * a[i][k]; else t = t - f[k] * a[i][k];"
FIRES = {
    "interchange": {
        "plain": COLUMNS,
        "counting down": up("j", "0", up("i", "0", ADD, "m", ">=", "- 1"), "n", ">", "- 1"),
        "up to and including": up("j", "n", up("i", "m", ADD, test="<="), test="<="),
        "a step of 2": up("j", "n", up("i", "m - 1", ADD), step="+ 2"),
        "a flat index": up("j", "n", up("i", "m", "g[i * n + j] = f[i * n + j] + 1;")),
        "a flat index from a helper": up("j", "n", up("i", "m", "g[flat(i, j, n)] = g[flat(i, j, n)] + j;")),
        "the body in a helper": up("j", "n", up("i", "m", "add(i, j);")),
        "a bound in a global": up("j", "size", up("i", "size", ADD)),
        "global counters": up("gj", "n", up("gi", "m", "a[gi][gj] = b[gi][gj] + gj;")) + "s = gi + gj;",
        "counters read afterwards": COLUMNS + "s = i * 100 + j;",
        "hidden counters": "{ int j = 0; while (j < n) { int i = 0; while (m > i) { "
        + ADD
        + "i = i + 1; } j = j + 1; } }",
        "the step first": "while (j < n) { j = j + 1; i = 0; while (i < m) { i = i + 1; " + ADD + "} }",
        "a break for a test": "while (1) { if (j >= n) break; " + up("i", "m", ADD) + "j = j + 1; }",
        "parameters": up("j", "n", up("i", "m", "p[i][j] = q[i][j + 1] + 1;")),
        "an expanded sum": up("i", "n", up("j", "n", DOT)),
        "an int sum": up("j", "n", up("i", "m", "s = s + a[i][j] - b[i][j];")),
        "a float sum for each column": up("j", "n", "y[j] = 0;" + up("i", "m", "y[j] = y[j] + x[i][j];")),
    },
    "jam": {
        "a shared load": up("i", "n", up("j", "m", "a[i][j] = a[i][j] + f[j];")),
        "float sums": up("i", "n", "real = 0;" + up("j", "m", "real = real + x[i][j];") + "y[i] = real;"),
        "counting down": up("i", "0", up("j", "m", "g[j] = g[j] * 3 + a[i][j];"), "n", ">=", "- 2"),
        "under a condition": up(
            "k",
            "n",
            up("i", "n", "if (b[i][k] != 1) {" + up("j", "m", "c[i][j] = c[i][j] * 3 + a[k][j];") + "}"),
        ),
        "an inner loop in two halves": up("i", "n", "t = 0;" + up("k", "n", HALVES) + "g[i] = t;"),
        "a float sum over a small window": up(
            "i", "n", "real = 0;" + up("j", "3", up("k", "3", "real = real + x[j][i + k];")) + "y[i] = real;"
        ),
        "a transposition": up("i", "n", up("j", "m", "c[i][j] = a[j][i];")),
    },
    "registers": {
        "a triangle": up("i", "n", up("k", "i", "a[1][i] = a[1][i] * 3 - a[1][k];")),
        "another row": up("j", "n", "a[m + 1][j] = a[m][0] + j;"),
    },
    "unroll": {
        "two rows": up("j", "n", "a[1][j] = a[1][j] + a[2][j] * m;"),
        "reading ahead": up("j", "n", "f[j] = f[j + 1] * 3;", step="+ 3"),
    },
    "no-wrap": {
        "counting down to a bound": up("j", "m", "if (f[j] > 3) g[j] = j;", "n", ">=", "- 1"),
        "an index from a helper": up("j", "n", "s = s * 3 + f[flat(m, j, n)];"),
    },
    "fuse": {
        "a pipeline": up("i", "n", "g[i] = f[i] + 1;") + up("j", "n", "f[j] = g[j] * 3;"),
        "two nests": up("i", "n", up("j", "m", "c[i][j] = a[i][j] + 1;"))
        + up("i", "n", up("j", "m", "s = s + c[i][j];")),
    },
    "recurrences": {
        "a constant step": "s = m - 3;" + up("i", "n", "s = (s + 5) % 7;"),
        "an unknown step, counting down": up("i", "0", "s = s + m - 2; s = s % 11;", "n", ">", "- 1"),
    },
    "clip": {
        "counting down": up("i", "0", "if (i > m) f[i] = i * i;", "n", ">=", "- 1"),
        "a step of 2": up("i", "n", "if (i + 1 <= m) f[i] = 0;", step="+ 2"),
        "two busy halves": up("i", "n", "if (i < m) f[i] = 1; else g[i] = 2;", test="<="),
    },
    "repeats": {
        "counting down": up("i", "0", up("j", "m", "s = s + f[j];"), "n", ">=", "- 1"),
        "a step of 3": up("i", "n", up("j", "m", "s = s + f[j];"), test="<=", step="+ 3") + "s = s + i;",
    },
}
REFUSED = {
    "interchange": {
        "a diagonal dependence": (up("j", "n", up("i", "m", "a[i + 1][j] = a[i][j + 1] + 1;")), "reads"),
        "parameters that alias": (up("j", "n", up("i", "m", "p[i + 1][j] = r[i][j + 1] + 1;")), "may"),
        "one float sum": (up("j", "n", up("i", "m", "real = real + x[i][j];")), "needs the value"),
        "a triangle": (up("j", "n", up("i", "j", ADD)), "bounds"),
        "output": (up("j", "n", up("i", "m", "putint(a[i][j]);")), "effects"),
        "a break": (up("j", "n", up("i", "m", "if (a[i][j] == 9) break;" + ADD)), "end early"),
        "too many accesses to test": (up("j", "n", up("i", "m", "a[i][j] = b[i][j] + j;" * 51)), "more than"),
        "rows that overlap": (up("j", "n", up("i", "m", "g[i * 17 + j] = g[i * 17 + j] * 3 + j;")), "may"),
    },
    "jam": {
        "a diagonal dependence": (up("i", "n", up("j", "m", "a[i + 1][j] = a[i][j + 1] + f[j];")), "reads"),
        "an arm that changes its own condition": (
            up("i", "n", "if (s) {" + up("j", "m", "a[i][j] = a[i][j] + f[j];") + "s = i - 1; }"),
            "needs the value",
        ),
    },
    "fuse": {
        "reading ahead": (
            up("i", "n", "g[i] = f[i] + m;") + up("i", "n", "f[i] = g[i + 1] * 3;"),
            "before the first",
        ),
        "a finished sum": (up("i", "n", "s = s + f[i];") + up("i", "n", "f[i] = f[i] - s;"), "variable"),
    },
}


def cases(table):
    return [
        pytest.param(name, case, id=f"{name}: {title}")
        for name in table
        for title, case in table[name].items()
    ]


def remarks_and_same_result(name, code):
    source = PROGRAM.replace("CODE", code)
    assert run_program(source, INPUT) == run_program(source, INPUT, O0)
    return [remark for remark in remarks_on(source, "test") if remark.name == name]


@pytest.mark.parametrize(("name", "code"), cases(FIRES))
def test_it_fires(name, code):
    assert any(not remark.is_refusal for remark in remarks_and_same_result(name, code))


@pytest.mark.parametrize(("name", "case"), cases(REFUSED))
def test_it_says_why_not(name, case):
    (remark,) = remarks_and_same_result(name, case[0])
    assert remark.is_refusal and case[1] in remark.message.arguments["reason"].template


def test_a_subscript_that_wraps_takes_the_plain_loop():
    """With this width, row 2 begins at element 2, and so the order of the stores matters."""
    store = "g[flat(i, j, m)] = g[flat(i, j, m)] * 3 + i;"
    loops = up("j", "m + 2147483647 + n", up("i", "size / 6", store, step="+ 2"))
    source = PROGRAM.replace("CODE", loops)
    assert run_program(source, "1 19 -2147483647 0") == run_program(source, "1 19 -2147483647 0", O0)


def test_a_loop_longer_than_a_tile_is_expanded_tile_by_tile():
    source = f"""
        int a[20][1500], total[1500];
        int main() {{
            int n = getint(), m = getint(), i, j, t, sum = 0;
            {up("i", "m", up("j", "n", "a[i][j] = i * j % 7;"))}
            {up("j", "n", "t = j;" + up("i", "m", "t = t * 3 + a[i][j];") + "total[j] = t;")}
            {up("j", "n", "sum = sum * 31 + total[j];")}
            putint(sum);
            return 0;
        }}
    """
    assert "interchange" in [remark.name for remark in remarks_on(source) if not remark.is_refusal]
    for given in "1500 20", "1024 3", "513 1":
        assert run_program(source, given) == run_program(source, given, O0)


def test_a_self_call_in_the_loop_leaves_its_expanded_scalars_alone():
    column = "t = f(depth - 1, n - j % 2);" + up("k", "n", "t = t * 3 + b[k][j];") + "c[j] = t;"
    source = f"""
        int f(int depth, int n) {{
            if (depth == 0) return 1;
            int b[70][70], c[70], j, k, t;
            {up("j", "4900", "b[j / 70][j % 70] = j * depth;")}
            {up("j", "n", column)}
            return c[0] + c[1] * 5 + c[n - 1];
        }}
        int main() {{ putint(f(getint(), getint())); return 0; }}
    """
    assert run_program(source, "2 28") == run_program(source, "2 28", O0)


@pytest.mark.parametrize(
    "search",
    ["int k = row * n + i; if (a[k] == 7) return i;", "if (i < row + 20) if (a[row * n + i] == 7) return i;"],
)
def test_an_inlined_return_gives_its_result_from_a_copied_loop(search):
    source = f"""
        int a[5000], calls;
        int find(int n, int row) {{ int i; calls = calls + 1; {up("i", "n", search)} return -1; }}
        int main() {{
            int n = getint(), i;
            {up("i", "5000", "a[i] = i % 50;")}
            {up("i", "n / 8", "putint(find(n, i));")}
            return calls;
        }}
    """
    assert run_program(source, "40") == run_program(source, "40", O0)


def test_the_stage_shows_each_loop_s_dependences():
    source = PROGRAM.replace("CODE", up("i", "n", up("j", "m", "a[i + 1][j] = a[i][j] + 1; s = s + j;")))
    shown = compile_text(source, stage="nests", jobs=0)
    outer, inner = shown.partition("FUNC void test")[2].split("for (")[1:3]
    assert "# flow: a[i + 1][j] before a[i][j]" in outer and "# sums into s" in outer
    assert "flow" not in inner
