"""Some platforms have no llvmlite, and some no Unicorn."""

import os
import shutil
import sys
import tomllib

import pytest

from support.libraries import needs_llvm
from support.toolchain import ROOT
from sysy_compiler.llvm.loading import LLVMLITE_VERSION


@pytest.fixture
def replace_library(tmp_path, monkeypatch):
    """In every process that the command starts. Without `source`, the library is missing."""
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    folder = tmp_path / "libraries"
    folder.mkdir()
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(filter(None, [str(folder), os.getenv("PYTHONPATH")])))

    def replace(name, source=None):
        if source is None:
            (folder / "sitecustomize.py").write_text(f"import sys; sys.modules[{name!r}] = None")
            monkeypatch.setitem(sys.modules, name, None)
        else:
            (folder / f"{name}.py").write_text(source)

    return replace


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "llvmlite is not installed"),
        ("__version__ = '0.45.1'", "llvmlite is at version 0.45.1"),
        ("raise OSError('no DLL\\nmore')", "llvmlite does not load (no DLL)"),
    ],
)
def test_without_llvm_a_program_still_runs(command, replace_library, source, cause):
    replace_library("llvmlite", source)
    code, output, errors = command("--run", "gcd.sy", "--input", "gcd.in")
    assert (code, output) == (0, "21\n")
    assert cause in errors
    assert "conda-forge" in errors


def test_without_llvm_a_folder_is_told_so_once_and_o0_not_at_all(command, replace_library):
    replace_library("llvmlite")
    code, _, errors = command("--test", ".")
    assert (code, errors.count("llvmlite is not installed")) == (0, 1)
    assert command("--compile", "gcd.sy", "-O0") == (0, "", "")


@pytest.mark.parametrize(
    "words",
    ["--run gcd.sy", "--run gcd.sy --checked", "--profile gcd.sy", "--test .", "--generate made"],
)
@needs_llvm
def test_without_unicorn_running_says_what_to_do(command, replace_library, words):
    replace_library("unicorn")
    code, output, errors = command(*words.split())
    assert (code, output, errors.count("\n")) == (2, "", 1)
    assert "`unicorn` is not installed" in errors


@needs_llvm
def test_without_unicorn_compiling_works(command, replace_library):
    replace_library("unicorn")
    assert command("--compile", "gcd.sy") == (0, "", "")


def test_the_llvmlite_that_loads_is_the_one_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert any(line.startswith(f"llvmlite>={LLVMLITE_VERSION},") for line in project["dependencies"])
