"""`--test`."""

import gc
import sys
import threading
from argparse import Namespace
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.workers.distributor import Distributor, usable_cores
from sysy_lsp.cli.arguments import chosen_level
from sysy_lsp.cli.console import ProgressLine, complain, print_output
from sysy_lsp.cli.exits import CallError, Exit
from sysy_lsp.cli.suite import report
from sysy_lsp.cli.suite.files import find_programs
from sysy_lsp.cli.suite.foreign import ForeignCompiler
from sysy_lsp.cli.suite.judge import Build, Judge
from sysy_lsp.cli.suite.pool import judge_all

_DEFAULT_SECONDS = 120.0
_MOST_JOBS = 8


def run(arguments: Namespace) -> Exit:
    if arguments.runner is not None and arguments.compiler is None:
        raise CallError("--runner needs --compiler (see sysy-lsp --help)")
    if arguments.bless and arguments.compiler is not None:
        raise CallError("--bless does not take --compiler: bless first, then judge the compiler")
    programs = find_programs(arguments.files)
    as_json = arguments.output_format == "json"
    if not programs:
        complain(Message("found no .sy, .sysy or .c file in {names}", names=", ".join(arguments.files)))
        print_output(report.as_json([]) if as_json else "")
        return Exit.PROGRAM_ERRORS
    gc.set_threshold(200_000, 20, 20)
    jobs, stop = arguments.jobs or min(usable_cores(), _MOST_JOBS), threading.Event()
    results = []
    with ExitStack() as stack:
        _forbid_core_files(stack)
        judge = _choose_judge(arguments, jobs, stop, stack)
        stack.callback(judge.stop_writing)
        progress = stack.enter_context(ProgressLine(Message("testing: {done} of {total} programs")))
        # Our own processes end with this one. A thread needs time to end the user's.
        parting = 0.3 if arguments.compiler is None else 5.0
        arriving = judge_all(programs, judge, jobs, stop, progress.show, parting)
        for result in stack.enter_context(closing(arriving)):
            results.append(result)
            if not as_json and (text := report.as_text(result)):
                progress.wipe()
                print_output(text)
    print_output(report.as_json(results) if as_json else report.summary(results))
    if any(result.is_our_bug for result in results):
        return Exit.COMPILER_BUG
    return Exit.PROGRAM_ERRORS if report.count_failures(results) else Exit.SUCCESS


def _choose_judge(arguments: Namespace, jobs: int, stop: threading.Event, stack: ExitStack) -> Judge:
    seconds = arguments.timeout or _DEFAULT_SECONDS
    build: Build | None = None
    if arguments.compiler is not None:
        if arguments.level:
            raise CallError("-O sets the level of our compiler; for yours, put it in the --compiler command")
        foreign = ForeignCompiler(arguments.compiler, arguments.runner, seconds, stop)
        scratch = stack.enter_context(TemporaryDirectory(prefix="sysy-test-", ignore_cleanup_errors=True))
        foreign.prepare(Path(scratch))
        build = foreign.build
        if not arguments.checked:
            return Judge(build, None, None)
    distributor = stack.enter_context(Distributor(jobs))
    distributor.prepare(0)
    # Imported only now, so that the workers load LLVM while this process loads the parser.
    from sysy_lsp.cli.suite.own import OwnCompiler

    own = OwnCompiler(distributor, chosen_level(arguments), seconds, stop)
    stack.callback(lambda: complain(own.shortfall) if own.shortfall else None)
    validate = own.build_checked if arguments.checked else None
    return Judge(build or own.build, validate, own.build_checked if arguments.bless else None)


def _forbid_core_files(stack: ExitStack) -> None:
    """For each crash, QEMU would leave one in the working folder."""
    if sys.platform != "win32":
        import resource

        limits = resource.getrlimit(resource.RLIMIT_CORE)
        resource.setrlimit(resource.RLIMIT_CORE, (0, limits[1]))
        stack.callback(resource.setrlimit, resource.RLIMIT_CORE, limits)
