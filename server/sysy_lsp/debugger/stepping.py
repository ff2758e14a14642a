"""Steps by line and by instruction, forward and back, built from runs to temporary breakpoints."""

from collections.abc import Iterable
from functools import partial

from sysy_compiler.machine.debugging.records import Frame, Stop
from sysy_lsp.debugger.code_map import CodeMap, Place
from sysy_lsp.debugger.execution import ANY_DEPTH, Execution, Motion, Progress
from sysy_lsp.debugger.stack import visible_frames


def _is_beside(place: Place, origin: Place) -> bool:
    """Whether `place` is in the same frame as `origin`, or in one that it was inlined into."""
    return any(
        place[0].function == frame.function and place[1:] == origin[index + 1 :]
        for index, frame in enumerate(origin)
    )


class Stepper:
    """Each step is a `Motion`. A breakpoint or a crash on the way ends it early."""

    def __init__(self, execution: Execution, code: CodeMap) -> None:
        self._execution = execution
        self._debuggee = execution.debuggee
        self._code = code

    def over_instruction(self) -> Motion:
        depth = self._execution.stop.depth
        yield from self._execution.step()
        if self._execution.stop.depth > depth:
            yield from self._leave(self._debuggee.frames(1)[0], self._execution.stop.depth)

    def into_line(self) -> Motion:
        if self._code.is_assembly:
            yield from self._finish_assembly_line(is_over=False)
            return
        call, depth, origin = self._origin()
        places = self._code.places

        def has_arrived(stop: Stop) -> bool:
            is_new = stop.depth != depth or places.get(stop.pc) != origin
            return stop.depth < depth or (stop.pc in self._code.statements and is_new)

        stops = self._code.statements | self._return_of(call)
        yield from self._execution.run(stops, ANY_DEPTH, has_arrived)
        yield from self._reach_a_line()

    def over_line(self) -> Motion:
        if self._code.is_assembly:
            yield from self._finish_assembly_line(is_over=True)
            return
        call, depth, origin = self._origin()
        others = {at for at in self._statements_beside(call, origin) if self._code.places[at] != origin}
        yield from self._leave(call, depth, others)
        yield from self._reach_a_line()

    def out(self) -> Motion:
        call, depth, origin = self._origin()
        places = self._code.places
        body = self._body_of(call) if len(origin) > 1 else []
        outside = {at for at in body if at in places and _is_beside(places[at], origin[1:])}
        # Optimised code mixes the caller's instructions with the callee's, so only a statement is proof.
        yield from self._leave(call, depth, outside & self._code.statements)
        yield from self._reach_a_line()

    def back_line(self) -> Motion:
        """Undo `over_line`. From the start of a function, go to the line that called it."""
        yield from self._back_to_a_statement()
        if self._code.is_assembly:
            return
        # A line may hold several statements. So go back to another line, and from there forward again.
        call, depth, line = self._origin()
        beside = self._statements_beside(call, line)
        own = {at for at in beside if self._code.places[at] == line}
        if len(own) > 1:
            yield from self._execution.rewind_to_first(own, beside - own, self._call_of(depth), depth)

    def _back_to_a_statement(self) -> Motion:
        while True:
            call, depth, origin = self._origin()
            statements = self._statements_beside(call, origin)
            has_arrived = partial(_is_at_or_outside, statements, depth)
            yield from self._execution.run_back(statements | self._call_of(depth), depth, has_arrived)
            if self._execution.stop.pc in self._code.statements:
                return

    def _finish_assembly_line(self, is_over: bool) -> Motion:
        while True:
            yield from self.over_instruction() if is_over else self._execution.step()
            if self._execution.stop.pc in self._code.statements:
                return

    def _reach_a_line(self) -> Motion:
        """After a return, pass the instructions that belong to no line."""
        while self._execution.stop.pc not in self._code.places:
            yield Progress.RUNNING  # They may form an endless loop, which a pause must be able to stop.
            yield from self.over_instruction()

    def _leave(self, call: Frame, depth: int, stops: Iterable[int] = ()) -> Motion:
        """Run until the call returns, or comes to one of `stops` itself."""
        own = set(stops)
        has_arrived = partial(_is_at_or_outside, own, depth)
        yield from self._execution.run(own | self._return_of(call), depth if own else depth - 1, has_arrived)

    def _origin(self) -> tuple[Frame, int, Place]:
        """The call that the user sees on top, its depth, and its place."""
        stop = self._execution.stop
        for frame in visible_frames(self._debuggee.frames(2), self._code):
            return frame.call, stop.depth - frame.call_index, self._code.place_of(frame.call.pc)
        return self._debuggee.frames(1)[0], stop.depth, ()

    def _body_of(self, call: Frame) -> list[int]:
        return self._code.bodies.get(self._code.functions.get(call.pc, ""), [])

    def _statements_beside(self, call: Frame, origin: Place) -> set[int]:
        if self._code.is_assembly:  # Its jumps may lead anywhere.
            return self._code.statements
        statements = self._code.statements.intersection(self._body_of(call))
        return {at for at in statements if _is_beside(self._code.places[at], origin)}

    def _return_of(self, call: Frame) -> set[int]:
        return set() if call.return_address is None else {call.return_address}

    def _call_of(self, depth: int) -> set[int]:
        """The instruction that made the call at this depth, if the program did."""
        index = self._execution.stop.depth - depth + 1
        return {frame.pc for frame in self._debuggee.frames(index + 1)[index:]}


def _is_at_or_outside(addresses: set[int], depth: int, stop: Stop) -> bool:
    return stop.depth < depth or (stop.depth == depth and stop.pc in addresses)
