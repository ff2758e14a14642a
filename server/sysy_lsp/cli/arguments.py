"""The command line: one table of modes, and the options that each takes."""

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Flag
from functools import partial, reduce
from importlib import import_module
from pathlib import PurePath
from typing import Any, Literal, NamedTuple, NoReturn

from sysy_compiler.diagnostics.checks import Checks
from sysy_compiler.diagnostics.dialect import Dialect, dialect_of
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.options import Level
from sysy_lsp.cli.console import print_output
from sysy_lsp.cli.exits import CallError
from sysy_lsp.language import LANGUAGES, choose_language


class Mode(NamedTuple):
    flag: str
    module: str
    """In this package, imported only when chosen. Its `run(arguments)` returns the exit code."""
    files: Literal["none", "optional", "one", "many"]
    options: tuple[str, ...]
    help: Message


_FOREIGN = ("--target", "--check-abi")
_RUNNING = ("--dialect", "--input", "--timeout", "--fault-report", "-O", "--disable", "--ignore", *_FOREIGN)
_RECORDING = ("--list", "--bless", "--keep", "--output-format")
_JUDGING = ("--compiler", "--runner", "--compare", "--private", *_FOREIGN)
MODES = (
    Mode(
        "--stdio", "serve", "none", ("--clientProcessId",), Message("run the language server (the default)")
    ),
    Mode(
        "--compile",
        "compile",
        "many",
        ("-S", "-o", "-O", "-j", "--emit", "--disable", "--strict", "--ignore", "--dialect"),
        Message("compile FILE to RV64GC assembly"),
    ),
    Mode(
        "--check",
        "check",
        "many",
        ("--output-format", "--strict", "--ignore", "--dialect"),
        Message("report the errors and warnings of each FILE"),
    ),
    Mode("--run", "run", "one", ("--checked", *_RUNNING), Message("compile FILE and run it on an emulator")),
    Mode(
        "--profile",
        "profile",
        "one",
        ("--output-format", "-o", *_RUNNING),
        Message("run FILE, and count its instructions by function and by line"),
    ),
    Mode(
        "--test",
        "suite.command",
        "many",
        ("-j", "-O", "--timeout", "--checked", "--dialect", *_RECORDING, *_JUDGING),
        Message("run each program in the folder FILE against its .out file"),
    ),
    Mode(
        "--generate",
        "suite.generate",
        "one",
        ("--seed", "--count", "--without", "--dialect"),
        Message("write random test programs, with their .in and .out files, to the folder FILE"),
    ),
    Mode(
        "--reduce",
        "reduce.command",
        "one",
        ("--compiler", "--runner", "--target", "--input", "--timeout", "-o", "--dialect"),
        Message("shrink FILE for as long as your compiler still fails on it"),
    ),
    Mode("--dap", "debug", "none", (), Message("run the debug adapter, for an editor")),
    Mode("--fmt", "fmt", "many", ("--diff", "--dialect"), Message("format each FILE in place")),
    Mode("--version", "version", "none", (), Message("print the version")),
)

_OTHER_CHANNELS = ("--pipe", "--socket", "--port", "--node-ipc")
"""LSP recommends these flags to the servers that have such channels, so an editor may pass one."""

_USAGE = """\
sysy-lsp [--stdio] [--clientProcessId PID]
       sysy-lsp --compile FILE... [-S] [-o OUT|-] [-O0|-Og|-O1|-O2] [-j N] [--emit STAGE] [--disable PASS]...
                [--strict] [--ignore CODE]...
       sysy-lsp --emit runtime [-o OUT|-]
       sysy-lsp --check FILE... [--output-format text|json] [--strict] [--ignore CODE]...
       sysy-lsp --run FILE [--checked] [--input FILE] [--timeout SECONDS] [-O0|-Og] [--disable PASS]...
                [--fault-report OUT]
       sysy-lsp --profile FILE [--input FILE] [--timeout SECONDS] [--output-format text|json] [-o OUT]
                [--fault-report OUT]
       sysy-lsp --run|--profile FILE.s|FILE.ll [--target rv64|rv32] [--check-abi] ...
       sysy-lsp --test DIR... [-j N] [-O0|-Og] [--timeout SECONDS] [--checked] [--bless] [--keep DIR]
                [--output-format text|json|csv] [--compiler CMD]... [--target rv64|rv32|llvm] [--check-abi]
                [--compare] [--private] [--runner CMD]
       sysy-lsp --test DIR... --list [--output-format text|json]
       sysy-lsp --generate DIR [--seed N] [--count N] [--without FEATURE,...]
       sysy-lsp --reduce FILE --compiler CMD [--runner CMD] [--target rv64|rv32|llvm] [--input FILE]
                [--timeout SECONDS] [-o OUT|-]
       sysy-lsp --dap
       sysy-lsp --fmt FILE... [--diff]
       sysy-lsp --version | --help"""


