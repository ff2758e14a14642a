import re
from itertools import pairwise

import pytest

from support.running import run_program
from support.suites import as_out_file, read_beside, suite_programs
from sysy_compiler.semantics.analyser import Analyser, analyse
from sysy_compiler.syntax.steps import finish
from sysy_lsp.ide.navigation.folding import folds
from sysy_lsp.ide.navigation.inlay_hints import hints
from sysy_lsp.ide.navigation.item_cache import ItemCache
from sysy_lsp.ide.navigation.occurrences import occurrences_in
from sysy_lsp.ide.navigation.outline import outline_of
from sysy_lsp.ide.navigation.references import Names, definition, references
from sysy_lsp.ide.navigation.rename import RenameError, rename, renamed_text
from sysy_lsp.ide.navigation.semantic_tokens import TokenModifier, TokenType, tokens_in


def at_cursor(marked):
    return Names(analyse(marked.replace("$", "")), ItemCache()), marked.index("$")


# A letter and `@` stand before each occurrence: Read, Write or Mention, in capitals for the declaration.
@pytest.mark.parametrize(
    "marked",
    [
        "int f() { int W@a = 1; w@a = r@$a + 1; { int a; a = 2; } return r@a; }",
        "int M@g; int f(int g) { return g; } int main() { w@g$ = 1; return r@g; }",
        "int M@$f(int n) { int f = n; return m@f(f); } int main() { return m@f(1); }",
        "int f(int a[], int M@i) { a[r@$i] += r@i; w@i *= 2; return 0; }",
        "int f() { int M@a[2]; getarray(w@$a); putarray(2, r@a); w@a[r@a[0]] = 1; }",
        "const int W@N = 2, M = r@$N; int a[r@N]; void f(int b[][r@N]) {}",
        "int main() { return m@$f(); } int M@f() { return 0; }",
        "int main() { m@$putint(1); m@putint(2); }",
        "int main() { int M@a; if (r@$a > ) w@a = 1;",
        "int a; int M@$a;",
    ],
)
def test_references_and_definition(marked):
    names, offset = at_cursor(re.sub(r"\w@", "", marked))
    text, found = names.program.text, finish(references(names, offset))
    for each in reversed(found):
        letter = each.occurrence.role.name[0]
        mark = letter if each.occurrence.is_declaration else letter.lower()
        text = f"{text[: each.start]}{mark}@{text[each.start :]}"
    assert text == marked.replace("$", "")
    declared = [(each.start, each.end) for each in found if each.occurrence.is_declaration]
    assert [finish(definition(names, offset))] == (declared or [None])


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("int f(int $a) { a += a; return a; } // a", "int f(int b) { b += b; return b; } // a"),
        ("int b; int f() { int $a = 1; return a; }", "int b; int f() { int b = 1; return b; }"),
        ("int b() { int $a = b(); return a; }", "int b() { int b = b(); return b; }"),
        ("int f(int $a) { a = 1; { int b; } }", "int f(int b) { b = 1; { int b; } }"),
        ("int f() { int $main = 1; return main }", "int f() { int b = 1; return b }"),
        ("int f() { int a; int $a; }", "int f() { int a; int b; }"),
    ],
)
def test_rename(marked, expected):
    names, offset = at_cursor(marked)
    assert renamed_text(names.program.text, finish(rename(names, offset, "b")), "b") == expected


@pytest.mark.parametrize(
    ("marked", "new", "reason"),
    [
        *[("int $a;", new, "not a name") for new in ("", "1a", "a b", "变量", "b\n")],
        ("int $a;", "while", "keyword"),
        ("int $a;", "for", "meaning in C"),
        ("int $a;", "getint", "runtime library"),
        ("int $a;", "main", "program starts"),
        ("$int a;", "b", "no variable or function"),
        ("int $main() {}", "b", "program starts"),
        ("int f() { $putint(1); }", "b", "runtime library"),
        ("int f() { return $a; }", "b", "not declared"),
        ("int $a;\nvoid b() {}", "b", "same scope, on line 2"),
        ("void f(int b) {\nint $a; }", "b", "same scope, on line 1"),
        ("int $a;\nint f(int b) {\nreturn a; }", "b", "`a` on line 3 would then mean the `b` of line 2"),
        ("int b;\nint f() { int $a =\nb; }", "b", "`b` on line 3 would then mean the `b` of line 2"),
        ("int f(int $a) { return b; }", "b", "would then mean"),
        ("int $a;\n#define B a\n", "b", "syntax error hides what `a` means on line 2"),
    ],
)
def test_rename_refuses(marked, new, reason):
    with pytest.raises(RenameError, match=reason):
        finish(rename(*at_cursor(marked), new))


