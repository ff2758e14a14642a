"""Which programs a `--compile` of several files or a folder takes, and where the assembly of each goes."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from sysy_lsp.cli.exits import CallError
from sysy_lsp.cli.suite.search import find_programs


def plan_batch(names: Sequence[str], output: str | None) -> dict[Path, Path]:
    """Give each source's destination. A call in which one file would overwrite another is refused whole."""
    if output is not None and not _can_be_folder(output):
        raise CallError("with several files or a folder, -o must name a folder, not '{name}'", name=output)
    plan: dict[Path, Path] = {}
    seen: set[tuple[str, str]] = set()
    for source, within in _sources(names):
        if (entry := (_identity(source.parent), source.name)) not in seen:
            seen.add(entry)
            place = source if output is None else Path(output, within)
            plan[source] = place.with_suffix(".s")
    _refuse_clashes(plan)
    return plan


def _can_be_folder(name: str) -> bool:
    """A new name that ends in `.s` was surely meant for a file."""
    path = Path(name)
    return path.is_dir() if path.exists() else name != "-" and not name.lower().endswith(".s")


def _sources(names: Sequence[str]) -> Iterator[tuple[Path, Path]]:
    """Each source, with the path that it keeps inside the folder of `-o`."""
    for name in names:
        path = Path(name)
        if not name:
            raise CallError("the name of a file is empty")
        if not os.path.isdir(name):  # noqa: PTH112 (a Path raises where it may not look)
            yield path, Path(path.name)
        elif programs := find_programs([name]):
            yield from ((program, program.relative_to(path)) for program in programs)
        else:
            raise CallError("there is no program to compile in {folder}", folder=name)


def _identity(path: Path) -> str:
    """The same for all the names of one file. The usual disks of Windows and macOS ignore case."""
    real = os.path.realpath(path)
    return real if sys.platform == "linux" else real.casefold()


def _refuse_clashes(plan: dict[Path, Path]) -> None:
    sources = {_identity(source): source for source in plan}
    writers: dict[str, Path] = {}
    for source, destination in plan.items():
        file = _identity(destination)
        if file in sources:
            raise CallError(
                "the assembly of {source} would overwrite the source {path}",
                source=source,
                path=sources[file],
            )
        if file in writers:
            raise CallError(
                "{one} and {other} would both be compiled to {path}; rename one, or compile it alone with -o",
                one=writers[file],
                other=source,
                path=destination,
            )
        writers[file] = source
