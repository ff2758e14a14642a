"""The requests that set breakpoints. One that cannot be set is reported as unverified, with the reason."""

from collections.abc import Callable

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.debugging.records import MOST_WATCHES
from sysy_lsp.debugger.breakpoints import Group, Site
from sysy_lsp.debugger.handlers.context import Context
from sysy_lsp.debugger.inspection.entries import Entry
from sysy_lsp.debugger.inspection.values import InspectionError
from sysy_lsp.debugger.sources import LAUNCHED_TEXT
from sysy_lsp.debugger.stack import VisibleFrame
from sysy_lsp.debugger.triggers import Terms
from sysy_lsp.debugger.view import View
from sysy_lsp.debugger.watchpoints import watch_for
from sysy_lsp.debugger.wire import Arguments, Json, RequestError


def set_on_lines(context: Context, arguments: Arguments) -> Json:
    run, source = context.run, Arguments(arguments.required("source", dict))
    is_launched_text = source.optional("sourceReference", int) == LAUNCHED_TEXT
    if not is_launched_text and not run.source.is_named_by(source):
        reason = Message("this file is not the one that is being debugged")
        return {"breakpoints": [_unverified(reason) for _ in arguments.objects("breakpoints")]}
    launched_lines = None if is_launched_text else run.source.launched_lines()
    shown_lines = {old: new for new, old in (launched_lines or {}).items()}

    def locate(wanted: Arguments) -> tuple[Site, Json]:
        line = wanted.required("line", int) - context.first_line
        if launched_lines is not None and line not in launched_lines:
            raise RequestError(Message("the running program does not have this line; restart to use it"))
        found = run.code.find_line(line if launched_lines is None else launched_lines[line])
        if found is None:
            raise RequestError(Message("no code was made for this line, or after it in its function"))
        shown = found[0] if launched_lines is None else shown_lines.get(found[0], line)
        return found[1], {"line": shown + context.first_line}

    return _replace(
        context, Group.LAUNCHED_LINES if is_launched_text else Group.SAVED_LINES, arguments, locate
    )


def set_on_functions(context: Context, arguments: Arguments) -> Json:
    def locate(wanted: Arguments) -> tuple[Site, Json]:
        name = wanted.required("name", str).strip()
        if addresses := context.run.code.find_function(name):
            return addresses, {}
        raise RequestError(Message("the program has no code for a function `{name}`", name=name))

    return _replace(context, Group.FUNCTIONS, arguments, locate)


def set_on_instructions(context: Context, arguments: Arguments) -> Json:
    def locate(wanted: Arguments) -> tuple[Site, Json]:
        address = wanted.address("instructionReference")
        if address not in context.run.code.instructions:
            raise RequestError(Message("no instruction of the program starts at {at:#x}", at=address))
        return frozenset([address]), {"instructionReference": hex(address)}

    return _replace(context, Group.INSTRUCTIONS, arguments, locate)


def set_on_data(context: Context, arguments: Arguments) -> Json:
    def locate(wanted: Arguments) -> tuple[Site, Json]:
        if watch := context.watches.get(wanted.required("dataId", str)):
            return watch, {}
        raise RequestError(Message("this watchpoint belongs to an earlier run"))

    if len(arguments.objects("breakpoints")) > MOST_WATCHES:
        raise RequestError(Message("at most {most} watchpoints can be set", most=MOST_WATCHES))
    run, answer = context.run, _replace(context, Group.DATA, arguments, locate)
    if run.is_moving:
        run.breakpoints.look_at_variables(run.execution.stop)
    return answer


def set_on_exceptions(context: Context, arguments: Arguments) -> Json:
    """Editors send this even though we offer no choice: a crash always stops."""
    return {}


def offer_watch(context: Context, arguments: Arguments) -> Json:
    view = context.run.view
    try:
        entry, frame = _find_entry(view, arguments)
        watch = watch_for(entry, frame, view.state, view.stop, context.run.code)
    except InspectionError as error:
        return {"dataId": None, "description": str(error.message)}
    name = f"{len(context.watches)}:{watch.name}"
    context.watches[name] = watch
    return {"dataId": name, "description": watch.name, "accessTypes": ["write"], "canPersist": False}


def _find_entry(view: View, arguments: Arguments) -> tuple[Entry, VisibleFrame]:
    name = arguments.required("name", str)
    if reference := arguments.optional("variablesReference", int):
        frame, children = view.container(reference)
        for entry in children():
            if str(entry.name) == name:
                return entry, frame
    else:
        frame = view.frame(arguments.optional("frameId", int))
    return view.inspect(frame).evaluate(name), frame


def _replace(
    context: Context, group: Group, arguments: Arguments, locate: Callable[[Arguments], tuple[Site, Json]]
) -> Json:
    """`locate` gives a breakpoint's site, and what the editor is to be told of it."""
    made, answers = [], []
    for wanted in arguments.objects("breakpoints"):
        try:
            site, details = locate(wanted)
            made.append(context.run.breakpoints.make(group, site, Terms.read(wanted)))
            answers.append({"id": made[-1].number, "verified": True, **details})
        except (RequestError, InspectionError) as error:
            answers.append(_unverified(error.message))
    context.run.breakpoints.replace(group, made)
    return {"breakpoints": answers}


def _unverified(reason: Message) -> Json:
    return {"verified": False, "message": str(reason)}
