"""What the user is told of an exception: a wrong call, a want of memory, or a bug of ours."""

import errno
import os
import re
import threading
from typing import NamedTuple

from sysy_compiler.diagnostics.bugs import CompilerBug
from sysy_compiler.diagnostics.message import Message
from sysy_lsp.cli.console import complain
from sysy_lsp.cli.exits import CallError, Exit
from sysy_lsp.cli.interrupts import was_interrupted

# As Python, the dynamic loader, C++ and LLVM say it. From a worker, only the words arrive.
_NO_MEMORY = re.compile(
    "MemoryError|start new thread|failed to map segment|bad_alloc|out of memory|[Cc]annot allocate memory"
)


class Explanation(NamedTuple):
    code: Exit
    message: Message


def explain(error: BaseException) -> Explanation:
    said = f"{type(error).__name__}: {error}"
    if _NO_MEMORY.search(said) or getattr(error, "errno", None) == errno.ENOMEM:
        error.__traceback__ = error.__context__ = None  # their frames hold the memory
        advice = Message("ran out of memory; close other programs, or raise the limit")
        return Explanation(Exit.WRONG_CALL, advice)
    if isinstance(error, OSError):
        reason = f"{error.strerror or error}: {error.filename}" if error.filename else error.strerror or error
        return Explanation(Exit.WRONG_CALL, Message("the system refused: {reason}", reason=reason))
    return Explanation(Exit.COMPILER_BUG, CompilerBug.caused_by(error, "", "driver").message)


def report_failure(error: BaseException, name: str | None) -> Exit:
    """Say what went wrong with the file `name`, and give the code to end with."""
    if was_interrupted():
        raise KeyboardInterrupt
    if isinstance(error, BrokenPipeError):  # the reader, such as `head`, has all that it wants
        return Exit.WRONG_CALL
    if isinstance(error, CallError):
        complain(error)
        return Exit.WRONG_CALL
    code, message = explain(error)
    complain(f"{name}: {message}" if name else message)
    return code


def end_on_thread_failure(name: str | None) -> None:
    """The main thread would wait for that thread's result for ever. Our processes end with this one."""

    def end(failure: threading.ExceptHookArgs) -> None:
        if failure.exc_value and not was_interrupted():
            os._exit(report_failure(failure.exc_value, name))

    threading.excepthook = end
