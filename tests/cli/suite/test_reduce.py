"""`--reduce`, with a compiler that gives up on two things, each with its own exit code."""

import shlex
import sys
from pathlib import Path

import pytest

from support.libraries import needs_llvm
from sysy_lsp.cli.main import main
from sysy_lsp.cli.reduce.trials import Trials

GIVES_UP = """import sys
text = open(sys.argv[1]).read()
sys.exit(3 if "/ n" in text else 4)
"""
COMPILER = ["--compiler", f"{shlex.quote(sys.executable)} -S cc.py {{src}} {{asm}}"]
PROGRAM = "int unused;\n\nint main() {\n  int n = getint(); // five\n  putch(65);\n  return 1 / n;\n}\n"
FILES = {"cc.py": GIVES_UP, "a.sy": PROGRAM, "a.in": "5\n"}


@needs_llvm
def test_the_result_is_a_valid_test_with_the_same_failure(write, run, capfd):
    write(FILES)
    assert main(["--reduce", "a.sy", *COMPILER]) == 0
    said = capfd.readouterr().err
    assert "wrote a.reduced.sy: 4 lines" in said
    assert "exit code 3" in said.splitlines()[-1]
    # `n = 0` comes first, but then the checked run finds a division by zero.
    assert Path("a.reduced.sy").read_text() == "int main() {\n    int n = 1;\n    return 1 / n;\n}\n"
    assert Path("a.reduced.out").read_text() == "1\n"
    assert {name: Path(name).read_text() for name in FILES} == FILES


@needs_llvm
def test_the_best_so_far_is_written_at_an_interrupt(write, run, monkeypatch):
    def repeats(self, failure, text, usual=Trials.repeats):
        if self.count == 2:
            raise KeyboardInterrupt
        return usual(self, failure, text)

    write(FILES)
    monkeypatch.setattr(Trials, "repeats", repeats)
    assert main(["--reduce", "a.sy", "-o", "b.sy", *COMPILER]) == 130
    assert "putch(65)" in Path("b.sy").read_text()
    assert "five" not in Path("b.sy").read_text()
    assert (Path("b.in").read_text(), Path("b.out").read_text()) == ("5\n", "A\n0\n")


@needs_llvm
def test_an_invalid_program_is_refused(write, run, capfd):
    write({**FILES, "zero.txt": "0"})
    assert main(["--reduce", "a.sy", "--input", "zero.txt", *COMPILER]) == 1
    assert "division-by-zero" in capfd.readouterr().err
    assert not Path("a.reduced.sy").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "needs one --compiler"),
        (["-o", "a.sy", *COMPILER], "a.sy exists"),
        (["-o", "a.c", *COMPILER], "a.in exists"),
    ],
)
def test_a_wrong_call_changes_nothing(write, capfd, words, message):
    write(FILES)
    assert main(["--reduce", "a.sy", *words]) == 2
    assert message in capfd.readouterr().err
    assert {path.name: path.read_text() for path in Path().iterdir()} == FILES
