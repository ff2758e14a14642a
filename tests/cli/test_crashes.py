"""The line and the call stack of a fault, as `--fault-report` gives them."""

import json
from pathlib import Path

import pytest

from support.libraries import needs_llvm, needs_unicorn
from sysy_lsp.cli.main import main

pytestmark = [needs_unicorn, needs_llvm]
NESTED = """\
int a[4];
int get(int i) {
    return a[i];
}
int down(int n, int k) {
    int b[SIZE];
    if (n == 0) return get(k) + 1;
    int r = down(n - 1, k);
    getarray(b);
    return r + b[0];
}
int main() {
    getarray(a);
    putint(down(a[0], a[1]));
    return 0;
}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def report(source, stdin, *words):
    Path("a.sy").write_text(source)
    Path("a.in").write_text(stdin)
    main([*words, "a.sy", "--input", "a.in", "--fault-report", "fault.json"])
    return json.loads(Path("fault.json").read_text()) if Path("fault.json").exists() else None


def frames(found):
    return [(each["function"], each["line"], each["times"]) for each in found["stack"]]


@pytest.mark.parametrize("size", ["2", "3000"])
@pytest.mark.parametrize("words", ["--run", "--run -O0", "--profile", "--run --checked"])
def test_every_kind_of_run_gives_the_same_stack(words, size, capfd):
    found = report(NESTED.replace("SIZE", size), "2 5 100000000", *words.split())
    assert frames(found) == [("get", 3, 1), ("down", 7, 1), ("down", 8, 5), ("main", 14, 1)]
    assert (found["cut"], found["code"]) == (False, "out-of-range" if "checked" in words else None)
    assert "  in down, line 8 (5 times)\n  in main, line 14\n" in capfd.readouterr().err


def test_a_run_without_a_fault_writes_no_report():
    assert report("int main() { return 139; }", "", "--run") is None


@pytest.mark.parametrize("words", ["--run", "--run --checked"])
def test_a_deep_stack_says_that_it_is_cut(words):
    found = report(NESTED.replace("SIZE", "3000"), "2 100000000 0", *words.split())
    assert found["message"].startswith("stack overflow") and found["cut"]
    assert frames(found) == [("down", 5, 1), ("down", 8, 50)]


def test_a_fault_that_two_lines_share_names_neither():
    source = "int a[4];\nint main() {\n int i = getint();\n if (getch())\n  a[i] = 1;\n else\n  a[i] = 2;\n"
    found = report(source + " putarray(4, a);\n return 0;\n}\n", "100000000 ", "--run")
    assert frames(found) == [("main", None, 1)]


def test_the_report_never_replaces_the_input(capfd):
    Path("a.sy").write_text("int main() { return 0; }")
    Path("data").write_text("1")
    assert main(["--run", "a.sy", "--input", "data", "--fault-report", "data"]) == 2
    assert "would overwrite the input" in capfd.readouterr().err
