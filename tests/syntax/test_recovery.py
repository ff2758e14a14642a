"""Each mistake gets one error, at the place between « and », and the checker adds no echo of it."""

import re

import pytest

from sysy_compiler.diagnostics.diagnostic import Severity
from sysy_compiler.diagnostics.limits import NESTING
from sysy_compiler.semantics.analyser import analyse

AROUND = """\
int g[4][4];
int two(int x, int y) { return x + y; }
int main() {
    int a = 1, b = 2, v[4] = {};
    @@
    b = a + 1;
    return b;
}
int after() { return two(1, g[0][0]); }
"""
MAIN = "\nint main() {\n    return 0;\n}\n"

STATEMENTS = [
    ("missing-semicolon", "a = «1»"),
    ("missing-semicolon", "int c = «1»\n    a = c;"),
    ("missing-semicolon", "a = «1» b = 2;"),
    ("missing-semicolon", "while (a) { «break» }"),
    ("missing-semicolon", "if (a) return «1» else a = 2;"),
    ("missing-expression", "a = «;»"),
    ("missing-expression", "a «=»"),
    ("missing-expression", "a = b «+»"),
    ("missing-expression", "a = b + «/» 2;"),
    ("missing-expression", "two(a«,»"),
    ("missing-expression", "two(a, «)»;"),
    ("missing-expression", "if («)» a = 1;"),
    ("missing-expression", "a = g[«]»[1];"),
    ("missing-expression", "int c «=»"),
    ("missing-expression", "a = «{»1, 2};"),
    ("missing-token", "if «a» > 1 { a = 2; }"),
    ("missing-token", "int «=» 3;"),
    ("missing-token", "int «while» = 3;"),
    ("missing-token", "const «c» = 3; a = c;"),
    ("missing-token", "{ if (a) «}»"),
    ("missing-token", "if (a«)»\n        a = 1;\n        a = 2;\n    } else {\n        a = 3;\n    }"),
    ("unclosed-delimiter", "two(«a»;"),
    ("unclosed-delimiter", "two(a, «b»"),
    ("unclosed-delimiter", "a = (a + «b»;"),
    ("unclosed-delimiter", "a = g[«1»;"),
    ("unclosed-delimiter", "if (a > «1» { a = 2; }"),
    ("unclosed-delimiter", "while (two(a, b«)»\n        a = 2;"),
    ("unclosed-delimiter", "int c[2] = {1, «2»;"),
    ("unclosed-delimiter", "if (a) «{»"),
    ("unclosed-delimiter", "if (a) «{»\n        int c;\n    int c;"),
    ("unclosed-delimiter", "if (a) «{»\n        a = 1;\n    else {\n        a = 2;\n    }"),
    ("unmatched-delimiter", "a = two(1, 2)«)»;"),
    ("unmatched-delimiter", "if (a)«)» { a = 1; } else a = 2;"),
    ("unmatched-delimiter", "a = 1;\n    «}»"),
    ("unexpected-token", "two(a «b»);"),
    ("unexpected-token", "a «v»[b];"),
    ("c-type", "«itn» c; c = 1;"),
    ("unexpected-token", "int c «d»; d = c;"),
    ("unexpected-token", "int c[2] = {1 «2»};"),
    ("unexpected-token", "int c[2] = {1, 2«,»};"),
    ("unexpected-token", "a = g[1«,» 2];"),
    ("unexpected-token", "if (a) a = 1; a = 2; «else» a = 3;"),
    ("invalid-assignment-target", "«a + 1» = 2;"),
    ("invalid-assignment-target", "«(a)» = 2;"),
    ("misplaced-declaration", "if (a) «int» c = 1; a = c;"),
    ("void-variable", "«void» c; c = 1;"),
    ("misspelt-keyword", "«retrun» a;"),
    ("misspelt-keyword", "«whiel» (a) { break; }"),
    ("misspelt-keyword", "if (a) { } «elif» (b) { } else { }"),
    ("unclosed-string", 'putf(«"a);»'),
    ("unclosed-string", 'if (a) { putf(«"a); }»'),
    ("unclosed-comment", "«/*» half a thought\n    that goes on } and on"),
    ("invalid-escape", 'putf("a«\\q»");'),
    ("invalid-escape", 'putf("a«\\400»");'),
    ("invalid-number", "a = «089»;"),
    ("invalid-number", "a = «1.2.3»;"),
    ("invalid-number", "int «2nd» = 1;"),
    ("stray-character", "a = «@» 1;"),
    ("stray-character", "int «总和» = 0; 总和 = 总和 + 1;"),
    ("look-alike-punctuation", "a = 1«；»"),
    ("look-alike-punctuation", "two(a«，»b);"),
    ("look-alike-punctuation", "if (a «！=» b) a = 1;"),
    ("look-alike-punctuation", "a = a «/×» b;"),
    ("look-alike-punctuation", "a = a «／*» b;"),
    ("look-alike-punctuation", "if (a) «｛» a = 1; }"),
    ("look-alike-punctuation", "putf(«“a %d”», a);"),
    ("look-alike-space", "«\u3000\u3000»a = 1;"),
    ("look-alike-space", "int«\xa0»c = 1; a = c;"),
    ("for-loop", "«for» (int i = 0; i < 4; i++) { if (i) break; v[i] = i; }"),
    ("for-loop", "«for» (a = 0, b = 1; a < 4; a += 2, --b) continue;"),
    ("for-loop", "«for» (;;) break;"),
    ("for-loop", "«for» (\n a = 0; a < 2; a++) b = 1;"),
    ("for-loop", "«for» (a = 0; a < 2; a++,\n b = b + 1) v[0] = 1;"),
    ("for-loop", "«for» (int i = 0; i <"),
    ("do-loop", "«do» { a = 1; break; } while (a);"),
    ("do-loop", "«do» a = a - 1; while (a);"),
    ("switch", "«switch» (a) { case 1: a = 2; break; case -1: case b: break; default: a = 0; }"),
    ("increment", "a«++»;"),
    ("increment", "«--»a;"),
    ("increment", "if (a) «++»v[1];"),
    ("increment", "v[a«++»] = 1;"),
    ("increment", "a = b«--» - 1;"),
    ("compound-with-call", "v[getint()] «+=» 1;"),
    ("compound-with-call", "v[a] «*=» two(1, 2);"),
    ("assignment-as-value", "if (a «=» 1) b = 2;"),
    ("assignment-as-value", "a = b «=» 2;"),
    ("assignment-as-value", "while ((a «=» getch()) != 10) b = 2;"),
    ("comma-operator", "a = 1«,» b = 2;"),
    ("conditional-operator", "a = a > b «?» a : b;"),
    ("bit-operator", "const int n = 1 «<<» 2; int c[n] = {1, 2, 3};"),
    ("bit-operator", "if (a «&» 1) a = 2;"),
    ("bit-operator", "a = «~»b;"),
    ("bit-operator", "a «^=» b;"),
    ("bit-operator", '«cout <<» a << "b" << endl;'),
    ("cast", "a = «(int)» 1.5;"),
    ("cast", "a = «(unsigned long)» b % 2;"),
    ("cast", "a = «(double)»(b) / 2;"),
    ("pointer", "int «*»p; p[0] = 1;"),
    ("pointer", "«*»v = 1;"),
    ("pointer", "two(«&»a, b);"),
    ("c-type", "«char» c = 1; a = c;"),
    ("c-type", "«long long» c = 1; a = c;"),
    ("c-type", "const «unsigned int» c = 1; int d[c];"),
    ("c-type", '«char» s[] = "abc"; a = s[0];'),
    ("c-type", '«char» *s = "abc"; a = s[0];'),
    ("c-keyword", "«static» int c; c = 1;"),
    ("c-keyword", "a = «sizeof(int)»;"),
    ("c-keyword", "a = «sizeof»(v);"),
    ("c-keyword", "a = «sizeof»(v) / sizeof(v[0]);"),
    ("c-keyword", "a = «sizeof»(v) / sizeof(*v);"),
    ("c-keyword", "a = «sizeof»(v) / sizeof(int);"),
    ("c-keyword", "two(«sizeof v / sizeof v[0]», 1);"),
    ("c-keyword", "a = «sizeof v» / 4;"),
    ("missing-expression", "int c«[]» = {1, 2}; a = c[1];"),
    ("c-keyword", "«goto» end; end: a = 1;"),
    ("structure", "a = b«.x»;"),
    ("character-literal", "putch(«'\\n'»);"),
    ("character-literal", "if (a == «'}'») a = 1;"),
    ("number-suffix", "putfloat(«1.0f»);"),
    ("number-suffix", "a = «10LL»;"),
    ("c-library", '«scanf»("%d %d", &a, &v[1]);'),
    ("define", "«#define N 4»\n    a = N;"),
]

