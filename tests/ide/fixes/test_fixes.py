import pytest

from support.running import run_oracle, run_program
from support.suites import as_out_file, read_beside, suite_programs
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.lint.registry import RULES
from sysy_lsp.ide.fixes.table import FIXES, fix_for
from sysy_lsp.ide.formatting.edits import apply_edits


def fixed(text, *codes):
    """After the first fix on offer for one of the codes, or None."""
    snapshot = snapshot_of(text)
    for diagnostic in snapshot.diagnostics():
        if diagnostic.rule.code in codes and (fix := fix_for(snapshot.program, diagnostic)):
            return apply_edits(text, fix.edits)
    return None


def all_fixed(text, *codes):
    for _ in range(100):
        if (after := fixed(text, *codes)) is None:
            return text
        text = after
    pytest.fail("the fixes never end")


def program(body):
    lines = "".join(f"  {line}\n" for line in body.split("\n") if line)
    return f"int a[9], g;\nint f() {{ return g; }}\nint main() {{\n  int i, total;\n{lines}  return 0;\n}}\n"


STATEMENTS = [
    ("missing-semicolon", "g = 1 // one\ng = 2;", "g = 1; // one\ng = 2;"),
    ("missing-semicolon", "g++\nreturn 1;", "g++;\nreturn 1;"),
    ("unknown-name", "g = totl;", "g = total;"),
    ("unknown-name", "putnit(1);", "putint(1);"),
    ("unknown-name", "g = true;", "g = 1;"),
    ("unknown-name", "g = nothing;", None),
    ("misspelt-keyword", "retrun 1;", "return 1;"),
    ("look-alike-punctuation", "g = 1；", "g = 1;"),
    ("look-alike-punctuation", "g = g ！= 1;", "g = g != 1;"),
    ("look-alike-punctuation", "putf(“好，”);", 'putf("好，");'),
    ("look-alike-space", "g\u3000= 1;", "g = 1;"),
    ("look-alike-space", "g\u200b = 1;", "g = 1;"),
    ("look-alike-space", "g = to\u200btal;", None),
    ("character-literal", "putch('\\n');", "putch(10);"),
    ("character-literal", "return'a';", "return 97;"),
    ("character-literal", "putch('中');", None),
    ("number-suffix", "putfloat(1.0f);", "putfloat(1.0);"),
    ("number-suffix", "g = 1LL * g * g % 7;", None),
    ("c-library", 'printf("%d", g);', 'putf("%d", g);'),
    ("c-library", "g = putchar(10);", None),
    ("c-library", 'scanf("%d", &i); // n', "i = getint(); // n"),
    ("c-library", 'scanf("%d", /* n */ &i)；', "/* n */ i = getint();"),
    ("c-library", 'scanf("%d %d%c", &i, &a[g], &g);', "i = getint();\na[g] = getint();\ng = getch();"),
    ("c-library", 'float x[2];\nscanf("%f", &x[i + 1]);', "float x[2];\nx[i + 1] = getfloat();"),
    ("c-library", 'if (g) scanf("%d%d", &i, &g);', "if (g) { i = getint(); g = getint(); }"),
    *[
        ("c-library", statement, None)
        for statement in (
            'scanf("%d %d", &i, &a[i]);',
            'scanf("%d %d", &a[0], &a[a[0]]);',
            'scanf("%d", &a[f()]);',
            'scanf("%d", &a[i++]);',
            'scanf("%d", &i++);',
            'scanf(" %c", &i);',
            'scanf("%d\\n", &i);',
            'scanf("%d,%d", &i, &g);',
            'scanf("%f", &i);',
            'scanf("%d", i);',
            'scanf("%d", &a);',
            'scanf("%d", &i, &g);',
            'scanf("%d", &i g);',
            'g = scanf("%d", &i);',
            'const int k = 1;\nscanf("%d", &k);',
        )
    ],
    ("missing-expression", "int b[] = {1, (2), f()};", "int b[3] = {1, (2), f()};"),
    ("missing-expression", "int c, b[][2] = {{1, 2}, {3},};", "int c, b[2][2] = {{1, 2}, {3},};"),
    ("missing-expression", "int b[][2] = {1, 2, 3};", None),
    ("missing-expression", "int b[] = {};", None),
    ("missing-expression", "int b[] = {[4] = 1};", None),
    ("missing-expression", "int b[/* n */] = {1};", None),
    ("c-keyword", "g = sizeof(a) / sizeof(a[0]);", "g = 9;"),
    ("c-keyword", "putint(sizeof(a)/sizeof(int));", "putint(9);"),
    ("c-keyword", "g = i < (sizeof(a) / sizeof(a[0]));", None),
    ("c-keyword", "g = sizeof(a) / sizeof(g);", None),
    ("c-keyword", "int b[2][3];\ng = sizeof(b) / sizeof(int);", None),
    ("look-alike-punctuation", "for (i = 0； i < 3; i++) g = 1;", "for (i = 0; i < 3; i++) g = 1;"),
    ("look-alike-punctuation", "for （;;) break;", "for (;;) break;"),
    ("character-literal", "for (i = 'a';;) break;", "for (i = 97;;) break;"),
    ("for-loop", "for (; i; i--) { putint（1)； }", "while (i) { putint（1)； i = i - 1; }"),
    ("for-loop", "for (; i; i--) g = 1；", "while (i) { g = 1； i = i - 1; }"),
    ("for-loop", "for (; i; i--) for (；;) break;", "while (i) { for (；;) break; i = i - 1; }"),
    ("for-loop", "for (; i； i--) g = 1;", None),
    ("increment", "i++；", "i = i + 1；"),
    ("increment", "i++; // next", "i = i + 1; // next"),
    ("increment", "if (g) --a[i + 1]; else g = 1;", "if (g) a[i + 1] = a[i + 1] - 1; else g = 1;"),
    ("increment", "i /* up */ ++;", "/* up */ i = i + 1;"),
    ("increment", "g = i++;", None),
    ("increment", "a[i++];", None),
    ("increment", "++a[i++];", None),
    ("increment", "a[f()]++;", None),
    ("increment", "while (i--) g = 1;", None),
    ("compound-assignment", "i+=g * 2;", "i = i + g * 2;"),
    ("compound-assignment", "i -= g - 2;", "i = i - (g - 2);"),
    ("compound-assignment", "a[i] *= g / 2;", "a[i] = a[i] * (g / 2);"),
    ("compound-assignment", "i += g << 2;", None),
    (
        "for-loop",
        "for (int k = 0; k < 3; k++) {\n  g = k; // keep\n}",
        "int k = 0;\nwhile (k < 3) {\n  g = k; // keep\n  k = k + 1;\n}",
    ),
    (
        "for-loop",
        "for (int i = 0; i < 3; ++i)\n  g = i; // keep",
        "{\n  int i = 0;\n  while (i < 3) {\n    g = i; // keep\n    i = i + 1;\n  }\n}",
    ),
    ("for-loop", "for (;; /* ever */) break;", "/* ever */ while (1) break;"),
    ("for-loop", "for (; i < 3; i += 2);", "while (i < 3) { i = i + 2; }"),
    (
        "for-loop",
        "for (; i; i--) { if (g) continue; g = 1; }",
        "while (i) { if (g) { i = i - 1; continue; } g = 1; i = i - 1; }",
    ),
    ("for-loop", "for (; i; i--) { int i = 1; }", None),
    ("for-loop", "for (; i; i--) { if (g) { int i = 1; continue; } }", None),
    ("for-loop", "for (; i; i--) { switch (g) { case 1: continue; } }", None),
    ("for-loop", "for (; i--;) g = 1;", None),
    ("for-loop", "for (i = 0; i < 3) g = 1;", None),
    ("dead-store", "i = 1;\ni = 2;\ng = i;", "i = 2;\ng = i;"),
    ("dead-store", "i = 1; // why\ni = 2;\ng = i;", "// why\ni = 2;\ng = i;"),
    ("dead-store", "i = f() + a[getint()];\ni = 2;\ng = i;", "f();\ngetint();\ni = 2;\ng = i;"),
    ("dead-store", "i = 1 + (g && f());\ni = 2;\ng = i;", "g && f();\ni = 2;\ng = i;"),
    ("dead-store", "if (g) i = 1;\ni = 2;\ng = i;", "if (g) { }\ni = 2;\ng = i;"),
    ("dead-store", "int x = g;\nx = 2;\ng = x;", "int x;\nx = 2;\ng = x;"),
    ("dead-store", "int x = f(), y = g;\nx = y;\ng = x;", "int x;\nf();\nint y = g;\nx = y;\ng = x;"),
]
MAIN = "int main() { return 0; }\n"
FILES = [
    ("void-parameter", "int main(void) { return 0; }\n", MAIN),
    ("include", f"#include <stdio.h>\n{MAIN}", MAIN),
    ("include", f'#include "sylib.h" // io\n{MAIN}', f"// io\n{MAIN}"),
    ("include", f'#include "mine.h"\n{MAIN}', None),
    ("define", f"#define N 10 // size\n{MAIN}", f"const int N = 10; // size\n{MAIN}"),
    ("define", f"#define E (-1.0 / 8)\n{MAIN}", f"const float E = (-1.0 / 8);\n{MAIN}"),
    ("define", f"#define N 1 + 2\n{MAIN}", None),
    ("define", f"#define N 1 /* and */ + 2\n{MAIN}", None),
    ("define", f"#define N 0xffffffff\n{MAIN}", None),
    ("define", f"#define N(x) 1\n{MAIN}", None),
    ("define", f"#define N 1\n#undef N\n{MAIN}", None),
    ("define", "int main() {\n#define N 1\nreturn N; }\n", None),
    ("unused-variable", "int main() {\n\tint x = 1;\n\treturn 0;\n}\n", "int main() {\n\treturn 0;\n}\n"),
    ("c-keyword", f"int f(int a[]) {{ return sizeof(a) / sizeof(a[0]); }}\n{MAIN}", None),
    ("unused-variable", f"int spare[3];\n{MAIN}", MAIN),
    (
        "unused-variable",
        "int main() { int x[9]; x[0] = 1; x[getch()] = getint(); return 0; }",
        "int main() { getint(); getch(); return 0; }",
    ),
    ("unused-variable", "int main() { int x, y = 1; return y; }", "int main() { int y = 1; return y; }"),
    ("unused-variable", "int main() { int y = 1, x[2]; return y; }", "int main() { int y = 1; return y; }"),
    (
        "unused-variable",
        "int main() { int y = getch(), x[2] = {getint()}, z = getch(); return y - z; }",
        "int main() { int y = getch(); getint(); int z = getch(); return y - z; }",
    ),
]
CASES = [(code, program(before), after and program(after)) for code, before, after in STATEMENTS] + FILES


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"], ids=["LF", "CRLF", "CR"])
@pytest.mark.parametrize(("code", "before", "after"), CASES, ids=[code for code, _, _ in CASES])
def test_before_and_after(code, before, after, newline):
    before = before.replace("\n", newline)
    assert code in [each.rule.code for each in snapshot_of(before).diagnostics()]
    assert fixed(before, code) == (after and after.replace("\n", newline))


