import re

import pytest

from support.cursor import hover, hover_at, hover_lines
from support.tuple_samples import dense_program
from sysy_compiler.driver.incremental.snapshot import Snapshot, snapshot_of
from sysy_lsp.ide.hover.facts import facts_of


@pytest.mark.parametrize(
    "marked",
    [
        "$",
        "int main() { return 0; }$",
        "int main() { $return 0; }",
        "int main() { int a = 1; $  return a; }",
        "int main() { return $missing; }",
        "// $a\nint a;",
    ],
)
def test_nothing_to_say(marked):
    assert hover_at(marked) is None


@pytest.mark.parametrize(
    "reader", ["missing(a);", "putint(a, a);", "putint(a + );", "putint(a", "b = a", "return a % 1.5;"]
)
def test_a_read_in_faulty_code_counts(reader):
    lines = hover_lines(f"int main() {{\nint $a = 1;\n{reader}\n}}")
    assert "Live after this statement: next read on line 3." in lines
    assert lines[-1].startswith("Note: this function has errors")
    assert not any(line.startswith("Optimiser") for line in lines)


def test_an_expression_in_an_unclosed_function():
    assert "Shared: with `b + a` on line 2." in hover_lines(
        "void f(int a, int b) { putint(a $+ b);\nputint(b + a);"
    )


def test_users_text_stays_text():
    found = hover_at('int main() { $putf("```*<b>[x](y)\x1b", // note\n 1); return getint(); }')
    assert found.markdown.startswith('````sysy\nputf("```*<b>[x](y)\ufffd", 1)\n````\n')
    found = hover_at('int main() { putf("`**"); return $getint(); }')
    assert 'after `` putf("`**") `` on line 1' in found.markdown


def test_a_long_expression_is_shortened():
    lines = hover_lines(f"int f(int a) {{ return {'a + ' * 500}a $- 1; }}")
    assert max(map(len, lines)) < 100


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_lines_are_counted_in_the_file(newline):
    source = newline.join(["// 😀", "int g;", "int main() {", "int $a = g;", "return a; }"])
    assert "Live after this statement: next read on line 5." in hover_lines(source)


def test_every_offset_of_whole_and_cut_programs_speaks_in_the_users_names():
    source = " ".join(dense_program(3).split())
    for text in (source, source[:400], source[:700].replace(");", ";")):
        snapshot = snapshot_of(text)
        found = [each for offset in range(0, len(text), 2) if (each := hover(snapshot, offset))]
        assert len(found) > 40
        assert not [each.plain for each in found if re.search(r"%\d", each.plain)]


def test_a_hover_runs_only_the_passes_that_it_needs(monkeypatch):
    monkeypatch.delattr(Snapshot, "summaries")
    text = "int f(int a, int p[]) { putint(a * p[0]); return a; }"
    snapshot = snapshot_of(text)
    assert hover(snapshot, text.index("a *"))
    computed = vars(facts_of(snapshot.lowered(snapshot.program.items[0])))
    assert "liveness" in computed and not computed.keys() & {"rewritten", "dominators"}
