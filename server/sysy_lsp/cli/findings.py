"""The words for what the machine found wrong with a user's assembly."""

from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.findings import Fault, Finding, Operand, Rejection, Rule, Violation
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
        return Crash(message, stack, finding.is_cut, finding.rule.name.lower().replace("_", "-"))
    return Crash(message, stack, finding.is_cut, note=finding.operand and _computation(finding.operand))


def headline(finding: Finding) -> Message:
    """The cause alone, in one line."""
    return finding.message if isinstance(finding, Fault | Rejection) else _broken_rule(finding)


def _computation(operand: Operand) -> Message:
    sign = "-" if operand.offset < 0 else "+"
    return Message(
        "the address is `{register}` {sign} {offset}, and `{register}` holds {value:#x}",
        register=NAMES[operand.register],
        sign=sign,
        offset=abs(operand.offset),
        value=operand.value,
    )


def _broken_rule(violation: Violation) -> Message:
    callee, register, amount = violation.callee, NAMES[violation.register], abs(violation.amount)
    line, origin = violation.line + 1, "?" if violation.origin is None else violation.origin + 1
    match violation.rule:
        case _ if violation.copied is not None:
            read = _broken_rule(violation._replace(line=violation.copied, copied=None))
            return Message("{read}; line {line} used the copy", read=read, line=line)
        case Rule.SAVED_REGISTER_READ:
            return Message(
                "`{callee}` returned with `{register}` changed (written on line {origin}), "
                "and line {line} then read it",
                callee=callee,
                register=register,
                origin=origin,
                line=line,
            )
        case Rule.SAVED_REGISTER_CHANGED:
            return Message(
                "`{callee}` returned with `{register}` changed (written on line {origin}); "
                "a function must restore each saved register",
                callee=callee,
                register=register,
                origin=origin,
            )
        case Rule.TEMPORARY_READ:
            return Message(
                "the call of `{callee}` on line {origin} overwrote `{register}`, "
                "and line {line} then read it",
                line=line,
                register=register,
                callee=callee,
                origin=origin,
            )
        case Rule.SP_NOT_RESTORED if violation.amount < 0:
            return Message("`{callee}` returned with `sp` {n} bytes too low", callee=callee, n=amount)
        case Rule.SP_NOT_RESTORED:
            return Message("`{callee}` returned with `sp` {n} bytes too high", callee=callee, n=amount)
        case Rule.RA_NOT_RESTORED:
            return Message(
                "`{callee}` did not return to its caller: `ra` was written on line {origin}, "
                "and does not hold the return address",
                callee=callee,
                origin=origin,
            )
        case Rule.SP_MISALIGNED:
            return Message(
                "`{callee}` is called with `sp` {n} bytes past a multiple of 16", callee=callee, n=amount
            )
        case Rule.UNSET_STACK_LOAD if violation.origin is None:
            return Message(
                "line {line} used a value that the runtime loaded from the stack, "
                "where nothing had been stored",
                line=line,
            )
        case Rule.UNSET_STACK_LOAD:
            return Message(
                "line {origin} loaded from {n}(sp), where nothing had been stored, "
                "and line {line} then used the value",
                origin=origin,
                n=amount,
                line=line,
            )
        case Rule.LOAD_BELOW_SP:
            return Message("this loads from {n} bytes below `sp`, which is outside every frame", n=amount)
        case Rule.STORE_TO_CONSTANT:
            return Message("this stores to constants, which are read-only")
