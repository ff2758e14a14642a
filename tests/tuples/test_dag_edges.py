import random

import pytest

from support.tuple_interpreter import Fault
from support.tuple_programs import stages_of, stages_of_body
from support.tuple_samples import INPUTS, dense_program
from sysy_compiler.tuples.ir import Graph
from sysy_compiler.tuples.passes.dag import build_dag, write_block
from sysy_compiler.tuples.passes.dag_edges import EdgeKind, find_edges
from sysy_compiler.tuples.views.printer import Printer


def edges_of(body, *kinds):
    graph = stages_of_body(body).split["f"]
    show = Printer(graph.function).quad
    return [
        f"{show(edge.earlier.quad)} -> {show(edge.later.quad)}"
        for edge in find_edges(build_dag(graph.blocks[0]), graph.function)
        if edge.kind in kinds and edge.earlier.quad is not None
    ]


OLD_REFS = {
    "a reader goes before the redefinition": ("b = a + 1; a = a + 2; c = a + 3;", ["b = a + 1 -> a = a + 2"]),
    "a redefinition clears the ref_set": (
        "b = a + 1; a = getint(); a = 5;",
        ["b = a + 1 -> a = INPUT getint"],
    ),
    "a swap": ("int t = a; a = b; b = t;", ["t = a -> a = b", "a = b -> b = t"]),
    "a global": ("a = g + 1; g = 0;", ["a = g + 1 -> g = 0"]),
    "an array": ("a = ga[0]; ga[1] = 0; gb[0] = 0;", ["a = ga[0] -> ga[1] = 0"]),
    "putarray between two stores": (
        "ga[0] = 1; putarray(1, ga); ga[0] = 2;",
        ["OUTPUT putarray, 1, ga -> ga[0] = 2"],
    ),
    "a store through a parameter redefines all that may alias it": (
        "int own[1]; a = q[0]; b = ga[0]; c = own[0]; p[0] = 1;",
        ["a = q[0] -> p[0] = 1", "b = ga[0] -> p[0] = 1"],
    ),
    "a store to a global array redefines the parameters": (
        "a = p[0]; b = gb[0]; ga[0] = 1;",
        ["a = p[0] -> ga[0] = 1"],
    ),
    "an input that fills an array redefines its aliases": (
        "a = q[0]; getarray(p);",
        ["a = q[0] -> INPUT getarray, p"],
    ),
    "PUSH and POP redefine": (
        "b = a + 1; { int a = getint(); c = a + 1; }",
        ["b = a + 1 -> PUSH a, slot 0", "c = a + 1 -> POP a, slot 0"],
    ),
}


@pytest.mark.parametrize(("body", "expected"), OLD_REFS.values(), ids=OLD_REFS)
def test_old_ref(body, expected):
    assert edges_of(body, EdgeKind.OLD_REF) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("b = a + 1; a = a + 2; c = a + 3;", ["a = a + 2 -> c = a + 3"]),
        ("ga[0] = 1; putarray(1, ga);", ["ga[0] = 1 -> OUTPUT putarray, 1, ga"]),
        ("p[0] = 1; a = q[0]; b = ga[0];", ["p[0] = 1 -> a = q[0]", "p[0] = 1 -> b = ga[0]"]),
        ("getarray(ga); a = p[0]; b = gb[0];", ["INPUT getarray, ga -> a = p[0]"]),
        ("a = 1; a = 2;", ["a = 1 -> a = 2"]),
        ("p[0] = 1; q[0] = 2; ga[0] = 3;", ["p[0] = 1 -> q[0] = 2", "q[0] = 2 -> ga[0] = 3"]),
        ("a = 1; { int a; }", ["a = 1 -> PUSH a, slot 0", "PUSH a, slot 0 -> POP a, slot 0"]),
    ],
)
def test_reads_and_writes_follow_the_delegate(body, expected):
    assert edges_of(body, EdgeKind.DATA, EdgeKind.OVERWRITE) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("two(a, b);", {"PARAM a -> PARAM b"}),
        ("getint(); getch();", {"INPUT getint -> INPUT getch"}),
        ("putint(a); putch(b);", {"OUTPUT putint, a -> OUTPUT putch, b"}),
        ("putint(a); getint();", {"OUTPUT putint, a -> INPUT getint"}),
        ("getint(); putint(a);", {"INPUT getint -> OUTPUT putint, a"}),
        (
            'putch(a); putf("", b);',
            {
                "OUTPUT putch, a -> PARAM b",
                'PARAM b -> OUTPUT putf, ""',
                'OUTPUT putch, a -> OUTPUT putf, ""',
            },
        ),
        ("a = b + 1; putint(c);", set()),
    ],
)
def test_effects_keep_their_order(body, expected):
    assert set(edges_of(body, EdgeKind.EFFECT)) == expected


def test_edges_stay_linear_with_many_arrays_that_may_alias():
    count = 150
    globals_ = "".join(f"int g{n}[1];" for n in range(count))
    parameters = ",".join(f"int p{n}[]" for n in range(count))
    body = "".join(f"p{n}[0] = g{n}[0]; g{n}[0] = p{count - 1 - n}[0];" for n in range(count))
    graph = stages_of(f"{globals_} void f({parameters}) {{ {body} }} int main() {{ return 0; }}").split["f"]
    block = graph.blocks[0]
    assert len(find_edges(build_dag(block), graph.function)) < 5 * len(block.quads)


def random_order(dag, edges, chooser):
    waits_for = dict.fromkeys(dag.nodes, 0)
    releases = {node: [] for node in dag.nodes}
    for edge in edges:
        assert edge.earlier.number < edge.later.number, "the order of creation must respect every edge"
        waits_for[edge.later] += 1
        releases[edge.earlier].append(edge.later)
    ready = [node for node in dag.nodes if not waits_for[node]]
    while ready:
        node = ready.pop(chooser.randrange(len(ready)))
        yield node
        for later in releases[node]:
            waits_for[later] -= 1
            if not waits_for[later]:
                ready.append(later)


def shuffled(graph, chooser, left_out):
    blocks = []
    for dag in map(build_dag, graph.blocks):
        edges = [edge for edge in find_edges(dag, graph.function) if edge.kind is not left_out]
        blocks.append(write_block(dag, random_order(dag, edges, chooser)))
    return Graph(graph.function, blocks)


@pytest.fixture(scope="module")
def programs():
    return [stages_of(dense_program(seed)) for seed in range(40)]


def changed_by_random_orders(programs, left_out=None):
    """The seeds of the programs that some order makes behave differently."""
    for seed, stages in enumerate(programs):
        expected = stages.run(stages.written, INPUTS)
        chooser = random.Random(seed)
        for _ in range(4):
            graphs = {name: shuffled(graph, chooser, left_out) for name, graph in stages.split.items()}
            try:
                is_same = stages.run(graphs, INPUTS, fuel=10_000) == expected
            except (Fault, ValueError):
                is_same = False
            if not is_same:
                yield seed


def test_every_order_that_respects_the_edges_behaves_the_same(programs):
    assert list(changed_by_random_orders(programs)) == []


@pytest.mark.parametrize("left_out", EdgeKind)
def test_the_property_fails_without_any_one_kind_of_edge(programs, left_out):
    assert next(changed_by_random_orders(programs, left_out), None) is not None


def test_each_pass_keeps_behaviour(programs):
    for stages in programs:
        expected = stages.run(stages.written, INPUTS)
        for graphs in (stages.split, stages.rewritten, stages.pruned, stages.optimised):
            assert stages.run(graphs, INPUTS) == expected
