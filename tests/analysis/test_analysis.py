"""Each analysis agrees with its definition, written naively with Python's sets, on random graphs."""

from hypothesis import given
from hypothesis import strategies as st

from sysy_compiler.analysis.bit_set import PAGE_SIZE, BitSet
from sysy_compiler.analysis.dataflow import solve
from sysy_compiler.analysis.dominators import Dominators
from sysy_compiler.analysis.graphs import reachable, reverse_postorder
from sysy_compiler.analysis.loops import natural_loops

graphs = st.integers(1, 9).flatmap(
    lambda size: st.lists(
        st.lists(st.integers(0, size - 1), max_size=3, unique=True), min_size=size, max_size=size
    )
)
near_page_ends = st.sampled_from([page * PAGE_SIZE + step for page in (1, 2, 5) for step in (-1, 0, 1)] + [0])
sets = st.sets(near_page_ends, max_size=6)


def reached(graph, start, avoiding=None):
    found = {start} - {avoiding}
    for _ in graph:
        found |= {successor for node in found for successor in graph[node]} - {avoiding}
    return found


def dominates(graph, above, node):
    return node not in reached(graph, 0, avoiding=above)


@given(graphs)
def test_walks_visit_each_reachable_node_once_and_after_a_predecessor(graph):
    for order in reverse_postorder(graph), reachable([0, 0], graph.__getitem__):
        assert sorted(order) == sorted(reached(graph, 0))
        for place, node in enumerate(order):
            assert node == 0 or any(node in graph[earlier] for earlier in order[:place])


@given(graphs)
def test_only_an_edge_of_a_cycle_goes_back_in_reverse_postorder(graph):
    order = reverse_postorder(graph)
    for node in order:
        for successor in graph[node]:
            assert order.index(node) < order.index(successor) or node in reached(graph, successor)


@given(graphs)
def test_a_dominator_is_on_every_path_from_the_entrance(graph):
    found, nodes = Dominators(graph), reached(graph, 0)
    for node in nodes:
        above = {other for other in nodes if dominates(graph, other, node)}
        assert {other for other in nodes if found.dominates(other, node)} == above
        assert all(dominates(graph, other, found.parents[node]) for other in above - {node})


@given(graphs)
def test_a_loop_holds_what_reaches_a_back_edge_without_passing_the_header(graph):
    nodes, expected = reached(graph, 0), {}
    for header in nodes:
        if latches := {node for node in nodes if header in graph[node] and dominates(graph, header, node)}:
            expected[header] = {header} | {node for node in nodes if reached(graph, node, header) & latches}
    loops = natural_loops(Dominators(graph))
    assert {loop.header: sorted(loop.nodes()) for loop in loops} == {
        h: sorted(n) for h, n in expected.items()
    }
    for loop in loops:
        around = [other for other in loops if expected[loop.header] < expected[other.header]]
        assert loop.parent is min(around, key=lambda other: len(expected[other.header]), default=None)
        assert all(loops.index(loop) < loops.index(other) for other in around)


@given(graphs, st.lists(st.tuples(sets, sets, sets), min_size=9, max_size=9), st.booleans())
def test_the_solver_finds_the_least_fixed_point(graph, rows, backward):
    seeds, gens, kills = zip(*rows[: len(graph)], strict=True)
    edges = [(s, n) if backward else (n, s) for n, successors in enumerate(graph) for s in successors]
    joined = [set(seed) for seed in seeds]
    for _ in graph:
        for source, target in edges:
            joined[target] |= gens[source] | (joined[source] - kills[source])
    transferred = [gen | (facts - kill) for gen, facts, kill in zip(gens, joined, kills, strict=True)]

    def transfer(node, facts):
        return BitSet(gens[node]) | (facts - BitSet(kills[node]))

    found = solve(graph, transfer, list(map(BitSet, seeds)), backward=backward)
    expected = [transferred, joined] if backward else [joined, transferred]
    assert [list(map(set, side)) for side in found] == expected


def test_the_solver_visits_a_row_of_loops_in_linear_time():
    size, visits = 600, []
    graph = [[node + 1] if node % 2 == 0 else [node - 1, node + 1] for node in range(size)] + [[]]
    for backward in True, False:
        solve(graph, lambda n, facts: visits.append(n) or facts | 1 << n, [0] * len(graph), backward=backward)
    assert len(visits) <= 2 * 3 * size


@given(sets, sets)
def test_a_bit_set_behaves_as_a_set(one, other):
    left, right = BitSet(one), BitSet(other)
    for found, expected in (
        (left | right, one | other),
        (left & right, one & other),
        (left - right, one - other),
    ):
        assert found == BitSet(expected)
        assert (sorted(found), len(found), bool(found)) == (sorted(expected), len(expected), bool(expected))
    assert (set(left), set(right)) == (one, other)
    assert (left == right, left.isdisjoint(right)) == (one == other, one.isdisjoint(other))
    assert {member for member in other if member in left} == one & other


@given(sets, near_page_ends, near_page_ends)
def test_a_range_is_added_across_pages(members, first, last):
    found = BitSet(members)
    found.add_range(first, last)
    assert found == BitSet(members.union(range(first, last + 1)))
