"""The words for what the machine found wrong with a user's assembly."""

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.findings import Fault, Finding, Rejection, Rule, Violation
from sysy_compiler.target.registers import NAMES


def headline(finding: Finding) -> Message:
    """The cause alone, in one line."""
    return finding.message if isinstance(finding, Fault | Rejection) else _broken_rule(finding)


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
