"""The command's behaviour, in this process where that shows the same."""

import json
import sys
from pathlib import Path

import pytest

from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.driver.table import OPTIONAL_PASSES
from sysy_lsp.cli.arguments import expand_wildcards

GOOD = "int main() {\n    int a = getint();\n    int b = a * a;\n    return a * a + 1;\n}\n"
BAD = "int main() {\n    /* 中 */ return oops + worse;\n}\n"
symbolic_links = pytest.mark.skipif(sys.platform == "win32", reason="needs the right to make symbolic links")


@pytest.fixture
def run(command):
    Path("good.sy").write_text(GOOD)
    Path("bad.sy").write_text(BAD, encoding="utf-8")
    Path("binary.sy").write_bytes(bytes(range(256)))
    return lambda line: command(*line.split())


@pytest.mark.parametrize(
    ("line", "written", "options"),
    [
        ("--compile good.sy", "good.s", Options()),
        ("--compile -S -o out.s good.sy -O1", "out.s", Options()),
        ("-O0 -j 2 --compile -- good.sy", "good.s", Options(Level.O0)),
    ],
)
def test_compile_writes_the_assembly(run, line, written, options):
    assert run(line)[:2] == (0, "")
    assert Path(written).read_text() == compile_text(GOOD, options, jobs=0)


@pytest.mark.parametrize(("line", "stage"), [("-o -", "asm"), ("--emit ast", "ast"), ("--emit dag", "dag")])
def test_standard_output(run, line, stage):
    assert run(f"--compile good.sy {line}")[:2] == (0, compile_text(GOOD, stage=stage, jobs=0))
    assert not Path("good.s").exists()


def test_disable_reaches_the_workers(run):
    flags = " ".join(f"--disable {name}" for name in OPTIONAL_PASSES)
    code, out, _ = run(f"--compile good.sy -o - -O0 {flags}")
    assert (code, out) == (0, compile_text(GOOD, Options(Level.O0, frozenset(OPTIONAL_PASSES)), jobs=0))
    assert out != compile_text(GOOD, Options(Level.O0), jobs=0)


def test_errors_are_all_shown_and_no_output_is_touched(run):
    Path("bad.s").write_text("earlier")
    code, out, err = run("--compile bad.sy")
    assert (code, out, Path("bad.s").read_text()) == (1, "", "earlier")
    assert "bad.sy:2:20" in err and "bad.sy:2:27" in err and "^" in err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("good.sy", "--compile or --check"),
        ("run good.sy", "write --run"),
        ("--compile", "needs a file (see sysy-lsp --compile --help)"),
        ("--test", "needs a folder"),
        ("--generate a b", "takes one folder"),
        ("--run good.sy bad.sy", "takes one file"),
        ("--run good.sy good.in", "write --input good.in"),
        ("--compile --check good.sy", "not allowed"),
        ("--check good.sy -o x", "-o needs --compile"),
        ("--compile good.sy --emit exe", "tuples"),
        ("--compile good.sy --disable all", OPTIONAL_PASSES[0]),
        ("--compile good.sy -O3", "-O"),
        ("--compile good.sy -j 0", "1 or more"),
        ("--comp good.sy", "--comp"),
        ("--compile missing.sy", "missing.sy"),
        ("--compile binary.sy", "binary.sy"),
        ("--compile good.sy -o ./good.sy", "overwrite the source"),
        ("--compile good.sy -o nowhere/out.s", "no folder"),
        ("--compile good.sy -o .", "is a folder"),
        ("--compile good.sy -o new/", "is a folder"),
        ("--compile good.sy -o bad.sy", "overwrite a SysY program"),
        ("--emit runtime -o good.sy", "overwrite a SysY program"),
        ("--emit runtime good.sy -o good.sy", "overwrite the source"),
        ("--profile good.sy -o good.sy", "overwrite the source"),
    ],
)
def test_a_wrong_call_gets_one_line(run, line, cause):
    code, out, err = run(line)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert Path("good.sy").read_text() == GOOD


@pytest.mark.parametrize("link", [pytest.param("symlink_to", marks=symbolic_links), "hardlink_to"])
@pytest.mark.parametrize("line", ["--compile good.sy", "--compile good.sy --emit ast -o good.s"])
def test_a_link_to_the_source_is_refused(run, link, line):
    getattr(Path("good.s"), link)("good.sy")
    code, _, err = run(line)
    assert (code, Path("good.sy").read_text()) == (2, GOOD) and "overwrite the source" in err


def test_a_read_only_output_is_refused(run, monkeypatch):
    Path("out").write_text("earlier")
    monkeypatch.setattr("os.access", lambda *_: False)  # the superuser may write anything
    assert run("--emit runtime -o out") == (2, "", "sysy-lsp: cannot write out: it is read-only\n")
    assert Path("out").read_text() == "earlier"


def test_a_name_with_a_leading_dash(run):
    Path("good.sy").rename("-good.sy")
    assert "write ./-good.sy" in run("--check -good.sy")[2]
    assert run("--check ./-good.sy")[0] == run("--check -- -good.sy")[0] == 0


def test_wildcards_as_on_windows(run):
    Path("[b].sy").touch()
    names = expand_wildcards(["b*.sy", "[b].s?", "none*.sy", "good.sy", 'my tests"'])
    assert names == ["bad.sy", "binary.sy", "[b].sy", "none*.sy", "good.sy", "my tests"]


def test_a_source_named_like_its_output_is_safe(run):
    Path("good.sy").rename("good.s")
    assert run("--compile good.s")[0] == 2
    assert Path("good.s").read_text() == GOOD


@pytest.mark.parametrize(("files", "code"), [("good.sy", 0), ("bad.sy good.sy", 1), ("missing.sy bad.sy", 2)])
def test_check_reads_every_file_and_ends_as_the_worst(run, files, code):
    ended, out, _ = run(f"--check {files}")
    assert (ended, "bad.sy:2:20" in out) == (code, "bad.sy" in files)


def test_check_as_json(run):
    code, out, _ = run("--check bad.sy --output-format json")
    first, second = json.loads(out)
    where = [first[key] for key in ("file", "line", "column", "end_line", "end_column", "severity")]
    assert (code, where) == (1, ["bad.sy", 2, 20, 2, 24, "error"])
    assert first["code"] == second["code"] and "oops" in first["message"]


def test_a_flood_of_diagnostics_is_cut_short_and_keeps_its_errors(run):
    Path("flood.sy").write_text("".join(f"int f{n}() {{}}\n" for n in range(250)) + BAD, encoding="utf-8")
    records = json.loads(run("--check flood.sy --output-format json")[1])
    assert [each["severity"] for each in records] == ["warning"] * 198 + ["error"] * 2
    assert records[-1]["message"].endswith("(and 302 more in this file, not shown)")
    printed = run("--check flood.sy")[1]
    assert printed.count("warning[") == 198 and "and 302 more" in printed
    printed = run("--compile flood.sy")[2]
    assert (printed.count("warning["), printed.count("error[")) == (20, 2)
    assert printed.endswith("and 480 more warnings; --check lists them\n")


def test_version(run):
    assert run("--version")[1].startswith("sysy-lsp 0.")
