"""Which function, and which stage, a bug of ours struck in.

A worker says so itself. For the stages in this process the traceback tells, at no cost to a run that works.
"""

import re
from collections.abc import Iterator
from traceback import walk_tb
from types import FrameType

from sysy_compiler.driver.output import CompilerBug
from sysy_compiler.semantics.program import Item
from sysy_compiler.semantics.symbols import CheckedItem
from sysy_compiler.summaries.facts import Scan
from sysy_compiler.syntax.tree import FunctionDefinition, ParsedItem
from sysy_compiler.tuples.ir import Function

_STAGES = {
    "sysy_compiler.diagnostics.source": "reading",
    "sysy_compiler.syntax.items": "parser",
    "sysy_compiler.syntax.parser": "parser",
    "sysy_compiler.semantics.analyser": "checker",
    "sysy_compiler.semantics.checker": "checker",
    "sysy_compiler.lint.linter": "warnings",
    "sysy_compiler.tuples.lower.statements": "tuples",
    "sysy_compiler.summaries.planner": "summaries",
    "sysy_compiler.driver.incremental.joiner": "joiner",
    "sysy_compiler.checked.runs": "checked",
    "sysy_compiler.machine.launch": "emulator",
    "sysy_compiler.testing.generator.program": "generator",
    "sysy_lsp.ide.formatting.formatter": "formatter",
}
"""By the module through which each is entered."""
_HEADER = re.compile(r"(?:int|float|void)\s+(\w+)\s*\(")


def blame(error: BaseException) -> tuple[str | None, str, str]:
    """The function, if there is one; the stage; and what went wrong."""
    if isinstance(error, CompilerBug):
        return error.function, error.stage, error.detail
    frames = [frame for frame, _ in walk_tb(error.__traceback__)][::-1]
    stage = next(filter(None, map(_stage_of, frames)), "driver")
    function = next((name for frame in frames for name in _functions_in(frame) if name), None)
    return function, stage, f"{type(error).__name__}: {error}"


def _stage_of(frame: FrameType) -> str | None:
    return _STAGES.get(frame.f_globals.get("__name__", ""))


def _functions_in(frame: FrameType) -> Iterator[str | None]:
    """Arguments alone count: another variable may be left over from an earlier function."""
    code, values = frame.f_code, frame.f_locals
    yield from (_function_of(values.get(name)) for name in code.co_varnames[: code.co_argcount])
    if code.co_name == "parse_item" and (header := _HEADER.match(values.get("text", ""))):
        yield header[1]
    if code.co_qualname == "Joiner.join":
        yield _function_of(values["program"].by_key.get(values.get("name")))


def _function_of(value: object) -> str | None:
    match value:
        case Function(key=name) | FunctionDefinition(name=name):
            return name
        case Scan(function=part) | Item(checked=part) | CheckedItem(parsed=part) | ParsedItem(tree=part):
            return _function_of(part)
    return None
