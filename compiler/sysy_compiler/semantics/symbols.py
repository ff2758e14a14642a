"""What names refer to, and what the checker finds out about one item."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum

from sysy_compiler.diagnostics.diagnostic import Diagnostic
from sysy_compiler.semantics.values import Const, Contents, Type
from sysy_compiler.syntax.tree import Expression, ParsedItem, Scalar


@dataclass(frozen=True, slots=True)
class GlobalSymbol:
    """Holds no position, so it compares equal until its meaning changes."""

    name: str
    type: Type
    is_const: bool
    contents: Contents


@dataclass(frozen=True, slots=True)
class FunctionSymbol:
    name: str
    result: Scalar
    parameters: tuple[Type, ...] | None
    """None if calls are not held to a list: `putf`, or a function whose header is broken."""
    is_runtime: bool = False


@dataclass(slots=True, eq=False)
class LocalSymbol:
    """One local declarator or parameter."""

    name: str
    type: Type
    is_const: bool
    is_parameter: bool
    node: int
    hides: LocalSymbol | GlobalSymbol | None
    contents: Contents | None = None
    """The value of a constant."""


VariableSymbol = LocalSymbol | GlobalSymbol
Symbol = VariableSymbol | FunctionSymbol


@dataclass(slots=True, eq=False)
class CheckedItem:
    """A pure function of the parsed item and its lookups. Tables are by node number."""

    parsed: ParsedItem
    diagnostics: list[Diagnostic] = field(default_factory=list)
    """The checker's own, at the item's offsets."""
    symbols: dict[int, Symbol] = field(default_factory=dict)
    """What each Access and Call finds, and each Declarator, Parameter and function declares."""
    types: dict[int, Type] = field(default_factory=dict)
    """Of each expression, before any implicit conversion. One in error has none."""
    constants: dict[int, Const] = field(default_factory=dict)
    """Of each constant expression."""
    layouts: dict[int, list[tuple[int, Expression]]] = field(default_factory=dict)
    """Of each initialised array Declarator: (row-order index, expression), in source order."""
    exports: list[GlobalSymbol | FunctionSymbol] = field(default_factory=list)
    lookups: dict[str, GlobalSymbol | FunctionSymbol | None] = field(default_factory=dict)
    """Each top-level name that was asked for, and what was found."""
