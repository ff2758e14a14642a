"""Hold a call's arguments to its function's parameters."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sysy_compiler.diagnostics.diagnostic import Rule
from sysy_compiler.diagnostics.message import Message, plural
from sysy_compiler.semantics.runtime import is_input
from sysy_compiler.semantics.symbols import FunctionSymbol, quote_name
from sysy_compiler.semantics.values import UNKNOWN_SIZE, VOID_TYPE, Type, plain_type
from sysy_compiler.syntax.tree import Access, Broken, Call, Expression, StringLiteral
from sysy_compiler.syntax.walk import ungrouped

if TYPE_CHECKING:
    from sysy_compiler.semantics.expressions import ExpressionChecker

ARGUMENT_COUNT = Rule(
    "argument-count",
    what="A call has too many or too few arguments.",
    why="Each parameter takes exactly one argument.",
    example="int main() {\n    putint(1, 2);\n    return 0;\n}\n",
    fixed="int main() {\n    putint(1);\n    putint(2);\n    return 0;\n}\n",
)
ARGUMENT_TYPE = Rule(
    "argument-type",
    what="An argument does not have its parameter's shape.",
    why="An array is passed by address, so its element type and every dimension after the first must "
    "match. A scalar is not an array.",
    example="int main() {\n    int a[2];\n    return getarray(a[0]);\n}\n",
    fixed="int main() {\n    int a[2];\n    return getarray(a);\n}\n",
)
MISSING_FORMAT = Rule(
    "missing-format",
    what="The first argument of `putf` is not a string.",
    why="The string says how to print the other arguments.",
    example="int main() {\n    putf(1);\n    return 0;\n}\n",
    fixed='int main() {\n    putf("%d", 1);\n    return 0;\n}\n',
)
ASSIGN_TO_CONST = Rule(
    "assign-to-const",
    what="A `const`, or an element of one, is written to.",
    why="A constant keeps the value of its initialiser.",
    example="int main() {\n    const int n = 1;\n    n = 2;\n    return n;\n}\n",
    fixed="int main() {\n    int n = 1;\n    n = 2;\n    return n;\n}\n",
)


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
        checker.item.report(ARGUMENT_COUNT, call, _wrong_count(call, parameters))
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


def _wrong_count(call: Call, parameters: tuple[Type, ...]) -> Message:
    listed = f" ({', '.join(f'`{each}`' for each in parameters)})" if 0 < len(parameters) <= 8 else ""
    return plural(
        "`{name}` takes {count} argument{types}, but this call gives {given}",
        "`{name}` takes {count} arguments{types}, but this call gives {given}",
        len(parameters),
        name=call.name,
        types=listed,
        given=len(call.arguments),
    )


def _check_putf(checker: ExpressionChecker, call: Call) -> bool:
    arguments = call.arguments
    if arguments and isinstance(arguments[0], StringLiteral):
        for argument in arguments[1:]:
            checker.value(argument)
        return True
    if not arguments or not isinstance(arguments[0], Broken):
        message = Message('`{name}` takes a format string first, as in `{name}("%d\\n", x)`', name=call.name)
        checker.item.report(MISSING_FORMAT, arguments[0] if arguments else call, message)
    checker.check_loosely(arguments)
    return False


def _check_array(
    checker: ExpressionChecker, function: FunctionSymbol, argument: Expression, wanted: Type
) -> bool:
    found = checker.check(argument)
    if found is None:
        return False
    # The runtime's array functions see any array as one long row.
    rows_fit = function.is_runtime or _same_rows(found, wanted)
    if not (found.dimensions and found.base is wanted.base and rows_fit):
        _reject_shape(checker, function, argument, wanted, found)
        return False
    use = ungrouped(argument)
    if is_input(function) and (array := checker.item.variable(use)).is_const:
        message = Message(
            "`{function}` cannot fill `{name}`, which is `const`; declare it without `const`",
            function=function.name,
            name=array.name,
        )
        checker.item.report(ASSIGN_TO_CONST, use, message)
    return True


def _same_rows(found: Type, wanted: Type) -> bool:
    ours, theirs = found.dimensions[1:], wanted.dimensions[1:]
    pairs = zip(ours, theirs, strict=True)
    return len(ours) == len(theirs) and all(a == b or UNKNOWN_SIZE in (a, b) for a, b in pairs)


def _reject_shape(
    checker: ExpressionChecker, function: FunctionSymbol, argument: Expression, wanted: Type, found: Type
) -> None:
    use = ungrouped(argument)
    if isinstance(use, Access) and use.name in checker.scopes.doubtful:
        return
    message = Message(
        "{name} takes `{wanted}` here, but {code} has type `{found}`",
        name=quote_name(function.name),
        wanted=wanted,
        code=checker.item.quote(argument),
        found=found,
    )
    if advice := _how_to_pass(use, wanted, found):
        message = Message("{problem}; {advice}", problem=message, advice=advice)
    checker.item.report(ARGUMENT_TYPE, argument, message)


def _how_to_pass(use: Expression, wanted: Type, found: Type) -> Message | None:
    surplus = len(found.dimensions) - len(wanted.dimensions)
    if found.dimensions and wanted.dimensions and found.base is not wanted.base:
        return Message("the elements of an array are never converted")
    if surplus > 0 and wanted.dimensions:
        return plural("add {count} subscript to pass a row", "add {count} subscripts to pass a row", surplus)
    if surplus > 0:
        return plural(
            "add {count} subscript to pass an element", "add {count} subscripts to pass an element", surplus
        )
    if surplus == 0 and wanted.dimensions:
        return Message("every dimension after the first must be the same")
    if isinstance(use, Access) and len(use.subscripts) >= -surplus > 0:
        return plural(
            "leave out {count} subscript to pass the array",
            "leave out {count} subscripts to pass the array",
            -surplus,
        )
    return None
