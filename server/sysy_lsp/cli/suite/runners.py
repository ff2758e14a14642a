"""Run a compiler's output outside our machine: link it with the cross gcc, for QEMU or for `--runner`."""

import threading
from functools import partial
from pathlib import Path

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.cli.emit_runtime import runtime_source
from sysy_lsp.cli.exits import CallError
from sysy_lsp.cli.suite.processes import MOST_OUTPUT_MIB, Overrun
from sysy_lsp.cli.suite.templates import fill, places
from sysy_lsp.cli.suite.tools import CROSS_GCC, QEMU, Job
from sysy_lsp.cli.suite.verdicts import Ending, Failure, Run, Verdict, timed_out

QEMU_COMMAND = (QEMU, "-s", str(1 << 30), "{exe}")

_GCC_COMMAND = (CROSS_GCC, "-march=rv64gc", "-mabi=lp64d")
_LINK_SECONDS = 120.0
# A runner that is a script turns a signal into an exit code. Only these words tell it from a return.
_SIGNAL_REPORTS = ("uncaught target signal", "Segmentation fault", "Illegal instruction", "Bus error")
# All that the runtime library writes to standard error.
_TIMER_REPORTS = ("Timer@", "TOTAL:")


class Runner:
    """Any number of threads may use it."""

    def __init__(self, command: list[str], seconds: float) -> None:
        self._command = command if places(command) else [*command, "{exe}"]
        self._seconds = seconds
        self.links = "exe" in places(self._command)
        self.tools = [CROSS_GCC, command[0]] if self.links else [command[0]]
        self._runtime: bytes | None = None
        self._compiling = threading.Lock()

    def load(self, job: Job) -> Run:
        if self.links:
            self._link(job)
        return partial(self._run, job, fill(self._command, {"asm": job.output, "exe": job.executable}))

    def _place_runtime(self, job: Job) -> Path:
        """The library is compiled once, for the first job that needs it."""
        source, runtime = job.folder / "sysy-runtime.c", job.folder / "sysy-runtime.o"
        with self._compiling:
            if self._runtime is None:
                source.write_text(runtime_source(), encoding="utf-8")
                done = job.call([*_GCC_COMMAND, "-O2", "-c", str(source), "-o", str(runtime)], _LINK_SECONDS)
                if done.code:
                    raise CallError(
                        "{gcc} cannot compile the runtime library:\n{said}", gcc=CROSS_GCC, said=done.said
                    )
                self._runtime = runtime.read_bytes()
        runtime.write_bytes(self._runtime)
        return runtime

    def _link(self, job: Job) -> None:
        files = map(str, (job.output, self._place_runtime(job)))
        command = [*_GCC_COMMAND, "-static", *files, "-o", str(job.executable)]
        done = job.call(command, max(self._seconds, _LINK_SECONDS), product=job.executable)
        if done.overrun or done.code:
            what = Message("{who} was stopped", who=CROSS_GCC) if done.overrun else done.describe(CROSS_GCC)
            raise Failure(Verdict.LINK_FAILED, what, done.said.replace(str(job.output), job.output.name))

    def _run(self, job: Job, command: list[str], stdin: bytes) -> Ending:
        done = job.call(command, self._seconds, stdin)
        if done.overrun is Overrun.TIME:
            raise timed_out(Message("the program"), self._seconds)
        if done.overrun:
            why = Message("the program printed more than {most} MiB", most=MOST_OUTPUT_MIB)
            raise Failure(Verdict.WRONG_OUTPUT, why)
        if done.was_killed or (done.code > 128 and any(words in done.said for words in _SIGNAL_REPORTS)):
            raise Failure(Verdict.CRASHED, done.describe(Message("the program")), done.said, cause=done.code)
        complains = any(line and not line.startswith(_TIMER_REPORTS) for line in done.said.splitlines())
        gave_up = complains and done.code != 0 and not done.stdout
        complaint = done.describe(Message("the runner")) if gave_up else None
        return Ending(done.stdout, done.code, done.said, complaint)
