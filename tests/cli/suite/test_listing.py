import json
from pathlib import Path


def test_only_programs_with_an_expected_output_are_listed(write, run):
    write(dict.fromkeys(["a.sy", "a.out", "lexer.c", "b/c.c", "b/c.out.xz", "b/d.sy", "b/d.in"], ""))
    names = ["a.sy", str(Path("b/c.c"))]
    assert run(".", "--list") == (0, "".join(f"{name}\n" for name in names), "")
    _, out, _ = run(".", "--list", "--output-format", "json")
    assert json.loads(out) == {"tests": [{"file": name} for name in names]}
