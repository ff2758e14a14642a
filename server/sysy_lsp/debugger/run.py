"""One launched program: its machine, whether it is moving, and what the editor is told when it stops."""

import threading
from codecs import getincrementaldecoder
from collections.abc import Callable

from sysy_compiler.checks.failure import read_failure
from sysy_compiler.checks.runtime import Check
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.checked import INVALID
from sysy_compiler.machine.debugging.debuggee import Debuggee
from sysy_compiler.machine.debugging.records import Code, Reason, Stop
from sysy_compiler.machine.findings import Rejection, Violation
from sysy_compiler.machine.launch import FAULTED, Machine, Watch
from sysy_compiler.machine.wording import headline
from sysy_lsp.debugger.breakpoints import Breakpoints, Group, Hit
from sysy_lsp.debugger.code_map import CodeMap
from sysy_lsp.debugger.execution import Execution, Halt, Motion, Progress
from sysy_lsp.debugger.inspection.state import Subject
from sysy_lsp.debugger.launch import Program
from sysy_lsp.debugger.sources import SourceFile
from sysy_lsp.debugger.stepping import Stepper
from sysy_lsp.debugger.view import Problem, View
from sysy_lsp.debugger.wire import Client, RequestError

THREAD = 1
"""DAP wants a number for the program's one thread."""
END_OF_INPUT = "EOF"

_WATCH_SECONDS = 60
_STOP_REASONS = {
    Group.SAVED_LINES: "breakpoint",
    Group.LAUNCHED_LINES: "breakpoint",
    Group.FUNCTIONS: "function breakpoint",
    Group.INSTRUCTIONS: "instruction breakpoint",
    Group.DATA: "data breakpoint",
}


def output_to(client: Client) -> Callable[[bytes], None]:
    decoder = getincrementaldecoder("utf-8")("replace")  # A character's bytes may come in two parts.
    return lambda data: client.notify("output", category="stdout", output=decoder.decode(data))


def _load(program: Program, debuggee: Debuggee) -> Code:
    code = debuggee.load(program.assembly, program.launch.target)
    if not isinstance(code, Rejection):
        return code
    if code.line is None or program.build:
        raise RequestError(Message("cannot run the program: {reason}", reason=code.message))
    place = f"{program.launch.program.name}:{code.line + 1}"
    raise RequestError(Message("{place}: {reason}", place=place, reason=code.message))


