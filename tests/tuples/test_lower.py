import pickle
import sys

import pytest

from support.lowering import PRELUDE, lowered, one_line
from sysy_compiler.semantics.arithmetic import FLOAT_ZERO
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Op
from sysy_compiler.tuples.passes.blocks import split_blocks
from sysy_compiler.tuples.verify import verify

CASES = {
    # As written
    "a = a + b;": "a = a + b",
    "a = (N * 2) + -b;": "%1 = N * 2; %2 = NEG b; a = %1 + %2",
    "a = +b; a = !r;": "a = b; a = r ==. 0.0",
    "const int c = 1, d[2] = {}; int x; a = c;": "a = c",
    "a; f(); getint(); ;": "%1 = a; CALL f; INPUT getint",
    # Conversions
    "r = a / 2 * r + 1;": "%1 = a / 2; %2 = TOFLOAT %1; %3 = %2 *. r; r = %3 +. 1.0",
    "a = r; r = a < r;": "a = TOINT r; %1 = TOFLOAT a; %2 = %1 <. r; r = TOFLOAT %2",
    # Calls
    "two(r, f());": "%1 = TOINT r; %2 = CALL f; %3 = TOFLOAT %2; PARAM %1; PARAM %3; CALL two",
    "row(m[a], 1);": "PARAM m[a]; PARAM 1; CALL row",
    "a = getarray(m[1]); putarray(a, m); starttime();": (
        "a = INPUT getarray, m[1]; OUTPUT putarray, a, m; OUTPUT starttime"
    ),
    'putf("%d %f", a + 1, r);': '%1 = a + 1; PARAM %1; PARAM r; OUTPUT putf, "%d %f"',
    # A global that is read before a call
    "a = g + f();": "%1 = g; %2 = CALL f; a = %1 + %2",
    "a = (+g) + v[f()];": "%1 = g; %2 = CALL f; %3 = v[%2]; a = %1 + %3",
    "a = f() + g;": "%1 = CALL f; a = %1 + g",
    "a = g + b + f();": "%1 = g + b; %2 = CALL f; a = %1 + %2",
    "a = N + f();": "%1 = CALL f; a = N + %1",
    "two(g, getfloat());": "%1 = g; %2 = INPUT getfloat; PARAM %1; PARAM %2; CALL two",
    "row(m[g], f());": "%1 = g; %2 = CALL f; PARAM m[%1]; PARAM %2; CALL row",
    "row(m[g], g);": "PARAM m[g]; PARAM g; CALL row",
    "a = m[g][f()];": "%1 = g; %2 = CALL f; a = m[%1][%2]",
    "g += f();": "%1 = g; %2 = CALL f; g = %1 + %2",
    "v[f()] = g;": "%1 = g; %2 = CALL f; v[%2] = %1",
    "v[g] = f();": "%1 = CALL f; v[g] = %1",
    "v[getch()] = getint();": "%1 = INPUT getint; %2 = INPUT getch; v[%2] = %1",
    # Conditions
    "if (a < b) a = 1; else a = 2;": (
        "%1 = a < b; BEZ %1, else.2; then.1:; a = 1; JMP endif.3; else.2:; a = 2; endif.3:"
    ),
    "while (a && r) a = 0;": (
        "while.1:; BEZ a, endwhile.3; %1 = r !=. 0.0; BEZ %1, endwhile.3; "
        "body.2:; a = 0; JMP while.1; endwhile.3:"
    ),
    "if (a < 1 || !b || g) {}": (
        "%1 = a < 1; BEQ %1, 1, true.3; BEZ b, true.3; BEZ g, endif.2; true.3:; then.1:; endif.2:"
    ),
    "if (!(a && b)) {}": "BEZ a, false.3; %1 = b != 0; BEQ %1, 1, endif.2; false.3:; then.1:; endif.2:",
    "a = b && a;": "%1 = 0; BEZ b, endand.1; BEZ a, endand.1; %1 = 1; endand.1:; a = %1",
    # Hiding
    "{ int a = 1; { float a; } }": "PUSH a, slot 0; a = 1; PUSH a, slot 1; POP a, slot 1; POP a, slot 0",
    "g = 0; int g = 1; { int g[1]; { int g = 2; } }": "g = 0; g.2 = 1; g.4 = 2",
    "{ const int a = 1; { int a = 2; } }": "a.2 = 2",
    "{ int a; while (1) { int b; { int r; break; int a; } } }": (
        "PUSH a, slot 0; while.1:; BEZ 1, endwhile.3; body.2:; PUSH b, slot 1; PUSH r, slot 2; "
        "POP r, slot 2; POP b, slot 1; JMP endwhile.3; "
        "PUSH a, slot 3; POP a, slot 3; POP r, slot 2; POP b, slot 1; JMP while.1; endwhile.3:; POP a, slot 0"
    ),
    "while (a) { continue; int b; return; }": (
        "while.1:; BEZ a, endwhile.3; body.2:; JMP while.1; PUSH b, slot 0; RET; POP b, slot 0; "
        "JMP while.1; endwhile.3:"
    ),
    # Initialisers
    "int x[2][2] = {{a}, 0};": "CLEAR x; x[0][0] = a; x[1][0] = 0",
    "float x[2] = {1, f()};": "x[0] = 1.0; %1 = CALL f; %2 = TOFLOAT %1; x[1] = %2",
    "int x[9999][9999] = {}; float y = {}, z = {r};": "CLEAR x; y = 0.0; z = r",
}


