"""A command that the user gave as one string, with `{name}` where files go. No shell reads it."""

import os
import re
import shlex
import shutil
from collections.abc import Mapping
from pathlib import Path

from sysy_lsp.cli.exits import CallError, FileError

_PLACE = re.compile(r"\{(src|asm|exe)\}")
_SHELL_OPERATOR = re.compile(r"\|\|?|&&?|;|(<|[12&]?>>?)(&[12]|\{\w+\}|/dev/null)?")
_CMD_OPERATOR = re.compile(r'[&|<>^%!"]')


def split_command(flag: str, text: str, allowed: tuple[str, str]) -> list[str]:
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if os.name == "nt":
        lexer.escape = ""  # there, a backslash separates folders
    try:
        words = list(lexer)
    except ValueError as error:
        raise CallError(
            "cannot read the command of {flag}: {reason}", flag=flag, reason=str(error).lower()
        ) from None
    if not words:
        raise CallError("{flag} needs a command", flag=flag)
    if operator := next(filter(_SHELL_OPERATOR.fullmatch, words), None):
        raise CallError(
            "no shell reads the command of {flag}, so '{operator}' cannot work; use a script",
            flag=flag,
            operator=operator,
        )
    if strays := sorted(places(words).difference(allowed)):
        names = {"stray": strays[0], "one": allowed[0], "other": allowed[1]}
        raise CallError("{flag} has no {{{stray}}}; it has {{{one}}} and {{{other}}}", flag=flag, **names)
    return [os.path.expanduser(words[0]), *words[1:]]  # noqa: PTH111 (a Path would drop "./")


def as_launched(command: list[str]) -> list[str]:
    """Windows finds `mycc.bat` only by its full name, and lets cmd.exe read its arguments."""
    found = shutil.which(command[0]) or ""
    if not found.lower().endswith((".bat", ".cmd")):
        return command
    if word := next(filter(_CMD_OPERATOR.search, command[1:]), None):
        raise FileError(
            "cannot pass {word} to a batch file: cmd.exe would take part of it for a command", word=word
        )
    return [found, *command[1:]]


def anchored(words: list[str]) -> list[str]:
    """The same command, for use in another folder: the paths in it are made absolute.

    A word without a slash may mean something else, as in `cargo run`. It is a path only if it names a file
    and is not the command itself, which the system looks for on the `PATH`.
    """

    def is_path(index: int, word: str) -> bool:
        if "/" in word or os.sep in word:
            return os.path.exists(word)  # noqa: PTH110 (a Path raises for a word that is too long)
        return (index > 0 or os.name == "nt") and os.path.isfile(word)  # noqa: PTH113

    return [str(Path(word).absolute()) if is_path(index, word) else word for index, word in enumerate(words)]


def places(words: list[str]) -> set[str]:
    return {name for word in words for name in _PLACE.findall(word)}


def fill(words: list[str], files: Mapping[str, Path]) -> list[str]:
    """In one pass, so braces in a name stay. Absolute, so that no name reads as an option."""
    return [_PLACE.sub(lambda place: str(files[place[1]].absolute()), word) for word in words]
