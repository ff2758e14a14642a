"""The manual's commands run, its links lead somewhere, and it names the command's own flags."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

from support.libraries import needs_llvm, needs_unicorn
from support.running import require
from support.toolchain import RISCV_TOOLS, ROOT

PAGES = {
    page: page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
PROGRAM = [sys.executable, "-m", "sysy_lsp.cli"]
FENCED = re.compile(r"^```.*?^```$", re.DOTALL | re.MULTILINE)
CALL = re.compile(r"\bsysy-lsp (--(?:'[^'\n]*'|\\'|\"[^\"\n]*\"|[^\n`;&#<'])*)")
PLACEHOLDER = re.compile(r"\[|\||\b(?:DIR|FILE|STAGE)\b|/dev/stdin|文件夹")
CALLS = sorted({call.strip() for text in PAGES.values() for call in CALL.findall(text)})
COMMANDS = [call for call in CALLS if not PLACEHOLDER.search(call) and "examples\\" not in call]
YOUR_COMPILER = f"""#!/bin/sh
[ $# = 0 ] && set -- /dev/stdin -o -
exec {shlex.join(PROGRAM)} --compile "$@"
"""


@pytest.fixture
def folder(tmp_path):
    """Holds each file that the manual speaks of as the reader's own."""
    for name in "examples", "tests", "random":
        (tmp_path / name).mkdir()
        for path in ROOT.glob("examples/gcd.*"):
            shutil.copy(path, tmp_path / name)
    for name in "in.sy", "a.sy", "sort.sy", "sum.sy", "exercise.sy":
        shutil.copy(ROOT / "examples/gcd.sy", tmp_path / name)
    for name in "in.txt", "sort.in":
        shutil.copy(ROOT / "examples/gcd.in", tmp_path / name)
    (tmp_path / "mycc").write_text(YOUR_COMPILER, encoding="utf-8")
    (tmp_path / "mycc").chmod(0o755)
    return tmp_path


def test_the_commands_are_found():
    assert len(COMMANDS) > 20


@pytest.mark.parametrize("command", COMMANDS)
@needs_llvm
@needs_unicorn
def test_a_command_runs(command, folder):
    if "--compiler" in command:
        require("sh", *RISCV_TOOLS)
    words = shlex.split(re.sub(r"--count \d+", "--count 1", command))
    stdin = (folder / "in.txt").read_bytes()
    done = subprocess.run([*PROGRAM, *words], cwd=folder, input=stdin, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_manual_and_the_help_name_the_same_flags():
    def flags(text):
        return set(re.findall(r"(?<![\w#-])--[a-z][a-z-]+", text))

    offered = flags(subprocess.run([*PROGRAM, "--help"], capture_output=True, check=True).stdout.decode())
    assert flags(" ".join(CALLS)) <= offered
    assert offered <= flags(PAGES[ROOT / "docs/command-line.md"])


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", PAGES[page]), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", FENCED.sub("", PAGES[page])):
        name, _, anchor = link.partition("#")
        target = (page.parent / name).resolve() if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    readme = PAGES[ROOT / "README.md"]
    assert [page.name for page in PAGES if f"(docs/{page.name})" not in readme] == ["README.md"]
