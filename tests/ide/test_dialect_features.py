"""The editor's features on what the courses' dialects add."""

import pytest

from support.cursor import hover
from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.driver.incremental.build import Builder, build_snapshot
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.syntax.steps import finish
from sysy_compiler.testing.reducer import reduce_program
from sysy_lsp.ide.completion.candidates import complete
from sysy_lsp.ide.completion.signature_help import open_call
from sysy_lsp.ide.fixes.table import dialects_at, fixes_at
from sysy_lsp.ide.formatting.edits import apply_edits
from sysy_lsp.ide.formatting.formatter import format_edits
from sysy_lsp.ide.graphs.kinds import GraphKind
from sysy_lsp.ide.graphs.live_lines import live_lines
from sysy_lsp.ide.graphs.pictures import graph_at
from sysy_lsp.ide.navigation.item_cache import ItemCache
from sysy_lsp.ide.navigation.references import Names
from sysy_lsp.ide.navigation.rename import RenameError, rename, renamed_text

SYSY, BUAA, SYSU = Dialect.SYSY, Dialect.BUAA, Dialect.SYSU
BEIHANG = """const char WORD[4] = "ab";
char next(char c) {
    static int calls = 1;
    calls = calls + 1;
    return c + calls;
}

int main() {
    int i, sum = 0;
    for (i = 0, sum = 1; i < getint(); i = i + 1) {
        if (i == ' ') continue;
        sum = sum + i;
    }
    for (;;)
        for (; getchar() - 'a' - 1;) return sum;
    printf("%c\\n", next(WORD[1]));
    return 0;
}
"""
SUN_YAT_SEN = """#include <sysy/sylib.h>
#define N 10
int a[N];
int main() {
    int size = getint();
    return a[N - size];
}
"""


def at(marked, dialect=BUAA):
    return snapshot_of(marked.replace("$", ""), dialect), marked.index("$")


def within(text, marked, dialect=BUAA):
    return at(text.replace(marked.replace("$", ""), marked, 1), dialect)


@pytest.mark.parametrize(
    ("marked", "said"),
    [
        ("$i = 0,", "Live after this statement: next read on line 10"),
        ("$i < getint", "Live after this condition"),
        ("$i = i + 1", "line 10 (next time round the loop)"),
        ("$calls = calls", "keeps its value between calls"),
        ("$WORD[4]", "{97, 98, 0, 0}"),
        ("$printf", 'void printf("format", ...)'),
        ("$getchar", "Reads one byte"),
    ],
)
def test_hovers(marked, said):
    assert said in hover(*within(BEIHANG, marked)).plain


def test_a_for_has_the_remarks_of_a_while():
    snapshot, offset = within(BEIHANG, "$for (i")
    with Distributor(0) as distributor:
        build, _ = build_snapshot(snapshot, Builder("asm", Options(Level.O2)), distributor)
    reports = build.reports()
    found = hover(snapshot, offset, reports.get)
    assert (found.start, found.end) == (offset, offset + len("for"))
    assert found.plain.startswith("for (i = 0, sum = 1; i < getint(); i = i + 1)\n")
    assert "kept as a loop" in found.plain
    assert "kept as a call" in hover(snapshot, BEIHANG.index("getchar"), reports.get).plain


@pytest.mark.parametrize("marked", ["c $= n % 256; putint(c);", "c = n; $putint(c);", "s[n] $= n + 1;"])
def test_a_hover_says_that_a_char_is_cut(marked):
    snapshot, offset = at(f"int main() {{ char c, s[9]; int n = getint(); {marked} return s[0]; }}")
    assert "the low 8 bits of `n" in hover(snapshot, offset).plain


def test_the_graph_of_a_for_links_to_its_parts():
    spans = graph_at(*within(BEIHANG, "$i < getint"), GraphKind.CFG).spans.values()
    assert {"i < getint()", "i + 1"} <= {BEIHANG[start:end] for start, end in spans}


def test_a_counter_is_live_through_its_loop_and_a_static_is_not_tracked():
    assert live_lines(*within(BEIHANG, "$i < getint")).lines == [9, 10, 11, 12]
    assert live_lines(*within(BEIHANG, "$calls = calls")) is None


@pytest.mark.parametrize(
    ("body", "dialect", "offered", "withheld"),
    [
        ("$ }", BUAA, "for static char printf getchar", "break"),
        ("$ }", SYSY, "while for", "static char printf getchar"),
        ("for ($", BUAA, "n", "int if"),
        ("for (n = 0, $", BUAA, "n", "int if"),
        ("for (n = getint(); $", BUAA, "n getint", "int if break"),
        ("for (;; n = n + 1) $ }", BUAA, "break continue printf", "int static"),
        ("for (;;) { $ } }", BUAA, "break continue int", "else"),
        ("static $", BUAA, "int char", "n if"),
        ("static int m = $", BUAA, "K", "n getint"),
        ("n = '$", BUAA, "", "n K"),
    ],
)
def test_completion(body, dialect, offered, withheld):
    snapshot, offset = at(f"const int K = 1;\nint main() {{ int n; {body}", dialect)
    labels = {each.label for each in complete(snapshot.program, offset).suggestions}
    assert set(offered.split()) <= labels
    assert not set(withheld.split()) & labels


