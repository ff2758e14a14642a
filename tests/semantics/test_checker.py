"""A program marks each diagnostic that it must get, and gets no other: «code:the span»."""

import re
import sys

import pytest

from support.suites import suite_programs
from sysy_compiler.diagnostics.diagnostic import Rule, Severity
from sysy_compiler.diagnostics.source import read_source
from sysy_compiler.lint.registry import MODULES
from sysy_compiler.semantics.analyser import analyse


def rules_in(package):
    modules = [module for module in MODULES if module.__package__ == f"sysy_compiler.{package}"]
    return {rule for module in modules for rule in vars(module).values() if isinstance(rule, Rule)}


RULES = sorted(rules_in("semantics") - rules_in("diagnostics"), key=lambda rule: rule.code)
MARK = re.compile("«([a-z-]+):(.*?)»")
MAIN = " int main() { return 0; }"


def assert_marks(marked, only=None):
    expected = []
    for mark in MARK.finditer(marked):
        start = len(MARK.sub(r"\2", marked[: mark.start()]))
        expected.append((mark[1], start, start + len(mark[2])))
    found = analyse(MARK.sub(r"\2", marked)).diagnostics
    assert [(d.rule.code, d.start, d.end) for d in found if only is None or d.rule in only] == expected


PRELUDE = """
int g; float gf; int row[3]; int grid[2][3]; float reals[3]; const int N = 2, T[2] = {4, 0};
void nothing() {} int one(int x) { return x; } void rows(int m[][3]) {} void list(int a[]) {}
"""
STATEMENTS = [
    # Names
    "«unknown-name:x» = «unknown-name:y» + «unknown-name:f»(«unknown-name:z»[«unknown-name:i»]);",
    "{ int x; } «unknown-name:x» = 1;",
    "«unknown-name:x» = 1; int x;",
    "int x = x; int a[2] = {1, a[0]};",
    "int N[N]; N[1] = 0;",
    "int one = 1, main = 2, getint = 3, test = 4; one = one(one) + getint() + getint; test();",
    "«not-a-function:g»(1); int x; «not-a-function:x»(); g = «not-a-variable:one» + 1;",
    "«not-a-variable:one» = 1;",
    "int x; float «redefinition:x»; { int x; }",
    "int x; int «redefinition:x»[2]; x[0] = 1; x = 2; g = x; one(x);",
    '«c-library:printf»("%d\\n", «unknown-name:x»); «c-library:scanf»("%d", g);',
    '«c-library:scanf»("%d %d", &g, &row[1]); one(«pointer:&»g);',
    # Values
    "g = «array-as-value:row»; g = 1 + («array-as-value:grid[0]»); «array-as-value:row»;",
    "if («array-as-value:row») g = -«array-as-value:row»;",
    "g = «void-value:nothing()»; one(«void-value:nothing()»); while («void-value:putint(1)») {}",
    "nothing(); (nothing()); one(1); 1 + 2; g; ;",
    "g = «too-many-subscripts:row[0][1]» + «too-many-subscripts:g[0]»; «too-many-subscripts:g[0]» = 1;",
    "g = row[«float-subscript:gf + 1»] + row[gf < 1] + row[!gf] + row[«array-as-value:row»];",
    "g = «float-remainder:gf» % 2 + 2 % «float-remainder:(1 * 1.0)» + «float-remainder:gf» % gf;",
    "g = «unknown-name:x» % 2 % 3 + row[«unknown-name:y» * 1.0];",
    "g = «integer-too-large:4294967296» + 4294967295;",
    'g = «misplaced-string:"a"»; putf("%d", «misplaced-string:"b"»); putch(«misplaced-string:"c"»);',
    "g = (g < 1) + (gf && g) * !gf;",
    # Assignment
    "«assign-to-const:N» = 1; «assign-to-const:T[0]» = 1; «assign-to-const:T» = 1;",
    "«assign-to-array:row» = row; «assign-to-array:grid[1]» = 0;",
    "getarray(«assign-to-const:T»); putarray(2, T); list(T);",
    # Calls
    "«argument-count:one()»; «argument-count:one(row, 2)»; «argument-count:starttime(1)»;",
    "«argument-count:one(1, 2)»; one(gf); putfloat(g); list(grid[1]); list((row)); rows(grid);",
    "one(«argument-type:row»); list(«argument-type:g»); list(«argument-type:reals»);",
    "list(«argument-type:grid»); rows(«argument-type:row»); int m[2][4]; rows(«argument-type:m»);",
    "list(«argument-type:nothing()»); list(«unknown-name:x»);",
    "getarray(grid); putarray(6, grid); getfarray(reals); getfarray(«argument-type:row»);",
    'putf("%d %f", g, gf); putf("%d", «array-as-value:row»);',
    "putf(«missing-format:g»); «missing-format:putf()»;",
    # Constants and dimensions
    "int a[N + T[0]][T[N - 1]]; const float h = N / 4.0; int b[h > 0];",
    "int a[1 + «not-constant:g» * g]; const int c = -«not-constant:one(1)», d = «not-constant:row[0]»;",
    "const int c = T[«not-constant:g»], d = «not-constant:T[2]»; g = T[g];",
    "const int c = «unknown-name:x», d = c + 1; int a[d][c] = {{1}, 2}; rows(a); «assign-to-const:c» = 1;",
    "const int «missing-initialiser:c», d = c; int a[c];",
    "const int c = «not-constant:c» + 1, a[2] = {1, «not-constant:a[0]»};",
    "int a[«invalid-dimension:N - 3»], b[«invalid-dimension:2.0»], c[0];",
    "const int c = 1 / «constant-division-by-zero:T[1]»; int a[c], b[1 % «constant-division-by-zero:0»];",
    "g = g / «division-by-zero:(N - 2)» + 1 % «division-by-zero:0»; gf = gf / «division-by-zero:-0.0»;",
    "if (T[1] && g / T[1]) g = g / 0.5;",
    "int «array-too-large:a»[65536][65536] = {1}; a[1][1] = 1;",
    "int «array-too-large:a»[0][65536][65536];",
    "int a[300000000], «array-too-large:b»[300000000], c[300000000];",
    # Initialisers
    "int a[2] = {1, 2, «too-many-elements:3, {4}»}, b[2][2] = {{1, 2, «too-many-elements:3»}, {4}};",
    "int x = {1}, y = {}, z = {1, «too-many-elements:2»}, a[3] = {{1, «too-many-elements:2»}};",
    "int a[2] = «initialiser-needs-braces:0», b[3] = «initialiser-needs-braces:row»;",
    "int a[0] = {}, b[2][0] = {}, c[0] = {«too-many-elements:1»};",
    # Control
    "«outside-loop:break;» if (g) «outside-loop:continue;» while (g) { if (g) break; else continue; }",
    "while (g) {} «outside-loop:break;»",
    "return «return-mismatch:1»;",
    "return «return-mismatch:nothing()»;",
]


