"""Each request about a launched program, with its handler, and what the editor is told that we can do."""

from collections.abc import Callable

from sysy_lsp.debugger.handlers import breakpoints, code, motion, values
from sysy_lsp.debugger.handlers.context import Context
from sysy_lsp.debugger.wire import Arguments, Json

HANDLERS: dict[str, Callable[[Context, Arguments], Json]] = {
    "setBreakpoints": breakpoints.set_on_lines,
    "setFunctionBreakpoints": breakpoints.set_on_functions,
    "setInstructionBreakpoints": breakpoints.set_on_instructions,
    "setDataBreakpoints": breakpoints.set_on_data,
    "setExceptionBreakpoints": breakpoints.set_on_exceptions,
    "dataBreakpointInfo": breakpoints.offer_watch,
    "continue": motion.resume,
    "reverseContinue": motion.reverse_continue,
    "next": motion.step_over,
    "stepIn": motion.step_in,
    "stepOut": motion.step_out,
    "stepBack": motion.step_back,
    "stackTrace": values.stack_trace,
    "scopes": values.scopes,
    "variables": values.variables,
    "evaluate": values.evaluate,
    "readMemory": values.read_memory,
    "exceptionInfo": values.exception_info,
    "source": code.source,
    "disassemble": code.disassemble,
}

CAPABILITIES = (
    "supportsClipboardContext",
    "supportsConditionalBreakpoints",
    "supportsConfigurationDoneRequest",
    "supportsDataBreakpoints",
    "supportsDelayedStackTraceLoading",
    "supportsDisassembleRequest",
    "supportsEvaluateForHovers",
    "supportsExceptionInfoRequest",
    "supportsFunctionBreakpoints",
    "supportsHitConditionalBreakpoints",
    "supportsInstructionBreakpoints",
    "supportsLogPoints",
    "supportsReadMemoryRequest",
    "supportsStepBack",
    "supportsSteppingGranularity",
    "supportsTerminateRequest",
)
