"""`--dap`. The debugger reads its files, and words its failures, as the other modes do."""

import os
from argparse import Namespace
from collections.abc import Callable

from sysy_compiler.checks.failure import fails_before_main
from sysy_compiler.diagnostics.diagnostic import Severity
from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.debugging.build import DebugBuild, compile_for_debugging
from sysy_compiler.driver.incremental.build import ProgramError
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.streams import claim_standard_streams
from sysy_lsp.cli.console import complain
from sysy_lsp.cli.exits import CallError, Exit
from sysy_lsp.cli.faults import explain
from sysy_lsp.cli.inputs import as_utf8, read_data, read_program, with_line_feeds
from sysy_lsp.cli.reports import as_brief_text
from sysy_lsp.cli.running import read_input
from sysy_lsp.debugger.launch import Launch, Program
from sysy_lsp.debugger.session import Session


def run(arguments: Namespace) -> Exit:
    if os.isatty(0):
        complain(Message("waiting for an editor on standard input; to run a file, see sysy-lsp --help"))
    Session(*claim_standard_streams(), _load, _explain, follows_locale=arguments.lang is None).serve()
    return Exit.SUCCESS


def _explain(error: Exception) -> Message:
    return error.message if isinstance(error, CallError) else explain(error).message


def _load(launch: Launch, say: Callable[[str], None]) -> Program:
    path, given = launch.program, read_input(str(launch.input) if launch.input else None)
    if launch.options is None:
        # A string in another encoding keeps its bytes.
        text = with_line_feeds(as_utf8(read_data(path), str(path))).decode(errors="surrogateescape")
        return Program(launch, text, given, None)
    text = read_program(path).text
    return Program(launch, text, given, _compile(path.name, text, launch.dialect, launch.options, say))


def _compile(
    name: str, text: str, dialect: Dialect, options: Options, say: Callable[[str], None]
) -> DebugBuild:
    lines = LineIndex(text)
    try:
        build = compile_for_debugging(text, options, dialect=dialect)
    except ProgramError as error:
        errors = [each for each in error.diagnostics if each.rule.severity is Severity.ERROR]
        say(as_brief_text(name, lines, errors))
        first = min(errors, key=lambda each: each.start)
        raise _error_at(name, lines.line_of(first.start), first.message) from None
    if options.checked and (failure := fails_before_main(build.program)):
        raise _error_at(name, lines.line_of(failure.site.span[0]), failure.message)
    if build.view.shortfall:
        say(str(build.view.shortfall))
    return build


def _error_at(name: str, line: int, reason: Message) -> CallError:
    return CallError("{place}: {reason}", place=f"{name}:{line + 1}", reason=reason)
