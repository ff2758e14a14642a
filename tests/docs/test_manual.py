"""The manual's commands run, its links lead somewhere, and its flags, folders and example pass are real."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

from support.libraries import needs_llvm, needs_unicorn
from support.running import require
from support.toolchain import RISCV_TOOLS, ROOT
from support.units import units_of
from sysy_compiler.driver import table
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.driver.output import TRACE
from sysy_compiler.driver.runner import compile_unit
from sysy_lsp.cli.help import help_of_mode, overview
from sysy_lsp.cli.modes import MODES

PAGES = {
    page: page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
PROGRAM = [sys.executable, "-m", "sysy_lsp.cli"]
FENCED = re.compile(r"^```.*?^```$", re.DOTALL | re.MULTILINE)
CALL = re.compile(r"\bsysy-lsp (--(?:'[^'\n]*'|\\'|\"[^\"\n]*\"|[^\n`;&#<'])*)")
PLACEHOLDER = re.compile(r"\[|\||\b(?:DIR|FILE|STAGE)\b|/dev/stdin|文件夹")
CALLS = sorted({call.strip() for text in PAGES.values() for call in CALL.findall(text)})
# A command after a `$` has its output on the page, and test_generated.py runs it.
SHOWN = {call for text in PAGES.values() for call in re.findall(r"^\$ sysy-lsp (.*)", text, re.MULTILINE)}
COMMANDS = [
    call for call in CALLS if call not in SHOWN and not PLACEHOLDER.search(call) and "examples\\" not in call
]
YOUR_COMPILER = f"""#!/bin/sh
[ $# = 0 ] && set -- /dev/stdin -o -
exec {shlex.join(PROGRAM)} --compile "$@"
"""


@pytest.fixture
def folder(tmp_path):
    """Holds the examples, and a compiler that stands for the reader's own."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "mycc").write_text(YOUR_COMPILER, encoding="utf-8")
    (tmp_path / "mycc").chmod(0o755)
    return tmp_path


def test_the_commands_are_found():
    modes = {"--compile", "--emit", "--check", "--run", "--profile", "--test", "--generate"}
    assert {command.split()[0] for command in COMMANDS} >= modes


@pytest.mark.parametrize("command", COMMANDS)
@needs_llvm
@needs_unicorn
def test_a_command_runs(command, folder):
    if "--compiler" in command:
        require("sh", *RISCV_TOOLS)
    words = shlex.split(re.sub(r"--count \d+", "--count 1", command))
    programs = [folder / word for word in words if word.endswith(".sy")]
    stdin = b"".join(program.with_suffix(".in").read_bytes() for program in programs)
    done = subprocess.run([*PROGRAM, *words], cwd=folder, input=stdin, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
    if "--run" in words:
        assert [*done.stdout.split(), b"0"] == programs[0].with_suffix(".out").read_bytes().split()


def test_the_manual_and_the_help_name_the_same_flags():
    def flags(text):
        return set(re.findall(r"(?<![\w#-])--[a-z][a-z-]+", text))

    offered = flags(overview() + "".join(map(help_of_mode, MODES)))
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


def test_the_architecture_lists_each_folder():
    listed = re.findall(r"^\| `(\w+)` \|", PAGES[ROOT / "docs/architecture.md"], re.MULTILINE)
    packages = [
        *ROOT.glob("compiler/sysy_compiler/*/__init__.py"),
        *ROOT.glob("server/sysy_lsp/*/__init__.py"),
    ]
    assert sorted(listed) == sorted(path.parent.name for path in packages)


def test_the_example_pass_works_as_the_page_says():
    page = PAGES[ROOT / "docs/adding-a-pass.md"]
    function, row = re.findall(r"^```(?:python|text)\n(.*?)^```$", page, re.DOTALL | re.MULTILINE)
    names = dict(vars(table))
    exec(function, names)
    passes = list(table.PASSES)
    passes.insert([row.name for row in passes].index("constants") + 1, *eval(f"[{row}]", names))
    unit = units_of("const int TWO = 2; int main() { return getint() * TWO; }")["main"]
    output = compile_unit(unit, Options(Level.O0), TRACE, passes=passes)
    (change,) = [change for change in output.changes if change.name == "doubling"]
    assert "%1 * 2" in change.before and "%1 + %1" in change.after