class _Parser(argparse.ArgumentParser):
    words: Sequence[str] = ()

    def error(self, message: Message | str) -> NoReturn:
        for word in self.words:
            if word.startswith("-") and os.path.isfile(word):  # noqa: PTH113 (a Path raises where it may not look)
                raise CallError(
                    "{message}; to name the file {word}, write ./{word}", message=message, word=word
                )
        raise CallError("{message} (see sysy-lsp --help)", message=message)

    def print_help(self, file: object = None) -> None:
        """The help is worded anew, in the language of `--lang`, which may stand after `--help`."""
        language = _Parser(add_help=False, allow_abbrev=False)
        _add_language(language)
        language.parse_known_args(self.words)
        parser, _ = _make_parser()
        print_output(parser.format_help())


class _ChooseLanguage(argparse.Action):
    """It acts at once, so that a mistake later in the same call is reported in that language."""

    def __call__(
        self, _: object, arguments: argparse.Namespace, language: object, option_string: object = None
    ) -> None:
        arguments.lang = language
        choose_language(str(language))


class _Names:
    """A list in `driver.table`, which is loaded only if a flag needs it, so that workers start sooner."""

    def __init__(self, table: str, *others: str) -> None:
        self._table, self._others = table, others

    def __iter__(self) -> Iterator[str]:
        yield from getattr(import_module("sysy_compiler.driver.table"), self._table)
        yield from self._others


def _whole_number(expected: Message, least: int, most: int, text: str) -> int:
    if not text.isdecimal() or len(text) > 18 or not least <= int(text) <= most:
        raise argparse.ArgumentTypeError(
            Message("expected {expected}, not '{text}'", expected=expected, text=text)
        )
    return int(text)


_worker_count = partial(_whole_number, Message("a number of workers, 1 or more"), 1, 10**18)
_process_id = partial(_whole_number, Message("the number of the editor's process"), 0, 10**18)
_seed = partial(_whole_number, Message("a whole number of at most 18 digits"), 0, 10**18)
_program_count = partial(_whole_number, Message("a number of programs from 1 to 100000"), 1, 100_000)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < float("inf"):
            return float(text)
    raise argparse.ArgumentTypeError(Message("expected a number of seconds above 0, not '{text}'", text=text))


def _warning_code(text: str) -> str:
    from sysy_compiler.lint.registry import why_not_ignorable  # It loads the whole front end.

    if reason := why_not_ignorable(text):
        raise argparse.ArgumentTypeError(str(reason))
    return text


def _features(text: str) -> list[Flag]:
    from sysy_compiler.testing.generator import Feature

    known = {name.lower(): feature for name, feature in Feature.__members__.items()}
    try:
        return [known[name.strip()] for name in text.split(",")]
    except KeyError as error:
        raise argparse.ArgumentTypeError(
            Message("expected some of {names}, not '{text}'", names=",".join(known), text=error.args[0])
        ) from None


def chosen_level(arguments: argparse.Namespace) -> Level:
    return Level.O2 if arguments.level in (None, "1") else Level(arguments.level)


def chosen_dialect(arguments: argparse.Namespace, path: PurePath | str) -> Dialect:
    return Dialect(arguments.dialect) if arguments.dialect else dialect_of(path)


def chosen_checks(arguments: argparse.Namespace) -> Checks:
    return Checks(bool(arguments.strict), frozenset(arguments.ignore or ()))


