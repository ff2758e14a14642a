"""The requests that look at a stopped program: its stack, its variables and its memory."""

from base64 import b64encode

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.debugger.handlers.context import Context
from sysy_lsp.debugger.inspection.entries import Entry
from sysy_lsp.debugger.stack import VisibleFrame
from sysy_lsp.debugger.view import View
from sysy_lsp.debugger.wire import Arguments, Json, RequestError

_MOST_FRAMES = 1000
"""In one answer. An endless recursion has millions."""
_MOST_BYTES = 1 << 24


def stack_trace(context: Context, arguments: Arguments) -> Json:
    view, source = context.run.view, context.run.source.as_json()
    start = max(0, arguments.optional("startFrame", int) or 0)
    end = start + min(max(0, arguments.optional("levels", int) or 0) or _MOST_FRAMES, _MOST_FRAMES)
    frames = view.frames(end + 1)
    shown = []
    for number, frame in enumerate(frames[start:end], start + 1):
        address = view.stop.pc if number == 1 else frame.call.pc
        shown.append(
            {
                "id": number,
                "name": _title(context, frame),
                "source": source,
                "line": frame.line + context.first_line,
                "column": context.first_column,
                "instructionPointerReference": hex(address),
                "assemblyLine": context.run.code.image.line_at(address),
            }
        )
    # Inlined calls are counted only as far as the stack has been read. DAP lets the total grow.
    total = len(frames) if len(frames) <= end else len(frames) + view.stop.depth - 1 - frames[-1].call_index
    return {"stackFrames": shown, "totalFrames": total}


def _title(context: Context, frame: VisibleFrame) -> str:
    code = context.run.code
    if code.is_assembly:
        return frame.function
    given = context.run.view.inspect(frame).arguments()
    call = f"{frame.function}({', '.join(f'{each.name} = {each.value}' for each in given)})"
    is_inlined = frame.inline_index < len(code.place_of(frame.call.pc)) - 1
    return str(Message("{call} [inlined]", call=call)) if is_inlined else call


def scopes(context: Context, arguments: Arguments) -> Json:
    view = context.run.view
    frame = view.frame(arguments.required("frameId", int))
    shown = [
        {
            "name": str(scope.name),
            "variablesReference": view.refer_to(frame, scope.children),
            "expensive": False,
        }
        | ({"presentationHint": scope.hint} if scope.hint else {})
        for scope in view.inspect(frame).scopes()
    ]
    return {"scopes": shown}


def variables(context: Context, arguments: Arguments) -> Json:
    view = context.run.view
    frame, children = view.container(arguments.required("variablesReference", int))
    shown = [
        {"name": str(entry.name), "value": entry.annotated, **_details(view, frame, entry)}
        | ({"evaluateName": entry.expression} if entry.expression else {})
        for entry in children()
    ]
    return {"variables": shown}


def evaluate(context: Context, arguments: Arguments) -> Json:
    """While the program runs, what is typed in the debug console is its input."""
    run, text = context.run, arguments.required("expression", str)
    purpose = arguments.optional("context", str)
    if run.is_moving and purpose == "repl":
        run.type(text)
        return {"result": "", "variablesReference": 0}
    frame = run.view.frame(arguments.optional("frameId", int))
    entry = run.view.inspect(frame).evaluate(text)
    result = str(entry.value) if purpose == "clipboard" else entry.annotated
    return {"result": result, **_details(run.view, frame, entry)}


def _details(view: View, frame: VisibleFrame, entry: Entry) -> Json:
    details: Json = {"variablesReference": view.refer_to(frame, entry.children)}
    if entry.type:
        details["type"] = entry.type
    if entry.address is not None:
        details["memoryReference"] = hex(entry.address)
    return details


def read_memory(context: Context, arguments: Arguments) -> Json:
    address = arguments.address("memoryReference")
    count = min(max(0, arguments.required("count", int)), _MOST_BYTES)
    debuggee = context.run.view.state.debuggee
    data = debuggee.read(address, count) if address >= 0 and count else b""
    return {"address": hex(address), "data": b64encode(data).decode(), "unreadableBytes": count - len(data)}


def exception_info(context: Context, arguments: Arguments) -> Json:
    if (problem := context.run.view.problem) is None:
        raise RequestError(Message("nothing went wrong at this stop"))
    return {"exceptionId": problem.code, "description": str(problem.message), "breakMode": "always"}
