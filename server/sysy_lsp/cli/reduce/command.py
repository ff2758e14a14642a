"""`--reduce`."""

import gc
import threading
from argparse import Namespace
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.diagnostics.message import Message, plural
from sysy_compiler.driver.options import Level
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.syntax.tokens import tokenise
from sysy_compiler.testing.reducer import reduce_program
from sysy_lsp.cli.arguments import chosen_dialect
from sysy_lsp.cli.console import complain, print_message
from sysy_lsp.cli.exits import CallError, Exit
from sysy_lsp.cli.inputs import as_utf8, read_data, read_program, with_line_feeds
from sysy_lsp.cli.reduce.reference import Reference
from sysy_lsp.cli.reduce.results import choose_result, write_result
from sysy_lsp.cli.reduce.trials import Example, Trials
from sysy_lsp.cli.suite import report
from sysy_lsp.cli.suite.command import forbid_core_files
from sysy_lsp.cli.suite.foreign import ForeignCompiler
from sysy_lsp.cli.suite.layouts import read_input
from sysy_lsp.cli.suite.own import OwnCompiler
from sysy_lsp.cli.suite.verdicts import Failure, timed_out
from sysy_lsp.ide.formatting.edits import apply_edits
from sysy_lsp.ide.formatting.formatter import format_edits

_DEFAULT_SECONDS = 10.0


def run(arguments: Namespace) -> Exit:
    if len(arguments.compiler or ()) != 1:
        raise CallError("--reduce needs one --compiler (see sysy-lsp --reduce --help)")
    program, seconds = Path(arguments.files[0]), arguments.timeout or _DEFAULT_SECONDS
    source, stdin = read_program(program), _read_input(program, arguments.input)
    dialect = chosen_dialect(arguments, program)
    result = choose_result(program, arguments.output)
    target, stop = arguments.target or "rv64", threading.Event()
    gc.set_threshold(200_000, 20, 20)
    with ExitStack() as stack:
        forbid_core_files(stack)
        foreign = ForeignCompiler(arguments.compiler[0], arguments.runner, seconds, stop, target)
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix="sysy-", ignore_cleanup_errors=True)))
        foreign.prepare(scratch)
        copy = Path(stack.enter_context(TemporaryDirectory(dir=scratch)), program.name)
        distributor = stack.enter_context(Distributor(1))
        own = OwnCompiler(distributor, Level.O2, seconds, stop, partial(chosen_dialect, arguments))
        trials = Trials(
            Reference(source.text, dialect, stdin, distributor), foreign.build, copy, source.encode, seconds
        )
        first = trials.judge(source.text)
        if first is None:
            _show(program, _why_invalid(program, stdin, own, seconds))
            complain(Message("cannot reduce {name}: it must first pass a checked run", name=program))
            return Exit.PROGRAM_ERRORS
        if first.failure is None:
            complain(Message("there is nothing to reduce: the compiler gets {name} right", name=program))
            return Exit.PROGRAM_ERRORS
        _show(program, first.failure)
        reduction = _Reduction(trials, first, first.failure)
        try:
            reduction.run(dialect)
        finally:  # Even at Ctrl-C, the work so far is kept.
            best = reduction.best
            write_result(result, best.text, source.encode(best.text), stdin, best.expected)
            if result:
                complain(Message("wrote {name}: {size}", name=result, size=reduction.size()))
        _show(result or program, reduction.best.failure or first.failure)
    return Exit.SUCCESS


class _Reduction:
    def __init__(self, trials: Trials, first: Example, failure: Failure) -> None:
        self.best = first
        self._trials = trials
        self._failure = failure

    def run(self, dialect: Dialect) -> None:
        # Tidying is a trial too, since a comment or the layout may be what the compiler fails on.
        self._tidy()
        reduce_program(self.best.text, self._try, dialect)
        self._tidy()

    def size(self) -> Message:
        lines = plural("{count} line", "{count} lines", _line_count(self.best))
        return plural(
            "{lines} after {count} trial", "{lines} after {count} trials", self._trials.count, lines=lines
        )

    def _try(self, text: str) -> bool:
        if (example := self._trials.repeats(self._failure, text)) is None:
            return False
        before, self.best = self.best, example
        if _line_count(example) < _line_count(before):
            print_message(f"{self.size()}\n")
        return True

    def _tidy(self) -> None:
        """Drop the comments and the empty lines, and format the rest."""
        tokens = tokenise(self.best.text)
        text = "".join(
            f"{each}\n" if each.startswith("#") else f"{each} " for each in tokens.texts[: len(tokens)]
        )
        if (text := apply_edits(text, format_edits(text))) != self.best.text:
            self._try(text)


def _line_count(example: Example) -> int:
    return len(example.text.splitlines())


def _read_input(program: Path, name: str | None) -> bytes:
    if name is not None:
        return with_line_feeds(as_utf8(read_data(Path(name)), name))
    return with_line_feeds(read_input(program))


def _why_invalid(program: Path, stdin: bytes, own: OwnCompiler, seconds: float) -> Failure:
    try:
        with own.build_checked(program) as run_checked:
            run_checked(stdin)
    except Failure as failure:
        return failure
    # This build is optimised, so it can end in time where the build for the trials did not.
    return timed_out(Message("the checked program"), seconds)


def _show(program: Path, failure: Failure) -> None:
    print_message(report.row_as_text([failure.as_result(program)]))
