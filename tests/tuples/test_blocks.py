import pytest

from support.tuple_programs import stages_of_body
from sysy_compiler.analysis.graphs import predecessors_of
from sysy_compiler.tuples.passes.blocks import successors


def shape(body):
    """Each block as its opcodes, then its successors or `exit`."""
    blocks = stages_of_body(body).written["f"].blocks
    return [
        " ".join([*(q.op.name for q in b.quads), ">", *map(str, b.successors), *["exit"] * b.is_exit])
        for b in blocks
    ]


SHAPES = {
    "FUNC is the entrance and RET an exit": ("a = 1;", ["FUNC ASSIGN RET > exit"]),
    "input and output do not end a block": ("a = getint(); putint(a);", ["FUNC INPUT OUTPUT RET > exit"]),
    "a call ends a block and falls through": (
        "two(a, b); a = 1;",
        ["FUNC PARAM PARAM CALL > 1", "ASSIGN RET > exit"],
    ),
    "BEZ has two edges, and a label is fallen into": (
        "if (a) b = 1;",
        ["FUNC BEZ > 1 2", "LABEL ASSIGN > 2", "LABEL RET > exit"],
    ),
    "BEQ has two edges": (
        "if (a < b || c) return;",
        ["FUNC LESS BEQ > 1 2", "BEZ > 2 3", "LABEL LABEL RET > exit", "LABEL RET > exit"],
    ),
    "a jump does not fall through": (
        "if (a) b = 1; else b = 2;",
        ["FUNC BEZ > 1 2", "LABEL ASSIGN JMP > 3", "LABEL ASSIGN > 3", "LABEL RET > exit"],
    ),
    "a loop at the top is apart from the entrance": (
        "while (a) a = b;",
        ["FUNC > 1", "LABEL BEZ > 2 3", "LABEL ASSIGN JMP > 1", "LABEL RET > exit"],
    ),
    "labels in a row name one block": (
        "if (a) { if (b) c = 1; }",
        ["FUNC BEZ > 1 3", "LABEL BEZ > 2 3", "LABEL ASSIGN > 3", "LABEL LABEL RET > exit"],
    ),
    "a branch to the next block is one edge": ("if (a) {}", ["FUNC BEZ > 1", "LABEL LABEL RET > exit"]),
    "nothing leads to code after a return": ("return; a = 1;", ["FUNC RET > exit", "ASSIGN RET > exit"]),
}


@pytest.mark.parametrize(("body", "expected"), SHAPES.values(), ids=SHAPES)
def test_shape(body, expected):
    assert shape(body) == expected


def test_blocks_hold_every_tuple_in_order():
    graph = stages_of_body("while (a) { if (b && call()) break; a = two(a, 1); }").written["f"]
    assert [quad for block in graph.blocks for quad in block.quads] == graph.function.quads


def test_predecessors():
    graph = stages_of_body("while (a) a = b;").written["f"]
    assert predecessors_of(successors(graph)) == [[], [0, 2], [1], [1]]