def test_beihang_is_offered_a_real_for_and_while_comes_last():
    snapshot, offset = at("int main() { $ }")
    suggestions = complete(snapshot.program, offset).suggestions
    assert [each.snippet[:5] for each in suggestions if each.label == "for"] == ["for ("]
    assert suggestions[-1].label == "while"


def test_signature_help_knows_printf():
    snapshot, offset = at('int main() { printf("%d %d", 1, $')
    signature, argument = open_call(snapshot.program, offset)
    assert (signature.name, argument) == ("printf", 1)


@pytest.mark.parametrize("text", [BEIHANG, SUN_YAT_SEN, "int for(int a) {\n    for(a);\n}\n"])
def test_formatting_restores_the_spaces(text):
    cramped = text.replace("    ", "").replace("; ", ";").replace("for (", "for(").replace(" - ", "-")
    assert apply_edits(cramped, format_edits(cramped)) == text


def renamed(text, marked, dialect, new):
    snapshot, offset = within(text, marked, dialect)
    return renamed_text(text, finish(rename(Names(snapshot.program, ItemCache()), offset, new)), new)


def test_a_macro_and_a_static_are_renamed():
    assert renamed(SUN_YAT_SEN, "a[$N -", SYSU, "M") == SUN_YAT_SEN.replace("N", "M")
    assert renamed(BEIHANG, "+ $calls", BUAA, "times") == BEIHANG.replace("calls", "times")


@pytest.mark.parametrize(
    ("text", "marked", "dialect", "new", "why"),
    [
        (BEIHANG, "$sum = 0", BUAA, "for", "is a keyword"),
        (BEIHANG, "$sum = 0", BUAA, "getchar", "runtime library"),
        (BEIHANG, "$printf", BUAA, "show", "runtime library"),
        (SUN_YAT_SEN.replace("N - ", ""), "$N 10", SYSU, "size", "macro"),
        (SUN_YAT_SEN.replace("N - ", ""), "int $size", SYSU, "N", "macro"),
    ],
)
def test_a_rename_that_would_break_the_program_is_refused(text, marked, dialect, new, why):
    with pytest.raises(RenameError, match=why):
        renamed(text, marked, dialect, new)


@pytest.mark.parametrize(
    ("head", "mended"),
    [
        ("$x = 1, i = 0; i < 3; i = i + 1", "i = 0; i < 3; i = i + 1"),
        ("i = 0; i < 3; i = i + 1, $x = 1", "i = 0; i < 3; i = i + 1"),
        ("$x = 1; i < 3; i = i + 1", "; i < 3; i = i + 1"),
        ("$x = getint(); i < 3; i = i + 1", None),
        ("; i < 3; i$++", "; i < 3; i = i + 1"),
        ("; i < 3; $++i", "; i < 3; i = i + 1"),
        ("i $*= 2, i = i + 1; i < 3; i = 3", "i = i * 2, i = i + 1; i < 3; i = 3"),
        ("; i < 3; i = i + 1, i $+= 'a'", "; i < 3; i = i + 1, i = i + 'a'"),
        ("; i$--;", None),
        ("; i < 3; i = 2 * (i$++)", None),
    ],
)
def test_fixes_in_the_head_of_a_for(head, mended):
    frame = "int main() {{ int x, i = getint(); putint(i); for ({}) putint(i); x = i; return x; }}".format
    snapshot, offset = at(frame(head))
    fixes = finish(fixes_at(snapshot.program, snapshot.diagnostics(), offset, offset))
    texts = [apply_edits(snapshot.program.text, fix.edits) for _, fix in fixes]
    assert texts == ([frame(mended)] if mended else [])
    assert len(snapshot.program.diagnostics) <= 1


@pytest.mark.parametrize(
    ("marked", "dialect"),
    [
        ("int main() { $for (;;) return 1; }", BUAA),
        ('int main() { $printf("a"); return 0; }', BUAA),
        ("int main() { $static int n; return n; }", BUAA),
        ("$#include <sysy/sylib.h>\nint main() { return 0; }", SYSU),
    ],
)
def test_an_error_offers_the_dialect_that_mends_it(marked, dialect):
    snapshot, offset = at(marked, SYSY)
    assert list(dialects_at(snapshot.program, snapshot.diagnostics(), offset, offset)) == [dialect]
    assert not at(marked, dialect)[0].program.has_errors


@pytest.mark.parametrize(
    ("text", "dialect", "kept", "gone"),
    [(BEIHANG, BUAA, "continue", "static printf WORD sum"), (SUN_YAT_SEN, SYSU, "#define N", "size getint")],
)
def test_the_reducer_reads_the_dialect(text, dialect, kept, gone):
    def is_interesting(candidate):
        return kept in candidate and not snapshot_of(candidate, dialect).program.has_errors

    assert not set(gone.split()) & set(
        reduce_program(text, is_interesting, dialect).replace("(", " ").split()
    )