PROGRAMS = [
    ("void-parameter", "int main(«void») { return 0; }"),
    (
        "prototype",
        "«int f(int, float x);»\nint main() { return f(1, 2); }\nint f(int a, float x) { return a; }",
    ),
    ("include", "«#include <stdio.h>»\r" + MAIN),
    ("define", "«#define N 10»\nint a[N] = {1, 2};\nint main() { return a[N - 1]; }"),
    ("define", "«#define MAX(a, b) \\\n  ((a) > (b) ? (a) : (b))»\nint main() { return MAX(1, 2); }"),
    ("preprocessor", "«#pragma once»" + MAIN),
    ("pointer", "int f(int «*»p) { return p[0]; }\nint main() { int a[1] = {}; return f(a); }"),
    ("c-type", "«double» f(int x) { return x; }\nint main() { return f(1); }"),
    ("c-type", "int f(«char» c) { return c; }\nint main() { return f(1); }"),
    ("c-type", "«long long» n;\nint main() { return n; }"),
    ("structure", "«struct» P {\n    int x;\n    int y;\n};" + MAIN),
    ("structure", "«enum» { A, B };\nint main() { return A; }"),
    ("c-keyword", "«using» namespace std;" + MAIN),
    ("missing-semicolon", "int a = «1»\nint main() { return a; }"),
    ("missing-semicolon", "int «a»\nint b;\nint main() { return a + b; }"),
    ("missing-token", "«main»() { return 0; }"),
    ("missing-token", "«int»" + MAIN),
    ("missing-token", "int f(«)»" + MAIN),
    ("missing-token", "int f(«)»\n    int a = 1;\n    return a;\n}" + MAIN),
    ("missing-token", "int f(int a, «b») { return a + b; }\nint main() { return f(1, 2); }"),
    ("missing-token", "int main«)» {\n    putint(1);\n    return 0;\n}"),
    ("missing-token", "int main(«)» return 0; }"),
    ("missing-token", "int main «{» return 0; }"),
    ("missing-token", "int main()«;» { return 0; }"),
    ("unexpected-token", "int f(int a[«4»]) { return a[0]; }" + MAIN),
    ("unexpected-token", "int f(int a«;» int b) { return a + b; }" + MAIN),
    ("unexpected-token", "int main() { return 0; }«;»"),
    ("unclosed-delimiter", "int f(int «a»\nint g;\nint main() { return f(1, 2) + g; }"),
    (
        "unclosed-delimiter",
        "int f() «{»\n    return 1;\nint g[2] = {1, 2};\nint main() { return f() + g[0]; }",
    ),
    ("unclosed-delimiter", "int main() «{»\n    return 0;\n"),
    ("unclosed-delimiter", "int a[2] = {1, «2»\nint main() { return a[0]; }"),
    ("unmatched-delimiter", "int main() {\n    return 0;\n}\n«}»\n"),
    ("unclosed-comment", "«/*» About f.\nIt adds.\nint f() { return 1; }\nint main() { return f(); }"),
    ("outside-function", "int a;\n«a» = 1;\nputint(a);" + MAIN),
    ("look-alike-space", "«\u3000»int main() { return 0; }"),
    ("look-alike-punctuation", "int a«；»\nint main() { return a; }"),
    ("look-alike-punctuation", "int main«（») { return 0; }"),
]


