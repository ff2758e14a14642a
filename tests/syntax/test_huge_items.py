"""A huge item is read no further than the place where the parser gives up."""

import subprocess
import sys

import pytest

from sysy_compiler.diagnostics.limits import NESTING
from sysy_compiler.semantics.analyser import analyse
from sysy_compiler.syntax import parser

MAIN = "int main() {\n  int a;\n  "
CAPPED = """
import resource, runpy, sys
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
if sys.platform != "darwin":  # which refuses to cap memory
    resource.setrlimit(resource.RLIMIT_AS, (600 << 20, 600 << 20))

runpy.run_module("sysy_lsp.cli", run_name="__main__")
"""


@pytest.mark.parametrize(
    ("head", "unit", "code"),
    [
        (MAIN + "a = ", "(", "nesting-too-deep"),
        (MAIN, "{", "nesting-too-deep"),
        (MAIN, "@ ", "too-many-errors"),
    ],
)
def test_the_refusal_of_15_mb_fits_the_caps(tmp_path, head, unit, code):
    pytest.importorskip("resource", reason="needs the `resource` module, which Windows lacks")
    (tmp_path / "a.sy").write_bytes((head + unit * (15_000_000 // len(unit))).encode())
    command = [sys.executable, "-c", CAPPED, "--check", "a.sy"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=300)
    assert done.returncode == 1
    assert f"error[{code}]".encode() in (done.stdout + done.stderr).splitlines()[0]


VALID = {
    "a comment full of mistakes": "a = 1;" * 60 + "/*" + "@ " * 50_000 + "*/",
    "the deepest nesting": "a = " + "(" * (NESTING - 1) + "1" + ")" * (NESTING - 1) + ";",
    "every construct": 'int b[2] = {1, {2}}; if (a ++ a) { putf("}"); } else while (!a) b[0] = -a;\n',
}


@pytest.mark.parametrize("name", VALID)
def test_no_start_of_a_valid_item_is_refused(monkeypatch, name):
    repeats = 12 if name == "every construct" else 1
    text = MAIN + f"{{ {VALID[name]} }}" * repeats + "return a; }"
    cuts = range(1, len(text), 1 if repeats > 1 else len(text) // 4)
    monkeypatch.setattr(parser, "HUGE_ITEM", 0)
    monkeypatch.setattr(parser, "_TRIAL_SHARES", [len(text) / cut for cut in cuts[:500]])
    assert analyse(text).diagnostics == []


def test_the_function_after_too_many_braces_is_read():
    program = analyse("void f() " + "{" * 10 * NESTING + "\nint main() { return 0; }\n")
    assert [item.key for item in program.items] == ["f", "main"]
    assert [each.rule.code for each in program.diagnostics] == ["nesting-too-deep"]
