"""The table of the modes' options, and how each value is read."""

import argparse
from collections.abc import Iterator
from contextlib import suppress
from enum import Flag
from functools import partial
from importlib import import_module
from typing import Any

from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.diagnostics.message import Message


class Option:
    """The settings are those of argparse's `add_argument`. An option's value is None unless it is given."""

    def __init__(self, help: Message, **settings: Any) -> None:
        self.help = help
        self.settings = settings


def _switch(help: Message) -> Option:
    return Option(help, action="store_true", default=None)


class _Names:
    """A list in `driver.table`, which is loaded only if a flag needs it, so that workers start sooner."""

    def __init__(self, table: str, *others: str) -> None:
        self._table, self._others = table, others

    def __iter__(self) -> Iterator[str]:
        yield from getattr(import_module("sysy_compiler.driver.table"), self._table)
        yield from self._others


def _whole_number(expected: Message, least: int, most: int, text: str) -> int:
    if not text.isdecimal() or len(text) > 18 or not least <= int(text) <= most:
        raise argparse.ArgumentTypeError(
            Message("expected {expected}, not '{text}'", expected=expected, text=text)
        )
    return int(text)


_worker_count = partial(_whole_number, Message("a number of workers, 1 or more"), 1, 10**18)
_process_id = partial(_whole_number, Message("the number of the editor's process"), 0, 10**18)
_seed = partial(_whole_number, Message("a whole number of at most 18 digits"), 0, 10**18)
_program_count = partial(_whole_number, Message("a number of programs from 1 to 100000"), 1, 100_000)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < float("inf"):
            return float(text)
    raise argparse.ArgumentTypeError(Message("expected a number of seconds above 0, not '{text}'", text=text))


def _warning_code(text: str) -> str:
    from sysy_compiler.lint.registry import why_not_ignorable  # It loads the whole front end.

    if reason := why_not_ignorable(text):
        raise argparse.ArgumentTypeError(str(reason))
    return text


def _features(text: str) -> list[Flag]:
    from sysy_compiler.testing.generator import Feature

    known = {name.lower(): feature for name, feature in Feature.__members__.items()}
    try:
        return [known[name.strip()] for name in text.split(",")]
    except KeyError as error:
        raise argparse.ArgumentTypeError(
            Message("expected some of {names}, not '{text}'", names=",".join(known), text=error.args[0])
        ) from None


OPTIONS = {
    "-S": _switch(Message("accepted and ignored: the output is always text")),
    "-o": Option(Message("where to write; - is standard output"), dest="output", metavar="OUT"),
    "-O": Option(
        Message("-Og gives readable code; -O0 keeps variables in memory; -O2, the default, does all"),
        dest="level",
        choices=("0", "g", "1", "2"),
    ),
    "-j": Option(
        Message("workers (default: by amount of work)"), dest="jobs", metavar="N", type=_worker_count
    ),
    "--emit": Option(
        Message("write a stage, or the runtime library in C: %(choices)s"),
        metavar="STAGE",
        choices=_Names("STAGES", "runtime"),
    ),
    "--disable": Option(
        Message("skip a pass: %(choices)s"),
        metavar="PASS",
        action="append",
        choices=_Names("OPTIONAL_PASSES"),
    ),
    "--input": Option(Message("what the program reads (default: standard input)"), metavar="FILE"),
    "--checked": _switch(Message("stop at the first undefined behaviour")),
    "--timeout": Option(Message("stop a program that runs for longer"), metavar="SECONDS", type=_seconds),
    "--fault-report": Option(Message("after a fault, write its line and call stack as JSON"), metavar="OUT"),
    "--target": Option(
        Message("what your compiler writes (default: rv64)"), choices=("rv64", "rv32", "llvm")
    ),
    "--check-abi": _switch(Message("stop at the first breach of the ABI")),
    "--list": _switch(Message("name the tests, and run nothing")),
    "--bless": _switch(Message("write the .out files that are missing")),
    "--compiler": Option(
        Message("test your own compiler, as in 'mycc -S -o {{asm}} {{src}}'; several give a table"),
        metavar="CMD",
        action="append",
    ),
    "--runner": Option(
        Message("run its programs with this, not our machine: 'spike pk {{exe}}'"), metavar="CMD"
    ),
    "--compare": _switch(Message("show the cost of its code beside ours")),
    "--private": _switch(Message("run each job in a folder of its own")),
    "--keep": Option(
        Message("save each test's assembly, and the input and output of a failure"), metavar="DIR"
    ),
    "--seed": Option(Message("the first program's seed (default: 0)"), metavar="N", type=_seed),
    "--count": Option(Message("how many programs to write (default: 10)"), metavar="N", type=_program_count),
    "--without": Option(
        Message("generate no floats, arrays, calls, globals or loops"),
        metavar="FEATURE,...",
        action="extend",
        type=_features,
    ),
    "--diff": _switch(Message("print what --fmt would change instead")),
    "--dialect": Option(
        Message("a course's SysY (default: buaa for testfileN.txt, sysu for NAME.sysu.c, else sysy2022)"),
        choices=[dialect.value for dialect in Dialect],
    ),
    "--strict": _switch(Message("refuse all that SysY 2022 does not define")),
    "--ignore": Option(Message("switch a warning off"), metavar="CODE", action="append", type=_warning_code),
    "--clientProcessId": Option(
        Message("the server exits when this process ends"),
        dest="editor_process",
        metavar="PID",
        type=_process_id,
    ),
    "--output-format": Option(Message("how to report (default: text)"), choices=("text", "json", "csv")),
}
