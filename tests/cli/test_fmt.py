import codecs
import shutil
import subprocess
from pathlib import Path

import pytest

from sysy_lsp.cli.main import main
from sysy_lsp.ide.formatting import formatter
from sysy_lsp.ide.formatting.edits import Edit

MESSY = "int main(){// 求和\r\nreturn 0;}"
TIDY = "int main() { // 求和\r\n    return 0;\r\n}\r\n"
FILE = Path("a.sy")


@pytest.fixture
def run(tmp_path, monkeypatch, capfdbinary):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gc.set_threshold", lambda *_: None)

    def run(data, *words):
        FILE.write_bytes(data)
        return main(["--fmt", *words, "a.sy"]), *(part.decode() for part in capfdbinary.readouterr())

    return run


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "gb18030")]
    + [(mark, each) for mark in ("", "\ufeff") for each in ("utf-8", "utf-16-le", "utf-16-be")]
    + [("\ufeff", "utf-32-le"), ("\ufeff", "utf-32-be")],
)
def test_a_file_is_saved_as_it_was(run, mark, encoding):
    assert run((mark + MESSY).encode(encoding)) == (0, "", "")
    assert FILE.read_bytes() == (mark + TIDY).encode(encoding)


@pytest.mark.parametrize("words", [(), ("--diff",)])
def test_a_tidy_file_is_not_written(run, monkeypatch, words):
    monkeypatch.setattr("sysy_lsp.cli.fmt.replace_file", None)
    assert run(TIDY.encode(), *words) == (0, "", "")


@pytest.mark.parametrize(
    ("data", "code", "said"),
    [
        (b"int a=1", 1, "a.sy is not formatted, because it has a syntax error"),
        (codecs.BOM_UTF8 + b"int a=1;//\xff", 1, "a.sy is not formatted"),
    ],
)
def test_a_file_that_is_left_alone(run, data, code, said):
    found, _, errors = run(data)
    assert (found, FILE.read_bytes()) == (code, data)
    assert said in errors


def test_a_fault_of_the_formatter_never_reaches_the_file(run, monkeypatch):
    monkeypatch.setattr(formatter, "spacing_edits", lambda *_: [Edit(3, 4, "")])
    assert (run(b"int a;")[0], FILE.read_bytes()) == (70, b"int a;")


def test_a_missing_file_does_not_stop_the_rest(run):
    assert (run(b"int a=1;", "none.sy")[0], FILE.read_bytes()) == (2, b"int a = 1;\n")


def test_a_diff_changes_nothing(run):
    diff = "--- a.sy\t(original)\n+++ a.sy\t(formatted)\n@@ -1,2 +1,2 @@\n int a;\n-int b=1;\n+int b = 1;\n"
    assert run(b"int a;\nint b=1;\n", "--diff") == (1, diff, "")
    assert FILE.read_bytes() == b"int a;\nint b=1;\n"


@pytest.mark.skipif(not shutil.which("patch"), reason="needs patch")
@pytest.mark.parametrize(
    "text",
    [MESSY, "\ufeff" + MESSY, "\n\n", "\nvoid f()\n{}\n" + "int a;\n" * 9 + "\n\n\n\nint b;int c;\n\n\n"],
)
def test_patch_makes_of_a_diff_what_formatting_would(run, text):
    diff = run(text.encode(), "--diff")[1]
    subprocess.run(["patch", "--binary", "-sF0", "a.sy"], input=diff.encode(), check=True, timeout=60)
    patched = FILE.read_bytes()
    run(text.encode())
    assert patched == FILE.read_bytes()
