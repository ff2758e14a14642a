"""The report on what the machine found wrong with a user's assembly."""

from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.findings import Finding, Operand, Rejection, Violation
from sysy_compiler.machine.wording import headline
from sysy_compiler.target.registers import NAMES
from sysy_lsp.cli.crashes import Crash, Frame, crash_as_text


def finding_as_text(finding: Finding, name: str, assembly: str) -> str:
    """The whole report on the file `name`: the cause, the instruction and the call stack."""
    return crash_as_text(as_crash(finding), name, LineIndex(assembly))


def as_crash(finding: Finding) -> Crash:
    message = headline(finding)
    if finding.line is None:
        return Crash(message, [], True)
    if isinstance(finding, Rejection):
        return Crash(message, [Frame(None, finding.line + 1)], False, has_run=False)
    names = iter(finding.functions)
    stack = [Frame(next(names, "") or None, line + 1) for line in (finding.line, *finding.callers)]
    if isinstance(finding, Violation):
        return Crash(message, stack, finding.is_cut, finding.rule.code)
    return Crash(message, stack, finding.is_cut, note=finding.operand and _computation(finding.operand))


def _computation(operand: Operand) -> Message:
    sign = "-" if operand.offset < 0 else "+"
    return Message(
        "the address is `{register}` {sign} {offset}, and `{register}` holds {value:#x}",
        register=NAMES[operand.register],
        sign=sign,
        offset=abs(operand.offset),
        value=operand.value,
    )
