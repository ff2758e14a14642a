"""What is wrong with a user's LLVM IR, by the lines and names of the IR and not of LLVM's assembly."""

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.llvm.foreign.results import IRError, Translation
from sysy_compiler.machine.findings import Finding, Rule, Violation
from sysy_lsp.cli.crashes import Crash, Frame
from sysy_lsp.cli.findings import as_crash


def refusal_as_crash(error: IRError) -> Crash:
    return Crash(error.message, [Frame(None, error.line)], False, has_run=False)


def as_ir_crash(finding: Finding, translation: Translation) -> Crash:
    crash, lines, names = as_crash(finding), translation.lines, translation.names
    stack = [Frame(name and names.get(name, name), line and lines[line - 1]) for name, line in crash.stack]
    if isinstance(finding, Violation) and finding.rule is not Rule.STORE_TO_CONSTANT:
        origin = None if finding.origin is None else lines[finding.origin]
        crash = crash._replace(message=_misuse_of_stack(finding.rule, origin))
    # The note tells of registers, which the IR does not have.
    return crash._replace(stack=stack, note=None)


def _misuse_of_stack(rule: Rule, origin: int | None) -> Message:
    """LLVM's code keeps the calling convention, so IR can break a rule only through memory."""
    if rule is Rule.UNSET_STACK_LOAD and origin:
        return Message("this uses what line {line} loaded from a stack slot that was never set", line=origin)
    if rule is Rule.UNSET_STACK_LOAD:
        return Message("this uses a value from a stack slot that was never set")
    if rule is Rule.LOAD_BELOW_SP:
        return Message("this loads from a place on the stack that belongs to no `alloca`")
    return Message("a register that was saved on the stack has changed; look for a store outside an `alloca`")
