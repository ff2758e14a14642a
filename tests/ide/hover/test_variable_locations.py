"""Where the hover says that a variable lives, held against the assembly itself."""

import re

import pytest

from support.cursor import hover
from support.libraries import needs_llvm
from sysy_compiler.driver.incremental.build import Builder, compile_text
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.driver.options import Options
from sysy_compiler.llvm.emit import module as emit
from sysy_compiler.syntax.steps import finish
from sysy_compiler.testing.generator import generate

CALLER = "\nint main() { return f(getint(), getint()); }"


def said(marked):
    """What the hover at `$` says of the assembly, and that assembly."""
    snapshot, builder = snapshot_of(marked.replace("$", "") + CALLER), Builder("asm", Options())
    build = finish(builder.begin(snapshot))
    for task in build.tasks:
        builder.accept(build, task, task.perform())
    shown = hover(snapshot, marked.index("$"), build.reports().get)
    found = shown and re.search(r"In the assembly:\s(.*(?:\n- .*)*)", shown.plain)
    return found and found[1], finish(builder.join(build)).text


@pytest.mark.parametrize(
    ("source", "instruction"),
    [
        ("int f(int a, int b) { return a / $b; }", r"divw +\w+, \w+, {}"),
        ("int f(int a, int b) { return $a / b; }", r"divw +\w+, {}, "),
        ("int f(int a, int b) { int $q = a / b; putint(q); return q; }", r"divw +{}, "),
        ("int f(int a, int b) { a = a * b; putch(1); return b / $a; }", r"divw +\w+, \w+, {}"),
        ("int f(int a, int b) { float x = a; return b / $x; }", r"fdiv.s +\w+, \w+, {}"),
    ],
)
def test_a_register_is_the_one_that_the_instruction_names(source, instruction):
    text, assembly = said(source)
    register = re.fullmatch(r"in register `(\w+)`\.", text)[1]
    assert re.search(instruction.format(register), assembly)


@needs_llvm
def test_a_spilled_variable_names_the_slot_that_it_is_loaded_from():
    inputs = "".join(f"int v{n} = getint(); " for n in range(20))
    outputs = "".join(f"putint(v{n}); " for n in range(1, 20))
    text, assembly = said(f"int f(int a, int b) {{ {inputs} {outputs}\nreturn a / $v0; }}")
    register, slot = re.fullmatch(r"in register `(\w+)`, and in the stack slot `(.*)` while.*", text).groups()
    assert re.search(rf"ld +{register}, {re.escape(slot)}", assembly)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("int f(int a, int b) { int k = 6; if (a) putint(b); return b * $k; }", "the constant `6`."),
        ("int f(int a, int b) { float k = 0.5; if (a) putint(b); return b * $k; }", "the constant `0.5`."),
        (
            "int f(int a, int b) { int $t = a + 1; return t + 2; }",
            "optimised away: no instruction computes this value.",
        ),
        (
            "int f(int a, int b) { int i = 0; while (i < 3) { a = a + $i; i = i + 1; } return a; }",
            None,
        ),
        ("int f(int a, int b) { int t = a; return $t / b; }", None),
    ],
)
@needs_llvm
def test_values_without_a_place(source, expected):
    assert said(source)[0] == expected


STEP = "int g[99]; int step(int x) { return x * x + 1; } "
LONG = "int long_way(int x) { " + "x = x * x / 3 + 1; " * 100 + "return x; } "


@pytest.mark.parametrize(
    ("source", "word"),
    [
        (STEP + "int f(int a, int b) { while (a < b) a = $step(a); return a; }", "inlined"),
        (
            STEP + "int f(int a, int b) { $while (a < b) { g[a] = a * b; a = a + 1; } return g[b]; }",
            "unrolled",
        ),
        (LONG + "int f(int a, int b) { while (a < 99) a = a + $long_way(b); return a; }", "moved"),
        (LONG + "int f(int a, int b) { while (a < b) a = $long_way(a); return a; }", "kept as a call"),
        ("int f(int a, int b) { $while (getint()) putint(a); return b; }", "kept as a loop"),
    ],
)
@needs_llvm
def test_a_call_or_loop_says_what_was_done_to_it(source, word):
    assert any(remark.removeprefix("- ").startswith(word) for remark in said(source)[0].split("\n"))


@pytest.mark.parametrize("seed", range(3))
def test_following_variables_never_changes_the_code(seed, monkeypatch):
    source = generate(seed).source
    followed = compile_text(source, jobs=0)
    monkeypatch.setattr(emit, "MAX_TUPLES_WITH_VARIABLES", 0)
    assert compile_text(source, jobs=0) == followed
