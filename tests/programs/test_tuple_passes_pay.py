"""Without LLVM's passes, the DAG and liveness each make the code shorter and leave its meaning alone."""

import re

import pytest

from support.running import O0, run_program
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.driver.options import Level, Options

SOURCE = """
int main() {
    int a = getint(), b = getint();
    int unread = a * 1234 + b;
    int x = (a + b) * (a - b);
    int y = (b + a) * (a - b);
    putint(x + y);
    return 0;
}
"""


def instructions(options):
    return len(re.findall(r"^[ \t]+[a-z]", compile_text(SOURCE, options, jobs=0), re.MULTILINE))


@pytest.mark.parametrize("name", ["dag", "liveness"])
def test_disabling_the_pass_adds_instructions(name):
    assert instructions(Options(Level.O0, disabled=frozenset({name}))) > instructions(O0)


@pytest.mark.parametrize("names", [(), ("dag",), ("liveness",), ("dag", "liveness")], ids=repr)
def test_disabling_keeps_the_output(names):
    assert run_program(SOURCE, "5 3", Options(Level.O0, disabled=frozenset(names))) == ("32", 0)
