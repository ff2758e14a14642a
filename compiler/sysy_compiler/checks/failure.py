"""A failed check as data, and the words for it."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple

from sysy_compiler.checks.runtime import Check
from sysy_compiler.checks.units import first_sites
from sysy_compiler.diagnostics.message import Message, plural
from sysy_compiler.lint.formats import find_mismatch
from sysy_compiler.lint.truncations import constants_beyond_int
from sysy_compiler.machine.runtime.library import VALUES
from sysy_compiler.semantics.program import Item, Program
from sysy_compiler.semantics.values import subscripts_of
from sysy_compiler.syntax.tree import Access, Assignment, Binary, Call, FunctionDefinition, Group, Node
from sysy_compiler.syntax.walk import ungrouped

_CODES = {
    "division-by-zero": [Check.DIVISION_BY_ZERO],
    "division-overflow": [Check.DIVISION_OVERFLOW],
    "subscript-overflow": [Check.SUBSCRIPT_OVERFLOW],
    "out-of-range": [Check.SUBSCRIPT, Check.COUNT],
    "undefined-read": [Check.UNDEFINED_READ, Check.UNDEFINED_PRINT],
    "end-of-input": [Check.END_OF_INPUT],
    "missing-result": [Check.MISSING_RESULT],
    "float-out-of-range": [Check.NOT_A_NUMBER, Check.ABOVE_INT, Check.BELOW_INT, Check.GLOBAL_BEYOND_INT],
    "const-array-written": [Check.CONST_WRITTEN],
    "format-mismatch": [Check.FORMAT],
    "evaluation-order": [Check.ORDER],
}


class Site(NamedTuple):
    item: Item
    node: Node

    @property
    def span(self) -> tuple[int, int]:
        """In the file."""
        return self.item.start + self.node.start, self.item.start + self.node.end

    @property
    def text(self) -> str:
        return self.item.checked.quote(self.node)


@dataclass(frozen=True, slots=True)
class Failure:
    check: Check
    site: Site
    message: Message
    values: tuple[int, ...] = ()
    callers: tuple[Site, ...] = ()
    """The innermost few of the calls under way, innermost first."""
    depth: int = 0
    """How many there are in all."""

    @property
    def code(self) -> str:
        return next(code for code, checks in _CODES.items() if self.check in checks)


def find_site(program: Program, number: int) -> Site:
    firsts = list(first_sites(program).values())
    index = bisect_right(firsts, number) - 1
    return Site(program.items[index], program.items[index].checked.parsed.nodes[number - firsts[index]])


def fails_before_main(program: Program) -> Failure | None:
    """A global's initialiser is a constant, so no run is needed to check it."""
    for item in program.items:
        if not isinstance(item.checked.parsed.tree, FunctionDefinition):
            for found in constants_beyond_int(item.checked):
                nodes = item.checked.parsed.nodes
                node = next(each for each in nodes if (each.start, each.end) == (found.start, found.end))
                return Failure(Check.GLOBAL_BEYOND_INT, Site(item, node), found.message)
    return None


def read_failure(program: Program, report: tuple[int, ...]) -> Failure:
    """`report` is what the machine was handed."""
    check, (item, node), depth = Check(report[0]), find_site(program, report[1]), report[2]
    values, calls = report[3 : 3 + VALUES], report[3 + VALUES :]
    if isinstance(node, Assignment) and check is not Check.ORDER:
        node = node.target
    node = ungrouped(node) if isinstance(node, Group) else node
    if check is Check.FORMAT and isinstance(node, Call) and (mismatch := find_mismatch(item.checked, node)):
        node, message = mismatch.node, mismatch.message
    else:
        message = _word(check, Site(item, node), *values[:3])
    callers = tuple(find_site(program, call) for call in reversed(calls))
    return Failure(check, Site(item, node), message, values, callers, depth)


def _word(check: Check, site: Site, a: int, b: int, axis: int) -> Message:
    item, text = site.item.checked, site.text
    shape = item.variable(site.node).type.dimensions if isinstance(site.node, Access) else ()
    match check, site.node:
        case Check.DIVISION_BY_ZERO, Binary(operator=op):
            return Message("{text} divides by zero: it is {a} {op} 0", text=text, a=a, op=op.value)
        case Check.DIVISION_OVERFLOW, Binary(operator=op):
            return Message(
                "{text} divides the least `int` by -1: it is {a} {op} -1", text=text, a=a, op=op.value
            )
        case Check.SUBSCRIPT_OVERFLOW, Binary(operator=op):
            return Message(
                "{text} overflows in a subscript: it is {a} {op} {b}", text=text, a=a, op=op.value, b=b
            )
        case Check.SUBSCRIPT_OVERFLOW, _:
            return Message("{text} overflows in a subscript: it is -({a})", text=text, a=a)
        case Check.SUBSCRIPT, Access(name=name) if len(shape) > 1:
            return Message(
                "{text} is out of range: the subscript is {a}, and dimension {axis} of `{name}` has size {b}",
                text=text, a=a, axis=axis + 1, name=name, b=b,
            )  # fmt: skip
        case Check.SUBSCRIPT, Access(name=name):
            return Message(
                "{text} is out of range: the subscript is {a}, and `{name}` has size {b}",
                text=text, a=a, name=name, b=b,
            )  # fmt: skip
        case Check.UNDEFINED_READ, Access(name=name, subscripts=subscripts):
            element = name + subscripts_of(shape, a) if subscripts else name
            return Message("`{element}` is read before it is given a value", element=element)
        case Check.END_OF_INPUT, _ if b:
            return Message(
                "{text} reads past the end of the input, after {a} of its {b}", text=text, a=a, b=_elements(b)
            )
        case Check.END_OF_INPUT, _:
            return Message("{text} reads past the end of the input", text=text)
        case Check.MISSING_RESULT, Call(name=name):
            return Message(
                "the result of {text} is used, but `{name}` ended without a `return`", text=text, name=name
            )
        case Check.NOT_A_NUMBER, _:
            return Message("{text} is converted to `int`, but it is not a number", text=text)
        case Check.ABOVE_INT, _:
            return Message("{text} is converted to `int`, but it is more than the largest `int`", text=text)
        case Check.BELOW_INT, _:
            return Message("{text} is converted to `int`, but it is less than the least `int`", text=text)
        case Check.CONST_WRITTEN, Access():
            return Message("{text} is written, but it is an element of a `const` array", text=text)
        case Check.ORDER, _:
            return Message("the result of {text} depends on the order of evaluation", text=text)
        case Check.CONST_WRITTEN, Call(name=name, arguments=[array]):
            return Message(
                "`{name}` fills {array}, which is in a `const` array", name=name, array=item.quote(array)
            )
        case Check.COUNT, Call(name=name, arguments=[*_, array] as arguments):
            facts = {"name": name, "elements": _elements(a), "array": item.quote(array), "b": b}
            if len(arguments) == 2:
                return Message("`{name}` writes {elements}, but {array} has {b}", **facts)
            return Message("`{name}` reads {elements}, but {array} has {b}", **facts)
        case Check.UNDEFINED_PRINT, Call(name=name, arguments=[_, array]):
            element = item.quote(array).strip("`") + subscripts_of(item.types[array.id].dimensions, a)
            return Message(
                "`{name}` prints `{element}` before it is given a value", name=name, element=element
            )
    raise AssertionError(f"{check.name} cannot fail at {text}")


def _elements(count: int) -> Message:
    return plural("{count} element", "{count} elements", count)
