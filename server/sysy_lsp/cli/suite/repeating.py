"""The command line that repeats one test."""

import os
import shlex
import subprocess
import sys
from argparse import Namespace

from sysy_lsp.cli.suite.verdicts import Result, Verdict


def with_command(result: Result, compiler: str | None, arguments: Namespace) -> Result:
    """Name the result's compiler, and say how to repeat it if a program was tried and failed."""
    if not result.verdict.is_failure or result.verdict in (Verdict.MISSING_OUT, Verdict.FILE_ERROR):
        return result._replace(compiler=compiler)
    return result._replace(compiler=compiler, repeat=_repeat_command(arguments, result.file, compiler))


def _repeat_command(arguments: Namespace, file: str, compiler: str | None) -> str:
    """It has the options that bear on the verdict, and none that only shape the report."""
    words = ["sysy-lsp", "--test", os.curdir + os.sep + file if file.startswith("-") else file]
    values = {
        "--compiler": compiler,
        "--runner": arguments.runner,
        "--target": arguments.target,
        "--dialect": arguments.dialect,
        "--timeout": arguments.timeout and f"{arguments.timeout:g}",
    }
    switches = {
        f"-O{arguments.level}": arguments.level and compiler is None,
        "--checked": arguments.checked,
        "--bless": arguments.bless,
        "--check-abi": arguments.check_abi,
        "--private": arguments.private,
    }
    words += [word for flag, value in values.items() if value for word in (flag, value)]
    words += [flag for flag, is_given in switches.items() if is_given]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
