import re
import sys
from pathlib import Path

import pytest

from sysy_compiler.machine.emulator.memory import DATA, TEXT, Memory


def resident_bytes():
    return 1024 * int(re.search(r"^Rss: +(\d+)", Path("/proc/self/smaps_rollup").read_text(), re.M)[1])


@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's account of the pages")
def test_a_sparse_array_commits_only_the_pages_that_are_touched():
    block = Memory().add(TEXT, 256 << 20, DATA)
    before = resident_bytes()
    for offset in range(0, len(block), 2 << 20):
        block[offset] = 1
    assert resident_bytes() - before < len(block) // 16
