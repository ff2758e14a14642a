import pytest

from support.cursor import hover_at, hover_lines

LIVE = "Live after this statement: next read on "
UNREAD = "Dead after this statement: nothing reads the value stored here."


def in_function(*lines):
    """Line 1 has the globals and the header, so `lines` begin at line 2."""
    header = "int g, ga[4]; const int N = 4; int one() { return 1; } void f(int a, int b) {"
    return hover_lines("\n".join([header, *lines, "} int main() { return 0; }"]))


def test_whole_hover():
    source = "int f(int n) {\n  float $sum = 0;\n  int i = n;\n  return sum + i;\n}"
    found = hover_at(source)
    assert (found.start, found.end) == (source.index("$"), source.index("$") + 3)
    assert found.markdown == (
        "```sysy\nfloat sum\n```\n\n**Local:** declared on line 2.\n\n"
        "**Live after this statement:** next read on line 4.\n\n**Also live here:** `n`.\n\n"
        "**Optimiser:** removes this store, as each read of it is dead too, or can get the value another way."
    )


STATES = {
    "a store that is read": (["$a = one();", "b = 1;", "putint(a);"], LIVE + "line 4."),
    "a store that is overwritten": (["$a = 1;", "a = 2;", "putint(a);"], UNREAD),
    "the read in a dead store's own statement": (["a = $a + 1;"], UNREAD),
    "a last read": (["putint($a);"], "Dead after this statement: its value is not read again."),
    "a dead statement's read counts": (["$a = 1;", "b = a;"], LIVE + "line 3."),
    "only the first read on each path": (
        ["$a = one();", "if (b)", "putint(a);", "else", "putch(a);", "g = a;"],
        LIVE + "line 4 or line 6.",
    ),
    "many paths": (
        ["$a = one();", *["if (getint()) g = a;"] * 6],
        LIVE + "line 3, line 4, line 5 or 3 other lines.",
    ),
    "round a loop": (["while (a)", "$a = a - 1;"], LIVE + "line 2 (next time round the loop)."),
    "the line of the name, not of its expression": (["$a = one();", "g = b +", "(a);"], LIVE + "line 4."),
    "a condition covers both ways": (
        ["if ($a && b)", "g = a;", "else", "putint(a);"],
        "Live after this condition: next read on line 3 or line 5.",
    ),
    "a read later in the same condition is not after it": (
        ["if ($a > 0 && a < 9) g = 1;"],
        "Dead after this condition: its value is not read again.",
    ),
    "each declarator is a statement": (["int $x = one(),", "y = x;"], LIVE + "line 3."),
    "no initialiser": (
        ["int $x;", "x = 1;"],
        "Dead after this statement: nothing reads it before it is assigned.",
    ),
    "an inner variable's read is not the outer's": (["$a = 1;", "{ int a = 2; putint(a); }"], UNREAD),
    "a value passes under an inner variable": (
        ["$a = 1;", "{ int a = 2; putint(a); }", "g = a;"],
        LIVE + "line 4.",
    ),
    "a global": (["$g = 1;"], "Liveness: not tracked for a global."),
    "an array": (["int $x[2] = {};"], "Liveness: not tracked for an array."),
    "a constant": (["a = $N;"], "const int N = 4"),
}


@pytest.mark.parametrize(("lines", "expected"), STATES.values(), ids=STATES)
def test_state(lines, expected):
    assert expected in in_function(*lines)


def test_parameters_are_described_on_entry():
    assert "Live on entry: next read on line 2." in hover_lines("int f(int $a) {\nreturn a; }")
    assert "Dead on entry: nothing reads the value passed in." in hover_lines("int f(int $a) { return 0; }")


def test_what_else_is_live_has_no_temporaries():
    assert "Also live here: `b`, `x`." in in_function("int x = 1;", "$a = one();", "g = a * b + x * one();")


def test_each_hidden_variable_has_its_own_state():
    lines = in_function("int g = 1;", "{ float g = 2;", "{ int $g = 3; putint(g); } }", "putint(g);")
    assert lines[lines.index("Hides:") + 1 :][:3] == [
        "- `float g` of line 3, which is dead.",
        "- `int g` of line 2, which is live: next read on line 5.",
        "- global `int g`, whose liveness is not tracked.",
    ]


@pytest.mark.parametrize(
    ("leave", "state"),
    [
        ("break", "live: next read on line 6."),
        ("continue", "live: next read on line 2 (next time round the loop)."),
        ("return", "dead."),
    ],
)
def test_a_hidden_variable_across_a_jump(leave, state):
    lines = in_function("while (a) {", "{ int $a = 1;", f"if (a) {leave}; }}", "a = 0; }", "putint(a);")
    assert f"Hides: `int a` of line 1, which is {state}" in lines


def test_an_array_may_hide_a_scalar():
    lines = in_function("{ int $a[2]; }", "g = a;")
    assert "Hides: `int a` of line 1, which is live: next read on line 3." in lines


def test_another_hidden_variable_is_named_by_its_line():
    lines = in_function("{ int a = 1;", "$b = 2; }", "g = a;")
    assert "Live here: the hidden `a` of line 1." in lines


@pytest.mark.parametrize(
    ("lines", "state", "removal"),
    [
        (["int $tmp = 10;", "putch(tmp);"], LIVE + "line 3.", "removes this store, as each read"),
        (["$a = 1;"], UNREAD, "removes this store."),
        (["$a = getint();"], UNREAD, "keeps the call but drops its result."),
        (
            ["a = b;", "$b = a;", "one(); g = b;"],
            LIVE + "line 4.",
            "removes this store, as the variable already",
        ),
        (["$a = b * b;", "putint(a);"], LIVE + "line 3.", None),
    ],
)
def test_what_the_optimiser_removes_is_said_apart(lines, state, removal):
    found = in_function(*lines)
    assert state in found
    assert found[-1].startswith(f"Optimiser: {removal}") if removal else "Optimiser" not in found[-1]


def test_an_array_parameter_lists_what_it_may_alias():
    lines = hover_lines("""
        int ga[2][3];
        void f(int n, int p[][3]) { $p[0][0] = n; }
        int main() { int own[1][3]; f(1, ga); f(2, own); return 0; }
    """)
    assert lines[0] == "int p[][3]"
    assert "May alias: global `ga`, `own` in `main`." in lines


def test_a_global_at_its_declaration():
    assert hover_lines("const float $half = 0.5;")[0] == "const float half = 0.5"
