"""A bug of ours, or a want of memory, in each stage that runs in the command's own process."""

from pathlib import Path

import pytest

from sysy_compiler.diagnostics.bugs import CompilerBug
from sysy_lsp.cli.faults import explain

PROGRAM = "int half(int n) { return n / 2; }\nint main() { return half(getint()); }\n"
MODES = ["--compile", "--run", "--run --checked", "--profile", "--test", "--test --bless --checked"]
CHECKER = "sysy_compiler.semantics.checker._FunctionChecker.check"


@pytest.fixture
def broken(command, monkeypatch):
    def run(target, line, error=None):
        def fail(*_):
            raise error or KeyError("x" * 5000)

        Path("a.sy").write_text(PROGRAM)
        Path("a.out").write_text("0")
        monkeypatch.setattr(target, fail)
        code, out, err = command(*line.split(), "a.sy")
        assert sorted(path.name for path in Path().iterdir()) == ["a.out", "a.sy"]
        return code, out + err

    return run


@pytest.mark.parametrize(
    ("target", "line", "place"),
    [
        *[(CHECKER, mode, "function 'half', stage checker") for mode in [*MODES, "--check"]],
        ("sysy_compiler.syntax.parser.tokenise", "--fmt", "function 'half', stage parser"),
        ("sysy_compiler.lint.linter.find_usage", "--check", "function 'half', stage warnings"),
        ("sysy_compiler.tuples.lower.statements.Function", "--compile", "function 'half', stage tuples"),
        ("sysy_compiler.summaries.facts.Scan", "--compile", "function 'half', stage summaries"),
        (
            "sysy_compiler.driver.incremental.joiner._Source.origin",
            "--compile",
            "function 'half', stage joiner",
        ),
        ("sysy_compiler.driver.table.show_local", "--emit dag --compile", "function 'half', stage dag"),
        ("sysy_lsp.ide.formatting.formatter.spacing_edits", "--fmt", "stage formatter"),
    ],
)
def test_a_bug_names_its_function_and_stage(broken, target, line, place):
    code, said = broken(target, line)
    assert code == 70 and f"compiler bug in {place}: KeyError" in said
    assert len(said) < 500


def test_a_bug_while_generating(command, monkeypatch):
    monkeypatch.setattr(CHECKER, lambda _: 1 / 0)
    code, _, said = command("--generate", "new")
    assert code == 70 and "', stage checker: ZeroDivisionError" in said
    assert not list(Path("new").iterdir())


@pytest.mark.parametrize("mode", ["--compile", "--check", "--run --checked"])
def test_a_want_of_memory_is_no_bug(broken, mode):
    code, said = broken(CHECKER, mode, MemoryError())
    assert code == 2 and "a.sy: ran out of memory" in said and "bug" not in said


@pytest.mark.parametrize("detail", ["MemoryError: ", "its worker process died (signal 6: std::bad_alloc)"])
def test_nor_is_it_in_a_worker(detail):
    assert str(explain(CompilerBug("main", "llvm-opt", detail)).message).startswith("ran out of memory")
