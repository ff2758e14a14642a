"""The statements, loops and scopes of one function, by the numbers of its syntax nodes."""

from sysy_compiler.semantics.symbols import CheckedItem, LocalSymbol
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.walk import children


class Outline:
    def __init__(self, checked: CheckedItem) -> None:
        definition = checked.parsed.tree
        assert isinstance(definition, tree.FunctionDefinition)
        self.nodes = checked.parsed.nodes
        self.parameter_nodes = [parameter.id for parameter in definition.parameters]
        self.variables: list[LocalSymbol] = []
        """In the order of their declarations."""
        self.statics: list[LocalSymbol] = []
        """The `static` locals. They are kept as globals, and are not among `variables`."""
        self.outermost_loops: dict[int, int] = {}
        """For each node in a loop."""
        self.self_calls: list[tree.Call] = []
        self._checked = checked
        self._statements: dict[int, int] = {}
        self._scope_ends: dict[LocalSymbol, int] = {}
        self._named: dict[str, list[LocalSymbol]] = {}
        waiting: list[tuple[tree.Node, int, int | None, int]] = [(definition, 0, None, definition.end)]
        while waiting:
            node, statement, loop, scope_end = waiting.pop()
            if isinstance(node, tree.Statement | tree.Declarator | tree.Parameter | tree.FunctionDefinition):
                statement = node.id
            self._statements[node.id] = statement
            if isinstance(node, tree.Loop) and loop is None:
                loop = node.id
            if loop is not None:
                self.outermost_loops[node.id] = loop
            if isinstance(node, tree.Declarator | tree.Parameter):
                self._declare(node, scope_end)
            elif isinstance(node, tree.Call) and node.name == definition.name:
                self.self_calls.append(node)
            elif isinstance(node, tree.Block | tree.If | tree.Loop):
                scope_end = node.end
            waiting += [(child, statement, loop, scope_end) for child in reversed(children(node))]

    def _declare(self, node: tree.Node, scope_end: int) -> None:
        variable = self._checked.variable(node)
        assert isinstance(variable, LocalSymbol)
        (self.statics if variable.static else self.variables).append(variable)
        self._named.setdefault(variable.name, []).append(variable)
        self._scope_ends[variable] = scope_end

    def statement_of(self, node: int) -> int:
        """The innermost statement that holds it. A declarator, a parameter and the header count as such."""
        return self._statements[node]

    def in_scope(self, node: int) -> list[LocalSymbol]:
        return [variable for variable in self.variables if self._sees(node, variable)]

    def statics_in_scope(self, node: int) -> list[LocalSymbol]:
        return [variable for variable in self.statics if self._sees(node, variable)]

    def resolve(self, name: str, node: int) -> LocalSymbol | None:
        return next((each for each in reversed(self._named.get(name, ())) if self._sees(node, each)), None)

    def _sees(self, number: int, variable: LocalSymbol) -> bool:
        """The code of a block's own node stands at its closing brace."""
        node = self.nodes[number]
        offset = node.end - 1 if isinstance(node, tree.Block) else node.start
        is_declared = variable.is_parameter or self.nodes[variable.node].start <= offset
        return is_declared and offset < self._scope_ends[variable]

    def is_passed_on(self, parameter: LocalSymbol) -> bool:
        """Whether each call of the function in itself gives this parameter as its own argument."""
        index = self.parameter_nodes.index(parameter.node)
        return all(
            isinstance(given := call.arguments[index], tree.Access)
            and not given.subscripts
            and self._checked.symbols[given.id] is parameter
            for call in self.self_calls
        )
