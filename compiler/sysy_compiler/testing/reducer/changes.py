"""The ways in which a program can get smaller. Each only proposes a change."""

from collections import Counter
from collections.abc import Iterable, Iterator

from sysy_compiler.syntax import tree
from sysy_compiler.testing.reducer.parts import DELETED, Content, Part

Change = dict[Part, Content]
"""New contents for some parts."""

_CONSTANTS = ("0", "1")


def deletion(parts: Iterable[Part]) -> Change:
    return dict.fromkeys(parts, DELETED)


def saving(change: Change) -> int:
    """About how many characters the change removes."""
    return sum(len(part.text()) - len(Part(content).text()) for part, content in change.items())


def simpler_statements(part: Part) -> Iterator[Content]:
    """`if (c) a; else b;` gives `a;`, `b;` and `if (c) a;`. A block gives its statements without braces."""
    inner = [child for child in part.children if isinstance(child.node, tree.Statement)]
    yield from (child.content for child in inner)
    if isinstance(part.node, tree.If) and len(inner) == 2:
        yield Content(part.content.pieces[: part.content.pieces.index(inner[0]) + 1], part.node)
    if isinstance(part.node, tree.Block):
        for statements in part.children:
            if len(statements.elements) == 1:
                yield statements.elements[0].content
            elif statements.elements and part.separator is not None:
                yield Content((statements,))
    elif part.separator is None:  # Only an element of a list can be deleted.
        yield Content(("{}",))


def simpler_expressions(part: Part) -> Iterator[Content]:
    """`f(a, b)` and `a + b` give `0`, `1`, `a` and `b`."""
    if part.text() not in _CONSTANTS:
        yield from (Content((constant,)) for constant in _CONSTANTS)
    for child in part.children:
        yield from (operand.content for operand in child.elements or [child] if operand.text())


def _uses(parts: Iterable[Part]) -> Counter[str]:
    return Counter(part.node.name for part in parts if isinstance(part.node, tree.Access | tree.Call))


def unused_definitions(program: Part) -> list[Part]:
    """The functions and variables that nothing names, and those that only they name."""
    unused: dict[Part, None] = {}
    while True:
        parts = list(program.walk(unused))
        uses = _uses(parts)
        if not (found := [part for part in parts if _is_unused(part, uses)]):
            return list(unused)
        unused |= dict.fromkeys(found)


def _is_unused(part: Part, uses: Counter[str]) -> bool:
    match part.node:
        case tree.FunctionDefinition(name=name):
            return name != "main" and uses[name] == _uses(part.walk())[name]
        case tree.Declaration():
            return all(_is_unused(each, uses) for each in part.children[0].elements)
        case tree.Declarator(name=name):
            return not uses[name]
    return False


def parameters_with_arguments(program: Part, function: Part) -> list[tuple[Part, ...]]:
    """Each parameter that the function does not use, with its argument in every call."""
    assert isinstance(function.node, tree.FunctionDefinition)
    name, uses = function.node.name, _uses(function.walk())
    calls = [part for part in program.walk() if isinstance(part.node, tree.Call) and part.node.name == name]
    rows = [part.children[0].elements for part in (function, *calls) if part.children]
    return [
        column
        for column in zip(*rows, strict=False)
        if isinstance(parameter := column[0].node, tree.Parameter) and not uses[parameter.name]
    ]


def substitutions(program: Part) -> Iterator[Change]:
    """`int x = a + 1; return x;` gives `return (a + 1);`, where the variable is named only once."""
    uses = _uses(program.walk())
    for declaration in [part for part in program.walk() if isinstance(part.node, tree.Declaration)]:
        match declaration.children[0].elements:
            case [Part(node=tree.Declarator(name=name, dimensions=[]), children=[value])] if uses[name] == 1:
                is_compound = isinstance(value.node, tree.Binary)
                content = Content(("(", value, ")"), value.node) if is_compound else value.content
                for use in program.walk():
                    if isinstance(use.node, tree.Access) and use.node.name == name:
                        yield {declaration: DELETED, use: content}
                        break
