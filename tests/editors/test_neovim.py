"""Real Neovim, set up by the manual's own snippet, through the scenarios of `neovim.lua`."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from support.toolchain import ROOT
from sysy_compiler.driver.table import STAGES

pytestmark = pytest.mark.skipif(shutil.which("nvim") is None, reason="needs nvim")

SCRIPT = Path(__file__).with_name("neovim.lua")
SCENARIOS = re.findall(r"^function scenarios\.(\w+)", SCRIPT.read_text(encoding="utf-8"), re.MULTILINE)
SOURCE = """\
int main() {
    /* 和 😀 */ int total = getint();
    putint(total + 1234);
    putch(77);
    return 0;
}
"""


def snippet():
    page = (ROOT / "docs" / "editors.md").read_text(encoding="utf-8")
    (text,) = re.findall(r"```lua\n(.*?)```", page, re.DOTALL)
    return text.replace("/path/to/sysy-lsp", ROOT.as_posix())


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_neovim(scenario, tmp_path):
    init, source = tmp_path / "init.lua", tmp_path / "作业 100%.sy"
    init.write_text(snippet(), encoding="utf-8")
    source.write_text(SOURCE, encoding="utf-8")
    environment = {
        **os.environ,
        **{f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "STATE", "CACHE")},
        "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"],
    }
    done = subprocess.run(
        ["nvim", "--headless", "-n", "-i", "NONE", "-u", init, "-l", SCRIPT, scenario, source, *STAGES],
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert (done.returncode, done.stdout) == (0, "passed"), done.stderr
    assert source.read_text(encoding="utf-8") == SOURCE
