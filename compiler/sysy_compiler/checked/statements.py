"""Instrument one function."""

from sysy_compiler.checked.expressions import Expressions, name_of
from sysy_compiler.checked.writer import Array, Writer
from sysy_compiler.semantics.symbols import LocalSymbol
from sysy_compiler.semantics.values import element_count
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.walk import ungrouped


def instrument_function(out: Writer) -> None:
    _Statements(out).function(out.function)


class _Statements:
    def __init__(self, out: Writer) -> None:
        self.out = out
        self.expressions = Expressions(out)

    def _local(self, node: tree.Node) -> LocalSymbol:
        symbol = self.out.item.symbols[node.id]
        assert isinstance(symbol, LocalSymbol)
        return symbol

    def function(self, node: tree.FunctionDefinition) -> None:
        out, body = self.out, node.body.statements
        parameters = ["int depth", "int free"]
        for parameter in node.parameters:
            symbol = self._local(parameter)
            name = name_of(symbol)
            if symbol.type.dimensions:
                extras = [name + part for part in ("offset", "extent", "shadow", "stamp")]
                self.expressions.arrays[symbol] = Array(name, *extras)
                parameters += [f"{parameter.base.value} {name}[]", *(f"int {extra}" for extra in extras)]
            else:
                parameters.append(f"{parameter.base.value} {name}")
        # As in C, reaching the end of `main` returns 0.
        is_open = node.result is not tree.Scalar.VOID and not (body and isinstance(body[-1], tree.Return))
        if is_open and node.name != "main":
            out.shared.may_return_nothing.add(node.name)
        out.lines.append(f"{node.result.value} f_{node.name}({', '.join(parameters)}) {{")
        self._statement(node.body)
        out.lines.append("no_result = 1; return 0; }" if is_open else "}")

    def _statement(self, node: tree.Statement) -> None:
        """Each local has a name of its own, so blocks need no braces."""
        lines, value = self.out.lines, self.expressions.value
        match node:
            case tree.Assignment():
                self.expressions.assign(node)
            case tree.Block():
                for statement in node.statements:
                    self._statement(statement)
            case tree.Declaration():
                for declarator in node.declarators:
                    self._declare(declarator)
            case tree.ExpressionStatement() if node.expression:
                if isinstance(expression := ungrouped(node.expression), tree.Call):
                    self.expressions.call(expression, is_used=False)
                else:
                    value(expression)
            case tree.If():
                self._if(node)
            case tree.While():
                lines.append("while (1) {")
                lines.append(f"if (!{value(node.condition).text}) break;")
                self._statement(node.body)
                lines.append("}")
            case tree.Break():
                lines.append("break;")
            case tree.Continue():
                lines.append("continue;")
            case tree.Return():
                result = value(node.value).text if node.value else ""
                if self.out.function.name in self.out.shared.may_return_nothing:
                    lines.append("no_result = 0;")
                lines.append(f"return {result};")

    def _if(self, node: tree.If) -> None:
        """A chain of `else if` stays flat, however long it is."""
        lines = self.out.lines
        pending = self.out.hold("1") if isinstance(node.otherwise, tree.If) else None
        while isinstance(node.otherwise, tree.If):
            lines.append(f"if ({pending}) {{")
            lines.append(f"if ({self.expressions.value(node.condition).text}) {{ {pending} = 0;")
            self._statement(node.then)
            lines.append("} }")
            node = node.otherwise
        if pending:
            lines.append(f"if ({pending}) {{")
        lines.append(f"if ({self.expressions.value(node.condition).text}) {{")
        self._statement(node.then)
        if node.otherwise:
            lines.append("} else {")
            self._statement(node.otherwise)
        lines.append("} }" if pending else "}")

    def _declare(self, node: tree.Declarator) -> None:
        out, symbol = self.out, self._local(node)
        name, base = name_of(symbol), symbol.type.base.value
        if symbol.type.dimensions:
            self._declare_array(node, symbol)
            return
        initialiser = node.initialiser
        out.lines.append(f"{base} {name} = 0;")
        if initialiser is None:
            self.expressions.flags[symbol] = out.hold("0")
            return
        self.expressions.flags[symbol] = "0"  # its own initialiser can see it
        if isinstance(initialiser, tree.InitialiserList):
            initialiser = next((element for _, element in out.item.layouts[node.id]), None)
        if initialiser:
            out.lines.append(f"{name} = {self.expressions.value(initialiser).text};")
        del self.expressions.flags[symbol]

    def _declare_array(self, node: tree.Declarator, symbol: LocalSymbol) -> None:
        out, name, dimensions = self.out, name_of(symbol), symbol.type.dimensions
        size, extent = max(1, element_count(dimensions)), str(dimensions[0])
        if node.initialiser:
            self.expressions.arrays[symbol] = Array(name, "0", extent)
            out.lines.append(f"{symbol.type.base.value} {name}[{size}] = {{}};")
            for index, element in out.item.layouts[node.id]:
                if (text := self.expressions.value(element).text) != "0":
                    out.lines.append(f"{name}[{index}] = {text};")
            return
        # A new stamp makes every element undefined again, at no cost for a large array.
        out.lines += [f"{symbol.type.base.value} {name}[{size}];", "generation = generation + 1;"]
        shadow = out.hold(f"free + {out.cells}")
        out.cells += size
        stamp = out.hold(f"generation * (free <= CELLS - {out.cells})")
        self.expressions.arrays[symbol] = Array(name, "0", extent, shadow, stamp)
