"""Run a program straight from its syntax tree, and show its variables before each statement.

It shares only the checker and the arithmetic with the compiler, so it can judge the debugger's tables.
"""

import re
from typing import NamedTuple

from sysy_compiler.semantics.arithmetic import (
    ONE,
    ZERO,
    convert,
    fold_binary,
    fold_unary,
    is_true,
    make_float,
    make_int,
)
from sysy_compiler.semantics.symbols import GlobalSymbol
from sysy_compiler.semantics.values import Const, element_count
from sysy_compiler.syntax import tree


class Storage(NamedTuple):
    """A variable's elements in row order, from `start`. An element that is missing has not been set."""

    cells: dict[int, int]
    start: int = 0


class _Leave(Exception):
    def __init__(self, statement, value=None):
        self.statement, self.value = statement, value


class Interpreter:
    def __init__(self, program, stdin, on_statement):
        """`on_statement` is given a function's name, a statement's node, and the locals by symbol."""
        self._items, self._input, self._on_statement = program.by_key, stdin, on_statement
        symbols = [each for item in program.items for each in item.checked.exports]
        self.globals = {e.name: Storage(dict(e.contents)) for e in symbols if isinstance(e, GlobalSymbol)}
        self._key, self._locals = "", {}

    @property
    def _checked(self):
        return self._items[self._key].checked

    def call(self, key, arguments=()):
        caller, self._key, self._locals = (self._key, self._locals), key, {}
        definition, result = self._checked.parsed.tree, ZERO
        for parameter, given in zip(definition.parameters, arguments, strict=True):
            held = given if isinstance(given, Storage) else Storage({0: convert(given, parameter.base).bits})
            self._locals[self._checked.variable(parameter)] = held
        try:
            self._execute(definition.body)
        except _Leave as leave:
            result = leave.value and convert(leave.value, definition.result)
        self._key, self._locals = caller
        return result

    def _announce(self, node):
        self._on_statement(self._key, node.id, self._locals)

    def _execute(self, node):
        if not isinstance(node, tree.Block | tree.Declaration | tree.While):
            self._announce(node)
        match node:
            case tree.Block():
                for statement in node.statements:
                    self._execute(statement)
            case tree.Declaration():
                for declarator in node.declarators:
                    self._declare(declarator)
            case tree.Assignment():
                value = convert(self._value(node.value), self._checked.variable(node.target).type.base)
                cells, index = self._element(node.target)
                cells[index] = value.bits
            case tree.ExpressionStatement() if node.expression:
                self._value(node.expression)
            case tree.If():
                if branch := node.then if is_true(self._value(node.condition)) else node.otherwise:
                    self._execute(branch)
            case tree.While():
                self._loop(node)
            case tree.Return():
                raise _Leave(node, node.value and self._value(node.value))
            case tree.Break() | tree.Continue():
                raise _Leave(node)

    def _loop(self, node):
        while self._announce(node) or is_true(self._value(node.condition)):
            try:
                self._execute(node.body)
            except _Leave as leave:
                if isinstance(leave.statement, tree.Return):
                    raise
                if isinstance(leave.statement, tree.Break):
                    return

    def _declare(self, node):
        symbol = self._checked.variable(node)
        cells = dict(symbol.contents or ())
        self._locals[symbol] = Storage(cells)
        self._announce(node)
        if node.initialiser:
            layout = self._checked.layouts.get(node.id, [(0, node.initialiser)])
            cells |= dict.fromkeys(range(element_count(symbol.type.dimensions)), 0)
            for index, expression in layout:
                cells[index] = convert(self._value(expression), symbol.type.base).bits

    def _element(self, node):
        symbol = self._checked.variable(node)
        cells, index = self.globals[symbol.name] if isinstance(symbol, GlobalSymbol) else self._locals[symbol]
        for depth, subscript in enumerate(node.subscripts, 1):
            index += self._value(subscript).bits * element_count(symbol.type.dimensions[depth:])
        return Storage(cells, index)

    def _value(self, node):
        if node.id in self._checked.constants:
            return self._checked.constants[node.id]
        match node:
            case tree.Access():
                type_, element = self._checked.types[node.id], self._element(node)
                return element if type_.dimensions else Const(type_.base, element.cells.get(element.start, 0))
            case tree.Group():
                return self._value(node.inner)
            case tree.Unary():
                return fold_unary(node.operator, self._value(node.operand))
            case tree.Binary() if node.operator in tree.LOGICAL:
                holds = is_true(self._value(node.left))
                if holds == (node.operator is tree.Operator.AND):
                    holds = is_true(self._value(node.right))
                return ONE if holds else ZERO
            case tree.Binary():
                return fold_binary(node.operator, self._value(node.left), self._value(node.right))
            case tree.Call():
                arguments = [self._value(argument) for argument in node.arguments]
                if not self._checked.symbols[node.id].is_runtime:
                    return self.call(node.name, arguments)
                return self._read(node.name, *arguments) if node.name.startswith("get") else None
        return None

    def _take(self, pattern):
        found = re.match(pattern, self._input, re.DOTALL)
        self._input = self._input[found.end() :]
        return found[1]

    def _read(self, name, array=None):
        if name == "getch":
            return make_int(ord(self._take("(.)")) if self._input else -1)
        if name == "getfloat":
            word = self._take(r"\s*(\S+)")
            return make_float(float.fromhex(word) if "x" in word else float(word))
        number = make_int(int(self._take(r"\s*([-+]?\d+)")))
        for index in range(number.bits if array else 0):
            array.cells[array.start + index] = self._read("getint" if name == "getarray" else "getfloat").bits
        return number