def test_look_alikes_side_by_side_are_each_mended_alone():
    text = program("g = １；")
    snapshot = snapshot_of(text)
    edits = [edit for each in snapshot.program.diagnostics for edit in fix_for(snapshot.program, each).edits]
    assert apply_edits(text, edits) == program("g = 1;")


def test_every_fix_has_a_rule_and_a_case():
    assert set(FIXES) <= {code for code, _, after in CASES if after} <= set(RULES)


C_PROGRAM = """\
#include <stdio.h>
#define N 6
#define HALF (1 / 2.0)
int a[N];
int main(void) {
    int i = 100, j, sum = 0;
    float x = 1.5f;
    for (int i = 0; i < N; i++) {
        if (i == 2) continue;
        for (j = 0, sum += 1; ; j += 2, sum++) {
            if (j > i) break;
            else if (j == 2) {
                continue;
            }
            a[i] -= j - i;
        }
        while (sum % 3) { ++sum; continue; }
        { int i = 7; sum *= i + 1; }
        x /= HALF * 3;
    }
    if (i < 0) for (j = 0; j < 2; j++) putch('x'); else putch('y');
    for (int k = 0; k < N; k++)
        for (int m = k; m < N; ++m)
            if (a[m]) sum += a[m]; else continue;
    for (j = 0; j < 5; j++) continue;
    printf("%d %d %d\\n", i, j, sum);
    putfloat(x);
    return sum % 100;
}
"""


