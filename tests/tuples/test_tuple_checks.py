"""The verifier and the interpreter guard the other tests, so each must be able to fail."""

from dataclasses import replace

import pytest

from support.tuple_interpreter import Fault
from support.tuple_programs import stages_of, stages_of_body
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Op
from sysy_compiler.tuples.verify import verify


@pytest.mark.parametrize(
    ("body", "op", "damage", "message"),
    [
        ("putint(a + b);", Op.ADD, lambda quad: [], "read before it is written"),
        ("a = b + c;", Op.ADD, lambda quad: [replace(quad, type=Scalar.FLOAT)], "wrong operand type"),
        ("a = b / c;", Op.DIV, lambda quad: [replace(quad, exact=True)], "exact"),
        ("two(a, b);", Op.PARAM, lambda quad: [], "apart from its PARAMs"),
        ("if (a) { int b; }", Op.POP, lambda quad: [], "unequal frames"),
        ("{ int b; }", Op.PUSH, lambda quad: [], "has no PUSH"),
        ("if (a) b = 1;", Op.BEZ, lambda quad: [], "wrong successors"),
    ],
)
def test_the_verifier_finds_damage(body, op, damage, message):
    graph = stages_of_body(body).written["f"]
    for block in graph.blocks:
        block.quads = [new for quad in block.quads for new in (damage(quad) if quad.op is op else [quad])]
    with pytest.raises(AssertionError, match=message):
        verify(graph)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("int x = 1; { int x; return x; }", "None is used"),
        ("int a[2] = {}, i = 2; return a[i];", "out of range"),
        ("int a[2] = {}, i = 65536; return a[i * i];", "overflows"),
        ("while (1) {} return 0;", "out of fuel"),
    ],
)
def test_the_interpreter_refuses_undefined_behaviour(body, message):
    stages = stages_of(f"int main() {{ {body} }}")
    with pytest.raises(Fault, match=message):
        stages.run(stages.written, fuel=100)
