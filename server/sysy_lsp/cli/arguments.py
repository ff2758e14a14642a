"""Read the command line into a mode and its arguments, or say what is wrong with it."""

import argparse
import os
import sys
from collections.abc import Sequence
from functools import reduce
from pathlib import PurePath
from typing import NoReturn

from sysy_compiler.diagnostics.checks import Checks
from sysy_compiler.diagnostics.dialect import Dialect, dialect_of
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.options import Level
from sysy_lsp.cli.console import print_output
from sysy_lsp.cli.exits import CallError
from sysy_lsp.cli.modes import COMPILE, MODES, SERVE, TEST, Mode
from sysy_lsp.cli.options import OPTIONS
from sysy_lsp.language import LANGUAGES, choose_language

_OTHER_CHANNELS = ("--pipe", "--socket", "--port", "--node-ipc")
"""LSP recommends these flags to the servers that have such channels, so an editor may pass one."""


class _Parser(argparse.ArgumentParser):
    def __init__(self, words: Sequence[str], add_help: bool = True) -> None:
        super().__init__(prog="sysy-lsp", add_help=add_help, allow_abbrev=False)
        self.add_argument("--lang", action=_ChooseLanguage, choices=LANGUAGES)
        self._words = words
        self._named_mode = next((mode for word in words for mode in MODES if word == mode.flag), None)

    def error(self, message: Message | str) -> NoReturn:
        for word in self._words:
            if word.startswith("-") and os.path.isfile(word):  # noqa: PTH113 (a Path raises where it may not look)
                raise CallError(
                    "{message}; to name the file {word}, write ./{word}", message=message, word=word
                )
        command = f"sysy-lsp {self._named_mode.flag}" if self._named_mode else "sysy-lsp"
        raise CallError("{message} (see {command} --help)", message=message, command=command)

    def print_help(self, file: object = None) -> None:
        from sysy_lsp.cli.help import help_of_mode, overview

        _Parser(self._words, add_help=False).parse_known_args(self._words)  # `--lang` may follow `--help`.
        print_output(help_of_mode(self._named_mode) if self._named_mode else overview())


class _ChooseLanguage(argparse.Action):
    """It acts at once, so that a mistake later in the same call is reported in that language."""

    def __call__(
        self, _: object, arguments: argparse.Namespace, language: object, option_string: object = None
    ) -> None:
        arguments.lang = language
        choose_language(str(language))


def chosen_level(arguments: argparse.Namespace) -> Level:
    return Level.O2 if arguments.level in (None, "1") else Level(arguments.level)


def chosen_dialect(arguments: argparse.Namespace, path: PurePath | str) -> Dialect:
    return Dialect(arguments.dialect) if arguments.dialect else dialect_of(path)


def chosen_checks(arguments: argparse.Namespace) -> Checks:
    return Checks(bool(arguments.strict), frozenset(arguments.ignore or ()))


def expand_wildcards(names: list[str]) -> list[str]:
    """What other systems' shells do, and Windows' leave to the program. No name there holds `*` or `?`."""
    from glob import glob

    found = []
    for given in names:
        name = given.removesuffix('"')  # PowerShell 5.1 passes '.\my tests\' as .\my tests"
        matches = glob(name.replace("[", "[[]")) if "*" in name or "?" in name else []  # noqa: PTH207
        found += sorted(matches) or [name]
    return found


def _modes_with(option: str) -> object:
    flags: list[object] = [mode.flag for mode in MODES if option in mode.options]
    return reduce(lambda one, other: Message("{one} or {other}", one=one, other=other), flags)


def _check_operands(parser: _Parser, mode: Mode, names: list[str]) -> None:
    match mode.operands, names:
        case "", [name, *_] if any(each.flag == f"--{name}" for each in MODES):
            parser.error(Message("a mode begins with two dashes: write --{name}", name=name))
        case "", [name, *_]:
            parser.error(Message("say what to do with '{name}': --run, --compile or --check", name=name))
        case "FILE" | "FILE...", []:
            parser.error(Message("{flag} needs {what}", flag=mode.flag, what=Message("a file")))
        case "DIR" | "DIR...", []:
            parser.error(Message("{flag} needs {what}", flag=mode.flag, what=Message("a folder")))
        case "FILE", [_, name] if name.endswith(".in") and "--input" in mode.options:
            parser.error(Message("to give the program its input, write --input {name}", name=name))
        case "FILE" | "[FILE]", [_, _, *_]:
            parser.error(
                Message("{flag} takes one file, but {count} were given", flag=mode.flag, count=len(names))
            )
        case "DIR", [_, _, *_]:
            parser.error(
                Message("{flag} takes one folder, but {count} were given", flag=mode.flag, count=len(names))
            )


def parse_arguments(words: Sequence[str]) -> tuple[Mode, argparse.Namespace]:
    end = words.index("--") if "--" in words else len(words)
    parser = _Parser(words[:end])
    parser.add_argument("files", nargs="*", metavar="FILE")
    modes = parser.add_mutually_exclusive_group()
    for mode in MODES:
        modes.add_argument(mode.flag, dest="mode", action="store_const", const=mode)
    actions = {flag: parser.add_argument(flag, **option.settings) for flag, option in OPTIONS.items()}

    for word in words[:end]:
        if (flag := word.partition("=")[0]) in _OTHER_CHANNELS:
            parser.error(
                Message(
                    "{flag} is not supported: the server uses standard input and output, so pass --stdio",
                    flag=flag,
                )
            )
    arguments = parser.parse_intermixed_args(words[:end])
    arguments.files += words[end + 1 :]
    if sys.platform == "win32":
        arguments.files = expand_wildcards(arguments.files)

    mode = arguments.mode or SERVE
    if arguments.emit == "runtime" and arguments.mode in (None, COMPILE):
        mode = COMPILE._replace(module="emit_runtime", operands="[FILE]")
    for flag, action in actions.items():
        if getattr(arguments, action.dest) is not None and flag not in mode.options:
            parser.error(Message("{flag} needs {modes}", flag=flag, modes=_modes_with(flag)))
    if arguments.output_format == "csv" and mode is not TEST:
        parser.error(Message("{flag} needs {modes}", flag="--output-format csv", modes=TEST.flag))
    _check_operands(parser, mode, arguments.files)
    if arguments.list:
        mode = mode._replace(module="suite.listing")
    return mode, arguments
