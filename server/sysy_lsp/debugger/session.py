"""A session from `initialize` to `disconnect`. One thread answers requests and runs the program."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import BinaryIO

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.channel import MachineError
from sysy_compiler.machine.debugging.debuggee import Debuggee
from sysy_lsp.debugger.handlers.context import Context
from sysy_lsp.debugger.handlers.table import CAPABILITIES, HANDLERS
from sysy_lsp.debugger.inbox import Inbox
from sysy_lsp.debugger.inspection.values import InspectionError
from sysy_lsp.debugger.launch import Loader, read_launch
from sysy_lsp.debugger.run import THREAD, Run, output_to
from sysy_lsp.debugger.sources import SourceFile
from sysy_lsp.debugger.wire import Client, Request, RequestError
from sysy_lsp.language import choose_language, language_of_locale


class Session:
    def __init__(
        self,
        incoming: BinaryIO,
        outgoing: BinaryIO,
        load: Loader,
        explain: Callable[[Exception], Message],
        follows_locale: bool,
    ) -> None:
        """`explain` words a failure of ours, or of the system."""
        self._inbox, self._client = Inbox(incoming), Client(outgoing)
        self._load, self._explain = load, explain
        self._follows_locale = follows_locale
        self._processes = ExitStack()
        self._context: Context | None = None
        self._first_line = self._first_column = 1

    def serve(self) -> None:
        with self._processes:
            while True:
                if self._context and self._context.run.can_advance and self._inbox.is_empty():
                    self._advance(self._context.run)
                elif (request := self._inbox.take()) is None:
                    return
                elif request.command == "disconnect":
                    self._processes.close()
                    self._client.respond(request)
                    return
                else:
                    self._answer(request)

    def _advance(self, run: Run) -> None:
        try:
            with self._inbox.interrupting(run.subject.debuggee.pause):
                run.advance()
        except Exception as error:
            self._client.say(self._reason_for(error), "important")
            run.end()

    def _answer(self, request: Request) -> None:
        try:
            self._dispatch(request)
        except Exception as error:
            self._client.refuse(request, self._reason_for(error))

    def _reason_for(self, error: Exception) -> Message:
        if isinstance(error, RequestError | InspectionError):
            return error.message
        if isinstance(error, MachineError):
            return Message("cannot run the program: {reason}", reason=error)
        return self._explain(error)

    def _dispatch(self, request: Request) -> None:
        """A request that causes an event is answered before that event."""
        respond = self._client.respond
        match request.command:
            case "initialize":
                self._initialise(request)
                respond(request, dict.fromkeys(CAPABILITIES, True))
            case "launch":
                self._launch(request)
                respond(request)
                self._client.notify("initialized")  # Breakpoints can be placed only in compiled code.
            case "threads":
                respond(request, {"threads": [{"id": THREAD, "name": "main"}]})
            case "configurationDone":
                run = self._launched().run
                respond(request)
                if not run.has_begun:
                    run.begin()
            case "pause":
                run = self._launched().run
                respond(request)
                run.pause()
            case "terminate":
                run = self._launched().run
                respond(request)
                run.end()
            case command if command in HANDLERS:
                respond(request, HANDLERS[command](self._launched(), request.arguments))
            case command:
                raise RequestError(Message("the debugger has no request `{name}`", name=command))

    def _initialise(self, request: Request) -> None:
        if request.arguments.optional("pathFormat", str) not in (None, "path"):
            raise RequestError(Message("the debugger takes paths, not URIs"))
        if self._follows_locale and (locale := request.arguments.optional("locale", str)):
            choose_language(language_of_locale(locale))
        self._first_line = 0 if request.arguments.optional("linesStartAt1", bool) is False else 1
        self._first_column = 0 if request.arguments.optional("columnsStartAt1", bool) is False else 1

    def _launch(self, request: Request) -> None:
        if self._context:
            raise RequestError(Message("a session debugs one program, and this one has its own"))
        launch = read_launch(request.arguments)
        with ExitStack() as processes:
            # The machine starts first, so that it loads the emulator while the program is compiled.
            debuggee = processes.enter_context(Debuggee(output_to(self._client)))
            source = SourceFile(launch.program)
            run = Run(self._load(launch, self._client.say), source, debuggee, self._client)
            run.find_broken_rule(self._inbox.is_ending)
            self._processes.push(processes.pop_all())
        self._context = Context(run, self._first_line, self._first_column)

    def _launched(self) -> Context:
        if self._context is None:
            raise RequestError(Message("no program has been launched"))
        return self._context
