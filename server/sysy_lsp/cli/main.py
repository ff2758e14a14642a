"""The `sysy-lsp` command. No failure gets past here as a traceback."""

import sys


def main(words: list[str] | None = None) -> int:
    """Without `words`, it takes the process's arguments, and the process is about to end when it returns."""
    # Every import is inside, since Ctrl-C may come during one.
    try:
        from sysy_lsp.cli.interrupts import Interrupts

        with Interrupts(owns_process=words is None):
            return _run(words)
    except KeyboardInterrupt:
        return 130


def _run(words: list[str] | None) -> int:
    from importlib import import_module

    from sysy_lsp.cli.arguments import parse_arguments
    from sysy_lsp.cli.console import reserve_closed_streams
    from sysy_lsp.cli.faults import end_on_thread_failure, report_failure
    from sysy_lsp.language import choose_language, language_of_environment

    sys.setrecursionlimit(1_000_000)
    name = None
    try:
        reserve_closed_streams()
        choose_language(language_of_environment())
        mode, arguments = parse_arguments(sys.argv[1:] if words is None else words)
        if len(arguments.files) == 1:
            name = arguments.files[0]
        if words is None and mode.module != "serve":
            end_on_thread_failure(name)
        return int(import_module(f"sysy_lsp.cli.{mode.module}").run(arguments))
    except Exception as error:
        return report_failure(error, name)