@pytest.mark.parametrize("index", range(5, 100, 19))
def test_renaming_keeps_what_a_public_program_does(index):
    """Each variable takes another's name where that is allowed, which is where a mistake would show."""
    paths = suite_programs("functional")
    path = paths[index % len(paths)]
    text = original = path.read_text(encoding="utf-8")
    for turn in range(6):
        names = Names(analyse(text), ItemCache())
        declared = [
            (item.start + each.start, each.name)
            for item in names.program.items
            for each in occurrences_in(item.checked)
            if each.is_declaration and not each.is_function
        ]
        offset, old = declared[turn * 7 % len(declared)]
        for new in [*[name for _, name in declared if name != old][:4], f"renamed{turn}"]:
            try:
                text = renamed_text(text, finish(rename(names, offset, new)), new)
                break
            except RenameError:
                continue
    assert text != original
    got = as_out_file(*run_program(text, read_beside(path, ".in")))
    assert got.split() == read_beside(path, ".out").split()


def test_outline():
    program = analyse("const int N = 2, a[N] = {}; float f(int m[][N]) { { float x; } }")
    entries = [entry for item in program.items for entry in outline_of(item.checked)]
    assert [(each.name, each.kind.name, each.detail) for each in [*entries, *entries[-1].children]] == [
        ("N", "CONSTANT", "int"),
        ("a", "CONSTANT", "int[2]"),
        ("f", "FUNCTION", "float (int[][2])"),
        ("m", "VARIABLE", "int[][2]"),
        ("x", "VARIABLE", "float"),
    ]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("void f() {|if (1) {|;|} else {|;|}|}", [(0, 5, False), (1, 2, False), (3, 4, False)]),
        ("int a[2][1] = {{|1},|{2}|};", [(0, 2, False)]),
        ("// a|// b||// c|int a; // d|// e|/* f|*/", [(0, 1, True), (6, 7, True)]),
        ('void f() {|putf("/*");|// a|// b|putf("*/");|}', [(0, 4, False), (2, 3, True)]),
        ("void f() {|int a;|a = 1;", [(0, 2, False)]),
        ("void f() {|}", []),
    ],
)
def test_folds(text, expected, ending):
    assert finish(folds(analyse(text.replace("|", ending)), ItemCache())) == expected


def test_tokens():
    (item,) = analyse("void f(int p) { const int c = 1; p += c + unknown; putint(p); }").items
    assert [(token.token_type, token.modifiers) for token in tokens_in(item.checked)] == [
        (TokenType.FUNCTION, TokenModifier.DECLARATION),
        (TokenType.PARAMETER, TokenModifier.DECLARATION),
        (TokenType.VARIABLE, TokenModifier.DECLARATION | TokenModifier.CONSTANT),
        (TokenType.PARAMETER, TokenModifier.WRITTEN),
        (TokenType.VARIABLE, TokenModifier.CONSTANT),
        (TokenType.FUNCTION, TokenModifier.RUNTIME),
        (TokenType.PARAMETER, 0),
    ]


@pytest.mark.parametrize(
    "marked",
    [
        "const int N = 4 * 8«= 32», M = -1; int a[N][N + 1«= 33»]; const float F = 1.0 / 10«= 0.1»;",
        "int f(int a, int b) { return f(«a:»1, b) + f(«a:»b, «b:»a); } int g(int n) { return g(1); }",
        "int f(int i, float x) { x = «(float)»i; x = x * 2; x = «(float)(»i / 2«)»; return «(int)»x; }",
        "void f(int i, float x) { i = «(int)(»«(float)»i * x«)»; if (i && x) putint(«(int)»x); }",
        "void f(int i, float x) { i += x«→ int»; x += «(float)»i; f(«i:»«(int)»x, «x:»«(float)»i); }",
        "void f(int a[], float x) { a[x > «(float)»a[0]] += 1; }",
        "float h = «(float)(»1 / 2«)»«= 0.0»; int a[2] = {«(int)»2.5, 2.0}; float b = «(float)»16777217;",
    ],
)
def test_hints(marked):
    text = re.sub("«.*?»", "", marked)
    for hint in reversed(finish(hints(analyse(text), ItemCache(), 0, len(text)))):
        text = f"{text[: hint.offset]}«{hint.label}»{text[hint.offset :]}"
    assert text == marked


def test_an_edit_redoes_one_item_yet_callers_follow_it():
    analyser, cache = Analyser(), ItemCache()
    for name, total in (("a", 2), ("z", 3)):
        program = finish(analyser.update(f"void f(int {name}, int b) {{}} void g() {{ f(1, 2); }}"))
        cache.keep_only(program)
        assert [hint.label for hint in finish(hints(program, cache, 0, 99))] == [f"{name}:", "b:"]
        assert cache.computed_count == total


def test_half_typed_code_gives_only_real_names():
    whole = "const int N = 2; int f(int a[][N], float x) { for (int i = 0; i < N; i++) a[i][0] += f(a, x); }"
    for cut in range(len(whole)):
        for text in (whole[:cut], whole[:cut] + whole[cut + 3 :]):
            program = analyse(text)
            assert all(0 <= hint.offset <= len(text) for hint in finish(hints(program, ItemCache(), 0, 999)))
            assert finish(folds(program, ItemCache())) == []
            for item in program.items:
                found = occurrences_in(item.checked)
                assert all(a.end <= b.start for a, b in pairwise(found))
                for top in outline_of(item.checked):
                    for entry in (top, *top.children):
                        assert text.startswith(entry.name, item.start + entry.name_start)
                        assert top.start <= entry.start <= entry.name_start < entry.end <= top.end