def test_mended_habits_behave_as_c_does():
    mended = all_fixed(C_PROGRAM, *RULES)
    assert not snapshot_of(mended).program.diagnostics
    assert run_program(mended) == run_oracle(C_PROGRAM)


def test_half_typed_code_gets_edits_that_fit():
    tried = 0
    for cut in range(0, len(C_PROGRAM), 5):
        for text in (C_PROGRAM[:cut], C_PROGRAM[:cut] + C_PROGRAM[cut + 3 :]):
            program = snapshot_of(text).program
            for fix in filter(None, (fix_for(program, each) for each in program.diagnostics)):
                offsets = [0, *(offset for edit in fix.edits for offset in edit[:2]), len(text)]
                assert offsets == sorted(offsets)
                tried += 1
    assert tried > 1000


def test_a_warnings_fix_keeps_the_output_of_public_programs():
    changed = 0
    for path in suite_programs("functional", "hidden_functional"):
        text = path.read_text(encoding="utf-8")
        if len(text) < 3000 and (after := all_fixed(text, "dead-store", "unused-variable")) != text:
            changed += 1
            if changed % 6 == 1:
                output = as_out_file(*run_program(after, read_beside(path, ".in")))
                assert output.split() == read_beside(path, ".out").split(), path.name
    assert changed > 6
