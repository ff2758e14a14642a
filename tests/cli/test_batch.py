"""`--compile` and `--check` of several files or a folder."""

import json
import os
import sys
from pathlib import Path

import pytest

from sysy_compiler.diagnostics.dialect import dialect_of
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.driver.workers import launch

TWICE = "int twice(int a) { return a + a; }\n"
PROGRAMS = {
    "in/a.sy": TWICE + "int main() { return twice(getint()); }\n",
    "in/b.sy": "\n\n" + TWICE + "int main() { return twice(getint()); }\n",
    "in/deep/a.sy": "int main() { return 3; }\n",
    "in/testfile1.txt": 'int main() { printf("%d\\n", 4); return 0; }\n',
}


@pytest.fixture
def run(command):
    Path("in/deep").mkdir(parents=True)
    Path("empty").mkdir()
    for name, text in PROGRAMS.items():
        Path(name).write_text(text)
    return lambda line: command("--compile", *line.split())


def files():
    return {path.as_posix(): path.read_text() for path in Path().rglob("*") if path.is_file()}


def test_a_folder_gives_the_bytes_of_single_calls_from_one_worker(run, monkeypatch):
    children, start = [], launch.start_child
    monkeypatch.setattr(launch, "start_child", lambda *how: children.append(start(*how)) or children[-1])
    assert run("in in/a.sy -o out/new -j 1") == (0, "", "")
    assert [child.poll() is not None for child in children] == [True]
    wanted = {
        Path("out/new", name.removeprefix("in/")).with_suffix(".s").as_posix(): compile_text(
            text, jobs=0, dialect=dialect_of(name)
        )
        for name, text in PROGRAMS.items()
    }
    assert files() == PROGRAMS | wanted


@pytest.mark.parametrize(("others", "code"), [("bad.sy", 1), ("missing.sy bad.sy", 2)])
def test_it_goes_on_after_a_failure(run, others, code):
    Path("bad.sy").write_text("int main() { return oops; }\n")
    ended, _, said = run(f"{others} in/deep/a.sy -O0")
    assert ended == code and all(name in said for name in others.split())
    assert said.endswith(f"not compiled: {code} of {code + 1} files\n")
    assert set(files()) == {*PROGRAMS, "bad.sy", "in/deep/a.s"}


def test_a_terminal_shows_progress(run, monkeypatch):
    monkeypatch.setattr(os, "isatty", lambda _: True)
    Path("empty/bad.sy").write_text("int main() { return oops; }\n")
    line = "compiling: 0 of 1 files"
    assert run("empty")[2].startswith(f"\r{line}\r{' ' * len(line)}\r")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("in/a.sy in/deep/a.sy -o out", "would both be compiled to"),
        ("in/a.sy in/a.c", "would both be compiled to"),
        ("in/a.sy in/a.s", "would overwrite the source"),
        ("in -o -", "must name a folder"),
        ("in -o all.s", "must name a folder"),
        ("in -o in/b.sy", "must name a folder"),
        ("in --emit ast", "takes one file"),
        ("empty", "no program"),
    ],
)
def test_a_wrong_call_writes_nothing(run, line, cause):
    code, out, said = run(line)
    assert (code, out, said.count("\n"), files()) == (2, "", 1, PROGRAMS)
    assert cause in said


@pytest.mark.skipif(sys.platform == "win32", reason="needs the right to make symbolic links")
def test_a_link_to_another_source_is_refused(run):
    Path("in/a.s").symlink_to("testfile1.txt")
    code, _, said = run("in")
    assert code == 2 and "would overwrite the source" in said
    assert Path("in/testfile1.txt").read_text() == PROGRAMS["in/testfile1.txt"]


def test_a_folder_is_checked_program_by_program(run, command):
    assert command("--check", "in") == (0, "", "")
    Path("in/deep/bad.sy").write_text("int main() { return x; }\n")
    code, out, _ = command("--check", "in", "--output-format", "json")
    assert (code, [Path(each["file"]) for each in json.loads(out)]) == (1, [Path("in/deep/bad.sy")])


def test_an_empty_folder_does_not_stop_the_other_checks(run, command):
    Path("bad.sy").write_text("int main() { return x; }\n")
    code, out, errors = command("--check", "empty", "bad.sy")
    assert code == 2 and "bad.sy:1:21: error" in out and "there is no program to check in empty" in errors