@pytest.mark.parametrize("statements", CASES)
def test_tuples(statements):
    function, _ = lowered(statements)
    assert one_line(function) == CASES[statements]
    verify(split_blocks(function))


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        ("a = b + nope;", "%1 = UNKNOWN; a = UNKNOWN b, %1"),
        ("nope(a, f());", "%1 = CALL f; %2 = UNKNOWN a, %1"),
        ("two(a);", "%1 = UNKNOWN a"),
        ("nope[a] = b;", "UNKNOWN b, a"),
        ("N = b;", "UNKNOWN b"),
        ("a = b[0];", "a = UNKNOWN b, 0"),
        ("int x[nope] = {a}; break;", "UNKNOWN a"),
    ],
)
def test_code_in_error_keeps_its_reads(statements, expected):
    assert one_line(lowered(statements)[0]) == expected


def texts(checked, quads):
    nodes = [checked.parsed.nodes[quad.node] for quad in quads]
    return [checked.parsed.text[node.start : node.end] for node in nodes]


@pytest.mark.parametrize(
    ("statements", "exact"),
    [
        ("v[-(a + 1) * 2 - b] = a + b;", ["a + 1", "-(a + 1)", "-(a + 1) * 2", "-(a + 1) * 2 - b"]),
        ("g = v[(a + b) / 2 + 1];", ["(a + b) / 2 + 1"]),
        ("g = v[a * b % 9] + v[a + 1 < b - 1] + v[!(a + b)];", []),
        ("row(m[a * (b + 1)], a - 1);", ["b + 1", "a * (b + 1)"]),
        ("g = v[-2147483648 - a];", ["-2147483648 - a"]),
    ],
)
def test_only_the_top_of_a_subscript_is_exact(statements, exact):
    function, checked = lowered(statements)
    assert texts(checked, [quad for quad in function.quads if quad.exact]) == exact


def test_the_end_of_a_function_returns_zero():
    last = lowered("if (a) return 1;", result="float")[0].quads[-1]
    assert (last.op, last.args, last.type) == (Op.RET, (FLOAT_ZERO,), Scalar.FLOAT)


def test_push_and_pop_have_the_outer_type():
    quads = lowered("{ float a = 1; { int a; } }")[0].quads[1:-1]
    assert [quad.type.value for quad in quads] == ["int", "float", "float", "float", "int"]


def test_nodes_lead_to_tuples_and_variables():
    function, checked = lowered("int x = a + b, y; if (x < 1) { int x; }")
    nodes, text = checked.parsed.nodes, checked.parsed.text
    ops = {
        text[nodes[node].start : nodes[node].end]: [quad.op for quad in function.quads[start:end]]
        for node, (start, end) in function.statements.items()
    }
    assert ops["x = a + b"] == ops["int x = a + b, y;"] == [Op.ADD]
    assert ops["y"] == []
    assert ops["if (x < 1) { int x; }"] == [Op.LESS, Op.BEZ]
    assert ops["{ int x; }"] == [Op.PUSH, Op.POP]
    assert texts(checked, function.quads[1:2]) == ["a + b"]
    assert [variable.name for variable in function.declared.values()] == ["a", "b", "r", "x", "y", "x"]
    assert len(set(function.declared.values())) == 5


def test_a_pickled_function_is_the_same_code_without_the_tables():
    function, _ = lowered('{ int a = v[b + 1]; putf("%d", T[a][0]); }')
    copy = pickle.loads(pickle.dumps(function))
    assert (one_line(copy), copy.digest, copy.declared) == (one_line(function), function.digest, {})
    assert [quad.exact for quad in copy.quads] == [quad.exact for quad in function.quads]
    verify(split_blocks(copy))


USES_ALL = 'g = f() + T[a][b] + v[0]; r = H * 0.0; putf("x");'


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ("g = f()", "/* note */ g =\n f()", False),
        ("int g,", "int g = 5,", False),
        ("return 0; } void two", "return 1; } void two", False),
        ("N = 3", "N = 4", False),
        ("{7, 8}", "{7, 9}", True),
        ("H = 0.5", "H = 0.25", True),
        ("v[9]", "v[10]", True),
        ("int f()", "float f()", True),
        ("H * 0.0", "H * 1.0", True),
        ('"x"', '"y"', True),
        ("g = f()", "g = (f())", True),
    ],
)
def test_the_digest_follows_every_input_and_nothing_else(old, new, changes):
    assert old in USES_ALL + PRELUDE
    edited, _ = lowered(USES_ALL.replace(old, new), PRELUDE.replace(old, new))
    assert (edited.digest != lowered(USES_ALL)[0].digest) is changes


@pytest.mark.parametrize("operator", ["+", "&&", "||", "<"])
def test_a_long_chain_takes_no_recursion(operator):
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(1000)
    try:
        function, _ = lowered(f"while ({operator.join(['a'] * 3000)}) {{}}", result="int")
    finally:
        sys.setrecursionlimit(limit)
    assert len(function.quads) > 3000
