"""Where `--compile` writes."""

import os
from contextlib import suppress
from pathlib import Path

from sysy_compiler.driver.atomic import replace_file
from sysy_lsp.cli.console import print_message, print_output
from sysy_lsp.cli.exits import CallError


def choose_destination(source: Path | None, output: str | None, stage: str) -> Path | None:
    """None is standard output. What is sure to fail is refused before any work is done."""
    if output is None and source is not None and stage == "asm":
        path = source.with_suffix(".s")
    elif output is None or output == "-":
        return None
    else:
        path = Path(output)
    with suppress(OSError):
        if source and path.is_file() and path.samefile(source):
            raise CallError(f"the output would overwrite the source, {source}; name another file with -o")
        if path.is_dir():
            raise CallError(f"cannot write {path}: it is a folder")
        if not path.parent.is_dir():
            raise CallError(f"cannot write {path}: there is no folder {path.parent}")
    return path


def _is_open_as(path: Path, descriptor: int) -> bool:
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
        try:
            if path.exists() and not path.is_file():  # a device or a pipe
                path.write_bytes(text.encode())
            else:
                replace_file(path, text.encode())
        except BrokenPipeError:
            raise
        except OSError as error:
            raise CallError(f"cannot write {path}: {error.strerror}") from None
