import re
from pathlib import Path

import pytest

from support.running import require
from support.toolchain import CROSS_GCC, QEMU, RISCV_TOOLS, execute
from sysy_compiler.driver.incremental.build import compile_text
from sysy_lsp.cli.emit_runtime import runtime_source
from sysy_lsp.cli.main import main

EVERY_FUNCTION = """\
int main() {
    int a[3]; float f[3];
    stoptime();
    starttime();
    putint(getint()); putch(getch()); putfloat(getfloat()); putch(10);
    stoptime();
    int i = 0; while (i < 2) { starttime();
        if (i) putfarray(getfarray(f), f); else putarray(getarray(a), a);
        stoptime(); i = i + 1; }
    putf("%d %d %d %.1f\\n", getint(), getch(), a[0], getfloat());
    return 7;
}
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    Path("a.sy").write_text(EVERY_FUNCTION)
    return lambda line: (main(line.split()), *capfd.readouterr())


@pytest.mark.parametrize("rest", ["", "-o -", "--compile", "--compile a.sy -O1"])
def test_it_goes_to_standard_output(run, rest):
    assert run(f"--emit runtime {rest}") == (0, runtime_source(), "")
    assert [path.name for path in Path().iterdir()] == ["a.sy"]


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("--compile a.sy -o a.sy", "would overwrite the source"),
        ("-o nowhere/runtime.c", "there is no folder"),
        ("--check a.sy", "--emit needs --compile"),
        ("--compile a.sy b.sy", "takes one file"),
    ],
)
def test_wrong_calls(run, rest, cause):
    code, out, err = run(f"--emit runtime {rest}")
    assert (code, out, Path("a.sy").read_text()) == (2, "", EVERY_FUNCTION)
    assert cause in err


def test_our_assembly_links_with_it_and_runs(run):
    require(*RISCV_TOOLS)
    assert run("--emit runtime -o runtime.c") == (0, "", "")
    Path("a.s").write_text(compile_text(EVERY_FUNCTION, jobs=0))
    strict = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-O2"]
    assert execute([*CROSS_GCC, *strict, "-static", "a.s", "runtime.c", "-o", "a"]) == ("", 0, "")
    out, code, err = execute([*QEMU, "./a"], " -12,0x1p-149\n3 4 5 6\n2 1.5 -inf")
    assert (out, code) == ("-12,0x1p-149\n3: 4 5 6\n2: 0x1.8p+0 -inf\n0 -1 4 0.0\n", 7)
    reports = [re.fullmatch(r"(\S+): 0H-0M-(\d+)S-(\d+)us", line).groups() for line in err.splitlines()]
    assert [label for label, _, _ in reports] == [
        "Timer@0000-0003",
        "Timer@0004-0006",
        "Timer@0007-0009",
        "Timer@0007-0009",
        "TOTAL",
    ]
    *each, total = (int(seconds) * 10**6 + int(rest) for _, seconds, rest in reports)
    assert 0 <= total - sum(each) < len(each)  # each is rounded down


HOSTILE_TO_THE_PREPROCESSOR = """\
int linux = 1, _LP64[2] = {2, 3}, sy_linux = 4;
int unix(int n) { if (n < 2) return n; return unix(n - 1) + unix(n - 2); }
int __LINE__(int n) { if (n) { putint(n); __LINE__(n - 1); putint(n); } return n; }
int main() {
    linux = linux + getint(); /* it's open
    */ putint(linux); // " /* _Pragma( __has_include __INT8_C(
    putint(_LP64[linux - 1]); // really??/ ??/
    int __riscv[40] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    putf("/*\\\\'%d", unix(__riscv[linux + 3]));
    return __LINE__(linux) + sy_linux;
}
"""


@pytest.mark.parametrize(("level", "flags"), [("-O0", []), ("-O2", []), ("-O2", ["-trigraphs"])])
def test_the_assembly_survives_the_preprocessor_and_a_total_is_always_printed(run, level, flags):
    require(*RISCV_TOOLS)
    Path("a.sy").write_text(HOSTILE_TO_THE_PREPROCESSOR)
    assert run("--emit runtime -o runtime.c")[0] == run(f"--compile a.sy {level} -o a.S")[0] == 0
    assert execute([*CROSS_GCC, *flags, "-static", "a.S", "runtime.c", "-o", "a"]) == ("", 0, "")
    assert execute([*QEMU, "./a"], "1") == ("23/*\\'82112", 6, "TOTAL: 0H-0M-0S-0us\n")
