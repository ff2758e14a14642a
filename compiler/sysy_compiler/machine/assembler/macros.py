"""Macros, repeats and conditions: the directives that decide which statements are read next."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, repeat

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.assembler.errors import StatementError, shown
from sysy_compiler.machine.assembler.expressions import constant
from sysy_compiler.machine.assembler.objects import ObjectFile
from sysy_compiler.machine.assembler.statements import Statement, split_name, split_operands

_REPEATS = (".rept", ".irp", ".irpc")
# For each test of a number, the signs with which it holds.
_SIGNS = {".if": (-1, 1), ".ifne": (-1, 1), ".ifeq": (0,), ".iflt": (-1,), ".ifle": (-1, 0)}
_SIGNS |= {".ifgt": (1,), ".ifge": (0, 1)}
_CONDITIONS = (*_SIGNS, ".ifdef", ".ifndef", ".ifb", ".ifnb", ".ifc", ".ifnc")
_OPENERS = {".endr": ".rept", ".endm": ".macro", ".exitm": ".macro"}
_OPENERS |= dict.fromkeys((".else", ".elseif", ".endif"), ".if")
DIRECTIVES = frozenset((*_REPEATS, *_CONDITIONS, *_OPENERS, ".macro", ".purgem", ".end"))

MOST_STATEMENTS, MOST_CHARACTERS, MOST_EXPANSIONS, MOST_DEPTH = 1 << 20, 1 << 24, 1 << 16, 256


class Expander:
    def __init__(self, file: ObjectFile, source: Iterator[Statement]) -> None:
        self._file = file
        self.sources = [source]
        """A stack. Statements are read from the last one until it ends."""
        self.macros: dict[str, tuple[dict[str, str], list[Statement]]] = {}
        """The parameters with their defaults, and the body."""
        self._calls: list[tuple[int, Iterator[Statement]]] = []
        self._statements = self._characters = self._expansions = 0

    def obey(self, name: str, rest: str) -> None:
        if name in self.macros:
            self._call(name, rest)
        elif name in _CONDITIONS:
            self._choose(name, rest)
        elif name == ".rept":
            count, body = max(constant(rest, self._file), 0), self._block(_REPEATS, ".endr")
            self._spend(count * len(body), count * sum(len(text) for _, text in body))
            self._push(chain.from_iterable(repeat(body, count if body else 0)))
        elif name in _REPEATS:
            parameter, *values = _arguments(rest) or [""]
            body = self._block(_REPEATS, ".endr")
            values = (list("".join(values)) if name == ".irpc" else values) or [""]
            self._push([each for value in values for each in self._substitute(body, {parameter: value})])
        elif name == ".macro":
            self._define(rest)
        elif name == ".purgem":
            self.macros.pop(rest.lower(), None)
        elif name == ".end":
            self.sources.clear()
        elif name == ".exitm" and (depth := self._innermost_call()):
            del self.sources[depth:]
        else:
            raise StatementError(Message("`{name}` has no `{opener}`", name=name, opener=_OPENERS[name]))

    def _block(self, openers: tuple[str, ...], closer: str) -> list[Statement]:
        """Take the statements up to the `closer` that matches."""
        body: list[Statement] = []
        depth = 0
        for statement in self.sources[-1]:
            name = split_name(statement[1])[0]
            depth += (name in openers) - (name == closer)
            if depth < 0:
                return body
            body.append(statement)
        raise StatementError(Message("this block has no `{closer}`", closer=closer))

    def _choose(self, name: str, rest: str) -> None:
        arms: list[tuple[str, str, list[Statement]]] = [(name, rest, [])]
        depth = 0
        for statement in self._block(_CONDITIONS, ".endif"):
            name, rest = split_name(statement[1])
            depth += (name in _CONDITIONS) - (name == ".endif")
            if depth == 0 and name in (".else", ".elseif"):
                arms.append((".if", rest if name == ".elseif" else "1", []))
            else:
                arms[-1][2].append(statement)
        self._push(next((body for test, operand, body in arms if self._holds(test, operand)), []))

    def _holds(self, test: str, operand: str) -> bool:
        if test in _SIGNS:
            value = constant(operand, self._file)
            return (value > 0) - (value < 0) in _SIGNS[test]
        if test in (".ifdef", ".ifndef"):
            return self._file.defines(operand) == (test == ".ifdef")
        if test in (".ifb", ".ifnb"):
            return (not operand) == (test == ".ifb")
        return (len(set(split_operands(operand))) < 2) == (test == ".ifc")

    def _define(self, header: str) -> None:
        name, *parameters = [each for each in _arguments(header) if each] or [""]
        if not name:
            raise StatementError(Message("`{name}` is written `{name}{form}`", name=".macro", form=" NAME"))
        defaults = {
            each.partition("=")[0].removesuffix(":req"): each.partition("=")[2] for each in parameters
        }
        self.macros[name.lower()] = defaults, self._block((".macro",), ".endm")

    def _call(self, name: str, rest: str) -> None:
        """What a macro makes belongs to the line that called it."""
        defaults, body = self.macros[name]
        values = {parameter.removesuffix(":vararg"): default for parameter, default in defaults.items()}
        parameters, arguments = list(values), _arguments(rest)
        if defaults and list(defaults)[-1].endswith(":vararg"):
            arguments[len(parameters) - 1 :] = [",".join(arguments[len(parameters) - 1 :])]
        if len(arguments) > len(parameters):
            raise StatementError(Message("the macro `{name}` is given too many operands", name=shown(name)))
        for parameter, argument in zip(parameters, arguments, strict=False):
            keyword, sign, value = argument.partition("=")
            if sign and keyword in values:
                values[keyword] = value
            elif argument:
                values[parameter] = argument
        self._push([(self._file.line, text) for _, text in self._substitute(body, values)])
        self._calls.append((len(self.sources) - 1, self.sources[-1]))

    def _innermost_call(self) -> int:
        """The place in `sources` of the macro that is being read, or 0."""
        for depth, source in reversed(self._calls):
            if source in self.sources:
                return depth
            self._calls.pop()
        return 0

    def _substitute(self, body: list[Statement], values: dict[str, str]) -> list[Statement]:
        r"""`\name` is an argument, `\@` a number that no other expansion has, and `\()` nothing."""
        values = {name: each[1:-1] if each[:1] == '"' else each for name, each in values.items()}
        values |= {"@": str(self._expansions), "()": ""}

        def replacement(use: re.Match[str]) -> str:
            text = values.get(use[1], use[0])
            self._spend(0, len(text))
            return text

        self._expansions += 1
        self._spend(len(body), sum(len(text) for _, text in body))
        filled = [(line, re.sub(r"\\(\w+|@|\(\))", replacement, text).strip()) for line, text in body]
        return [(line, text) for line, text in filled if text]

    def _push(self, statements: Iterable[Statement]) -> None:
        if len(self.sources) > MOST_DEPTH:
            raise StatementError(
                Message("macros and blocks are nested more than {most} deep", most=MOST_DEPTH)
            )
        self.sources.append(iter(statements))

    def _spend(self, statements: int, characters: int) -> None:
        self._statements += statements
        self._characters += characters
        if self._expansions > MOST_EXPANSIONS:
            raise StatementError(Message("macros are expanded more than {most} times", most=MOST_EXPANSIONS))
        if self._statements > MOST_STATEMENTS or self._characters > MOST_CHARACTERS:
            raise StatementError(
                Message(
                    "repeats and macros make more than {statements} statements or {size} MB of text",
                    statements=MOST_STATEMENTS,
                    size=MOST_CHARACTERS >> 20,
                )
            )


def _arguments(text: str) -> list[str]:
    """A comma separates them, and so does a blank between two words."""
    return [
        argument
        for operand in split_operands(text)
        for argument in ([operand] if '"' in operand else re.split(r"(?<=[\w)])\s+(?=[\w.$])", operand))
    ]
