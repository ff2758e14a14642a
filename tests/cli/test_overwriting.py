"""No mode writes over a program or a test's data, and each may write over its own output."""

from pathlib import Path

import pytest

from support.libraries import needs_unicorn

PROGRAM = "int main() { return 0; }\n"
MODES = ["--compile a.sy", "--compile a.sy --emit tuples", "--emit runtime", "--profile a.sy"]
WORK = {
    "b.c": PROGRAM,
    "B.C": "int half",
    "sylib.h": "int getint();",
    "testfile.txt": PROGRAM,
    "a.in": "1\n",
    "a.out": "0\n",
}


@pytest.fixture(autouse=True)
def source(command):
    Path("a.sy").write_text(PROGRAM)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("name", WORK)
def test_the_users_work_is_kept(command, mode, name):
    Path(name).write_text(WORK[name])
    code, _, err = command(*mode.split(), "-o", name)
    assert (code, Path(name).read_text()) == (2, WORK[name]) and "would overwrite" in err


def test_a_link_does_not_hide_a_program(command):
    Path("b.sy").write_text("int half")
    try:
        Path("b.s").symlink_to("b.sy")
    except OSError:
        pytest.skip("this system allows no links")
    assert (command("--compile", "a.sy", "-o", "b.s")[0], Path("b.sy").read_text()) == (2, "int half")


@needs_unicorn
@pytest.mark.parametrize(
    "line",
    [
        "--emit runtime -o runtime.c",
        "--compile a.sy -o a.out",
        *(f"{mode} -o result.txt" for mode in MODES),
    ],
)
def test_a_mode_may_write_twice(command, line):
    assert [command(*line.split())[0] for _ in range(2)] == [0, 0]


@needs_unicorn
def test_bless_records_nothing_of_an_invalid_program(command):
    Path("a.sy").write_text("int main() { putint(1e10); return 0; }")
    Path("b.sy").write_text('int main() { putf("%d"); return 0; }')
    Path("c.sy").write_text("const int c[1] = {1}; void f(int v[]) { v[0] = 0; } int main() { f(c); }")
    Path("d.sy").write_text(PROGRAM)
    assert command("--test", ".", "--bless")[0] == 1
    assert [path.name for path in Path().glob("*.out")] == ["d.out"]
