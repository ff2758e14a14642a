"""The `sysy-lsp` command. No failure gets past here as a traceback."""

import os
import sys


def main(words: list[str] | None = None) -> int:
    """Without `words`, it takes the process's arguments, and the process is about to end when it returns."""
    # Every import is inside, since Ctrl-C may come during one.
    try:
        from sysy_lsp.cli.interrupts import Interrupts

        with Interrupts(owns_process=words is None):
            _reserve_closed_streams()
            if words is None and "--compile" in sys.argv and "--emit" not in sys.argv:
                # Loading is most of a small compile, so the worker does not wait for the arguments.
                from sysy_compiler.driver.workers.launch import head_start

                with head_start():
                    return _run(words)
            return _run(words)
    except KeyboardInterrupt:
        return 130


def _reserve_closed_streams() -> None:
    """Or the next file to be opened would become one. Each reads as empty, and cannot be written."""
    for descriptor in range(3):
        try:
            os.fstat(descriptor)
        except OSError:
            reader, writer = os.pipe()  # takes the lowest free numbers
            os.close(writer)
            os.set_inheritable(reader, True)


def _run(words: list[str] | None) -> int:
    from importlib import import_module

    from sysy_lsp.cli.arguments import parse_arguments
    from sysy_lsp.cli.faults import end_on_thread_failure, report_failure
    from sysy_lsp.language import choose_language, language_of_environment

    sys.setrecursionlimit(1_000_000)
    name = None
    try:
        choose_language(language_of_environment())
        mode, arguments = parse_arguments(sys.argv[1:] if words is None else words)
        if len(arguments.files) == 1:
            name = arguments.files[0]
        if words is None and mode.module != "serve":
            end_on_thread_failure(name)
        return int(import_module(f"sysy_lsp.cli.{mode.module}").run(arguments))
    except Exception as error:
        return report_failure(error, name)
