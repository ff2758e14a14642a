"""Run a compiler's LLVM IR on our machine, and tell what happens by the lines and names of the IR."""

import re
import threading

from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.foreign_ir import IRError, translate_ir
from sysy_compiler.machine.findings import Finding, Rejection
from sysy_compiler.machine.launch import MachineError
from sysy_compiler.target.machines import Target
from sysy_lsp.cli.crashes import crash_as_text
from sysy_lsp.cli.exits import CallError
from sysy_lsp.cli.findings import finding_as_text
from sysy_lsp.cli.ir_findings import as_ir_crash
from sysy_lsp.cli.suite.emulation import Emulation
from sysy_lsp.cli.suite.excerpts import excerpt
from sysy_lsp.cli.suite.verdicts import Failure, Verdict

_DIRECTIVE = re.compile(r"^[ \t]*+\.globa?l\s", re.MULTILINE)


class IREmulation(Emulation):
    def __init__(self, text: str, name: str, seconds: float, stop: threading.Event) -> None:
        try:
            self._translation = translate_ir(text)
        except IRError as error:
            failure = Failure(Verdict.LINK_FAILED, error.message, cause=error.message.template)
            if _DIRECTIVE.search(text):
                hint = Message("this looks like assembly: use `--target rv64` or `--target rv32`")
                failure.message = Message("{cause}; {hint}", cause=error.message, hint=hint)
            if error.line:
                report = finding_as_text(Rejection(error.message, error.line - 1), name, text)
                failure.detail, failure.assembly_line = (excerpt(report),), error.line
            raise failure from None
        except MachineError as error:
            raise CallError("cannot run the programs: {reason}", reason=error) from None
        super().__init__(self._translation.assembly, name, Target.RV64, seconds, stop)
        self._text = text

    def name_of(self, symbol: str) -> str:
        return self._translation.names.get(symbol, symbol)

    def _report(self, finding: Finding) -> tuple[str, int | None]:
        crash = as_ir_crash(finding, self._translation)
        report = crash_as_text(crash, self._name, LineIndex(self._text))
        return excerpt(report), crash.stack[0].line if crash.stack else None
