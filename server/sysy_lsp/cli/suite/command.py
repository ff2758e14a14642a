"""`--test`."""

import gc
import sys
import threading
from argparse import Namespace
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.workers.distributor import Distributor, usable_cores
from sysy_lsp.cli.arguments import chosen_dialect, chosen_level
from sysy_lsp.cli.console import ProgressLine, complain, print_output
from sysy_lsp.cli.exits import CallError, Exit
from sysy_lsp.cli.suite import report
from sysy_lsp.cli.suite.foreign import ForeignCompiler
from sysy_lsp.cli.suite.judge import Judge, Trial
from sysy_lsp.cli.suite.keeping import Keeper
from sysy_lsp.cli.suite.pool import judge_all
from sysy_lsp.cli.suite.repeating import with_command
from sysy_lsp.cli.suite.search import find_programs
from sysy_lsp.cli.suite.trials import ForeignTrial
from sysy_lsp.cli.suite.verdicts import Result

if TYPE_CHECKING:
    from sysy_lsp.cli.suite.own import OwnCompiler

_DEFAULT_SECONDS = 120.0
_MOST_JOBS = 8


def run(arguments: Namespace) -> Exit:
    _refuse_conflicts(arguments)
    programs = find_programs(arguments.files)
    form, commands = arguments.output_format or "text", arguments.compiler or [None]
    if not programs:
        complain(
            Message(
                "found no .sy, .sysy, .c or testfileN.txt file in {names}", names=", ".join(arguments.files)
            )
        )
        print_output("" if form == "text" else report.closing_report(form, commands, []))
        return Exit.PROGRAM_ERRORS
    gc.set_threshold(200_000, 20, 20)
    jobs, stop = arguments.jobs or min(usable_cores(), _MOST_JOBS), threading.Event()
    grid: list[list[Result]] = []
    with ExitStack() as stack:
        forbid_core_files(stack)
        judge = _choose_judge(arguments, programs, jobs, stop, stack)
        stack.callback(judge.stop_writing)
        progress = stack.enter_context(ProgressLine(Message("testing: {done} of {total} programs")))
        # Our own processes end with this one. A thread needs time to end the user's.
        parting = 0.3 if arguments.compiler is None else 5.0
        arriving = judge_all(programs, judge, jobs, stop, progress.show, parting)
        for row in stack.enter_context(closing(arriving)):
            grid.append([with_command(*pair, arguments) for pair in zip(row, commands, strict=True)])
            if form == "text" and (text := report.row_as_text(grid[-1])):
                progress.wipe()
                print_output(text)
    print_output(report.closing_report(form, commands, grid))
    results = [result for row in grid for result in row]
    if any(result.is_our_bug for result in results):
        return Exit.COMPILER_BUG
    return Exit.PROGRAM_ERRORS if report.count_failures(results) else Exit.SUCCESS


def _refuse_conflicts(arguments: Namespace) -> None:
    on_our_machine = {"--check-abi": arguments.check_abi, "--compare": arguments.compare}
    others = {"--runner": arguments.runner, "--target": arguments.target, "--private": arguments.private}
    for flag, value in (others | on_our_machine).items():
        if value is not None and arguments.compiler is None:
            raise CallError("{flag} needs --compiler (see sysy-lsp --test --help)", flag=flag)
        if value is not None and flag in on_our_machine and arguments.runner is not None:
            raise CallError("{flag} runs the program on our machine, so it does not take --runner", flag=flag)
    if arguments.bless and arguments.compiler:
        raise CallError("--bless does not take --compiler: bless first, then judge the compiler")
    if arguments.level and arguments.compiler and not arguments.compare:
        raise CallError("-O sets the level of our compiler; for yours, put it in the --compiler command")


def _choose_judge(
    arguments: Namespace, programs: list[Path], jobs: int, stop: threading.Event, stack: ExitStack
) -> Judge:
    seconds, target = arguments.timeout or _DEFAULT_SECONDS, arguments.target or "rv64"
    compilers = [
        ForeignCompiler(command, arguments.runner, seconds, stop, target, bool(arguments.private))
        for command in arguments.compiler or ()
    ]
    own = None
    if arguments.checked or arguments.compare or not compilers:
        own = _start_own_compiler(arguments, jobs, seconds, stop, stack)

    def keeper(subfolder: str, suffix: str) -> Keeper | None:
        return None if arguments.keep is None else Keeper(Path(arguments.keep, subfolder), programs, suffix)

    trials: list[Trial] = []
    dialect_of = partial(chosen_dialect, arguments)
    if own and not compilers:
        trials.append(partial(own.judge, keeper("", ".s")))
    compare = None
    if own and arguments.compare:
        from sysy_lsp.cli.suite.measuring import Yardstick  # It loads the back end's model of the core.

        compare = Yardstick(own.assembly_of, seconds, stop).compare
    for number, compiler in enumerate(compilers, 1):
        scratch = stack.enter_context(TemporaryDirectory(prefix="sysy-test-", ignore_cleanup_errors=True))
        compiler.prepare(Path(scratch))
        kept = keeper(str(number) if len(compilers) > 1 else "", compiler.suffix)
        trials.append(ForeignTrial(compiler, bool(arguments.check_abi), compare, kept, dialect_of))
    checked = own.build_checked if own else None
    return Judge(trials, checked if arguments.checked else None, checked if arguments.bless else None)


def _start_own_compiler(
    arguments: Namespace, jobs: int, seconds: float, stop: threading.Event, stack: ExitStack
) -> "OwnCompiler":
    distributor = stack.enter_context(Distributor(jobs))
    distributor.prepare(0)
    # Imported only now, so that the workers load LLVM while this process loads the parser.
    from sysy_lsp.cli.suite.own import OwnCompiler

    own = OwnCompiler(distributor, chosen_level(arguments), seconds, stop, partial(chosen_dialect, arguments))
    stack.callback(lambda: complain(own.shortfall) if own.shortfall else None)
    return own


def forbid_core_files(stack: ExitStack) -> None:
    """For each crash, QEMU would leave one in the working folder."""
    if sys.platform != "win32":
        import resource

        limits = resource.getrlimit(resource.RLIMIT_CORE)
        resource.setrlimit(resource.RLIMIT_CORE, (0, limits[1]))
        stack.callback(resource.setrlimit, resource.RLIMIT_CORE, limits)
