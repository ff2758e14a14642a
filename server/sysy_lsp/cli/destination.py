"""Where `--compile` writes."""

import os
import re
import stat
from pathlib import Path

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.atomic import replace_file
from sysy_lsp.cli.console import print_message, print_output
from sysy_lsp.cli.exits import CallError, cannot_write, writing

_SYSY_SUFFIXES = (".sy", ".sysy")
_C_SUFFIXES = (".c", ".h", ".cc", ".cpp")
_MAIN = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*int\s+main\s*\(\s*(?:void\s*)?\)\s*[{/]", re.MULTILINE)
_MOST_READ = 1 << 22
_RUNTIME_OPENING = b"/* The SysY runtime library of sysy-lsp."
_ASSEMBLY_OPENING = b"# RV64GC"


def choose_destination(source: Path | None, output: str | None, stage: str) -> Path | None:
    """None is standard output. What is sure to fail is refused before any work is done."""
    if output is None and source is not None and stage == "asm":
        path = source.with_suffix(".s")
    elif output is None or output == "-":
        return None
    else:
        path = Path(output)
    if output and output.endswith(("/", os.sep)):
        raise cannot_write(output, Message("it is a folder"))
    with writing(path):
        _require_writable(path, source, stage)
    return path


def _require_writable(path: Path, source: Path | None, stage: str) -> None:
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        if not path.parent.is_dir():
            raise cannot_write(path, Message("there is no folder {folder}", folder=path.parent)) from None
        return
    if stat.S_ISDIR(mode):
        raise cannot_write(path, Message("it is a folder"))
    if not stat.S_ISREG(mode):
        return
    if source and source.exists() and path.samefile(source):
        _refuse_to_overwrite(Message("the source"), source)
    if _is_open_as(path, 1) or _is_open_as(path, 2):  # the stream is added to, and nothing is replaced
        return
    if work := _users_work(path, stage):
        _refuse_to_overwrite(work, path)
    if not os.access(path, os.W_OK):
        raise cannot_write(path, Message("it is read-only"))


def _refuse_to_overwrite(work: Message, path: Path) -> None:
    raise CallError(
        "the output would overwrite {work}, {path}; name another file with -o", work=work, path=path
    )


def _users_work(path: Path, stage: str) -> Message | None:
    """What an existing file is, if it is a program or a test's data. A link counts under both its names."""
    names = path, path.resolve()
    suffixes = {name.suffix.lower() for name in names}
    if suffixes.intersection(_SYSY_SUFFIXES):
        return Message("a SysY program")
    with path.open("rb") as file:
        contents = file.read(_MOST_READ)
    is_runtime = stage == "runtime" and contents.startswith(_RUNTIME_OPENING)
    if not contents or is_runtime or contents.startswith(_ASSEMBLY_OPENING):
        return None
    if suffixes.intersection(_C_SUFFIXES) or _MAIN.search(contents):
        return Message("a program")
    for name in names:
        programs = (name.with_suffix(suffix) for suffix in (*_SYSY_SUFFIXES, ".c"))
        if name.suffix in (".in", ".out") and any(program.exists() for program in programs):
            return Message("a test's data")
    return None


def _is_open_as(path: Path, descriptor: int) -> bool:
    if os.path.realpath(path) == f"/dev/fd/{descriptor}":  # on macOS, this is no link to the file
        return True
    try:
        return path.stat().st_ino != 0 and os.path.samestat(path.stat(), os.fstat(descriptor))
    except OSError:
        return False


def write_destination(path: Path | None, text: str) -> None:
    # /dev/stdout may lead to a file that the shell appends to, which must not be replaced.
    if path is None or _is_open_as(path, 1):
        print_output(text)
    elif _is_open_as(path, 2):
        print_message(text)
    else:
        with writing(path):
            if path.exists() and not path.is_file():  # a device or a pipe
                path.write_bytes(text.encode())
            else:
                replace_file(path, text.encode())