def errors(text):
    return [each for each in analyse(text).diagnostics if each.rule.severity is Severity.ERROR]


def check_one_error(code, marked):
    found = errors(re.sub("[«»]", "", marked))
    assert [(each.rule.code, each.start, each.end) for each in found] == [
        (code, marked.index("«"), marked.index("»") - 1)
    ], [str(each.message) for each in found]


@pytest.mark.parametrize(("code", "statement"), STATEMENTS)
def test_a_mistake_in_a_statement(code, statement):
    check_one_error(code, AROUND.replace("@@", statement))


@pytest.mark.parametrize(("code", "program"), PROGRAMS)
def test_a_mistake_at_the_top_level(code, program):
    check_one_error(code, program)


@pytest.mark.parametrize(
    "statement", ["if (a) {", "/* a", 'putf("a', "two(a,", "while (a", "int c[2] = {", "a = v[", "int"]
)
def test_half_typed_code_leaves_the_other_functions_checked(statement):
    text = AROUND.replace("@@", statement) + "int last() { return unknown; }\n"
    assert [item.key for item in analyse(text).items] == ["g", "two", "main", "after", "last"]
    assert errors(text)[-1].rule.code == "unknown-name"


def test_a_supplied_brace_is_not_quoted():
    text = AROUND.replace("@@", "while (a) {\n        if (a)\n    int c;")
    messages = [str(each.message) for each in errors(text)]
    assert messages == ["this `{` is never closed; add `}`", "expected a statement after `)`"]