class Run:
    def __init__(self, program: Program, source: SourceFile, debuggee: Debuggee, client: Client) -> None:
        self.program, self.source, self._client = program, source, client
        self.subject = Subject(debuggee, _load(program, debuggee), program.build)
        self.code = CodeMap(self.subject.code, program.build)
        self.breakpoints = Breakpoints(self.subject, self.code, client.say)
        self.execution = Execution(debuggee, self.breakpoints)
        self.stepper = Stepper(self.execution, self.code)
        self.has_begun = self.has_ended = False
        self._motion: Motion | None = None
        self._progress = Progress.RUNNING
        self._view = View(self.subject, self.code, self.execution.stop)
        self._violation: Violation | None = None
        self._takes_input = program.input is None
        if program.input is not None:
            debuggee.give_input(program.input, is_last=True)

    @property
    def is_moving(self) -> bool:
        return self._motion is not None

    @property
    def can_advance(self) -> bool:
        return self.is_moving and self._progress is Progress.RUNNING

    @property
    def view(self) -> View:
        if self.has_ended:
            raise RequestError(Message("the program has ended"))
        if self.is_moving:
            raise RequestError(Message("the program is running; pause it first"))
        return self._view

    def find_broken_rule(self, cancel: threading.Event) -> None:
        """Run the program once under watch, so that it can start at the first rule that it breaks."""
        launch = self.program.launch
        if launch.watch is Watch.OFF:
            return
        with Machine(cancel) as machine:
            given = self.program.input or b""
            outcome = machine.run(
                self.program.assembly, given, True, _WATCH_SECONDS, target=launch.target, watch=launch.watch
            )
        self._violation = outcome.violation
        if self._takes_input:
            self.type(END_OF_INPUT)
        if outcome.timed_out:
            self._client.say(
                Message("No rule was broken in the first {n} s of a watched run.", n=_WATCH_SECONDS)
            )
        elif not outcome.violation:
            self._client.say(Message("A watched run broke no rule."))

    def begin(self) -> None:
        self.has_begun = True
        if self._violation:
            self.move(self.execution.go_to_violation(self._violation))
        elif self.program.launch.stops_on_entry:
            self._announce("entry")
        else:
            self.move(self.execution.begin())

    def move(self, motion: Motion) -> None:
        self.breakpoints.look_at_variables(self.view.stop)
        self._motion, self._progress = motion, Progress.RUNNING

    def advance(self) -> None:
        """Take the motion through one run of the machine."""
        assert self._motion
        try:
            self._progress = next(self._motion)
        except StopIteration:
            self._arrive()
        except Halt as halt:
            self._halt(halt.hit)
        else:
            if self._progress is Progress.NEEDS_INPUT:
                hint = Message("Waiting for input. Type a line here, or `{end}` to end it.", end=END_OF_INPUT)
                self._client.say(hint)

    def pause(self) -> None:
        if self.is_moving:
            self._violation = None
            self._announce("pause")

    def type(self, line: str) -> None:
        if not self._takes_input:
            raise RequestError(Message("the program is running, and takes no more input"))
        self._takes_input = line.strip() != END_OF_INPUT
        data = f"{line}\n".encode(errors="replace") if self._takes_input else b""
        self.subject.debuggee.give_input(data, is_last=not self._takes_input)
        self._progress = Progress.RUNNING

    def end(self, exit_code: int | None = None) -> None:
        if not self.has_ended:
            self.has_ended, self._motion = True, None
            self.subject.debuggee.close()
            if exit_code is not None:
                self._client.say(Message("The program ended with exit code {code}.", code=exit_code))
                self._client.notify("exited", exitCode=exit_code)
            self._client.notify("terminated")

    def _arrive(self) -> None:
        violation, self._violation = self._violation, None
        if violation is None:
            self._announce("step")
        elif self.execution.stop.pc == violation.address:
            self._report(Problem(violation.rule.code, headline(violation)))
        else:
            self._client.say(Message("Only the watched run came to this: {rule}", rule=headline(violation)))
            self._motion = self.execution.run()

    def _halt(self, hit: Hit | None) -> None:
        stop = self.execution.stop
        if hit:
            self._announce(
                _STOP_REASONS[hit.group], hitBreakpointIds=[each.number for each in hit.breakpoints]
            )
        elif stop.reason is Reason.START:
            self._announce("entry")
        elif stop.reason is Reason.EXIT:
            self.end(stop.code)
        elif stop.report and stop.report[0] == Check.FINISHED:
            self.end(stop.report[3] & 255)
        elif (stop.reason, stop.moment) == (self._view.stop.reason, self._view.stop.moment):
            self.end(FAULTED if stop.fault else INVALID)  # The user has seen it, and chose to go on.
        else:
            self._report(self._problem_at(stop))

    def _problem_at(self, stop: Stop) -> Problem:
        if stop.fault:
            return Problem("crash", stop.fault.message)
        assert self.program.build
        program = self.program.build.program
        failure = read_failure(program, stop.report)
        return Problem(failure.code, failure.message, program.lines.line_of(failure.site.span[0]))

    def _report(self, problem: Problem) -> None:
        self._client.say(f"{problem.code}: {problem.message}", "stderr")
        self._announce("exception", problem, text=str(problem.message))

    def _announce(self, reason: str, problem: Problem | None = None, **details: object) -> None:
        self._motion = None
        self._view = View(self.subject, self.code, self.execution.stop, problem)
        self._client.notify("stopped", reason=reason, threadId=THREAD, allThreadsStopped=True, **details)
