"""Each limit, through the real command, under caps on its memory and its processor time."""

import re
import subprocess
import sys

import pytest

from support.libraries import needs_llvm
from support.toolchain import ROOT
from sysy_compiler.diagnostics import limits
from sysy_compiler.diagnostics.limits import ARRAY_BYTES, DIMENSIONS, NESTING, SYNTAX_ERRORS

CPU_SECONDS = 20
"""A guard against a hang, not a measure: a quadratic step would take far longer on these inputs."""
REFUSAL_BYTES, COMPILING_BYTES = 600 << 20, 3 << 30


@pytest.fixture
def capped(tmp_path):
    """Compiles a text. Gives the exit code and the messages."""

    def run(text, most_bytes=REFUSAL_BYTES, mode="--compile"):
        def cap():
            import resource

            resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
            if sys.platform != "darwin":  # which refuses to cap memory
                resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))

        (tmp_path / "a.sy").write_bytes(text.encode())
        command = [sys.executable, "-m", "sysy_lsp.cli", mode, "a.sy"]
        caps = None if sys.platform == "win32" else cap
        done = subprocess.run(command, cwd=tmp_path, preexec_fn=caps, capture_output=True, timeout=300)
        assert (tmp_path / "a.s").exists() == (mode == "--compile" and done.returncode == 0)
        return done.returncode, (done.stdout + done.stderr).decode()

    return run


def errors(messages):
    return re.findall(r"(?m)^a\.sy:\d+:\d+: error\[([a-z-]+)\]", messages)


def function(name, body):
    return f"int {name}() {{\nint a = getint();\n{body}\nreturn a;\n}}\n"


def program(bodies):
    functions = "".join(function(f"f{number}", body) for number, body in enumerate(bodies))
    calls = "".join(f"putint(f{number}());" for number in range(len(bodies)))
    return f"int v[2];\nint same(int x) {{ return x; }}\n{functions}{function('main', calls)}"


NESTS = {
    "parentheses": ("a = ", "(", "a", ")", ";"),
    "signs": ("a = ", "- ", "a", "", ";"),
    "negations": ("a = ", "!", "a", "", ";"),
    "subscripts": ("a = ", "v[", "a", "]", ";"),
    "calls": ("a = ", "same(", "a", ")", ";"),
    "initialisers": ("int b = ", "{", "a", "}", "; a = b;"),
    "blocks": ("", "{", "a = a + 1;", "}", ""),
    "ifs": ("", "if (a) ", "a = a + 1;", "", ""),
    "whiles": ("", "while (a) ", "return 1;", "", ""),
}


def nested(kind, depth, is_closed=True):
    """`depth` counts the innermost operand or statement too."""
    before, opener, middle, closer, after = NESTS[kind]
    return before + opener * (depth - 1) + (middle + closer * (depth - 1) + after) * is_closed


def test_the_deepest_nesting_compiles(capped):
    code, messages = capped(program([nested(kind, NESTING) for kind in NESTS]), COMPILING_BYTES)
    assert (code, errors(messages)) == (0, []), messages[-500:]


@pytest.mark.parametrize(("depth", "is_closed"), [(NESTING + 1, True), (20_000, False)])
def test_deeper_nesting_is_refused(capped, depth, is_closed):
    code, messages = capped(program([nested(kind, depth, is_closed) for kind in NESTS]))
    assert (code, errors(messages)) == (1, ["nesting-too-deep"] * len(NESTS))


@needs_llvm
def test_chains_are_not_nesting(capped):
    arms = "".join(f"if (a == {number}) putint({number}); else " for number in range(NESTING + 100))
    sums = "a = " + "a * 3 + " * (NESTING + 100) + "1;"
    assert capped(function("main", f"{arms};{sums}"), COMPILING_BYTES) == (0, "")


def test_the_size_of_a_file(capped):
    text = function("main", "")
    largest = text + "/" * (limits.FILE_CHARACTERS - len(text))
    assert capped(largest, mode="--check") == (0, "")
    code, messages = capped("(" * (limits.FILE_CHARACTERS + 1))
    assert code == 2
    assert f"{limits.FILE_CHARACTERS:,} characters" in messages


@needs_llvm
def test_the_largest_arrays_compile(capped):
    half, ones = ARRAY_BYTES // 8, "[1]" * (DIMENSIONS - 1)
    arrays = f"int g[{half}] = {{1}}, h{ones}[{half}] = {{2}};\n"
    body = f"int b[{2 * half}] = {{a}}; getarray(g); a = b[a] + g[a] + h{ones.replace('1', '0')}[a];"
    assert capped(arrays + function("main", body), COMPILING_BYTES) == (0, "")


def test_larger_arrays_are_refused(capped):
    most = ARRAY_BYTES // 4
    declarations = [
        f"int b[{most + 1}] = {{1}};",
        f"int b[{most}], c[1];",
        f"const int b{'[2147483647]' * DIMENSIONS} = {{1}};",
        f"int b{'[1]' * (DIMENSIONS + 1)};",
        f"int b{'[1]' * 10_000} = {{1}}; {'b;' * 10_000}",
    ]
    code, messages = capped(program(declarations) + f"int g[{most}];")
    assert (code, errors(messages)) == (1, ["array-too-large"] * (len(declarations) + 1))


@pytest.mark.parametrize(
    "text",
    [lambda: "#x\n" * 3_000_000, lambda: "\u3000 " * 3_000_000, lambda: function("main", "a++;\n" * 100_000)],
    ids=["directives", "spaces", "one function"],
)
def test_reading_stops_after_too_many_errors(capped, text):
    code, messages = capped(text())
    assert code == 1
    assert errors(messages)[0] == "too-many-errors"
    assert len(errors(messages)) == limits.SHOWN_DIAGNOSTICS


MANY = SYNTAX_ERRORS // 2
ODD_TEXTS = {
    "unclosed comments": lambda: "int a; /* a long way to the end of the file\n" * MANY,
    "foreign types": lambda: "char f() { ; ; ; ; ; ; ; ; ; ; }\n" * MANY,
    "unclosed functions": lambda: "char f() {\nint a\n" * MANY,
    "quotes": lambda: "\\'" * 40_000,
    "labels": lambda: function("main", "a: " * 40_000 + "goto a;"),
    "long name": lambda: function("f" * 1_000_000, "return;" * MANY),
    "long macro": lambda: "#define A 1" + " " * 1_000_000 + "+ 1",
    "long numbers": lambda: function(
        "main", "a = 1_ + 1e1_ + 16777217._1 + 0x1.000001_1p0 + 0x1p-1_;".replace("_", "0" * 1_000_000)
    ),
}


@pytest.mark.parametrize("name", ODD_TEXTS)
def test_odd_text_is_no_hang(capped, name):
    code, messages = capped(ODD_TEXTS[name](), mode="--check")
    assert code == 1
    assert 0 < len(errors(messages)) <= limits.SHOWN_DIAGNOSTICS


def test_the_manual_states_each_limit():
    table = (ROOT / "docs" / "language.md").read_text("utf-8").partition("## Limits")[2]
    stated = {int(number.replace(",", "")) for number in re.findall(r"\| (\d[\d,]+)", table)}
    assert stated == {value for name, value in vars(limits).items() if name.isupper()}
