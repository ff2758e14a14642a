"""A constant subscript far outside its array, in code that never runs, must not stop the program linking."""

import pytest

from support.running import run_program

USES = {
    "argument": "putarray(1, g[FAR]);",
    "load-and-store": "g[FAR][1] = g[FAR][n];",
    "fill": "while (n < 900) { g[FAR][n] = 0; n = n + 1; }",
    "choice": "if (getint()) putarray(1, g[FAR]); else putarray(1, g[1]);",
}


@pytest.mark.parametrize("far", [-540_000, 2_147_483_647])
@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_an_address_beyond_the_reach_of_a_symbol(use, far):
    source = f"""
        const int FAR = {far};
        int g[2][1000];
        int main() {{ int n = getint(); if (n > 1) {{ {use} }} g[n][n] = 7; return g[1][1]; }}
    """
    assert run_program(source, "1") == ("", 7)
