"""Find the loops that nothing leaves, and whose condition nothing in them can change.

    while (i < n) {
        s = s + i;       neither `i` nor `n` changes, and there is no `break` or `return`
    }

One function is looked at alone, so a call is taken to change all that it could reach.
"""

from collections.abc import Iterator

from sysy_compiler.diagnostics.diagnostic import Diagnostic, WarningRule
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.symbols import CheckedItem
from sysy_compiler.syntax.reports import either
from sysy_compiler.syntax.tree import For, While
from sysy_compiler.tuples.arrays import may_alias, written_array
from sysy_compiler.tuples.as_written import AsWritten
from sysy_compiler.tuples.ir import Op, Quad, Storage, Var

ENDLESS_LOOP = WarningRule(
    "endless-loop",
    what="Nothing in a loop can change its condition, and no `break` or `return` leaves it.",
    why="Once it starts, the program never ends. Often the step is missing. SysY has no `exit`, so a "
    "`while (1)` with no way out is reported too. A call is taken to change every global and every array "
    "that it could reach, and input or a call in the condition is taken to change the condition.",
    example="int main() {\n    int i = 0;\n    while (i < 3) {\n        putint(i);\n    }\n"
    "    return 0;\n}\n",
    fixed="int main() {\n    int i = 0;\n    while (i < 3) {\n        putint(i);\n        i = i + 1;\n    }\n"
    "    return 0;\n}\n",
)

_MOST_NAMES = 4


def endless_loops(item: CheckedItem, written: AsWritten) -> Iterator[Diagnostic]:
    quads, unreached = written.function.quads, written.unreached
    # A loop's last label is the one after it, where its condition and its `break`s go.
    ends = {quad.node: index for index, quad in enumerate(quads) if quad.op is Op.LABEL}
    for number, end in ends.items():
        loop = item.parsed.nodes[number]
        if not isinstance(loop, While | For):
            continue
        start, middle = written.function.statements[number]
        head, after = quads[start - 1].label, quads[end].label
        condition = [quad for quad in quads[start:middle] if quad not in unreached]
        body = [quad for quad in _without_inner_stores(quads[middle:end]) if quad not in unreached]
        goes_round = any(quad.label == head for quad in body)
        if not goes_round or any(quad.op is Op.RET or quad.label == after for quad in body):
            continue
        if not any(quad.label == after for quad in condition):
            message = Message(
                "this loop never ends: its condition is always true, and no `break` or `return` leaves it"
            )
        elif (tested := _tested(condition)) and not any(_may_change(q, v) for q in body for v in tested):
            message = Message(
                "once this loop starts it never ends: nothing in it changes {names}, "
                "and no `break` or `return` leaves it",
                names=_listed(item, written, tested),
            )
        else:
            continue
        span = (
            (loop.condition.start, loop.condition.end)
            if loop.condition
            else (loop.start, loop.start + len("for"))
        )
        yield Diagnostic(ENDLESS_LOOP, *span, message)


def _without_inner_stores(body: list[Quad]) -> Iterator[Quad]:
    """A local that hides another shares its variable, but a store to it leaves the outer one alone."""
    # A scope ends at its slot's last POP; the others are those of a `break` or `continue`.
    closing = {quad.slot: index for index, quad in enumerate(body) if quad.op is Op.POP}
    hidden_until: dict[Var | None, int] = {}
    for index, quad in enumerate(body):
        if quad.op is Op.PUSH:
            hidden_until[quad.dest] = max(closing[quad.slot], hidden_until.get(quad.dest, -1))
        if index > hidden_until.get(quad.dest, -1):
            yield quad
        elif quad.callee is not None:
            yield Quad(quad.op, quad.node, None, quad.args, callee=quad.callee)


def _tested(condition: list[Quad]) -> list[Var]:
    """The variables that decide the condition. There are none to name if input or a call has a say."""
    if any(quad.callee is not None for quad in condition):
        return []
    read = dict.fromkeys(arg for quad in condition for arg in quad.args if isinstance(arg, Var))
    return [each for each in read if each.storage is not Storage.TEMPORARY and each.contents is None]


def _may_change(quad: Quad, variable: Var) -> bool:
    if not variable.type.dimensions:
        return quad.dest is variable or (quad.op is Op.CALL and variable.storage is Storage.GLOBAL)
    if quad.op is Op.CALL:
        return variable.storage is not Storage.LOCAL
    if quad.op is Op.PARAM:
        return quad.args[0] is variable
    array = written_array(quad)
    return array is not None and may_alias(array, variable)


def _listed(item: CheckedItem, written: AsWritten, variables: list[Var]) -> Message | str:
    if len(variables) > _MOST_NAMES:
        return Message("a variable of its condition")
    statics = {written.function.declared[each.node]: each.name for each in item.statics}
    return either(*(f"`{statics.get(each, each.name)}`" for each in variables))
