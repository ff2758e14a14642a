"""A program under a debugger: the handle to a machine that runs in a process of its own."""

import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import IO, Any, cast

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.channel import Channel, Kind, MachineError
from sysy_compiler.machine.children import start_child
from sysy_compiler.machine.debugging.records import MOST_WATCHES, Code, Frame, Goal, Stop
from sysy_compiler.machine.findings import Rejection, Violation
from sysy_compiler.target.machines import Target

_COMMAND = (sys.executable, "-P", "-m", "sysy_compiler.machine.debugging.process")


def _checked(goal: Goal) -> Goal:
    if len(goal.watches) > MOST_WATCHES:
        raise MachineError(Message("at most {count} values can be watched at once", count=MOST_WATCHES))
    return goal


class Debuggee(AbstractContextManager["Debuggee"]):
    """Each call waits for its answer, and raises `MachineError` if the machine fails or is closed.

    Calls from several threads take turns. Only `pause` and `close` act while another call is under way.
    """

    def __init__(self, on_output: Callable[[bytes], None]) -> None:
        """`on_output` gets each byte that the program prints once, in the thread that is running it."""
        self._on_output = on_output
        self._child = start_child(_COMMAND, subprocess.DEVNULL, new_session=True)
        self._pipes = cast(IO[bytes], self._child.stdout), cast(IO[bytes], self._child.stdin)
        self._channel = Channel(*self._pipes)
        self._turn = threading.Lock()

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._child.kill()
        self._child.wait()
        for pipe in self._pipes:
            with suppress(OSError):
                pipe.close()

    def load(self, assembly: str, target: Target = Target.RV64) -> Code | Rejection:
        """Call this first, and once. The program then stands at moment 0, at the start of `main`."""
        return cast(Code | Rejection, self._ask("load", assembly, target))

    def give_input(self, data: bytes, is_last: bool = False) -> None:
        """Add to the program's input. It is kept, so a replay does not ask for it again."""
        self._ask("give_input", data, is_last)

    # Moving in time.

    def run(self, goal: Goal) -> Stop:
        """A breakpoint at the present moment does not count."""
        return cast(Stop, self._ask("run", _checked(goal)))

    def run_back(self, goal: Goal) -> Stop:
        """Go to the last earlier moment that meets the goal, or else to the start."""
        return cast(Stop, self._ask("run_back", _checked(goal)))

    def step(self, count: int = 1, watches: tuple[range, ...] = ()) -> Stop:
        """Run `count` instructions, unless one of them writes to a watched range."""
        return cast(Stop, self._ask("step", count, _checked(Goal(watches=watches)).watches))

    def step_back(self, count: int = 1) -> Stop:
        return cast(Stop, self._ask("step_back", count))

    def go_to(self, moment: int) -> Stop:
        return cast(Stop, self._ask("go_to", moment))

    def go_to_violation(self, violation: Violation) -> Stop:
        """Stop before the instruction at which a watched run, on the same input, found a rule broken."""
        return cast(Stop, self._ask("go_to_execution", violation.address, violation.execution))

    def pause(self) -> None:
        """End the run that is under way, if there is one."""
        self._channel.send(Kind.STOP)

    # Looking at the present moment.

    def where(self) -> Stop:
        return cast(Stop, self._ask("where"))

    def registers(self) -> tuple[int, ...]:
        """The bits of all 64, unsigned, numbered as in `target.registers`. A `float` is the low 32 bits."""
        return cast(tuple[int, ...], self._ask("registers"))

    def read(self, address: int, size: int) -> bytes:
        """The result is shorter if the memory ends sooner."""
        return cast(bytes, self._ask("read", address, size))

    def as_return_address(self, word: int) -> int | None:
        """A copy of the code runs, so a saved `ra` points into that. Give its place in the image."""
        return cast(int | None, self._ask("as_return_address", word))

    def frames(self, count: int) -> list[Frame]:
        """The innermost `count` calls, innermost first. `Stop.depth` says how many there are."""
        return cast(list[Frame], self._ask("frames", count))

    def _ask(self, method: str, *arguments: object) -> Any:
        with self._turn:
            self._channel.send(Kind.REQUEST, (method, arguments))
            while message := self._channel.receive():
                match message:
                    case Kind.OUTPUT, data:
                        self._on_output(data)
                    case Kind.ANSWER, answer:
                        return answer
                    case Kind.BROKEN, reason:
                        raise MachineError(reason)
        raise MachineError(
            Message("the emulator's process died with status {status}", status=self._child.wait())
        )
