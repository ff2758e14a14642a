"""`--keep`: save what a compiler wrote, and the input and outputs of a failure."""

from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from sysy_compiler.driver.atomic import replace_file
from sysy_lsp.cli.exits import writing
from sysy_lsp.cli.suite.cases import Case
from sysy_lsp.cli.suite.verdicts import Failure, Result, Verdict


class Keeper:
    """A file's name is the program's whole name and a suffix, so it is never that of a test's own file."""

    def __init__(self, folder: Path, programs: Sequence[Path], suffix: str) -> None:
        """`suffix` is that of the compiler's output."""
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder.absolute()
        self._suffix = suffix
        levels = zip(*map(_folders_of, programs), strict=False)
        self._shared_parts = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))

    def keep(self, case: Case, output: bytes | None, failure: Failure | None) -> Path | None:
        """Give the path of the compiler's `output`, if there is one."""
        folder = self._folder.joinpath(*_folders_of(case.program)[self._shared_parts :])
        files = {
            self._suffix: output,
            ".input": case.stdin if failure else None,
            ".expected": (failure.expected or case.recorded) if failure else None,
            ".actual": failure.actual if failure else None,
        }
        for suffix, data in files.items():
            with writing(path := folder / f"{case.program.name}{suffix}"):
                folder.mkdir(parents=True, exist_ok=True)
                if data is None:
                    path.unlink(missing_ok=True)  # An earlier run's file would mislead.
                else:
                    replace_file(path, data)
        return None if output is None else folder / f"{case.program.name}{self._suffix}"


def conclude(case: Case, failure: Failure | None, output: bytes | None, keeper: Keeper | None) -> Result:
    """The result of a test, once its files are kept if they are wanted."""
    result = failure.as_result(case.program) if failure else Result(str(case.program), Verdict.PASSED)
    return result._replace(assembly=keeper.keep(case, output, failure)) if keeper else result


def _folders_of(program: Path) -> list[str]:
    """From the root down. A Windows drive counts as a folder."""
    folder = program.parent.resolve()
    return [folder.drive.strip("\\").replace(":", ""), *folder.parts[1:]]
