import pytest

from sysy_compiler.semantics.analyser import analyse


def contents_of(declarator):
    program = analyse(f"int {declarator}; int main() {{ return 0; }}")
    assert program.diagnostics == []
    return program.items[0].checked.exports[0].contents


@pytest.mark.parametrize(
    ("declarator", "elements"),
    [
        ("a[3][2] = {1, 2, {3}, 5}", "123050"),
        ("a[3][2] = {{}, {1}, {2, 3}}", "001023"),
        ("a[3][2] = {1, {2}, {3}}", "123000"),
        ("a[2][2] = {1, {}, 3}", "1030"),
        ("a[2][2][2] = {{1}, 2}", "10002000"),
        ("a[2][2][2] = {1, 2, {3}, {4, 5, 6}}", "12304560"),
        ("a[2][2][2] = {{{1}, {2}}, {3, {4}, {5}}}", "10203450"),
        ("a[3][1] = {{1}, 2, {{3}}}", "123"),
        ("a[4] = {1.9, {2}, -0.0, 4}", "1204"),
        ("a = {7}", "7"),
    ],
)
def test_lists_fill_in_row_order(declarator, elements):
    assert contents_of(declarator) == tuple(
        (i, int(digit)) for i, digit in enumerate(elements) if digit != "0"
    )


def test_a_huge_array_stays_sparse():
    assert contents_of("a[4][100000000] = {{1}, {}, {0, 2}}") == ((0, 1), (200_000_001, 2))