def _add_options(parser: argparse.ArgumentParser) -> list[argparse.Action]:
    """Each is None unless it is given."""
    group = parser.add_argument_group(str(Message("options of a mode")))

    def add(flag: str, help: Message, **settings: Any) -> argparse.Action:
        return group.add_argument(flag, help=str(help), **settings)

    stages, passes = _Names("STAGES", "runtime"), _Names("OPTIONAL_PASSES")
    return [
        add(
            "-S",
            action="store_true",
            default=None,
            help=Message("accepted and ignored: the output is always text"),
        ),
        add("-o", dest="output", metavar="OUT", help=Message("where to write; - is standard output")),
        add(
            "-O",
            dest="level",
            choices=("0", "g", "1", "2"),
            help=Message(
                "-Og gives readable code; -O0 keeps variables in memory; -O2, the default, does all"
            ),
        ),
        add(
            "-j",
            dest="jobs",
            metavar="N",
            type=_worker_count,
            help=Message("workers (default: by amount of work)"),
        ),
        add(
            "--emit",
            metavar="STAGE",
            choices=stages,
            help=Message("write a stage, or the runtime library in C: %(choices)s"),
        ),
        add(
            "--disable",
            metavar="PASS",
            action="append",
            choices=passes,
            help=Message("skip a pass: %(choices)s"),
        ),
        add("--input", metavar="FILE", help=Message("what the program reads (default: standard input)")),
        add(
            "--checked",
            action="store_true",
            default=None,
            help=Message("stop at the first undefined behaviour"),
        ),
        add(
            "--timeout", metavar="SECONDS", type=_seconds, help=Message("stop a program that runs for longer")
        ),
        add(
            "--fault-report",
            metavar="OUT",
            help=Message("after a fault, write its line and call stack as JSON"),
        ),
        add(
            "--target",
            choices=("rv64", "rv32", "llvm"),
            help=Message("what your compiler writes (default: rv64)"),
        ),
        add(
            "--check-abi",
            action="store_true",
            default=None,
            help=Message("stop at the first breach of the ABI"),
        ),
        add("--list", action="store_true", default=None, help=Message("name the tests, and run nothing")),
        add(
            "--bless",
            action="store_true",
            default=None,
            help=Message("write the .out files that are missing"),
        ),
        add(
            "--compiler",
            metavar="CMD",
            action="append",
            help=Message("test your own compiler, as in 'mycc -S -o {{asm}} {{src}}'; several give a table"),
        ),
        add(
            "--runner",
            metavar="CMD",
            help=Message("run its programs with this, not our machine: 'spike pk {{exe}}'"),
        ),
        add(
            "--compare",
            action="store_true",
            default=None,
            help=Message("show the cost of its code beside ours"),
        ),
        add(
            "--private",
            action="store_true",
            default=None,
            help=Message("run each job in a folder of its own"),
        ),
        add(
            "--keep",
            metavar="DIR",
            help=Message("save each test's assembly, and the input and output of a failure"),
        ),
        add("--seed", metavar="N", type=_seed, help=Message("the first program's seed (default: 0)")),
        add(
            "--count",
            metavar="N",
            type=_program_count,
            help=Message("how many programs to write (default: 10)"),
        ),
        add(
            "--without",
            metavar="FEATURE,...",
            action="extend",
            type=_features,
            help=Message("generate no floats, arrays, calls, globals or loops"),
        ),
        add(
            "--diff", action="store_true", default=None, help=Message("print what --fmt would change instead")
        ),
        add(
            "--dialect",
            choices=[dialect.value for dialect in Dialect],
            help=Message(
                "a course's SysY (default: buaa for testfileN.txt, sysu for NAME.sysu.c, else sysy2022)"
            ),
        ),
        add(
            "--strict",
            action="store_true",
            default=None,
            help=Message("refuse all that SysY 2022 does not define"),
        ),
        add(
            "--ignore",
            metavar="CODE",
            action="append",
            type=_warning_code,
            help=Message("switch a warning off"),
        ),
        add(
            "--clientProcessId",
            dest="editor_process",
            metavar="PID",
            type=_process_id,
            help=Message("the server exits when this process ends"),
        ),
        add(
            "--output-format", choices=("text", "json", "csv"), help=Message("how to report (default: text)")
        ),
    ]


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


def _add_language(parser: _Parser) -> None:
    about = Message("the language of messages, in any mode (default: by the locale)")
    parser.add_argument("--lang", action=_ChooseLanguage, choices=LANGUAGES, help=str(about))


def _make_parser() -> tuple[_Parser, list[argparse.Action]]:
    """Return the parser, with its help in the current language, and the options of the modes."""
    dialects = Message("Every mode that reads or writes SysY files also takes --dialect sysy2022|buaa|sysu.")
    about = Message("An optimising SysY compiler for 64-bit RISC-V, and its language server.")
    codes = Message(
        "Exit codes: 0 success, 1 errors in the program, 2 wrong call or bad file, 70 compiler bug."
    )
    parser = _Parser(
        prog="sysy-lsp",
        usage=f"{_USAGE}\n{dialects}",
        description=str(about),
        epilog=str(codes),
        allow_abbrev=False,
    )
    parser.add_argument("files", nargs="*", metavar="FILE", help=str(Message("a SysY source file")))
    _add_language(parser)
    modes = parser.add_argument_group(str(Message("modes"))).add_mutually_exclusive_group()
    for mode in MODES:
        modes.add_argument(mode.flag, dest="mode", action="store_const", const=mode, help=str(mode.help))
    return parser, _add_options(parser)


def parse_arguments(words: Sequence[str]) -> tuple[Mode, argparse.Namespace]:
    parser, options = _make_parser()
    end = words.index("--") if "--" in words else len(words)
    parser.words = words[:end]
    for word in parser.words:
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

    mode = arguments.mode or MODES[0]
    compiling = next(each for each in MODES if each.flag == "--compile")
    if arguments.emit == "runtime" and arguments.mode in (None, compiling):
        mode = compiling._replace(module="emit_runtime", files="optional")
    if arguments.list and mode.flag == "--test":
        mode = mode._replace(module="suite.listing")
    for option in options:
        flag = option.option_strings[0]
        if getattr(arguments, option.dest) is not None and flag not in mode.options:
            parser.error(Message("{flag} needs {modes}", flag=flag, modes=_modes_with(flag)))
    if arguments.output_format == "csv" and mode.flag != "--test":
        parser.error(Message("{flag} needs {modes}", flag="--output-format csv", modes="--test"))
    count = len(arguments.files)
    if mode.files == "none" and count:
        parser.error(Message("say what to do with '{name}': --compile or --check", name=arguments.files[0]))
    if mode.files in ("one", "many") and not count:
        what = Message("a folder") if mode.flag == "--generate" else Message("a file")
        parser.error(Message("{flag} needs {what}", flag=mode.flag, what=what))
    if mode.files in ("optional", "one") and count > 1:
        parser.error(Message("{flag} takes one file, but {count} were given", flag=mode.flag, count=count))
    return mode, arguments
