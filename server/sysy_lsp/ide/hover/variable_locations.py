"""Say where the finished code keeps the variable under the cursor, if that is known."""

from sysy_compiler.backend.report import Report, Whereabouts
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.walk import children
from sysy_lsp.ide.hover.card import code, with_rest
from sysy_lsp.ide.hover.quoting import step_in

_MOST_PLACES = 6


def whereabouts(report: Report, path: list[tree.Node], name: str) -> list[str]:
    """One sentence or none. A local scalar cannot change within a statement, so all its reads there agree."""
    step = step_in(path)
    if step is None:
        return []
    is_write = path[-1] is step or (isinstance(step, tree.Assignment) and path[-1] is step.target)
    nodes = {step.id}
    waiting: list[tree.Node] = [step.condition] if isinstance(step, tree.If | tree.While) else children(step)
    for node in waiting:
        nodes.add(node.id)
        waiting += children(node)
    places = [
        place
        for mention, place in report.places.items()
        if (mention.name, mention.is_write) == (name, is_write) and mention.position.node in nodes
    ]
    return [_describe(places, any(isinstance(node, tree.While) for node in path))] if places else []


def _listed(entries: list[str]) -> str:
    distinct = list(dict.fromkeys(entries))
    return " or ".join(with_rest([code(entry) for entry in distinct[:_MOST_PLACES]], len(distinct)))


def _describe(places: list[Whereabouts], in_loop: bool) -> str:
    registers = [register for place in places for register in place.registers]
    slots = [f"{offset}(sp)" for place in places for offset in place.offsets]
    constants = [constant for place in places for constant in place.constants]
    parts = [f"in register {_listed(registers)}"] if registers else []
    if slots:
        parts.append(f"in the stack slot {_listed(slots)}{' while it has no register' if registers else ''}")
    if constants and parts:
        parts.append("a constant in some copies of this code")
    elif constants:
        # LLVM may keep the record of only one round of a loop that it unrolled.
        parts.append("a constant, known when compiling" if in_loop else f"the constant {_listed(constants)}")
    return f"{', and '.join(parts)}." if parts else "optimised away: no instruction computes this value."
