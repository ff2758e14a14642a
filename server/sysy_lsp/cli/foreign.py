"""`--run` and `--profile` of code that another compiler wrote."""

import time
from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.llvm.foreign.results import IRError, Translation
from sysy_compiler.machine.findings import Finding
from sysy_compiler.machine.launch import Machine, Outcome, Watch
from sysy_compiler.target.machines import Target
from sysy_lsp.cli.console import complain, print_message
from sysy_lsp.cli.crashes import Crash, crash_as_text
from sysy_lsp.cli.exits import CallError, Exit
from sysy_lsp.cli.findings import as_crash
from sysy_lsp.cli.inputs import as_utf8, read_data, with_line_feeds
from sysy_lsp.cli.ir_findings import as_ir_crash, refusal_as_crash
from sysy_lsp.cli.running import explain_timeout, record_crash, running

_IR_SUFFIX = ".ll"
_SUFFIXES = (".s", ".asm", _IR_SUFFIX)
_WATCH_SLOWDOWN, _WATCH_SECONDS = 30, 5.0
"""With no `--timeout`, a repeated run may take so many times as long as the first, and so much more."""


class Foreign(NamedTuple):
    name: str
    text: str
    target: Target
    translation: Translation | None = None
    """What LLVM made of the text, if that is IR."""

    @property
    def assembly(self) -> str:
        return self.translation.assembly if self.translation else self.text


def read_foreign(arguments: Namespace) -> Foreign | Exit | None:
    """None if the file is SysY. If it is IR with an error, print that and give the code to end with."""
    name = arguments.files[0]
    if Path(name).suffix.lower() not in _SUFFIXES:
        if arguments.check_abi or arguments.target not in (None, "rv64"):
            flag = "--check-abi" if arguments.check_abi else "--target"
            raise CallError(
                "{flag} is for another compiler's output, but {name} is SysY", flag=flag, name=name
            )
        return None
    for_sysy = {
        "--checked": arguments.checked,
        "-O": arguments.level,
        "--disable": arguments.disable,
        "--ignore": arguments.ignore,
    }
    for flag, given in for_sysy.items():
        if given:
            raise CallError("{flag} is for SysY, but {name} is already compiled", flag=flag, name=name)
    is_ir = Path(name).suffix.lower() == _IR_SUFFIX
    if arguments.target == "rv32" and is_ir:
        raise CallError("--target rv32 is for assembly; LLVM IR, such as {name}, runs as RV64", name=name)
    if arguments.target == "llvm" and not is_ir:
        raise CallError("--target llvm is for a .ll file, but {name} is assembly", name=name)
    # A string in another encoding keeps its bytes.
    text = with_line_feeds(as_utf8(read_data(Path(name)), name)).decode(errors="surrogateescape")
    if is_ir:
        return _translate(name, text, arguments)
    return Foreign(name, text, Target(arguments.target or "rv64"))


def _translate(name: str, text: str, arguments: Namespace) -> Foreign | Exit:
    from sysy_compiler.driver.foreign_ir import translate_ir

    try:
        with running():
            return Foreign(name, text, Target.RV64, translate_ir(text))
    except IRError as error:
        crash = refusal_as_crash(error)
        print_message(crash_as_text(crash, name, LineIndex(text)))
        record_crash(arguments, crash)
        return Exit.PROGRAM_ERRORS


class ForeignRun:
    """One run on `machine`, and the account of how it ended."""

    def __init__(self, code: Foreign, machine: Machine, arguments: Namespace) -> None:
        self._code, self._machine, self._arguments = code, machine, arguments
        self._stdin: bytes | None = None
        self._seconds = 0.0

    def run(self, stdin: bytes | None, profile: bool = False) -> Outcome:
        code, timeout, start = self._code, self._arguments.timeout, time.monotonic()
        watch = Watch.ABI if self._arguments.check_abi else Watch.OFF
        with running():
            outcome = self._machine.run(code.assembly, stdin, False, timeout, profile, code.target, watch)
        self._seconds = time.monotonic() - start
        self._stdin = b"".join(self._machine.input_given) if stdin is None else stdin
        return outcome

    def explain(self, outcome: Outcome) -> int:
        """Say what went wrong, if anything did, and give the exit code."""
        explain_timeout(outcome, self._arguments)
        crash = outcome.finding and self._show(outcome.finding)
        failed = outcome.fault or outcome.timed_out
        if failed and not self._arguments.check_abi and (cause := self._cause_of(outcome)):
            complain(Message("the run was repeated under watch, and this went wrong first:"))
            crash = self._show(cause)
        if crash:
            record_crash(self._arguments, crash)
        return Exit.PROGRAM_ERRORS if outcome.rejection or outcome.violation else outcome.code

    def _cause_of(self, failure: Outcome) -> Finding | None:
        """The first broken rule, or else the place of a crash that had none."""
        code = self._code
        timeout = self._arguments.timeout or _WATCH_SLOWDOWN * self._seconds + _WATCH_SECONDS
        with Machine() as machine, running():
            again = machine.run(code.assembly, self._stdin, True, timeout, False, code.target, Watch.USES)
        if failure.fault and failure.fault.line is None and again.fault and again.fault.line is not None:
            return again.fault
        return again.violation

    def _show(self, finding: Finding) -> Crash:
        code = self._code
        crash = as_ir_crash(finding, code.translation) if code.translation else as_crash(finding)
        print_message(crash_as_text(crash, code.name, LineIndex(code.text)))
        return crash