def test_a_prototype_with_a_spoilt_name_quotes_what_was_written():
    assert "define `0p` above" in str(errors("int 0p();" + MAIN)[0].message)


def test_every_mistake_in_a_function_is_reported():
    text = AROUND.replace("@@", "a = 1\n    a = ;\n    a++;\n    two(1;\n    a = unknown;")
    codes = ["missing-semicolon", "missing-expression", "increment", "unclosed-delimiter", "unknown-name"]
    assert [each.rule.code for each in errors(text)] == codes


@pytest.mark.parametrize(
    "program",
    [
        "int for(int do) { return do; } int main() { for(1); if (for(2)) for(3); return 0; }",
        "int main() { int char = 1, long = 2, do = 3; do = char * long; char * do; return (char) - do; }",
        "int switch(int case) { case = 1; return case; } int main() { switch(1); { } return 0; }",
        "int struct, static; int goto() { return struct * static; } int main() { goto(); return 0; }",
        "int f(int a) { return a; } int main() { int char = 1, p = 2; return f(char * p); }",
        "int f() { return 1; } int main() { int bool = 1; if (bool) f(); while (bool) (f()); return 0; }",
        "int main() { int a = 1; return a--1 + a++a - -a + --1 + (a)--a - - -a + -+-a; }",
        "const\nint\nn\n=\n1\n;\nint\nf\n(\nint a,\nint b\n)\n{\nint c = a;\nreturn c;\n}\n"
        "int main() { return 0; }",
        '\ufeffint/**/main/*{*/(// }\n) { /* int f() { */ putf("}/*"); return 0; } // é',
    ],
)
def test_valid_programs_that_look_like_mistakes(program):
    assert errors(program) == []


@pytest.mark.parametrize(
    ("before", "middle", "after"),
    [
        ("{", "", "}"),
        ("if (a) ", ";", ""),
        ("(", "1", ")"),
        ("!", "1", ""),
        ("v[", "0", "]"),
        ("two(1, ", "0", ")"),
    ],
)
def test_nesting_has_a_limit(before, middle, after):
    def nested(depth):
        return AROUND.replace("@@", before * depth + middle + after * depth + ";")

    assert errors(nested(NESTING - 1)) == []
    assert [each.rule.code for each in errors(nested(3 * NESTING))] == ["nesting-too-deep"]
