"""Check one top-level item, given the top-level names declared before it."""

from collections.abc import Mapping

from sysy_compiler.diagnostics.diagnostic import Diagnostic, Rule, WarningRule
from sysy_compiler.diagnostics.dialect import Feature
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.declarations import DeclarationChecker
from sysy_compiler.semantics.expressions import ExpressionChecker
from sysy_compiler.semantics.flow import reaches_end
from sysy_compiler.semantics.scopes import Scopes
from sysy_compiler.semantics.symbols import CheckedItem, FunctionSymbol, TopLevelSymbol, quote_name
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.tree import ParsedItem, Scalar, Statement

OUTSIDE_LOOP = Rule(
    "outside-loop",
    what="`break` or `continue` is not inside a loop.",
    why="Both act on the innermost loop around them.",
    example="int main() {\n    if (getint()) break;\n    return 0;\n}\n",
    fixed="int main() {\n    if (getint()) return 1;\n    return 0;\n}\n",
)
RETURN_MISMATCH = Rule(
    "return-mismatch",
    what="A `return` gives a value in a `void` function, or none in another.",
    why="The caller relies on the function's declared result.",
    example="int main() {\n    return;\n}\n",
    fixed="int main() {\n    return 0;\n}\n",
)
MISSING_RETURN = WarningRule(
    "missing-return",
    what="A function that returns a value can reach its closing brace.",
    why="It then returns 0, which is rarely what was meant.",
    example="int main() {\n    if (getint()) return 1;\n}\n",
    fixed="int main() {\n    if (getint()) return 1;\n    return 0;\n}\n",
)


def check_item(parsed: ParsedItem, earlier: Mapping[str, TopLevelSymbol]) -> CheckedItem:
    item = CheckedItem(parsed)
    expressions = ExpressionChecker(item, Scopes(item, earlier))
    if isinstance(parsed.tree, tree.FunctionDefinition):
        _FunctionChecker(parsed.tree, expressions).check()
    elif parsed.tree is not None:
        DeclarationChecker(expressions).top_level(parsed.tree)
    return item


class _FunctionChecker:
    def __init__(self, function: tree.FunctionDefinition, expressions: ExpressionChecker) -> None:
        self._function = function
        self._expressions = expressions
        self._declarations = DeclarationChecker(expressions)
        self._item = expressions.item
        self._scopes = expressions.scopes
        self._loops = 0

    def check(self) -> None:
        function, item = self._function, self._item
        self._scopes.enter()
        parameters = tuple([self._declarations.parameter(each) for each in function.parameters])
        symbol = FunctionSymbol(function.name, function.result, parameters if function.complete else None)
        self._scopes.own[function.name] = item.symbols[function.id] = symbol
        item.exports.append(symbol)
        for statement in function.body.statements:
            self._statement(statement)
        # Text that could not be read may hold the `return`.
        must_return = function.result is not Scalar.VOID and not item.has_syntax_errors
        if must_return and reaches_end(function.body, item):
            message = Message(
                "`{name}` can reach its end without a `return`, and then returns 0", name=function.name
            )
            end = function.body.end
            item.diagnostics.append(Diagnostic(MISSING_RETURN, end - 1, end, message))

    def _statement(self, node: Statement) -> None:
        if type(node) is tree.Assignment:
            self._assignment(node)
        elif type(node) is tree.Declaration:
            self._declarations.local(node)
        elif type(node) is tree.Block:
            self._scopes.enter()
            for statement in node.statements:
                self._statement(statement)
            self._scopes.leave()
        elif type(node) is tree.If:
            rest: Statement | None = node
            while type(rest) is tree.If:  # `else if` is not nesting, so it takes no stack.
                self._expressions.value(rest.condition)
                self._statement(rest.then)
                rest = rest.otherwise
            if rest is not None:
                self._statement(rest)
        elif type(node) is tree.While:
            self._expressions.value(node.condition)
            self._loop_body(node.body)
        elif type(node) is tree.For:
            self._for(node)
        elif type(node) is tree.ExpressionStatement:
            if node.expression is not None:
                found = self._expressions.check(node.expression)
                if found is not None and found.dimensions:
                    self._expressions.reject_value(node.expression, found)
        elif type(node) is tree.Return:
            self._return(node)
        elif not self._loops:
            word = "break" if type(node) is tree.Break else "continue"
            message = Message("`{word}` can only be used inside a `while` loop", word=word)
            if self._item.parsed.dialect.has(Feature.FOR):
                message = Message("`{word}` can only be used inside a loop", word=word)
            self._item.report(OUTSIDE_LOOP, node, message)

    def _for(self, node: tree.For) -> None:
        for statement in node.initial:
            self._statement(statement)
        if node.condition is not None:
            self._expressions.value(node.condition)
        for statement in node.steps:
            self._statement(statement)
        self._loop_body(node.body)

    def _loop_body(self, body: Statement) -> None:
        self._loops += 1
        self._statement(body)
        self._loops -= 1

    def _assignment(self, node: tree.Assignment) -> None:
        diagnostics, unresolved = self._item.diagnostics, self._item.unresolved
        before = len(diagnostics)
        takes_scalar = self._expressions.target(node.target)
        reported, asked = len(diagnostics), len(unresolved)
        if takes_scalar:
            self._expressions.value(node.value)
        else:
            self._expressions.check_loosely([node.value])
        if node.value.start == node.target.start:
            # The value of `a[i] += b` holds a second copy of `a[i]`, whose mistakes are already reported.
            spans = {(each.start, each.end) for each in diagnostics[before:reported]}
            diagnostics[reported:] = [d for d in diagnostics[reported:] if (d.start, d.end) not in spans]
            unresolved[asked:] = [each for each in unresolved[asked:] if each.use.start >= node.target.end]

    def _return(self, node: tree.Return) -> None:
        name, result = quote_name(self._function.name), self._function.result
        if node.value is None:
            if result is not Scalar.VOID:
                message = Message(
                    "{name} returns `{result}`, so this `return` needs a value",
                    name=name,
                    result=result.value,
                )
                self._item.report(RETURN_MISMATCH, node, message)
        elif result is not Scalar.VOID:
            self._expressions.value(node.value)
        else:
            self._expressions.check_loosely([node.value])
            if not isinstance(node.value, tree.Broken):
                message = Message(
                    "{name} is `void`, so it cannot return a value; write `return;` or change its type",
                    name=name,
                )
                self._item.report(RETURN_MISMATCH, node.value, message)
