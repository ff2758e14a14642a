"""`--compiler`: call the user's compiler on a program, and choose where its output runs.

That is our machine, unless `--runner` names another place. The cross gcc and QEMU are a fallback, where they
are installed: unlike our machine, they have the C library and an operating system.
"""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.emulator.installation import find_unicorn
from sysy_compiler.machine.launch import MachineError
from sysy_compiler.target.machines import Target
from sysy_lsp.cli.exits import CallError, writing
from sysy_lsp.cli.inputs import as_utf8, read_data, with_line_feeds
from sysy_lsp.cli.suite.emulation import Emulation
from sysy_lsp.cli.suite.ir_emulation import IREmulation
from sysy_lsp.cli.suite.processes import Overrun
from sysy_lsp.cli.suite.runners import QEMU_COMMAND, Runner
from sysy_lsp.cli.suite.templates import anchored, fill, places, split_command
from sysy_lsp.cli.suite.tools import Job, missing_tools, require_tools
from sysy_lsp.cli.suite.verdicts import Ending, Failure, Refusal, Run, Verdict, timed_out

_COMPILER = Message("the compiler")
# A compiler whose command names no files uses Beihang's names, in its working folder.
_FIXED_SOURCE, _FIXED_IR, _FIXED_ASSEMBLY = "testfile.txt", "llvm_ir.txt", "mips.txt"
_SHELL_FAILURES = range(126, 160)
"""The exit codes by which a script says that its command could not start, or died of a signal."""
_MINUS_ONE_ON_WINDOWS = 0xFFFF_FFFF
_BINARY_OPENINGS = (b"\x7fELF", b"BC\xc0\xde")


class ForeignCompiler:
    """Any number of threads may use it, once it is prepared."""

    def __init__(
        self,
        compiler: str,
        runner: str | None,
        seconds: float,
        stop: threading.Event,
        target: str = "rv64",
        is_private: bool = False,
    ) -> None:
        """Refuses at once what would fail every test. `target` is a value of `--target`."""
        self.suffix = ".ll" if target == "llvm" else ".s"
        self.seconds, self.stop, self._target, self._is_private = seconds, stop, target, is_private
        self._compiler = self._read_command("--compiler", compiler, ("src", "asm"))
        self._has_fixed_names = not places(self._compiler)
        self._output = f"program{self.suffix}"
        if self._has_fixed_names and (target == "llvm" or "{asm}" in (runner or "")):
            self._output = _FIXED_IR if target == "llvm" else _FIXED_ASSEMBLY
            self._compiler, self._is_private = anchored(self._compiler), True
        elif places(self._compiler) != {"src", "asm"}:
            raise CallError(
                "--compiler needs both {{src}} and {{asm}}, as in 'mycc -S -o {{asm}} {{src}}'; "
                "one that reads testfile.txt needs neither, but --target llvm or a --runner with {{asm}}"
            )
        qemu = Runner(list(QEMU_COMMAND), seconds)
        self._fallback = (
            qemu if target == "rv64" and runner is None and not missing_tools(qemu.tools) else None
        )
        self.runner: Runner | None = None
        """What takes the place of our machine."""
        if runner is not None:
            self.runner = Runner(self._read_command("--runner", runner, ("exe", "asm")), seconds)
            if self.runner.links and target != "rv64":
                raise CallError("only rv64 can be linked, so --runner must name {{asm}} and not {{exe}}")
        else:
            self._require_emulator()
        require_tools([self._compiler[0], *(self.runner.tools if self.runner else ())])

    def prepare(self, scratch: Path) -> None:
        """Each job gets a folder in `scratch`."""
        self._scratch = scratch

    @contextmanager
    def build(self, program: Path) -> Iterator[Run]:
        """Compile one program, to run it on any input. Either step may raise a `Failure`."""
        with self.job() as job:
            self.compile(program, job)
            yield self.runner.load(job) if self.runner else self._with_fallback(job)

    @contextmanager
    def job(self) -> Iterator[Job]:
        with TemporaryDirectory(dir=self._scratch, ignore_cleanup_errors=True) as folder:
            yield Job(Path(folder), self._output, self._is_private, self.stop)

    def compile(self, program: Path, job: Job) -> None:
        said = self.call(program, job)
        if not job.output.is_file() or not job.output.stat().st_size:
            name = self._output if self._has_fixed_names else "{asm}"
            raise Failure(
                Verdict.COMPILE_FAILED, Message("the compiler wrote nothing to {name}", name=name), said
            )

    def call(self, program: Path, job: Job) -> str:
        """Give what the compiler said, if it accepts the program. It may have written nothing."""
        source = program
        if self._is_private:
            source = job.folder / (_FIXED_SOURCE if self._has_fixed_names else program.name)
            with writing(source):
                shutil.copyfile(program, source)
        command = fill(self._compiler, {"src": source, "asm": job.output})
        done = job.call(command, self.seconds, product=job.output)
        if done.overrun is Overrun.TIME:
            raise timed_out(_COMPILER, self.seconds, done.said)
        if done.overrun or done.code:
            what = Message("the compiler wrote without end") if done.overrun else done.describe(_COMPILER)
            crashed = (done.was_killed and done.code != _MINUS_ONE_ON_WINDOWS) or done.code in _SHELL_FAILURES
            kind = Failure if done.overrun or crashed else Refusal
            raise kind(Verdict.COMPILE_FAILED, what, done.said, cause=done.code)
        return done.said

    def emulate(self, job: Job) -> Emulation:
        data = read_data(job.output)
        if data.startswith(_BINARY_OPENINGS):
            why = Message("the compiler wrote an object file or bitcode, not text; does its command lack -S?")
            raise Failure(Verdict.LINK_FAILED, why)
        text = with_line_feeds(as_utf8(data, Message("the compiler's output"))).decode(
            errors="surrogateescape"
        )
        if self._target == "llvm":
            return IREmulation(text, job.output.name, self.seconds, self.stop)
        return Emulation(text, job.output.name, Target(self._target), self.seconds, self.stop)

    def link_for_qemu(self, job: Job) -> Run | None:
        """None if the tools are missing or cannot link it. A cross gcc without its C library cannot."""
        with suppress(Failure, CallError):
            return self._fallback.load(job) if self._fallback else None
        return None

    def _with_fallback(self, job: Job) -> Run:
        emulation = self.emulate(job)

        def run(stdin: bytes) -> Ending:
            try:
                return emulation(stdin)
            except Failure as failure:
                if linked := failure.verdict is Verdict.LINK_FAILED and self.link_for_qemu(job):
                    return linked(stdin)
                raise

        return run

    def _read_command(self, flag: str, text: str, allowed: tuple[str, str]) -> list[str]:
        words = split_command(flag, text, allowed)
        return anchored(words) if self._is_private else words

    def _require_emulator(self) -> None:
        try:
            find_unicorn()
        except MachineError as error:
            if self._fallback is None:
                raise CallError("cannot run the programs: {reason}", reason=error) from None
            self.runner, self._fallback = self._fallback, None