@pytest.mark.parametrize("statements", STATEMENTS)
def test_statements(statements):
    assert_marks(f"{PRELUDE} void test() {{ {statements} }} {MAIN}")


@pytest.mark.parametrize(
    "items",
    [
        "int f() { return «used-before-declaration:h»(); } int h() { return 1; }",
        "int f() { return «used-before-declaration:x»; } int x;",
        "const int a = 1 + «not-constant:a», b[a] = {};",
        "int f() { return «unknown-name:x»(); } int x;",
        "int f() { int h; return «used-before-declaration:h»(); } int h() { return 1; }",
        "const int a = «used-before-declaration:b», b = 1, c = b;",
        "int a, «redefinition:a»; float «redefinition:a»;",
        "int f; int «redefinition:f»() { return f(); } int h() { return f + f(); }",
        "void f() {} void «redefinition:f»() {} void h() { «argument-count:f(1)»; }",
        "int «redefinition:putint»; int «redefinition:getch»(int x) { return getch(1); }",
        "void f(int a, float «redefinition:a», int b) { int «redefinition:b»; { int a; } }",
        "int a = 1; int b = «not-constant:a», c[2] = {«not-constant:getint()», «not-constant:b»};",
        "int a = «not-constant:a»;",
        "const int «missing-initialiser:a»[2]; int b[a[0]];",
        "void f(int n, int a[][«not-constant:n»]) {} void h() { int m[2][2]; f(2, m); }",
        "int f(int f) { return f(f); }",
        "int f() { «return-mismatch:return;» } float h() { return 1; }",
        "int a[300000000]; float «array-too-large:b»[300000000]; int c[300000000];",
        "int «array-too-large:a»[2147483647];",
        "void f(int «array-too-large:a»[][65536][65536]) {}",
    ],
)
def test_top_level(items):
    assert_marks(items + MAIN)


@pytest.mark.parametrize(
    "program",
    [
        "«missing-main:»",
        "«missing-main:»int mian() { int main; return 0; }",
        "void «invalid-main:main»() {}",
        "int «invalid-main:main»(int argc) { return 0; }",
        "int «invalid-main:main»;",
        "int main() { return main(); } int «redefinition:main»() { return 1; }",
    ],
)
def test_main(program):
    assert_marks(program)


@pytest.mark.parametrize(
    ("body", "reaches_end"),
    [
        ("", True),
        ("if (x) return 1;", True),
        ("if (x) return 1; else return 2;", False),
        ("if (x) return 1; else if (x > 1) return 2;", True),
        ("{ return 1; } x = 2;", False),
        ("if (1) return 1;", False),
        ("if (0) x = 1; else return 1;", False),
        ("while (x) return 1;", True),
        ("while (1) { if (x) return 1; }", False),
        ("const int on = 1; while (on == 1) {}", False),
        ("while (x || !(x && 0)) {}", False),
        ("while (1 && x) {}", True),
        ("while (0.5) { if (x) break; }", True),
        ("while (1) { while (x) break; }", False),
        ("while (1) { continue; break; }", False),
        ("while (1) { if (0) break; }", False),
        ("while («unknown-name:true») {}", False),
    ],
)
def test_reaching_the_end(body, reaches_end):
    assert_marks(f"int f(int x) {{ {body} {'«missing-return:}»' if reaches_end else '}'} {MAIN}")


