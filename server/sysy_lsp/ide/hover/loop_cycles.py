"""Say how many cycles one iteration of a loop is likely to take."""

from collections.abc import Sequence

from sysy_compiler.backend.report import LoopTime
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.program import Item
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.walk import path_to
from sysy_lsp.ide.hover.card import code

_MOST_COPIES = 4


def describe_cycles(item: Item, loop: tree.Loop, times: Sequence[LoopTime]) -> list[Message]:
    """One loop of the source may have become several, or none."""
    own = [time for time in times if _source_of(item, time) is loop]
    if not own:
        return []
    said = [_describe(time) for time in own[:_MOST_COPIES]]
    if len(own) > _MOST_COPIES:
        said.append(Message("The stage 'schedule' shows all its {count} copies.", count=len(own)))
    caveat = Message(
        "This estimate follows the path with the most instructions, and leaves out cache misses and "
        "mispredicted branches. An iteration of an unrolled loop does the work of several."
    )
    return [*said, caveat]


def _describe(time: LoopTime) -> Message:
    estimate = Message(
        "about {cycles:g} for one iteration of the loop at {label} (instructions: {count})",
        cycles=time.cycles,
        label=code(time.path[0]),
        count=time.instructions,
    )
    if time.has_calls and time.has_inner_loops:
        return Message("{estimate}, without its callees or the repeats of inner loops.", estimate=estimate)
    if time.has_calls:
        return Message("{estimate}, without the time in its callees.", estimate=estimate)
    if time.has_inner_loops:
        return Message("{estimate}, without the repeats of inner loops.", estimate=estimate)
    return Message("{estimate}.", estimate=estimate)


def _source_of(item: Item, time: LoopTime) -> tree.Loop | None:
    """The outermost loop of the source whose condition ends it. One with no test to make ends from within."""
    parsed = item.checked.parsed
    tested, around = [], []
    for site in time.exits:
        if len(site) != 1 or site[0].item != item.key:
            continue
        node = parsed.nodes[site[0].node]
        loops = [each for each in path_to(parsed, node.start) if isinstance(each, tree.Loop)]
        if loops and node.start < loops[-1].body.start:
            tested.append(loops[-1])
        elif loops and ((test := loops[-1].condition) is None or test.id in item.checked.constants):
            around.append(loops[-1])
    return min(tested or around, key=lambda loop: loop.start, default=None)
