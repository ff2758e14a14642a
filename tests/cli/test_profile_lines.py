"""The profile counts no line that never ran, although code of that line was merged or moved."""

import json

import pytest

from support.libraries import needs_llvm, needs_unicorn
from sysy_compiler.driver.incremental.build import Builder, compile_snapshot
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.machine.launch import Machine
from sysy_lsp.cli.compile import Compiled
from sysy_lsp.cli.profile import _add_up, _as_json

pytestmark = [needs_llvm, needs_unicorn]
MERGED = """int g[1];
int main() {
  int n = getint();
  if (n > 3)
    g[0] = n * 13; // never
  else
    g[0] = getint();
  putarray(1, g);
  return 0;
}"""
HOISTED = """int main() {
  int n = getint(), k = getint();
  while (n > 0) {
    if (getint() == 7)
      putint(k * k + 100000); // never
    n = n - 1;
  }
  return 0;
}"""
RETURNS = """int main() {
  if (getint() > 3) {
    putch(65); return 9; // never
  }
  putint(1); return 9;
}"""

SELECTED = """int a[8], b[8];
int main() {
  int n = getarray(a), i = 0, s = 0;
  while (i < n) {
    if (a[i] % 4 == 3)
      s = s + a[i] * 7; // never
    i = i + 1;
  }
  return s;
}"""
SOURCES = {"merged": MERGED, "hoisted": HOISTED, "returns": RETURNS, "selected": SELECTED}


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_a_line_that_never_ran_has_no_count(source):
    snapshot = snapshot_of(source)
    view = compile_snapshot(snapshot, Builder("asm", Options()), Distributor(0))
    with Machine() as machine:
        machine.run(view.text, b"2 5 0 0", profile=True)
        profile = json.loads(_as_json(_add_up(machine.counts, Compiled(snapshot.program, view))))
    never = source[: source.index("// never")].count("\n") + 1
    counted = {row["line"] for row in profile["lines"]}
    assert never - 1 in view.lines and never not in counted and len(counted) > 2
