from pathlib import Path

import pytest

from support.libraries import needs_llvm
from sysy_compiler.testing.generator import Feature, generate
from sysy_lsp.cli.main import main


@needs_llvm
def test_the_programs_are_strict_and_pass_checked(judge, capfd):
    assert main(["--generate", "new/tests", "--seed", "5", "--count", "3"]) == 0
    assert capfd.readouterr().out == f"wrote 3 programs to {Path('new/tests')}\n"
    names = {f"random_{seed}{suffix}" for seed in (5, 6, 7) for suffix in (".sy", ".in", ".out")}
    assert {path.name for path in Path("new/tests").iterdir()} == names
    assert Path("new/tests/random_6.sy").read_bytes() == generate(6).source.encode()
    assert main(["--check", "--strict", *map(str, Path("new/tests").glob("*.sy"))]) == 0
    capfd.readouterr()
    assert [test["verdict"] for test in judge("new", "--checked").values()] == ["passed"] * 3


@pytest.mark.parametrize("name", ["random_2.sy", "random_2.in", "random_2.out"])
def test_nothing_is_written_if_a_file_exists(write, capfd, name):
    write({f"tests/{name}": "mine"})
    assert main(["--generate", "tests", "--count", "3"]) == 2
    assert f"{name} exists" in capfd.readouterr().err
    assert {path.name: path.read_text() for path in Path("tests").iterdir()} == {name: "mine"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--generate"], "needs a folder"),
        (["--generate", ""], "needs a folder"),
        (["--generate", "file"], "it is not a folder"),
        (["--generate", "file/below"], str(Path("file/below"))),
        (["--generate", "tests", "--count", "0"], "from 1 to 100000"),
        (["--generate", "tests", "--seed", "-1"], "expected a whole number"),
        (["--test", "tests", "--seed", "1"], "--seed needs --generate"),
        (["--generate", "tests", "--without", "loops,float"], "globals,loops, not 'float'"),
    ],
)
def test_a_wrong_call_is_explained(write, capfd, words, message):
    write({"file": ""})
    assert main(words) == 2
    assert message in capfd.readouterr().err
    assert [path.name for path in Path().iterdir()] == ["file"]


@needs_llvm
def test_features_are_left_out(write):
    assert main(["--generate", ".", "--count", "1", "--without", "arrays,loops", "--without", "calls"]) == 0
    program = generate(0, without=Feature.ARRAYS | Feature.LOOPS | Feature.CALLS)
    assert Path("random_0.sy").read_text() == program.source != generate(0).source


@needs_llvm
@pytest.mark.parametrize(
    ("dialect", "names"),
    [
        ("buaa", {"testfile2.txt", "input2.txt", "output2.txt"}),
        ("sysu", {"random_2.sysu.c", "random_2.in", "random_2.out"}),
    ],
)
def test_a_dialect_is_written_in_its_courses_layout(judge, capfd, dialect, names):
    words = ["--dialect", dialect, "--seed", "2", "--count", "1", "--without", "arrays"]
    assert main(["--generate", "new", *words]) == 0
    capfd.readouterr()
    assert {path.name for path in Path("new").iterdir()} == names
    assert [test["verdict"] for test in judge("new").values()] == ["passed"]
    assert [test["verdict"] for test in judge("new", "--dialect", "sysy2022").values()] == ["compile-failed"]
