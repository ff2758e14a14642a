import pytest

from support.tuple_programs import code_of, stages_of, stages_of_body
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Op

REWRITES = {
    "a repeat becomes a copy": ("g = a + b; h = a + b;", "g = a + b; h = g"),
    "+ and * commute": (
        "c = a * b; g = b * a; u = u + v; h = b + a;",
        "c = a * b; g = c; u = u +. v; h = b + a",
    ),
    "== commutes": ("c = a == b; g = b == a;", "c = a == b; g = c"),
    "- and < do not commute": (
        "c = a - b; g = b - a; h = a < b; c = b < a;",
        "c = a - b; g = b - a; h = a < b; c = b < a",
    ),
    "operands are compared as nodes, not names": ("c = a; g = a + 1; h = c + 1;", "c = a; g = a + 1; h = g"),
    "a new value is a new operand": ("b = a + 1; a = a + 2; c = a + 1;", "b = a + 1; a = a + 2; c = a + 1"),
    "a repeat into its own variable does nothing": ("c = a + b; c = b + a;", "c = a + b"),
    "a copy resolves to the head of its chain": (
        "b = a; c = b; putint(c);",
        "b = a; c = a; OUTPUT putint, a",
    ),
    "so does a result": ("b = a; if (b) return;", "b = a; BEZ a, endif.2; then.1:; RET; endif.2:"),
    "copying a value to its holder does nothing": ("b = a; a = b; b = a; c = c;", "b = a"),
    "a swap through a temporary": ("int t = a; a = b; b = t;", "t = a; a = b; b = t"),
    "a redefined head gives way to its oldest copy": (
        "b = a; c = a; a = 0; g = c; b = 0; h = g;",
        "b = a; c = a; a = 0; g = b; b = 0; h = c",
    ),
    "a result that no name holds is computed again": (
        "c = a + b; c = 0; g = a + b;",
        "c = a + b; c = 0; g = a + b",
    ),
    "a result is found under a copy": (
        "c = a + b; g = c; c = 0; h = a + b;",
        "c = a + b; g = c; c = 0; h = g",
    ),
    "constants propagate": ("int tmp = 10; putch(tmp);", "tmp = 10; OUTPUT putch, 10"),
    "constants fold, and wrap": (
        "a = 2147483647; b = a + 1; c = -b;",
        "a = 2147483647; b = -2147483648; c = -2147483648",
    ),
    "conversions fold": ("a = 3; u = a; b = u / 2;", "a = 3; u = 3.0; %1 = 1.5; b = 1"),
    "division by zero is left": ("a = 0; b = 1 / a;", "a = 0; b = 1 / 0"),
    "zero and minus zero differ": ("u = 0.0; u = -u; v = u;", "u = 0.0; u = -0.0; v = -0.0"),
    "a call ends the block": ("b = a + 1; call(); c = a + 1;", "b = a + 1; CALL call; c = a + 1"),
    "inputs are never shared": ("a = getint(); b = getint();", "a = INPUT getint; b = INPUT getint"),
    "PARAMs stay together before their call": (
        "c = a; two(c + 1, a + 1);",
        "c = a; %1 = a + 1; %2 = %1; PARAM %1; PARAM %1; CALL two",
    ),
    "and before putf": (
        'b = 1; putf("%d %d", b, a * a);',
        'b = 1; %1 = a * a; PARAM 1; PARAM %1; OUTPUT putf, "%d %d"',
    ),
    "PUSH saves its own variable, and takes it off its node": (
        "a = b; { int a; c = a; }",
        "a = b; PUSH a, slot 0; c = a; POP a, slot 0",
    ),
    "POP takes the inner variable off its node": (
        "{ int c = a + b; } g = a + b;",
        "PUSH c, slot 0; c = a + b; POP c, slot 0; g = a + b",
    ),
    "a variable may change type across PUSH": (
        "b = a; c = a + a; { float a = u; v = a + a; g = b; }",
        "b = a; c = a + a; PUSH a, slot 0; a = u; v = u +. u; g = b; POP a, slot 0",
    ),
    "a hidden global is another variable": (
        "g = a; { int g = b; putint(g); } putint(g);",
        "g = a; g.2 = b; OUTPUT putint, b; OUTPUT putint, a",
    ),
}


@pytest.mark.parametrize(("body", "expected"), REWRITES.values(), ids=REWRITES)
def test_rewrite(body, expected):
    assert code_of(stages_of_body(body).rewritten["f"]) == expected


@pytest.mark.parametrize(
    ("array", "between", "is_shared"),
    [
        ("p", "", True),
        ("p", "p[1] = 0;", False),
        ("p", "q[1] = 0;", False),
        ("p", "ga[1] = 0;", False),
        ("p", "own[1] = 0;", True),
        ("p", "g = 0;", True),
        ("p", "getarray(q);", False),
        ("p", "getarray(ga);", False),
        ("p", "getarray(own);", True),
        ("p", "getint();", True),
        ("p", "putarray(1, p);", True),
        ("ga", "ga[1] = 0;", False),
        ("ga", "p[1] = 0;", False),
        ("ga", "getarray(p);", False),
        ("ga", "gb[1] = 0;", True),
        ("own", "own[1] = 0;", False),
        ("own", "getarray(own);", False),
        ("own", "p[1] = 0; ga[1] = 0;", True),
        ("own", "a = 0;", False),
    ],
)
def test_a_read_is_shared_unless_a_store_may_alias(array, between, is_shared):
    graph = stages_of_body(f"int own[4] = {{}}; b = {array}[a]; {between} c = {array}[a];").rewritten["f"]
    assert code_of(graph).endswith("c = b") == is_shared


def test_aliases_with_one_delegate_are_still_different_arrays():
    assert code_of(stages_of_body("p[0] = 1; a = p[1]; b = q[1];").rewritten["f"]).endswith("b = q[1]")


@pytest.mark.parametrize(
    ("body", "exact"), [("g = a + 1; h = p[a + 1];", [False]), ("h = p[a + 1]; g = a + 1;", [True])]
)
def test_a_shared_node_promises_only_what_its_first_use_does(body, exact):
    quads = stages_of_body(body).rewritten["f"].blocks[0].quads
    assert [quad.exact for quad in quads if quad.op is Op.ADD] == exact


def test_a_copy_has_the_type_of_the_result():
    quads = stages_of_body("a = u < v; b = u < v; u = c; v = c;").rewritten["f"].blocks[0].quads
    assert [quad.type for quad in quads if quad.op is Op.ASSIGN] == [Scalar.INT, Scalar.FLOAT]


def test_aliasing_parameters_see_each_other():
    stages = stages_of("""
        int f(int p[], int q[]) { int before = q[0]; p[0] = 7; return q[0] * 10 + before; }
        int main() { int a[1] = {1}; return f(a, a); }
    """)
    assert stages.run(stages.optimised).result == 71
