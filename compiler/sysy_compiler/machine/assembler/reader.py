"""The first pass: read each statement into an object file."""

import re

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.assembler import macros
from sysy_compiler.machine.assembler.directives import DATA, NAME, Directives, data, is_ignored
from sysy_compiler.machine.assembler.encoder import Encoder
from sysy_compiler.machine.assembler.errors import AssemblyError, StatementError
from sysy_compiler.machine.assembler.objects import ObjectFile, Region
from sysy_compiler.machine.assembler.relocations import Code
from sysy_compiler.machine.assembler.statements import split_name, split_operands, statements
from sysy_compiler.target.machines import Target

_DEFINITION = re.compile(rf"({NAME})\s*([:=])\s*")


def read(text: str, target: Target) -> ObjectFile:
    file = ObjectFile(target)
    try:
        _Reader(file, text).read()
    except StatementError as error:
        raise AssemblyError(file.line, error.cause) from None
    except RecursionError:
        raise AssemblyError(file.line, Message("this expression is nested too deeply")) from None
    return file


class _Reader:
    def __init__(self, file: ObjectFile, text: str) -> None:
        self._file = file
        self._encoder, self._directives = Encoder(file), Directives(file)
        self._expander = macros.Expander(file, statements(text))
        # Most statements repeat an earlier one, and are encoded once. Code and data are kept apart.
        self._instructions: dict[str, Code] = {}
        self._data: dict[str, Code] = {}

    def read(self) -> None:
        file, sources = self._file, self._expander.sources
        while sources:
            source = sources[-1]
            for line, statement in source:
                section = file.section
                if (code := self._instructions.get(statement)) and section.region is Region.CODE:
                    section.add(code, line)
                elif code := self._data.get(statement):
                    section.add_data(code, line)
                else:
                    file.line = line
                    self._statement(statement)
                    if not sources or sources[-1] is not source:
                        break
            else:
                sources.pop()

    def _statement(self, statement: str) -> None:
        file, at = self._file, 0
        while (":" in statement or "=" in statement) and (definition := _DEFINITION.match(statement, at)):
            at = definition.end()
            if definition[2] == "=":
                self._forget()
                self._directives.obey(".set", [definition[1], statement[at:]])
                return
            file.label(definition[1].strip('"'), file.section)
        if statement := statement[at:]:
            self._operation(statement)

    def _operation(self, statement: str) -> None:
        file = self._file
        name, rest = split_name(statement)
        file.is_place_used = False
        if name in macros.DIRECTIVES or name in self._expander.macros:
            if name == ".macro":
                self._forget()
            self._expander.obey(name, rest)
        elif name[0] != ".":
            code = self._encoder.encode(name, split_operands(rest))
            if file.section.region is not Region.CODE:
                raise StatementError(Message("an instruction must be in `.text`"))
            file.section.add(code, file.line)
            if not file.is_place_used:
                self._instructions[statement] = code
        elif name in DATA:
            if file.section.region is not Region.DISCARDED:
                code = data(name, split_operands(rest), file)
                file.section.add_data(code, file.line)
                if not file.is_place_used:
                    self._data[statement] = code
        elif not is_ignored(name):
            if name in (".set", ".equ", ".equiv", ".eqv"):
                self._forget()
            self._directives.obey(name, split_operands(rest))

    def _forget(self) -> None:
        """A new macro or value may change what a statement means."""
        self._instructions.clear()
        self._data.clear()
