"""Hold a call's arguments to its function's parameters."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sysy_compiler.diagnostics import semantic_rules as rules
from sysy_compiler.semantics.runtime import is_input
from sysy_compiler.semantics.symbols import FunctionSymbol, GlobalSymbol, LocalSymbol
from sysy_compiler.semantics.values import UNKNOWN_SIZE, VOID_TYPE, Type, plain_type
from sysy_compiler.semantics.wording import count, quote, quote_name
from sysy_compiler.syntax.tree import Access, Broken, Call, Expression, StringLiteral
from sysy_compiler.syntax.walk import ungrouped

if TYPE_CHECKING:
    from sysy_compiler.semantics.expressions import ExpressionChecker


def check_call(checker: ExpressionChecker, call: Call) -> Type | None:
    function = checker.scopes.function(call)
    if function is None:
        checker.check_loosely(call.arguments)
        return None
    if not _check_arguments(checker, call, function):
        checker.item.faulty_calls.add(call.id)
    return plain_type(function.result) if call.complete else None


def _check_arguments(checker: ExpressionChecker, call: Call, function: FunctionSymbol) -> bool:
    parameters, arguments = function.parameters, call.arguments
    if call.complete and parameters is None and function.is_runtime:
        return _check_putf(checker, call)
    if not call.complete or parameters is None:
        checker.check_loosely(arguments)
        return False
    if len(arguments) != len(parameters):
        listed = f" ({', '.join(f'`{each}`' for each in parameters)})" if 0 < len(parameters) <= 8 else ""
        message = f"`{call.name}` takes {count(len(parameters), 'argument')}{listed}"
        checker.item.report(rules.ARGUMENT_COUNT, call, f"{message}, but this call gives {len(arguments)}")
        checker.check_loosely(arguments)
        return False
    fits = True
    for argument, parameter in zip(arguments, parameters, strict=True):
        if parameter.dimensions:
            fits &= _check_array(checker, function, argument, parameter)
        elif (found := checker.check(argument)) is VOID_TYPE:
            checker.reject_value(argument, found)
        elif found is not None and found.dimensions:
            _reject_shape(checker, function, argument, parameter, found)
    return fits


def _check_putf(checker: ExpressionChecker, call: Call) -> bool:
    arguments = call.arguments
    has_format = bool(arguments) and isinstance(arguments[0], StringLiteral)
    if has_format:
        for argument in arguments[1:]:
            checker.value(argument)
        return True
    if not arguments or not isinstance(arguments[0], Broken):
        message = '`putf` takes a format string first, as in `putf("%d\\n", x)`'
        checker.item.report(rules.MISSING_FORMAT, arguments[0] if arguments else call, message)
    checker.check_loosely(arguments)
    return False


def _check_array(
    checker: ExpressionChecker, function: FunctionSymbol, argument: Expression, wanted: Type
) -> bool:
    found = checker.check(argument)
    if found is None:
        return False
    # The runtime's array functions see any array as one long row.
    if not (
        found.dimensions and found.base is wanted.base and (function.is_runtime or _same_rows(found, wanted))
    ):
        _reject_shape(checker, function, argument, wanted, found)
        return False
    if is_input(function):
        use = ungrouped(argument)
        array = checker.item.symbols[use.id]
        if isinstance(array, LocalSymbol | GlobalSymbol) and array.is_const:
            message = (
                f"`{function.name}` cannot fill `{array.name}`, which is `const`; declare it without `const`"
            )
            checker.item.report(rules.ASSIGN_TO_CONST, use, message)
    return True


def _same_rows(found: Type, wanted: Type) -> bool:
    ours, theirs = found.dimensions[1:], wanted.dimensions[1:]
    return ours == theirs or (
        len(ours) == len(theirs)
        and all(a == b or UNKNOWN_SIZE in (a, b) for a, b in zip(ours, theirs, strict=True))
    )


def _reject_shape(
    checker: ExpressionChecker, function: FunctionSymbol, argument: Expression, wanted: Type, found: Type
) -> None:
    use = ungrouped(argument)
    if isinstance(use, Access) and use.name in checker.scopes.doubtful:
        return
    message = (
        f"{quote_name(function.name)} takes `{wanted}` here, "
        f"but {quote(checker.item, argument)} has type `{found}`"
    )
    surplus = len(found.dimensions) - len(wanted.dimensions)
    if found.dimensions and wanted.dimensions and found.base is not wanted.base:
        message += "; the elements of an array are never converted"
    elif surplus > 0:
        message += (
            f"; add {count(surplus, 'subscript')} to pass {'a row' if wanted.dimensions else 'an element'}"
        )
    elif surplus == 0 and wanted.dimensions:
        message += "; every dimension after the first must be the same"
    elif isinstance(use, Access) and len(use.subscripts) >= -surplus > 0:
        message += f"; leave out {count(-surplus, 'subscript')} to pass the array"
    checker.item.report(rules.ARGUMENT_TYPE, argument, message)
