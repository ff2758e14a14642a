"""The dependence test and its solver, against trying every iteration."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.units import nest_of
from sysy_compiler.nests.dependence import Direction
from sysy_compiler.nests.inequalities import has_no_solution
from sysy_compiler.nests.ir import loops_in
from sysy_compiler.nests.rebuilding import Rebuilder

rows = st.lists(st.tuples(st.integers(-6, 6), *[st.integers(-3, 3)] * 3), max_size=4)


@given(rows, rows)
def test_the_solver_never_denies_a_solution(equations, inequalities):
    def value(row, point):
        return sum(a * b for a, b in zip(row, (1, *point), strict=True))

    solvable = any(
        all(value(row, point) == 0 for row in equations[:1])
        and all(value(row, point) >= 0 for row in inequalities)
        for point in product(range(-4, 5), repeat=3)
    )
    as_rows = [
        [{n: c for n, c in enumerate(row) if c} for row in each] for each in (equations[:1], inequalities)
    ]
    assert not (solvable and has_no_solution(*as_rows))


def test_the_solver_knows_that_its_unknowns_are_whole():
    assert has_no_solution([{1: 2, 0: -1}], [])
    assert has_no_solution([], [{1: 4, 0: -1}, {1: -4, 0: 3}])
    assert not has_no_solution([], [{1: 4, 0: -1}, {1: -4, 0: 4}])


def found_directions(outer, inner, written, read):
    """The directions in which the test finds that the write may meet the read."""
    loops = [
        f"{name} = {start}; while ({name} {test}) {{"
        for name, (start, test, _) in zip("ij", (outer, inner), strict=True)
    ]
    nest = nest_of(
        f"""
        int a[99][99], f[9999];
        void test(int n) {{
            int i, j; {loops[0]} {loops[1]} {written} = {read};
            j = j + ({inner[2]}); }} i = i + ({outer[2]}); }}
        }}
        int main() {{ test(getint()); return 0; }}
    """.replace("+ (-", "- (")
    )
    i, j = loops_in(nest.body)
    load, store = nest.evolution.accesses_in(nest.body)
    exists = Rebuilder(nest, i).dependences.exists
    return {(a.value, b.value) for a, b in product(Direction, repeat=2) if exists(store, load, {i: a, j: b})}


def real_directions(outer, inner, written, read):
    def counter(name, loop, values):
        values = values | {name: eval(loop[0], values.copy())}
        while eval(f"{name} {loop[1]}", values.copy()):
            yield values
            values = values | {name: values[name] + loop[2]}

    def element(text, values):
        return text[0], eval(text[1:].replace("][", ","), values.copy())

    found = set()
    for n in range(6):
        points = [
            (x, y, v)
            for x, u in enumerate(counter("i", outer, {"n": n}))
            for y, v in enumerate(counter("j", inner, u))
        ]
        for (_, _, one), (_, _, other) in product(points, repeat=2):
            if element(written, one) == element(read, other):
                gaps = [
                    (other[name] - one[name]) * loop[2]
                    for name, loop in zip("ij", (outer, inner), strict=True)
                ]
                found.add(tuple("<" if gap > 0 else ">" if gap else "=" for gap in gaps))
    return found


UP, DOWN = ("0", "< n", 1), ("n", "> 0", -1)
OUTER = [UP, DOWN, ("1", "<= n", 1), ("0", "< n", 2), ("n - 1", ">= 0", -2), ("0", "< 4", 1)]
INNER = [*OUTER, ("0", "< i", 1), ("i + 1", "< n", 1), ("i", ">= 0", -1), ("i", "<= n", 3)]
sums = st.builds("{} * i + {} * j + {}".format, st.integers(-1, 2), st.integers(-1, 2), st.integers(20, 22))
flat = st.builds(
    "f[({}) * {} + {}]".format,
    st.sampled_from(["i", "j", "i + 1"]),
    st.sampled_from(["n", "4"]),
    st.sampled_from(["j", "i", "j + 1"]),
)
matrix = st.builds("a[{}][{}]".format, sums, sums)


@given(st.sampled_from(OUTER), st.sampled_from(INNER), st.tuples(matrix, matrix) | st.tuples(flat, flat))
def test_every_real_dependence_is_found(outer, inner, elements):
    assert real_directions(outer, inner, *elements) <= found_directions(outer, inner, *elements)


def test_inner_counters_with_different_starts_need_not_be_whole_steps_apart():
    case = UP, ("i", "< n", 2), "a[i + 1][j + 1]", "a[i][j]"
    assert found_directions(*case) == real_directions(*case) == {("<", "<")}


@pytest.mark.parametrize(
    ("outer", "inner", "written", "read", "directions"),
    [
        (UP, UP, "a[i][j]", "a[i][j]", {"=="}),
        (UP, UP, "a[i + 1][j]", "a[i][j + 1]", {"<>"}),
        (DOWN, UP, "a[i + 1][j]", "a[i][j + 1]", {">>"}),
        (UP, UP, "a[2 * i][j]", "a[2 * i + 1][j]", set()),
        (UP, ("0", "< i", 1), "a[i][i]", "a[i][j]", set()),
        (UP, ("i + 1", "< n", 1), "a[i][j]", "a[j][i]", set()),
        (UP, UP, "f[i * n + j]", "f[i * n + j]", {"=="}),
        (UP, UP, "f[(i + 1) * n + j]", "f[i * n + j]", {"<="}),
        (UP, ("0", "< 4", 1), "f[i * 4 + j]", "f[i * 4 + j]", {"=="}),
    ],
)
def test_no_other_is_found_in_the_usual_cases(outer, inner, written, read, directions):
    wanted = {tuple(pair) for pair in directions}
    assert (
        found_directions(outer, inner, written, read)
        == wanted
        == real_directions(outer, inner, written, read)
    )
