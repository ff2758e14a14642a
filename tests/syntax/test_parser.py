import sys

import pytest

from sysy_compiler.diagnostics.diagnostic import Severity
from sysy_compiler.syntax import parser, tree
from sysy_compiler.syntax.driver import Generated
from sysy_compiler.syntax.parser import parse_item
from sysy_compiler.syntax.view import show_tree
from sysy_compiler.syntax.walk import path_to


def parse(body, cache=None):
    return parse_item(f"void f() {{ {body} }}", {} if cache is None else cache)


def first_statement(body):
    return parse(body).tree.body.statements[0]


def grouped(node):
    match node:
        case tree.Binary():
            return f"({grouped(node.left)} {node.operator.value} {grouped(node.right)})"
        case tree.Unary():
            return f"({node.operator.value}{grouped(node.operand)})"
        case tree.Group():
            return grouped(node.inner)
        case tree.Access():
            return node.name + "".join(f"[{grouped(each)}]" for each in node.subscripts)
    return node.text


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("x = a - b - c;", "((a - b) - c)"),
        ("x = a + b * c % d;", "(a + ((b * c) % d))"),
        ("x = a || b && c == d < e + f;", "(a || (b && (c == (d < (e + f)))))"),
        ("x = -a * !b[1][i + 1];", "((-a) * (!b[1][(i + 1)]))"),
        ("x = (a + b) / 0x.8p1;", "((a + b) / 0x.8p1)"),
        ("x = a--1;", "(a - (-1))"),
        ("x = 0xe+1;", "(0xe + 1)"),
        ("x[i] *= a + b;", "(x[i] * (a + b))"),
    ],
)
def test_precedence_and_grouping(statement, expected):
    assert grouped(first_statement(statement).value) == expected


def test_compound_assignment_warns():
    (warning,) = parse("s -= a + 1;").diagnostics
    assert warning.rule.severity is Severity.WARNING
    assert str(warning.message).endswith("write `s = s - (a + 1)`")


def test_else_belongs_to_the_nearest_if():
    outer = first_statement("if (a) if (b) x = 1; else if (c) x = 2; else x = 3;")
    assert outer.otherwise is None
    assert outer.then.otherwise.otherwise.value.text == "3"


def test_string_escapes():
    call = first_statement(r'putf("a\n\101\x42\"\\é\u4e2d");').expression
    assert call.arguments[0].value == 'a\nAB"\\é中'.encode()


def test_long_chains_take_no_stack():
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(500)
    try:
        parsed = parse("x = " + "a + " * 3_000 + "1;" + "if (a) x = 1; else " * 3_000 + ";")
    finally:
        sys.setrecursionlimit(limit)
    assert parsed.diagnostics == []
    assert max(map(len, show_tree("f", parsed).lines)) < 120


def test_statements_of_one_shape_go_through_antlr_once(monkeypatch):
    runs = []
    rule = Generated.simpleStatement
    monkeypatch.setattr(Generated, "simpleStatement", lambda driver: runs.append(1) or rule(driver))
    parsed = parse("a[i] = b + 1; long_name[j] = c + 22;")
    assert len(runs) == 1
    second = parsed.tree.body.statements[1]
    assert parsed.text[second.value.start : second.value.end] == "c + 22"


def test_the_phrase_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(parser, "MOST_PHRASES", 7)
    cache = {}
    parse("".join(f"x = {'a + ' * count} 1;" for count in range(30)), cache)
    assert 0 < len(cache) <= 7


def test_node_numbers_ignore_comments_and_spaces():
    assert show_tree("f", parse("x=a+1;")) == show_tree("f", parse("x /* y */ =\n a + 1 ;"))


def test_path_to():
    parsed = parse("x = g(a + b[i]);")
    kinds = [type(node).__name__ for node in path_to(parsed, parsed.text.index("+"))]
    assert kinds == ["FunctionDefinition", "Block", "Assignment", "Call", "Binary"]
    assert path_to(parsed, len(parsed.text)) == []


def test_the_tree_view():
    assert show_tree("f", parse("if (!a) return; else { int b[2] = {1}; }")).lines == [
        "FunctionDefinition void f",
        "  Block",
        "    If",
        "      condition: Unary !",
        "        Access a",
        "      then: Return",
        "      else: Block",
        "        Declaration int",
        "          Declarator b",
        "            dimension: IntLiteral 2",
        "            initialiser: InitialiserList",
        "              IntLiteral 1",
    ]
