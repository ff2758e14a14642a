"""The requests that move the program. Each is answered at once, and an event tells of the next stop."""

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.debugger.execution import Motion
from sysy_lsp.debugger.handlers.context import Context
from sysy_lsp.debugger.wire import Arguments, Json, RequestError


def resume(context: Context, arguments: Arguments) -> Json:
    return _move(context, context.run.execution.run())


def reverse_continue(context: Context, arguments: Arguments) -> Json:
    return _move(context, context.run.execution.run_back())


def step_over(context: Context, arguments: Arguments) -> Json:
    stepper = context.run.stepper
    return _move(
        context, stepper.over_instruction() if _is_by_instruction(arguments) else stepper.over_line()
    )


def step_in(context: Context, arguments: Arguments) -> Json:
    run = context.run
    return _move(context, run.execution.step() if _is_by_instruction(arguments) else run.stepper.into_line())


def step_out(context: Context, arguments: Arguments) -> Json:
    return _move(context, context.run.stepper.out())


def step_back(context: Context, arguments: Arguments) -> Json:
    run = context.run
    is_by_instruction = _is_by_instruction(arguments)
    return _move(context, run.execution.step_back() if is_by_instruction else run.stepper.back_line())


def _is_by_instruction(arguments: Arguments) -> bool:
    return arguments.optional("granularity", str) == "instruction"


def _move(context: Context, motion: Motion) -> Json:
    if not context.run.has_begun:
        raise RequestError(Message("the program starts with `configurationDone`"))
    context.run.move(motion)
    return {}
