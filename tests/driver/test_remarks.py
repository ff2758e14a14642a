"""Each kind of remark is held against the assembly, read with no help from the compiler."""

import re
from functools import cache

import pytest

from support.libraries import needs_llvm
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.driver.options import Level, Options

pytestmark = needs_llvm
SOURCE = """int a[1000], b[1000];
int square(int x) { return x * x; }
int depth(int n) { if (n < 2) return getint(); return depth(n - 1) * depth(n - 2) + getint(); }
int hoists(int n, int k) {
  int i = 0, s = 0;
  while (i < n) {
    int t = k * k + 1234;
    s = s + getint() / t + square(i);
    i = i + 1;
  }
  return s;
}
int unrolls(int n) { int i = 0, s = 1; while (i < n) { s = s * s + i; i = i + 1; } return s; }
int formula(int n) { int i = 0, s = 0; while (i < n) { s = s + i; i = i + 1; } return s; }
void fills(int n) { int i = 0; while (i < n) { b[i] = 0; i = i + 1; } }
int straight(int k) { int i = 0, s = 1; while (i < 4) { s = s * k + i; i = i + 1; } return s; }
int useless(int n) { int i = 0; while (i < n) i = i + 1; return 5; }
int once(int n) { while (n) { putint(n); break; } return 0; }
int calls(int n) { return depth(n) + 1; }
int unused(int n) { square(n); return n; }
void endless() { while (1) {} }
void merges(int n) {
  if (n > 3) putint(n * 13);
  else putint(getint());
  putch(10);
}
int main() {
  int n = getarray(a);
  putint(hoists(n, getint()) + unrolls(n) + formula(n) + straight(n) + useless(n) + once(n) + unused(n));
  fills(n);
  merges(calls(n));
  if (n < 0) endless();
  putarray(n, b);
  return 0;
}
"""


@cache
def stage(name):
    return compile_text(SOURCE, stage=name, jobs=0)


def remarks(function):
    return re.search(rf"^{function}:\n(?: .*\n)*", stage("remarks"), re.MULTILINE)[0]


def assembly(function):
    return re.search(rf"^{function}:\n.*?\.size", stage("asm"), re.MULTILINE | re.DOTALL)[0]


def loops(function):
    """The text from each label to the last branch back to it, if no return lies between."""
    found = re.findall(r"(?=^(\.L\S+):\n(.*) \1\n)", assembly(function), re.MULTILINE | re.DOTALL)
    return [body for _, body in found if " ret\n" not in body]


@pytest.mark.parametrize(
    ("function", "remark", "has_loop"),
    [
        ("hoists", "kept as a loop", True),
        ("endless", "kept as a loop", True),
        ("formula", "replaced by a formula", False),
        ("fills", "`b[i] = 0` is replaced by a fill of memory", False),
        ("straight", "unrolled completely", False),
        ("useless", "removed", False),
        ("once", "no longer a loop", False),
    ],
)
def test_a_loop_is_said_to_be_kept_just_if_the_assembly_has_one(function, remark, has_loop):
    assert remark in remarks(function)
    assert bool(loops(function)) == has_loop
    assert ("call    sysy.fill" in assembly(function)) == (function == "fills")


def test_an_unrolled_loop_has_as_many_copies_as_is_said():
    count = int(re.search(r"unrolled: (\d+) copies", remarks("unrolls"))[1])
    assert max(body.count("mulw") for body in loops("unrolls")) == count > 1


def test_hoisted_code_stands_before_its_loop_under_its_own_line():
    assert "hoisted from it: `k * k + 1234` on line 7" in remarks("hoists")
    assert re.search(r"line 7 \(moved\): .*\n(?: +\w.*\n)*? +addiw .*1234", assembly("hoists"))
    assert not any("1234" in body for body in loops("hoists"))


@pytest.mark.parametrize(
    ("function", "callee", "remark", "is_called"),
    [
        ("hoists", "square", "inlined", False),
        ("hoists", "getint", "kept as a call into the runtime library", True),
        ("calls", "depth", "kept as a call: the callee is recursive", True),
        ("main", "fills", "kept as a call: `main` inlines only what it calls in a loop", True),
        ("unused", "square", "inlined and then moved or folded into other code, unless it was not", False),
    ],
)
def test_a_call_is_said_to_be_kept_just_if_the_assembly_makes_it(function, callee, remark, is_called):
    assert re.search(rf"`{callee}\(.*\n    {remark}", remarks(function))
    assert (f"call    {callee}\n" in assembly(function)) == is_called


def test_a_call_merged_from_two_branches_belongs_to_neither():
    assert remarks("merges").count("belongs to no line") == 2
    assert re.search(r"no single line\n(?: +\w.*\n)*? +call    putint", assembly("merges"))


def test_loops_that_share_a_header_are_not_said_to_be_gone():
    source = "int main() { while (1) { while (getint()) putint(1); } return 0; }"
    assert "no longer" not in compile_text(source, stage="remarks", jobs=0)
    assert compile_text(source, Options(Level.O0), "remarks", jobs=0).count("kept as a loop") == 2


def test_every_loop_is_listed_with_a_remark():
    assert len(re.findall(r"line \d+: `while .*\n    \S", stage("remarks"))) == SOURCE.count("while")


def test_hoisted_code_keeps_its_line_beside_a_body_that_llvm_inlines():
    source = """int mix(int x) { return (x * 3 + getint()) * (x + 77) * (x + 99); }
    int f(int n, int k) {
      int i = 0, s = mix(n);
      while (i < n) {
        s = s + getint() / (k * k + 1234);
        i = i + 1;
      }
      return s;
    }
    int main() { return f(getint(), getint()); }"""
    assert "available_externally" in compile_text(source, stage="llvm", jobs=0)
    assert "hoisted from it: `k * k + 1234` on line 5" in compile_text(source, stage="remarks", jobs=0)
