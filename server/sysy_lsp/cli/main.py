"""The `sysy-lsp` command. No failure gets past here as a traceback."""

import sys
from collections.abc import Sequence
from importlib import import_module

from sysy_lsp.cli.console import complain
from sysy_lsp.cli.exits import CallError, Exit


def main(words: Sequence[str] | None = None) -> int:
    sys.setrecursionlimit(1_000_000)
    try:
        from sysy_lsp.cli.arguments import parse_arguments

        mode, arguments = parse_arguments(sys.argv[1:] if words is None else words)
        return int(import_module(f"sysy_lsp.cli.{mode.module}").run(arguments))
    except CallError as error:
        complain(str(error))
        return Exit.WRONG_CALL
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        return Exit.WRONG_CALL
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except Exception as error:
        complain(f"compiler bug: {type(error).__name__}: {error}")
        return Exit.COMPILER_BUG
