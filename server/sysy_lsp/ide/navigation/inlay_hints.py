"""Labels to show within the code: parameter names, constant values and implicit conversions.

const int N = 4 * 8;             const int N = 4 * 8 = 32;
x = mix(1, i / 2, f);      →     x = (int)mix(count: 1, low: (float)(i / 2), high: f);
"""

from bisect import bisect_left
from enum import IntEnum, auto
from typing import NamedTuple

from sysy_compiler.semantics.arithmetic import convert, format_const
from sysy_compiler.semantics.program import Program
from sysy_compiler.semantics.symbols import CheckedItem, FunctionSymbol, GlobalSymbol
from sysy_compiler.semantics.values import FLOAT_TYPE, INT_TYPE
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.steps import Steps
from sysy_compiler.syntax.tree import Expression, Operator, Scalar
from sysy_compiler.syntax.walk import ungrouped
from sysy_lsp.ide.hover.quoting import shorten
from sysy_lsp.ide.navigation.item_cache import ItemCache

_UNCONVERTED = (Operator.AND, Operator.OR, Operator.MODULO)


class HintKind(IntEnum):
    """Hints at the same offset are shown in this order."""

    PARAMETER = auto()
    CONVERSION = auto()
    VALUE = auto()


class Hint(NamedTuple):
    offset: int
    kind: HintKind
    label: str


class _Draft(NamedTuple):
    """A hint as it is cached. A parameter's name is in another item, so it is looked up later."""

    offset: int
    kind: HintKind
    rank: int
    """A parameter's index. Among conversions, the outermost has the lowest."""
    label: str
    argument: str = ""


def hints(program: Program, cache: ItemCache, start: int, end: int) -> Steps[list[Hint]]:
    """Return the hints from `start` to `end` inclusive, in order."""
    found = []
    for item in program.items:
        if item.start > end or item.start + len(item.checked.parsed.text) < start:
            continue
        drafts = yield from cache.get(_drafts_in, item.checked)
        low, high = (bisect_left(drafts, (at - item.start,)) for at in (start, end + 1))
        for offset, kind, rank, label, argument in drafts[low:high]:
            if kind is HintKind.PARAMETER:
                name = _parameter_name(program, label, rank)
                if not name or name.lower() == argument.lower():
                    continue
                label = f"{shorten(name)}:"
            found.append(Hint(item.start + offset, kind, label))
    return found


def _parameter_name(program: Program, function: str, index: int) -> str | None:
    callee = program.by_key[function].checked.parsed.tree if function in program.by_key else None
    if isinstance(callee, tree.FunctionDefinition) and index < len(callee.parameters):
        return callee.parameters[index].name
    return None


def _drafts_in(checked: CheckedItem) -> list[_Draft]:
    return _Drafter(checked).drafts()


class _Drafter:
    def __init__(self, checked: CheckedItem) -> None:
        self._checked = checked
        self._drafts: set[_Draft] = set()
        """It is a set, since the tree of `a[i] += b` holds `a[i]` twice."""

    def drafts(self) -> list[_Draft]:
        checked, types = self._checked, self._checked.types
        function = checked.parsed.tree
        for node in checked.parsed.nodes:
            if type(node) is tree.Binary:
                left, right = types.get(node.left.id), types.get(node.right.id)
                if left is not right and node.operator not in _UNCONVERTED:
                    if left is FLOAT_TYPE:
                        self._conversion(node.right, Scalar.FLOAT)
                    elif right is FLOAT_TYPE and not self._is_compound(node):
                        self._conversion(node.left, Scalar.FLOAT)
            elif type(node) is tree.Assignment:
                if (target := types.get(node.target.id)) and not target.dimensions:
                    self._conversion(node.value, target.base)
            elif type(node) is tree.Call:
                self._call(node)
            elif type(node) is tree.Declarator:
                self._dimensions(node.dimensions)
                self._initialiser(node)
            elif type(node) is tree.Parameter:
                self._dimensions(node.dimensions or [])
            elif type(node) is tree.Return and node.value and isinstance(function, tree.FunctionDefinition):
                self._conversion(node.value, function.result)
        return sorted(self._drafts)

    def _is_compound(self, node: Expression) -> bool:
        if type(node) is not tree.Binary or len(node.operator.value) > 1:
            return False
        return self._checked.parsed.text.startswith("=", node.operator_start + 1)

    def _call(self, call: tree.Call) -> None:
        function = self._checked.symbols.get(call.id)
        if not isinstance(function, FunctionSymbol) or function.parameters is None:
            return
        is_named = len(function.parameters) > 1 and not function.is_runtime
        for index, (argument, parameter) in enumerate(zip(call.arguments, function.parameters, strict=False)):
            if not parameter.dimensions:
                self._conversion(argument, parameter.base)
            if is_named and type(argument) is not tree.Broken:
                inner = ungrouped(argument)
                spelled = inner.name if type(inner) is tree.Access else ""
                self._drafts.add(_Draft(argument.start, HintKind.PARAMETER, index, call.name, spelled))

    def _dimensions(self, dimensions: list[Expression]) -> None:
        for each in dimensions:
            if type(each) is not tree.Access:  # a constant's value is shown where it is declared
                self._value(each, Scalar.INT)

    def _initialiser(self, node: tree.Declarator) -> None:
        symbol, value = self._checked.symbols.get(node.id), node.initialiser
        if symbol is None or isinstance(symbol, FunctionSymbol) or value is None:
            return
        if isinstance(value, tree.InitialiserList):
            for _, element in self._checked.layouts.get(node.id, ()):
                self._conversion(element, symbol.type.base)
        elif not node.dimensions:
            self._conversion(value, symbol.type.base)
            if symbol.is_const or isinstance(symbol, GlobalSymbol) or symbol.static:
                self._value(value, symbol.type.base)

    def _value(self, node: Expression, base: Scalar) -> None:
        constant = self._checked.constants.get(node.id)
        inner = ungrouped(node)
        is_signed = type(inner) is tree.Unary and inner.operator is not Operator.NOT
        core = inner.operand if isinstance(inner, tree.Unary) and is_signed else inner
        if constant is not None and not isinstance(core, tree.IntLiteral | tree.FloatLiteral):
            value = format_const(convert(constant, base))
            self._drafts.add(_Draft(node.end, HintKind.VALUE, 0, f"= {value}"))

    def _conversion(self, node: Expression, to: Scalar) -> None:
        found = self._checked.types.get(node.id)
        if found is not (INT_TYPE if to is Scalar.FLOAT else FLOAT_TYPE) or to is Scalar.VOID:
            return
        constant = self._checked.constants.get(node.id)
        is_quotient = type(node) is tree.Binary and node.operator is Operator.DIVIDE
        if constant is not None and not is_quotient and convert(constant, to).value == constant.value:
            return  # `x * 2` surprises nobody, though `x = 1 / 2` does
        if self._is_compound(node):
            self._drafts.add(_Draft(node.end, HintKind.VALUE, 0, f"→ {to.value}"))
        elif type(node) is tree.Binary:
            self._drafts.add(_Draft(node.start, HintKind.CONVERSION, -node.end, f"({to.value})("))
            self._drafts.add(_Draft(node.end, HintKind.CONVERSION, node.start, ")"))
        else:
            self._drafts.add(_Draft(node.start, HintKind.CONVERSION, -node.end, f"({to.value})"))
