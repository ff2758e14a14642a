"""Find and call the programs that judging needs: the user's compiler, the cross gcc and a runner."""

import shutil
import threading
from pathlib import Path

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.cli.exits import CallError
from sysy_lsp.cli.suite.processes import Finished, run_process
from sysy_lsp.cli.suite.templates import as_launched

CROSS_GCC = "riscv64-linux-gnu-gcc"
QEMU = "qemu-riscv64"
_PACKAGES = {CROSS_GCC: "gcc-riscv64-linux-gnu libc6-dev-riscv64-cross", QEMU: "qemu-user"}


class Job:
    """The files of one program, and the place where its commands run."""

    def __init__(self, folder: Path, output: str, is_private: bool, stop: threading.Event) -> None:
        self.folder = folder
        self.output = folder / output
        """What the compiler writes: assembly or LLVM IR."""
        self.executable = folder / "program"
        self._working_folder = folder if is_private else None
        self._stop = stop

    def call(
        self, command: list[str], seconds: float, stdin: bytes | None = None, product: Path | None = None
    ) -> Finished:
        try:
            words = as_launched(command)
            return run_process(words, seconds, self._stop, self.folder, stdin, product, self._working_folder)
        except OSError as error:
            raise CallError("cannot run {tool}: {reason}", tool=command[0], reason=error.strerror) from None


def missing_tools(tools: list[str]) -> list[str]:
    return [tool for tool in dict.fromkeys(tools) if shutil.which(tool) is None]


def _with_cause(tool: str) -> Message | str:
    if shutil.which(tool, path="."):
        return Message("{tool} (to name the one in this folder, write ./{tool})", tool=tool)
    return Message("{tool} (it is not executable)", tool=tool) if Path(tool).exists() else tool


def require_tools(tools: list[str]) -> None:
    if missing := missing_tools(tools):
        names = ", ".join(str(_with_cause(tool)) for tool in missing)
        if packages := " ".join(_PACKAGES[tool] for tool in missing if tool in _PACKAGES):
            raise CallError(
                "cannot find {names}; on Debian or Ubuntu, install {packages}", names=names, packages=packages
            )
        raise CallError("cannot find {names}", names=names)
