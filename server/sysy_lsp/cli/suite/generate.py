"""`--generate`."""

import os
from argparse import Namespace
from contextlib import suppress
from functools import reduce
from operator import or_
from pathlib import Path

from sysy_compiler.diagnostics.bugs import CompilerBug, blaming
from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.diagnostics.message import plural
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.machine.launch import MachineError
from sysy_compiler.testing.generator import Feature, generate
from sysy_lsp.cli.checked import run_checked
from sysy_lsp.cli.console import print_output
from sysy_lsp.cli.exits import CallError, Exit, cannot_write
from sysy_lsp.cli.suite.layouts import companions_of
from sysy_lsp.cli.suite.verdicts import Ending

_DEFAULT_COUNT = 10
_SECONDS = 120.0
_NAMES = {Dialect.SYSY: "random_{}.sy", Dialect.BUAA: "testfile{}.txt", Dialect.SYSU: "random_{}.sysu.c"}
"""Each tells `--test` the program's dialect and layout."""


def run(arguments: Namespace) -> Exit:
    if not arguments.files[0]:
        raise CallError("--generate needs a folder, but its name is empty")
    folder, first = Path(arguments.files[0]), arguments.seed or 0
    seeds = range(first, first + (arguments.count or _DEFAULT_COUNT))
    dialect = Dialect(arguments.dialect or Dialect.SYSY)
    _prepare(folder, seeds, dialect)
    without = reduce(or_, arguments.without or (), Feature(0))
    with Distributor() as distributor:
        return _generate_all(folder, seeds, without, dialect, distributor)


def _generate_all(
    folder: Path, seeds: range, without: Feature, dialect: Dialect, distributor: Distributor
) -> Exit:
    for seed in seeds:
        paths = _paths(folder, seed, dialect)
        program = blaming("generator")(generate)(seed, without=without, beihang=dialect is Dialect.BUAA)
        source = f"#include <sysy/sylib.h>\n{program.source}" if dialect is Dialect.SYSU else program.source
        snapshot, stdin = snapshot_of(source, dialect), program.input.encode()
        try:
            outcome, report = run_checked(snapshot, paths[-1].name, stdin, True, _SECONDS, distributor)
        except MachineError as error:
            raise CallError("cannot run the programs: {reason}", reason=error) from None
        if report is not None or outcome.fault or outcome.timed_out:
            reason = report or (str(outcome.fault.message) if outcome.fault else "it did not end")
            raise CompilerBug("", "generator", f"seed {seed} failed its checked run: {reason}")
        expected = companions_of(paths[-1]).expectation.record(Ending(outcome.stdout, outcome.code))
        _write_all(dict(zip(paths, (stdin, expected, source.encode()), strict=True)))
    said = plural("wrote {count} program to {to}", "wrote {count} programs to {to}", len(seeds), to=folder)
    print_output(f"{said}\n")
    return Exit.SUCCESS


def _paths(folder: Path, seed: int, dialect: Dialect) -> list[Path]:
    """The program comes last, so that `--test` never finds one without its other files."""
    program = folder / _NAMES[dialect].format(seed)
    companions = companions_of(program)
    return [companions.inputs[0], companions.outputs[0], program]


def _prepare(folder: Path, seeds: range, dialect: Dialect) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise CallError("cannot write to {folder}: it is not a folder", folder=folder) from None
    except OSError as error:
        raise CallError(
            "cannot make the folder {folder}: {reason}", folder=folder, reason=error.strerror
        ) from None
    for seed in seeds:
        for path in reversed(_paths(folder, seed, dialect)):
            if os.path.lexists(path):
                raise CallError(
                    "{path} exists, so nothing was written; choose another folder or --seed", path=path
                )


def _write_all(files: dict[Path, bytes]) -> None:
    """All or none, even at Ctrl-C; and never over a file that has appeared meanwhile."""
    made: list[Path] = []
    try:
        for path, data in files.items():
            made.append(path)
            with path.open("xb") as file:
                file.write(data)
        made.clear()
    except OSError as error:
        if isinstance(error, FileExistsError):
            made.pop()
        raise cannot_write(path, error.strerror) from None
    finally:
        for each in made:
            with suppress(OSError):
                each.unlink()
