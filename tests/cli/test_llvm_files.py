import json
import subprocess
import sys

import pytest

from sysy_compiler.driver.incremental.build import compile_text

OLD = """target triple = "x86_64-pc-linux-gnu"
@a0 = common global [2 x i32] zeroinitializer
declare i32 @getint()
declare void @putint(i32)
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)
define private i32 @memset(i32* %p, i64 %i) #0 {
  %at = getelementptr i32, i32* %p, i64 %i
  %x = load i32, i32* %at
  ret i32 %x
}
define i32 @main() #0 {
  %n = call i32 @getint()
  %i = sext i32 %n to i64
  %size = and i64 %i, 7
  call void @llvm.memset.p0i8.i64(i8* bitcast ([2 x i32]* @a0 to i8*), i8 9, i64 %size, i1 false)
  %x = call i32 @memset(i32* getelementptr ([2 x i32], [2 x i32]* @a0, i32 0, i32 0), i64 %i)
  call void @putint(i32 %n)
  %y = load i32, i32* getelementptr ([2 x i32], [2 x i32]* @a0, i32 0, i32 0)
  ret i32 %y
}
attributes #0 = { sspreq "target-cpu"="x86-64" "target-features"="+sse2" }
"""
NAMES = """const int N = 3;
int a0[1000] = {1, 2}, _sysy_starttime, rows[2][100] = {{0}, {5}};
float t1 = 1.5;
int memset(int a[], int n) { return a[n]; }
int main() {
  int big[500] = {4}, i = 0;
  starttime();
  while (i < N) { int N = i; { int i = 7; putint(i); } i = i + 1; putf("%d %.1f;", memset(a0, N), t1); }
  stoptime();
  return big[0] + big[499] + rows[1][0] + _sysy_starttime;
}
"""


@pytest.fixture
def call(tmp_path):
    def run(text, *flags, stdin="1", encoding="utf-8"):
        (tmp_path / "a.ll").write_bytes(text.encode(encoding))
        command = [sys.executable, "-m", "sysy_lsp.cli", *flags, "a.ll"]
        return subprocess.run(command, cwd=tmp_path, input=stdin, capture_output=True, encoding="utf-8")

    return run


def test_old_ir_for_another_machine_runs_however_it_was_saved(call):
    done = call(OLD.replace("\n", "\r\n"), "--run", encoding="utf-16")
    assert (done.stdout, done.stderr, done.returncode) == ("1", "", 9)


def test_a_fault_names_the_lines_and_functions_of_the_ir(call):
    assert call(OLD, "--run", stdin="1000000000").stderr.splitlines()[1:] == [
        "   8 | %x = load i32, i32* %at",
        "  in memset, line 8",
        "  in main, line 16",
    ]


def test_a_watched_run_names_the_lines_of_the_ir(call):
    text = "define i32 @main() {\n%p = alloca ptr\n%q = load ptr, ptr %p\nstore i32 1, ptr %q\nret i32 0\n}"
    assert "a.ll:4: error: this uses what line 3 loaded" in call(text, "--run", "--check-abi").stderr


def test_a_profile_counts_by_the_lines_of_the_ir(call):
    profile = json.loads(call(OLD, "--profile", "--output-format", "json").stdout)
    assert {each["name"] for each in profile["functions"]} == {"main", "memset"}
    assert {"line": 8, "count": 1} in profile["lines"]


@pytest.mark.parametrize(("old", "new", "line"), [("ret i32 %y", "ret i32 %z", 19), ("putint", "print", 17)])
def test_bad_ir_is_refused_at_its_line(call, old, new, line):
    done = call(OLD.replace(old, new), "--run")
    assert done.stderr.startswith(f"a.ll:{line}: error: ") and done.returncode == 1


def test_our_own_module_runs_whatever_its_names(call):
    done = call(compile_text(NAMES, stage="llvm-module", jobs=0), "--run")
    assert (done.stdout, done.returncode) == ("71 1.5;72 1.5;70 1.5;", 9)
    assert done.stderr.startswith("Timer@0007-0009")
