"""`--compiler`: the user's compiler, then the cross gcc, then QEMU or `--runner`."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.cli.emit_runtime import runtime_source
from sysy_lsp.cli.exits import CallError
from sysy_lsp.cli.suite.judge import Run
from sysy_lsp.cli.suite.processes import MOST_OUTPUT_MIB, Finished, Overrun, run_process
from sysy_lsp.cli.suite.templates import as_launched, fill, places, split_command
from sysy_lsp.cli.suite.verdicts import Ending, Failure, Verdict, timed_out

_CROSS_GCC = ("riscv64-linux-gnu-gcc", "-march=rv64gc", "-mabi=lp64d")
_QEMU = ("qemu-riscv64", "-s", str(1 << 30), "{exe}")
_PACKAGES = {_CROSS_GCC[0]: "gcc-riscv64-linux-gnu libc6-dev-riscv64-cross", _QEMU[0]: "qemu-user"}
_LINK_SECONDS = 120.0
_COMPILER = Message("the compiler")
# A runner that is a script turns a signal into an exit code. Only these words tell it from a return.
_SIGNAL_REPORTS = ("uncaught target signal", "Segmentation fault", "Illegal instruction", "Bus error")


class ForeignCompiler:
    def __init__(self, compiler: str, runner: str | None, seconds: float, stop: threading.Event) -> None:
        """Refuses at once what would fail every test."""
        self._seconds = seconds
        self._stop = stop
        self._compiler = split_command("--compiler", compiler, ("src", "asm"))
        if places(self._compiler) != {"src", "asm"}:
            raise CallError("--compiler needs both {{src}} and {{asm}}, as in 'mycc -S -o {{asm}} {{src}}'")
        self._runner = list(_QEMU) if runner is None else split_command("--runner", runner, ("exe", "asm"))
        if not places(self._runner):
            self._runner.append("{exe}")
        self._links = "exe" in places(self._runner)
        _require_tools([self._compiler[0], *_CROSS_GCC[: self._links], self._runner[0]])

    def prepare(self, scratch: Path) -> None:
        """Compile the runtime library, once."""
        self._scratch = scratch
        self._runtime = scratch / "runtime.o"
        if self._links:
            source = scratch / "runtime.c"
            source.write_text(runtime_source(), encoding="utf-8")
            command = [*_CROSS_GCC, "-O2", "-c", str(source), "-o", str(self._runtime)]
            done = self._call(command, _LINK_SECONDS)
            if done.code:
                raise CallError(
                    "{gcc} cannot compile the runtime library:\n{said}", gcc=_CROSS_GCC[0], said=done.said
                )

    @contextmanager
    def build(self, program: Path) -> Iterator[Run]:
        with TemporaryDirectory(dir=self._scratch, ignore_cleanup_errors=True) as folder:
            files = {"src": program, "asm": Path(folder, "program.s"), "exe": Path(folder, "program")}
            self._compile(files)
            if self._links:
                self._link(files["asm"], files["exe"])
            yield partial(self._run, fill(self._runner, files))

    def _call(
        self, command: list[str], seconds: float, stdin: bytes | None = None, product: Path | None = None
    ) -> Finished:
        try:
            return run_process(as_launched(command), seconds, self._stop, self._scratch, stdin, product)
        except OSError as error:
            raise CallError("cannot run {tool}: {reason}", tool=command[0], reason=error.strerror) from None

    def _compile(self, files: dict[str, Path]) -> None:
        done = self._call(fill(self._compiler, files), self._seconds, product=files["asm"])
        if done.overrun is Overrun.TIME:
            raise timed_out(_COMPILER, self._seconds, done.said)
        if done.overrun or done.code:
            what = Message("the compiler wrote without end") if done.overrun else done.describe(_COMPILER)
            raise Failure(Verdict.COMPILE_FAILED, what, done.said)
        if not files["asm"].is_file() or not files["asm"].stat().st_size:
            raise Failure(Verdict.COMPILE_FAILED, Message("the compiler wrote nothing to {{asm}}"), done.said)

    def _link(self, assembly: Path, executable: Path) -> None:
        command = [*_CROSS_GCC, "-static", str(assembly), str(self._runtime), "-o", str(executable)]
        done = self._call(command, max(self._seconds, _LINK_SECONDS), product=executable)
        if done.overrun or done.code:
            what = Message("{who} was stopped", who=command[0]) if done.overrun else done.describe(command[0])
            raise Failure(Verdict.LINK_FAILED, what, done.said.replace(str(assembly), assembly.name))

    def _run(self, command: list[str], stdin: bytes) -> Ending:
        done = self._call(command, self._seconds, stdin)
        if done.overrun is Overrun.TIME:
            raise timed_out(Message("the program"), self._seconds)
        if done.overrun:
            why = Message("the program printed more than {most} MiB", most=MOST_OUTPUT_MIB)
            raise Failure(Verdict.WRONG_OUTPUT, why)
        if done.was_killed or (done.code > 128 and any(words in done.said for words in _SIGNAL_REPORTS)):
            raise Failure(Verdict.CRASHED, done.describe(Message("the program")), done.said)
        return Ending(done.stdout, done.code, done.said)


def _require_tools(tools: list[str]) -> None:
    if missing := [tool for tool in dict.fromkeys(tools) if shutil.which(tool) is None]:
        names = ", ".join(
            str(Message("{tool} (it is not executable)", tool=tool)) if Path(tool).exists() else tool
            for tool in missing
        )
        if packages := " ".join(_PACKAGES[tool] for tool in missing if tool in _PACKAGES):
            raise CallError(
                "cannot find {names}; on Debian or Ubuntu, install {packages}", names=names, packages=packages
            )
        raise CallError("cannot find {names}", names=names)
