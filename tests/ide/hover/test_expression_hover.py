import pytest

from support.cursor import hover_at, hover_lines


def in_function(*lines):
    """Line 1 has the globals and the header, so `lines` begin at line 2."""
    header = (
        "int g, h, ga[4]; const int N = 4; int one() { return 1; } void f(int a, int b, int p[], int q[]) {"
    )
    return hover_lines("\n".join([header, *lines, "} int main() { return 0; }"]))


def test_whole_hover():
    source = "int f(int a) {\n  int b = a $+ 1;\n  a = a + 2;\n  int c = a + 3;\n  return b * c;\n}"
    found = hover_at(source)
    assert source.replace("$", "")[found.start : found.end] == "a + 1"
    assert found.plain.split("\n") == [
        "a + 1",
        "Type: `int`",
        "DAG: node n2 of block B0.",
        "Operands:",
        "- `a` is n0, its value as the block begins.",
        "- `1` is n1, a constant.",
        "Order: before `a = a + 2` on line 3, which overwrites `a`.",
    ]


FACTS = {
    "the redefinition waits": (
        ["b = a + 1;", "a = a $+ 2;"],
        "Order: after `a + 1` on line 2, which reads the old `a`.",
    ),
    "a swap": (["int t = a;", "a $= b;", "b = t;"], "- after `t = a` on line 2, which reads the old `a`."),
    "putarray between two stores": (
        ["ga[0] = 1;", "$putarray(1, ga);", "ga[0] = 2;"],
        "Order: before `ga[0] = 2` on line 4, which overwrites `ga`.",
    ),
    "an alias": (["g = p$[0];", "q[1] = 2;"], "Order: before `q[1] = 2` on line 3, which may overwrite `p`."),
    "two writes": (["g = 1;", "g $= 2;"], "Order: after `g = 1` on line 2, as both write `g`."),
    "effects": (
        ["putint(a);", "$getint();"],
        "Order: after `putint(a)` on line 2, as input and output keep their order.",
    ),
    "shared either way round": (["g = a $* b;", "h = b * a;"], "Shared: with `b * a` on line 3."),
    "shared through a copy": (["int c = a;", "g = a - b;", "h = c $- b;"], "Shared: with `a - b` on line 3."),
    "a repeat is reused": (
        ["g = a * b;", "h = a $* b;"],
        "Optimiser: reuses the earlier result, and does not compute it again.",
    ),
    "a dead result": (["a = a $* b;"], "Optimiser: removes it, as nothing needs its result."),
    "an operand made earlier": (
        ["a = b * b;", "g = a $+ 1;"],
        "- `a` is n1, the value of `b * b` on line 2.",
    ),
    "an operand that is a copy": (
        ["a = b;", "g = a $+ 1;"],
        "- `a` is n0, the value of `b` as the block begins.",
    ),
    "an operand from a call": (["g = one() $+ a;"], "- `one()` is n0, computed before the block."),
    "a converted operand": (["putfloat(a $* 0.5);"], "- `a` is n1, once converted."),
    "an array operand": (["q[0] = 1;", "g = p$[a];"], "- `p` is n3, the array after `q[0] = 1` on line 2."),
    "a constant expression": (["g = N $* 2 + a;"], "Constant value: `8`"),
    "a literal": (["g = $0x10;"], "Constant value: `16`"),
    "a propagated constant": (["a = 3;", "g = a $* N;"], "Constant value: `12`"),
    "parentheses stand for their inside": (["g = $(a + b) * 2;"], "a + b"),
    "a later block": (["if (a)", "g = $-b;"], "DAG: node n1 of block B1."),
    "a call": (["g = $one();"], "DAG: no node, as this call ends block B0. Calls are never shared."),
    "logic": (
        ["if (a $|| b) g = 1;"],
        "DAG: no node, as it is control flow: the branching at the end of B0, B1.",
    ),
    "a row": (["int m[2][2];", "getarray(m$[1]);"], "DAG: no node, as a row is only an operand of its call."),
}


@pytest.mark.parametrize(("lines", "expected"), FACTS.values(), ids=FACTS)
def test_fact(lines, expected):
    assert expected in in_function(*lines)


@pytest.mark.parametrize(
    ("expression", "between", "reason"),
    [
        ("a @+ b", "a = 1;", "`a = 1` on line 3 changes `a` between the two"),
        ("a @+ b", "a = a; b = getint();", "`b = getint()` on line 3 changes `b` between the two"),
        ("(a + 1) @* 2", "a = b;", "`a = b` on line 3 changes `a` between the two"),
        ("a @+ b", "one();", "the call `one()` on line 3 ends the block between the two"),
        ("a @+ b", "g = 0;", "`g = 0` on line 3 overwrites `g`, which held the result, between the two"),
        ("a @+ b", "if (b) putch(1);", "and a DAG covers one block"),
        ("a @+ b", "if (b) a = 1;", "also, `a = 1` on line 3 changes `a` between the two"),
        ("a @+ b", "{ int a; }", "the declaration of `a` on line 3 hides `a` between the two"),
        ("p@[a]", "p[b] = 1;", "`p[b] = 1` on line 3 changes `p` between the two"),
        (
            "ga@[a]",
            "getarray(q);",
            "`getarray(q)` on line 3 may change `ga` between the two, as `q` may alias it",
        ),
    ],
)
def test_a_repeat_that_is_not_shared_names_what_stands_between(expression, between, reason):
    plain, marked = expression.replace("@", ""), expression.replace("@", "$")
    for first, second, other_line in ((plain, marked, 2), (marked, plain, 4)):
        lines = in_function(f"g = {first};", between, f"h = {second};")
        (found,) = [line for line in lines if "hared:" in line]
        assert found.startswith(f"Not shared: with `{plain}` on line {other_line}: ")
        assert found.endswith(f"{reason}.")


def test_a_repeat_may_itself_be_the_store_between():
    lines = in_function("a = a + 1;", "g = a $+ 1;")
    assert "Not shared: with `a + 1` on line 2: `a = a + 1` on line 2 changes `a` between the two." in lines


def test_long_lists_are_cut():
    assert "- and 14 more" in in_function("putint(a $* b);", *["putint(a * b);"] * 20)
