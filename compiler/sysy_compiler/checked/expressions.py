"""Turn an expression into checks, and a remainder that cannot fault.

x / y   →   if (y == 0) { stop(…); return 0; }   …   (x / y)
"""

from dataclasses import replace

from sysy_compiler.checked.order import Value, together, unsequenced
from sysy_compiler.checked.prelude import DEEPEST
from sysy_compiler.checked.runtime_calls import call_runtime
from sysy_compiler.checked.sites import Kind
from sysy_compiler.checked.writer import LEAST, READ_ONLY, Array, Writer, literal
from sysy_compiler.lint.truncations import truncations
from sysy_compiler.semantics.symbols import FunctionSymbol, GlobalSymbol, LocalSymbol, VariableSymbol
from sysy_compiler.semantics.values import element_count
from sysy_compiler.syntax.tree import (
    Access,
    Assignment,
    Binary,
    Call,
    Expression,
    IntLiteral,
    Operator,
    Scalar,
    StringLiteral,
    Unary,
)
from sysy_compiler.syntax.walk import ungrouped

_LOGIC = (Operator.AND, Operator.OR)
_OVERFLOWS = {
    Operator.PLUS: "({b} >= 0) != ({result} >= {a})",
    Operator.MINUS: "({b} >= 0) != ({result} <= {a})",
    Operator.TIMES: (
        "{b} > 0 && ({a} > {most} / {b} || {a} < {least} / {b}) || {b} == -1 && {a} == {least}"
        " || {b} < -1 && ({a} < {most} / {b} || {a} > {least} / {b})"
    ),
}
_LONGEST_TEXT = 200


def name_of(symbol: VariableSymbol) -> str:
    return f"g_{symbol.name}" if isinstance(symbol, GlobalSymbol) else f"v{symbol.node}"


