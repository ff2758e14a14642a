"""Word `--help`: an overview of the modes, and a page for each mode. argparse only lays the text out."""

import argparse

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.cli.modes import CHECK, COMPILE, GROUPS, PROFILE, REDUCE, RUN, TEST, Mode
from sysy_lsp.cli.options import OPTIONS, Option
from sysy_lsp.language import LANGUAGES

_TEXT_OR_JSON = Option(OPTIONS["--output-format"].help, choices=("text", "json"))
_MACHINE = Option(Message("the machine that a .s file is for (default: rv64)"), choices=("rv64", "rv32"))
_NARROWED = {
    (CHECK, "--output-format"): _TEXT_OR_JSON,
    (COMPILE, "-o"): Option(
        Message("where to write: a file, - for standard output, or a folder for several files"), metavar="OUT"
    ),
    (PROFILE, "--output-format"): _TEXT_OR_JSON,
    (PROFILE, "--target"): _MACHINE,
    (RUN, "--target"): _MACHINE,
    (TEST, "--checked"): Option(
        Message("first run each program checked, to find invalid tests"), action="store_true"
    ),
    (TEST, "-j"): Option(Message("how many programs to test at once"), metavar="N"),
    (REDUCE, "--compiler"): Option(Message("your compiler's command; it is required"), metavar="CMD"),
    (REDUCE, "--input"): Option(Message("what the program reads (default: its .in file)"), metavar="FILE"),
}
"""The options that mean less, or something else, in one mode."""


def overview() -> str:
    about = Message("An optimising SysY compiler for 64-bit RISC-V, and its language server.")
    more = Message("Each mode has its own help, with an example: sysy-lsp --run --help")
    codes = Message(
        "Exit codes: 0 success, 1 errors in the program, 2 wrong call or bad file, 70 compiler bug."
    )
    page = _page("MODE [OPTION]...", about, f"{more}\n{codes}")
    for title, modes in GROUPS.items():
        group = page.add_argument_group(str(title))
        for mode in modes:
            if mode.operands:
                group.add_argument(mode.flag, metavar=mode.operands, help=str(mode.help))
            else:
                group.add_argument(mode.flag, action="store_true", help=str(mode.help))
    return _with_common_options(page)


def help_of_mode(mode: Mode) -> str:
    examples = "".join(f"\n  sysy-lsp {mode.flag} {example}" for example in mode.examples)
    ending = f"{Message('Examples')}:{examples}" if examples else ""
    page = _page(f"{mode.flag} {mode.operands}".strip() + " [OPTION]...", mode.help, ending)
    group = page.add_argument_group(str(Message("Options")))
    for flag in mode.options:
        option = _NARROWED.get((mode, flag), OPTIONS[flag])
        group.add_argument(flag, help=str(option.help), **option.settings)
    return _with_common_options(page)


def _page(usage: str, about: Message, ending: str) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        usage=f"sysy-lsp {usage}",
        description=str(about),
        epilog=ending,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        add_help=False,
    )


def _with_common_options(page: argparse.ArgumentParser) -> str:
    group = page.add_argument_group(str(Message("In any mode")))
    language = Message("the language of messages (default: by the locale)")
    group.add_argument("--lang", choices=LANGUAGES, help=str(language))
    group.add_argument("-h", "--help", action="store_true", help=str(Message("show this help")))
    return page.format_help()
