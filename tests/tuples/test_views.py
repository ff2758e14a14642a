import pytest

from support.tuple_programs import stages_of, stages_of_body
from sysy_compiler.tuples.as_written import AsWritten
from sysy_compiler.tuples.views.text import show_blocks, show_dag, show_liveness, show_tuples


def as_written(source):
    return AsWritten(stages_of(source + " int main() { return 0; }").written["f"].function)


def squeezed(listing):
    return [" ".join(line.split()) for line in listing.lines]


def test_tuples_and_blocks():
    written = as_written(
        r'void f(float x, int m[][2]) { if (x < 1) putf("a\"\n%d", -m[0][1]); putarray(2, m[1]); }'
    )
    assert show_tuples(written.function).lines == [
        "FUNC void f(float x, int m[][2])",
        "    %1 = x <. 1.0",
        "    BEZ %1, endif.2",
        "then.1:",
        "    %2 = m[0][1]",
        "    %3 = NEG %2",
        "    PARAM %3",
        r'    OUTPUT putf, "a\"\n%d"',
        "endif.2:",
        "    OUTPUT putarray, 2, m[1]",
        "    RET",
    ]
    headings = [line for line in show_blocks(written.graph).lines if line.startswith("B")]
    assert headings == ["B0 (entrance) -> B1, B2", "B1 -> B2", "B2 -> exit"]


def test_dag():
    assert squeezed(show_dag(as_written("void f(int a, int b) { b = a + 1; int c = 1 + a; a = 1; }"))) == [
        "B0 (entrance) -> exit",
        *["before", "FUNC void f(int a, int b)", "b = a + 1", "c = 1 + a", "a = 1", "RET"],
        *[
            "nodes",
            "n0: a on entry",
            "n1: 1 [a]",
            "n2: + n0 n1 [b, c]",
            "n3: copy n2 to c",
            "n4: copy n1 to a",
        ],
        *["order", "n2 before n4 old_ref a"],
        *["after", "FUNC void f(int a, int b)", "b = a + 1", "c = b", "a = 1", "RET"],
    ]


def test_liveness_counts_every_read_and_shows_frames():
    written = as_written("int f(int x, int y) { int dead = y; { int x = 2; y = x; } return x; }")
    assert squeezed(show_liveness(written)) == [
        "B0 (entrance) -> exit",
        *["use {x, y}", "def {dead, x, y}", "in {x, y}", "out {}"],
        "FUNC int f(int x, int y) {x, y}",
        "dead = y {x}",
        "PUSH x, slot 0 {x[1,0]}",
        "x = 2 {x[1,1]}",
        "y = x {x[1,0]}",
        "POP x, slot 0 {x}",
        "RET x {}",
    ]


@pytest.mark.parametrize(
    "body",
    [
        "{ int a = 1; putint(a); return; }",
        "while (1) { int a = 1; while (1) putint(a); }",
        "while (b) { int a = 1; break; putint(a); }",
        "while (b) { int a = 1; if (c) continue; putint(a); return; }",
    ],
)
def test_the_depth_of_pushes_fixes_the_length_of_a_state(body):
    lines = squeezed(show_liveness(AsWritten(stages_of_body(body).written["f"].function)))
    states = [line for line in lines if "a[" in line]
    assert states and all("a[0,1]" in line for line in states)


def test_huge_sets_are_not_listed():
    names = [f"v{number}" for number in range(120)]
    written = as_written(
        f"int f(int {', int '.join(names)}) {{ if (v0) putch(1); return {' + '.join(names)}; }}"
    )
    lines = show_liveness(written).lines
    assert lines.count("  in  {more than 100 names}") == 3
    assert lines[-2].endswith("{%119}")


@pytest.mark.parametrize("show", [lambda written: show_blocks(written.graph), show_dag, show_liveness])
def test_a_tuple_is_tied_to_its_source(show):
    written = as_written("int f(int a) { return a * a; }")
    listing = show(written)
    tied = {
        position for line, position in zip(listing.lines, listing.positions, strict=True) if "a * a" in line
    }
    assert tied == {("f", written.function.quads[1].node)}
