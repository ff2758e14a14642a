"""Find the `const` arrays that are passed to a function that may write them.

Each function is summarised alone. A function is defined before its callers, so one pass over the
summaries, in the file's order, follows a write back through any chain of parameters.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from sysy_compiler.diagnostics.diagnostic import Diagnostic, WarningRule
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.symbols import CheckedItem
from sysy_compiler.syntax.tree import Access, Assignment, Call, FunctionDefinition
from sysy_compiler.syntax.walk import ungrouped

CONST_ARRAY_WRITTEN = WarningRule(
    "const-array-written",
    what="A `const` array, or a row of one, is passed to a function that may write it, or have it written.",
    why="Writing it is undefined: a later read may give either value. The input may rule the write out.",
    example="const int a[1] = {1};\nvoid zero(int v[]) { v[0] = 0; }\nint main() { zero(a); return a[0]; }\n",
    fixed="int a[1] = {1};\nvoid zero(int v[]) { v[0] = 0; }\nint main() { zero(a); return a[0]; }\n",
)

_Parameter = tuple[str, int]
"""A function's name, and a position in its list of parameters."""


@dataclass(slots=True)
class ArrayUses:
    """What one function does with its array parameters and with `const` arrays."""

    written: set[_Parameter] = field(default_factory=set)
    passed_on: list[tuple[_Parameter, _Parameter]] = field(default_factory=list)
    """Its own parameter, and the callee's that receives it."""
    constants: list[tuple[_Parameter, Diagnostic]] = field(default_factory=list)
    """A parameter that receives a `const` array, and the warning that is due if it is written."""


def find_array_uses(item: CheckedItem) -> ArrayUses:
    uses, tree = ArrayUses(), item.parsed.tree
    if not isinstance(tree, FunctionDefinition):
        return uses
    # Symbols are told apart by identity, because hashing a global would read all its contents.
    own = {id(item.symbols[each.id]): (tree.name, index) for index, each in enumerate(tree.parameters)}
    for node in item.parsed.nodes:
        if type(node) is Assignment and node.target.subscripts:
            if parameter := own.get(id(item.symbols[node.target.id])):
                uses.written.add(parameter)
        elif type(node) is Call:
            for index, argument in enumerate(map(ungrouped, node.arguments)):
                if not isinstance(argument, Access) or not item.types[argument.id].dimensions:
                    continue
                array = item.variable(argument)
                if parameter := own.get(id(array)):
                    uses.passed_on.append((parameter, (node.name, index)))
                elif array.is_const:
                    message = Message(
                        "`{name}` is `const`, but `{function}` may write to it",
                        name=array.name,
                        function=node.name,
                    )
                    warning = Diagnostic(CONST_ARRAY_WRITTEN, argument.start, argument.end, message)
                    uses.constants.append(((node.name, index), warning))
    return uses


class ArrayWrites:
    """The parameters that the functions seen so far may write."""

    def __init__(self) -> None:
        self._written: set[_Parameter] = {("getarray", 0), ("getfarray", 0)}

    def add(self, uses: ArrayUses) -> Iterator[Diagnostic]:
        """Take in the next function, and give its warnings."""
        written = self._written
        written |= uses.written
        # A function that calls itself can hand a write from one of its parameters to another.
        while more := {ours for ours, theirs in uses.passed_on if theirs in written} - written:
            written |= more
        return (warning for parameter, warning in uses.constants if parameter in written)