class Expressions:
    def __init__(self, out: Writer) -> None:
        self.out = out
        self.item = out.item
        self.arrays: dict[LocalSymbol, Array] = {}
        self.flags: dict[LocalSymbol, str] = {}
        """For each scalar that may be undefined, the variable that says whether it is defined."""
        self._truncated = set(truncations(out.item))

    def value(self, node: Expression, exact: bool = False) -> Value:
        """`exact` is for the top of a subscript, which must not overflow."""
        node = ungrouped(node)
        value = self._evaluate(node, exact)
        if node in self._truncated:
            out, x = self.out, self.out.hold(value.text, Scalar.FLOAT)
            for condition, problem in (
                (f"{x} != {x}", "not a number"),
                (f"{x} >= 0x1p31", "more than the largest `int`"),
                (f"{x} < -0x1p31", "less than the least `int`"),
            ):
                message = f"{out.quote(node)} is converted to `int`, but it is {problem}"
                out.stop_if(condition, out.site(node, Kind.FLOAT_OUT_OF_RANGE, message))
            value.text = x
        return value

    def _evaluate(self, node: Expression, exact: bool) -> Value:
        if isinstance(node, Binary):
            exact &= node.operator in _OVERFLOWS
        else:
            # `-2147483648` is a number that a subscript may hold, though its negation wraps.
            exact &= (
                isinstance(node, Unary)
                and node.operator is not Operator.NOT
                and not isinstance(ungrouped(node.operand), IntLiteral)
            )
        if not exact and (constant := self.item.constants.get(node.id)):
            return Value(literal(constant))
        match node:
            case Access():
                return self._read(node)
            case Call():
                return self.call(node, is_used=True)
            case Unary():
                return self._unary(node, exact)
            case Binary():
                return self._logic(node) if node.operator in _LOGIC else self._arithmetic(node, exact)
        raise AssertionError(f"{type(node).__name__} has no value")

    def _subscript(self, node: Expression) -> Value:
        return self.value(node, exact=True)

    def _unary(self, node: Unary, exact: bool) -> Value:
        value = self.value(node.operand, exact)
        if exact and node.operator is Operator.MINUS:
            value.text = self.out.atom(value.text)
            message = f"{self.out.quote(node)} overflows in a subscript: it is -({{0}})"
            site = self.out.site(node, Kind.SUBSCRIPT_OVERFLOW, message)
            self.out.stop_if(f"{value.text} == {LEAST}", site, value.text)
        value.text = f"({node.operator.value}{value.text})"
        return value

    def _logic(self, node: Binary) -> Value:
        chain = [node]
        while isinstance(left := chain[-1].left, Binary) and left.operator in _LOGIC:
            chain.append(left)
        parts = [self.value(left)]
        result = self.out.hold(f"{parts[0].text} != 0")
        for link in reversed(chain):
            self.out.lines.append(f"if ({'!' * (link.operator is Operator.OR)}{result}) {{")
            parts.append(self.value(link.right))
            self.out.lines.append(f"{result} = {parts[-1].text} != 0; }}")
        return together(result, parts)

    def _arithmetic(self, node: Binary, exact: bool) -> Value:
        chain = [node]
        while isinstance(left := chain[-1].left, Binary) and (
            left.operator in _OVERFLOWS if exact else left.operator not in _LOGIC
        ):
            chain.append(left)
        chain.reverse()
        operands = [left, *(link.right for link in chain)]
        values = unsequenced(self.out, node, operands, lambda operand: self.value(operand, exact))
        text = values[0].text
        for link, right in zip(chain, values[1:], strict=True):
            base = self.item.types[link.id].base
            if exact:
                text = self._exactly(link, text, right.text)
            elif link.operator in (Operator.DIVIDE, Operator.MODULO) and base is Scalar.INT:
                text = self._divide(link, text, right.text)
            else:
                text = f"({text} {link.operator.value} {right.text})"
            if len(text) > _LONGEST_TEXT:
                text = self.out.hold(text, base)
        return together(text, values)

    def _exactly(self, node: Binary, a: str, b: str) -> str:
        out, sign = self.out, node.operator.value
        if a.isdigit() and b.isdigit():
            x, y = int(a), int(b)
            if 0 <= (folded := {"+": x + y, "-": x - y, "*": x * y}[sign]) < 1 << 31:
                return str(folded)
        a, b = out.atom(a), out.hold(b)
        result = out.hold(f"{a} {sign} {b}")
        message = f"{out.quote(node)} overflows in a subscript: it is {{0}} {sign} {{1}}"
        condition = _OVERFLOWS[node.operator].format(a=a, b=b, result=result, least=LEAST, most=(1 << 31) - 1)
        out.stop_if(condition, out.site(node, Kind.SUBSCRIPT_OVERFLOW, message), a, b)
        return result

    def _divide(self, node: Binary, a: str, b: str) -> str:
        out, sign = self.out, node.operator.value
        if not b.isdigit() or b == "0":
            a, b = out.atom(a), out.hold(b)
            message = f"{out.quote(node)} divides by zero: it is {{0}} {sign} 0"
            out.stop_if(f"{b} == 0", out.site(node, Kind.DIVISION_BY_ZERO, message), a)
            message = f"{out.quote(node)} divides the least `int` by -1: it is {{0}} {sign} -1"
            out.stop_if(f"{b} == -1 && {a} == {LEAST}", out.site(node, Kind.DIVISION_OVERFLOW, message), a)
        return f"({a} {sign} {b})"

    def _variable(self, node: Access) -> VariableSymbol:
        symbol = self.item.symbols[node.id]
        assert not isinstance(symbol, FunctionSymbol)
        return symbol

    def _locate(self, node: Access, subscripts: list[Value]) -> tuple[Array, str]:
        """Check the subscripts. Gives the whole array, and the offset that they select in its storage."""
        out, symbol = self.out, self._variable(node)
        dimensions = symbol.type.dimensions
        if isinstance(symbol, LocalSymbol):
            array = self.arrays[symbol]
        else:
            array = Array(name_of(symbol), "0", str(dimensions[0]))
        if symbol.is_const:
            array = replace(array, shadow=READ_ONLY)
        terms = [] if array.offset == "0" else [array.offset]
        for axis, subscript in enumerate(subscripts):
            index, extent = out.atom(subscript.text), str(dimensions[axis]) if axis else array.extent
            if not (index.isdigit() and extent.isdigit() and int(index) < int(extent)):
                which = f"dimension {axis + 1} of `{node.name}`" if len(dimensions) > 1 else f"`{node.name}`"
                message = f"{out.quote(node)} is out of range: the subscript is {{0}}"
                site = out.site(node, Kind.OUT_OF_RANGE, f"{message}, and {which} has size {{1}}")
                out.stop_if(f"{index} < 0 || {index} >= {extent}", site, index, extent)
            stride = element_count(dimensions[axis + 1 :])
            terms.append(index if stride == 1 else f"{index} * {stride}")
        return array, out.atom(" + ".join(terms) or "0")

    def _read(self, node: Access) -> Value:
        out, symbol = self.out, self._variable(node)
        place, dimensions = out.shared.effects.place(symbol), symbol.type.dimensions
        if not dimensions:
            if isinstance(symbol, LocalSymbol) and symbol in self.flags:
                message = f"`{node.name}` is read before it is given a value"
                out.stop_if(f"!{self.flags[symbol]}", out.site(node, Kind.UNDEFINED_READ, message))
            return Value(name_of(symbol), place)
        subscripts = unsequenced(out, node, node.subscripts, self._subscript)
        array, offset = self._locate(node, subscripts)
        value = together(offset, subscripts)
        if len(subscripts) < len(dimensions):
            value.array = replace(array, extent=str(dimensions[len(subscripts)])) if subscripts else array
            return value
        if array.stamp != "0":
            message = f"`{node.name}{{0}}` is read before it is given a value"
            site = out.site(node, Kind.UNDEFINED_READ, message, dimensions)
            undefined = f"{array.stamp} && stamps[{array.shadow} + {offset}] != {array.stamp}"
            out.stop_if(undefined, site, f"{offset} - {array.offset}")
        value.text = f"{array.storage}[{offset}]"
        value.reads |= place
        return value

    def assign(self, node: Assignment) -> None:
        out, target = self.out, node.target
        symbol = self._variable(target)
        operands = [node.value, *target.subscripts]
        value, *subscripts = unsequenced(
            out, node, operands, lambda operand: self.value(operand, exact=operand is not node.value)
        )
        if not subscripts:
            out.lines.append(f"{name_of(symbol)} = {value.text};")
            if isinstance(symbol, LocalSymbol) and symbol in self.flags:
                out.lines.append(f"{self.flags[symbol]} = 1;")
            return
        array, offset = self._locate(target, subscripts)
        if isinstance(symbol, LocalSymbol) and symbol.is_parameter:
            message = f"{out.quote(target)} is written, but it is an element of a `const` array"
            out.stop_if(f"{array.shadow} == {READ_ONLY}", out.site(target, Kind.CONST_ARRAY_WRITTEN, message))
        out.lines.append(f"{array.storage}[{offset}] = {value.text};")
        if array.stamp != "0":
            out.lines.append(f"if ({array.stamp}) stamps[{array.shadow} + {offset}] = {array.stamp};")

    def call(self, node: Call, is_used: bool) -> Value:
        out, function = self.out, self.item.symbols[node.id]
        assert isinstance(function, FunctionSymbol)
        operands = [argument for argument in node.arguments if not isinstance(argument, StringLiteral)]
        arguments = unsequenced(out, node, operands, self.value)
        text = call_runtime(out, node, arguments) if function.is_runtime else self._enter(node, arguments)
        if not is_used:
            out.lines.append(f"{text};")
            return Value("0")
        result = out.hold(text, function.result)
        if node.name in out.shared.may_return_nothing:
            message = f"the result of {out.quote(node)} is used, but `{node.name}` ended without a `return`"
            out.stop_if("no_result", out.site(node, Kind.MISSING_RESULT, message))
        return together(result, [*arguments, Value("", *out.shared.effects.of_call(node, self.item))])

    def _enter(self, node: Call, arguments: list[Value]) -> str:
        texts = ["depth + 1", f"free + {self.out.cells} * (free <= CELLS)" if self.out.cells else "free"]
        for argument in arguments:
            if array := argument.array:
                texts += [array.storage, argument.text, array.extent, array.shadow, array.stamp]
            else:
                texts.append(argument.text)
        self.out.lines.append(f"if (depth < {DEEPEST}) callers[depth] = {self.out.site(node)};")
        return f"f_{node.name}({', '.join(texts)})"
