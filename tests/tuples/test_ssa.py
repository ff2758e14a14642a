import pytest

from support.ssa_checks import check_dominators, check_ssa, functions_of
from support.tuple_samples import dense_program
from sysy_compiler.tuples.views.dominators import draw_dominators, show_dominators
from sysy_compiler.tuples.views.ssa import show_ssa


def function(body):
    return functions_of(f"int g, v[2]; int f(int a) {{ {body} }}")[0]


FORMS = {
    "a join": ("if (a) a = 1; return a;", "BEZ a.1, endif.2; a.2 = 1; a.3 = phi(B0: a.1, B1: a.2); RET a.3"),
    "a dead variable has no phi": ("if (a) a = 1; return 0;", "BEZ a.1, endif.2; a.2 = 1; RET 0"),
    "no value on one path": (
        "int x; if (a) x = 1; return x;",
        "BEZ a.1, endif.2; x.1 = 1; x.2 = phi(B0: x.?, B1: x.1); RET x.2",
    ),
    "an inner variable leaves the outer alone": (
        "if (a) { int a = 5; g = a; } return a;",
        "BEZ a.1, endif.2; a.2 = 5; g = a.2; RET a.1",
    ),
    "an inner variable starts with no value": ("{ int a; g = a; } return a;", "g = a.?; RET a.1"),
    "memory has no versions": (
        "g = v[0]; int v[1]; v[0] = g; { int g = 1; return g; }",
        "g = v[0]; v#2[0] = g; g.1 = 1; RET g.1",
    ),
    "an unreachable write joins nothing": ("if (0) a = 1; return a;", "JMP endif.2; RET a.1"),
}


@pytest.mark.parametrize(("body", "code"), FORMS.values(), ids=FORMS)
def test_ssa_form(body, code):
    lines = [line.strip() for line in show_ssa(function(body)).lines if line.startswith(" ")]
    assert "; ".join(line for line in lines[1:] if not line.endswith(":")) == code
    check_ssa(function(body))


def test_nested_loops_and_unreachable_blocks():
    body = "while (a) { g = 1; while (g) { if (a) continue; g = 0; } a = 0; } return a; g = 2;"
    lines = [" ".join(line.split()) for line in show_dominators(function(body)).lines]
    assert lines[lines.index("back edges") : lines.index("blocks")] == [
        *["back edges", "B5 -> B3", "B6 -> B3", "B7 -> B1", "natural loops"],
        "B1 while.1 {B1, B2, B3, B4, B5, B6, B7}",
        "B3 while.4 {B3, B4, B5, B6}, inside the loop of B1",
        *["unreachable", "B9"],
    ]


def test_a_long_back_edge_is_named_and_not_drawn():
    dot = draw_dominators(function("while (a) { " + "if (a) continue; " * 20 + "a = 0; } return a;")).text
    assert (dot.count('class="back"'), dot.count("back edge to B1<")) == (12, 9)


def test_random_programs_agree_with_the_definitions():
    functions = [each for seed in range(15) for each in functions_of(dense_program(seed))]
    assert sum(map(check_dominators, functions)) > 200
    assert sum(check_ssa(each)[1] for each in functions) > 50
    assert any(each.pushes for each in functions)


def test_a_deep_tree_needs_no_recursion_and_no_wide_page():
    deep = function("if (a) a = a + 1; " * 1100 + "return a;")
    assert show_ssa(deep).lines[-1] == "    RET a.2201"
    assert max(map(len, show_dominators(deep).lines)) < 100
