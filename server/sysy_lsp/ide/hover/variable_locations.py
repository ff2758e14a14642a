"""Say where the finished code keeps the variable under the cursor, if that is known."""

from functools import reduce

from sysy_compiler.backend.report import Report, VariableLocation
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.walk import children
from sysy_lsp.ide.hover.card import Words, code, either, sentence, with_rest
from sysy_lsp.ide.hover.quoting import step_in

_MOST_PLACES = 6


def describe_location(report: Report, path: list[tree.Node], name: str) -> list[Message]:
    """A local scalar cannot change within a statement, so one sentence covers all its reads there."""
    step = step_in(path)
    if step is None:
        return []
    is_write = path[-1] is step or (isinstance(step, tree.Assignment) and path[-1] is step.target)
    nodes = {step.id}
    waiting = [child for child in children(step) if not isinstance(child, tree.Statement)]
    for node in waiting:
        nodes.add(node.id)
        waiting += children(node)
    places = [
        place
        for mention, place in report.places.items()
        if (mention.name, mention.is_write) == (name, is_write) and mention.position.node in nodes
    ]
    return [_describe(places, any(isinstance(node, tree.Loop) for node in path))] if places else []


def _any_of(entries: list[str]) -> Words:
    distinct = [code(entry) for entry in dict.fromkeys(entries)]
    return reduce(either, with_rest(distinct[:_MOST_PLACES], len(distinct)))


def _describe(places: list[VariableLocation], in_loop: bool) -> Message:
    registers = [register for place in places for register in place.registers]
    slots = [f"{offset}(sp)" for place in places for offset in place.offsets]
    constants = [constant for place in places for constant in place.constants]
    if registers and slots:
        where = Message(
            "in register {register}, and in the stack slot {slot} while it has no register",
            register=_any_of(registers),
            slot=_any_of(slots),
        )
    elif registers:
        where = Message("in register {register}", register=_any_of(registers))
    elif slots:
        where = Message("in the stack slot {slot}", slot=_any_of(slots))
    elif not constants:
        return Message("optimised away: no instruction computes this value.")
    elif in_loop:  # LLVM may keep the record of only one iteration of a loop that it unrolled.
        return Message("a constant, known when compiling.")
    else:
        return Message("the constant {value}.", value=_any_of(constants))
    if constants:
        return Message("{where}, and a constant in some copies of this code.", where=where)
    return sentence(where)
