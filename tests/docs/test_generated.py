"""The manual's tables and outputs are those that the source gives today."""

import subprocess
import sys

from support.libraries import needs_llvm, needs_unicorn
from support.toolchain import ROOT

pytestmark = [needs_llvm, needs_unicorn]

STALE = """\
```c file=seven.sy
int main() { return 7; }
```

```console from="RET"
$ sysy-lsp --compile seven.sy --emit tuples
RET 8
```
"""


def generate(*arguments):
    command = [sys.executable, ROOT / "docs" / "generate.py", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)


def test_no_page_is_stale():
    done = generate("--check")
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_stale_output_is_found_and_rewritten(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(STALE, encoding="utf-8")
    assert generate("--check", page).returncode == 1
    assert page.read_text(encoding="utf-8") == STALE
    assert generate(page).returncode == 0
    assert page.read_text(encoding="utf-8") == STALE.replace("RET 8", "RET 7")