@pytest.mark.parametrize(
    "program",
    [
        "#define N 10\nint a[N]; int main() { return N; }",
        "int f(int a, int b) { return a; } int main() { return f(1, ; }",
        "int f(int a, int b) { return a; } int main() { f(1\n return 0; }",
        "int f(int a, ) { return a; } int main() { return f(1, 2, 3); }",
        "int f(int x); int h() { return f(1); } int f(int x) { return x; } int main() { return 0; }",
        "int main() { int x = 1 + ; return x; }",
        "int main() { const int n = ; int a[n]; return a[0]; }",
        "int main() { const int n 3; int a[n]; return a[0]; }",
        "int main() { char c = 'a'; putch(c); return 0; }",
        "int main() { for (int i = 0; i < 3; i++) { if (i) break; putint(i); } return 0; }",
        "int main() { do { break; } while (1); return 0; }",
        "int main() { switch (1) { case 1: break; } return 0; }",
        "int f(int *p) { return p[0]; } int main() { int a[1]; return f(a); }",
        "int f() { return 1; /* open\nint main() { return 0; }",
        "int main() { int a[] = {1, 2}; return a[0]; }",
        "int main() { int a[2] = {1, 2,}; return a[0]; }",
        "int main() { retrun 0; }",
        "void x; int main() { return x; }",
        "int f() { if (1) { return 1; }\nint main() { return f() + «unknown-name:y»; }",
    ],
)
def test_a_syntax_error_brings_no_errors_of_meaning(program):
    assert_marks(program, only=RULES)
    assert any(each.rule not in RULES for each in analyse(MARK.sub(r"\2", program)).diagnostics)


@pytest.mark.parametrize(
    "statement",
    [
        "«unknown-name:x»[«unknown-name:i»] += «unknown-name:x»;",
        "row[«float-subscript:gf»] -= 1;",
        "«assign-to-array:row» *= 2;",
        "«assign-to-const:N» /= «division-by-zero:0»;",
        "«float-remainder:gf» %= 2;",
    ],
)
def test_a_compound_assignment_reports_its_target_once(statement):
    assert_marks(f"{PRELUDE} int test() {{ {statement} «missing-return:}}» {MAIN}", only=RULES)


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ('printf("hi");', 'SysY has no `printf`; write `putf("%d\\n", x)`'),
        ("g = grid;", "`grid` is an array of type `int[2][3]`, not a value; add 2 subscripts"),
        ("g = grid[1];", "add 1 more subscript to"),
        ("one();", "`one` takes 1 argument (`int`), but this call gives 0"),
        ("list(grid);", "`list` takes `int[]` here, but `grid` has type `int[2][3]`; add 1 subscript"),
        ("list(row[0]);", "leave out 1 subscript"),
        ("int a[g];", "an array's dimension must be constant, but `g` is a variable"),
        ("g = 1 / T[1];", "`T[1]` is always 0"),
        ("g = true;", "write `1`"),
        ("int total; g = totla;", "did you mean `total`?"),
        ("g = grd[0][0];", "did you mean `grid`?"),
        ("g = getInt();", "did you mean `getint`?"),
        ("putintt(1);", "did you mean `putint`?"),
        ("g = lost;", "declare it before this use"),
        ("{ int total; } g = totla;", "declare it before this use"),
    ],
)
def test_a_message_says_what_to_do(statement, words):
    [diagnostic] = analyse(f"{PRELUDE} void test() {{ {statement} }} {MAIN}").diagnostics
    assert words in str(diagnostic.message)


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("int f() { return x; } int x;", 26),
        ("int x; int x;", 4),
        ("int y; void f(int x) { int x; }", 18),
    ],
)
def test_the_other_declaration_is_pointed_out(text, other):
    [diagnostic] = analyse(text + MAIN).diagnostics
    assert [(each.start, each.end) for each in diagnostic.related] == [(other, other + 1)]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.code)
def test_each_rule_has_a_true_example(rule):
    assert [each.rule for each in analyse(rule.example).diagnostics] == [rule]
    assert analyse(rule.fixed).diagnostics == []


def test_a_chain_of_else_if_takes_no_stack():
    text = "int main() { int a = getint(); " + "if (a) return 1; else " * 1_500 + "return 0; }"
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(500)
    try:
        assert analyse(text).diagnostics == []
    finally:
        sys.setrecursionlimit(usual)


def test_no_public_program_gets_an_error():
    for path in suite_programs("functional", "hidden_functional", "community", "performance"):
        diagnostics = analyse(read_source(path).text).diagnostics
        assert [str(d.message) for d in diagnostics if d.rule.severity is Severity.ERROR] == [], path.name
