import pytest

from support.lowering import lowered, one_line
from sysy_compiler.tuples.passes.blocks import split_blocks
from sysy_compiler.tuples.passes.constants import remove_constants
from sysy_compiler.tuples.verify import verify

CASES = {
    "a = b + N * 2;": "a = b + 6",
    "a = -N; r = N * H; a = H;": "a = -3; r = 1.5; a = 0",
    "const int zero = 0; a = zero; v[N - 1] = N < 4;": "a = 0; v[2] = 1",
    "a = T[1][N - 2] + T[0][1];": "a = 8",
    "a = T[b][N - 3]; row(T[1], N);": "a = T[b][0]; PARAM T[1]; PARAM 3; CALL row",
    "a = T[2][0]; a = v[0];": "a = T[2][0]; a = v[0]",
    "a = N / 0; a = N % (N - 3);": "a = 3 / 0; a = 3 % 0",
    "a = 1; b = a + 1;": "a = 1; b = a + 1",
    "r = r + H + H;": "%1 = r +. 0.5; r = %1 +. 0.5",
    "if (N) a = 1;": "then.1:; a = 1; endif.2:",
    "if (H > 1) a = 1;": "JMP endif.2; then.1:; a = 1; endif.2:",
    "if (N > 4 || N || b) {}": "JMP true.3; BEZ b, endif.2; true.3:; then.1:; endif.2:",
    "a = (N && b) + 1;": "%1 = 0; BEZ b, endand.1; %1 = 1; endand.1:; a = %1 + 1",
}


@pytest.mark.parametrize("statements", CASES)
def test_constant_removal(statements):
    written, _ = lowered(statements)
    before = one_line(written)
    function = remove_constants(written)
    assert one_line(function) == CASES[statements]
    assert one_line(written) == before
    verify(split_blocks(function))
    verify(split_blocks(written))


def test_only_constants_that_are_read_at_run_time_stay():
    written, _ = lowered("const int c = 1, d[1] = {2}, e[1] = {3}; int x = c + d[0] + e[a] + T[0][0] + N;")
    function = remove_constants(written)
    assert [each.name for each in function.variables if each.contents is not None] == ["e"]
    others = [each for each in written.variables if each.contents is None]
    assert function.variables[: len(others)] == others
