"""Function importing, as in ThinLTO: choose the callees that LLVM sees. Sizes are in tuples."""

from collections.abc import Callable, Mapping
from heapq import heappop, heappush
from typing import NamedTuple

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.summaries.facts import Scan
from sysy_compiler.summaries.program import Summaries
from sysy_compiler.tuples.passes.early_returns import find_guard

TINY = 20
"""Inlining such a body costs little more than calling it."""
MAX_BODY = 250
MAX_RECURSIVE_BODY = 40
"""A recursive body is of use only if LLVM can turn its recursion into a loop."""
MAX_STACK = 256
"""Words that each inlined copy adds to the caller's frame. A recursive caller takes none at all,
since it would hold them once for every level."""
BUDGET = 1000
"""For all the copies that inlining makes. Tiny bodies may run to twice this."""
MAX_IMPORTER = 5000
MAX_DEPTH = 8
"""Of calls. Otherwise each function of a long chain would compile most of the chain again."""
MAX_GUARDED = 8


class Choice(NamedTuple):
    imports: list[str]
    """Callees before their callers."""
    hot: list[str]
    """The other functions that are called in a loop or in recursion, from here or from an import."""


def choose_imports(
    root: Scan, scans: Mapping[str, Scan], order: Mapping[str, int], has_table: Callable[[Scan], bool]
) -> Choice:
    """Decides on callers before their callees, when the number of copies of each is known.

    A function that has a table is not imported, since the copy would not use it.
    """
    choice = Choice([], [])
    copies: dict[str, int] = {}
    depths = {root.function.key: 0}
    hot: set[str] = set()
    queue: list[tuple[int, str]] = []

    def add_callees(caller: Scan, times: int, is_hot: bool) -> None:
        key = caller.function.key
        is_hot = is_hot or caller.is_recursive
        for name, sites in caller.callees.items():
            if name == key or name not in scans:
                continue
            copies[name] = copies.get(name, 0) + times * sites.total
            depths[name] = min(depths.get(name, MAX_DEPTH + 1), depths[key] + 1)
            if is_hot or sites.in_loop:
                hot.add(name)
            elif key == "main" or scans[name].size > TINY:
                continue  # Of no interest, unless another call makes it so.
            heappush(queue, (-order[name], name))

    add_callees(root, 1, False)
    spent = 0 if root.size <= MAX_IMPORTER else 2 * BUDGET
    spare_stack = 0 if root.is_recursive else MAX_STACK
    previous = ""
    while queue:
        _, name = heappop(queue)
        if name == previous:
            continue
        previous = name
        callee = scans[name]
        cost = callee.size * copies[name]
        budget = 2 * BUDGET if callee.size <= TINY else BUDGET
        limit = MAX_RECURSIVE_BODY if callee.is_recursive else MAX_BODY
        is_fit = callee.size <= limit and callee.stack <= spare_stack and depths[name] <= MAX_DEPTH
        if is_fit and spent + cost <= budget and not has_table(callee):
            spent += cost
            choice.imports.append(name)
            add_callees(callee, copies[name], name in hot)
        elif name in hot:
            choice.hot.append(name)
    choice.imports.reverse()
    return choice


def why_not_inlined(caller: Scan, callee: Scan) -> Message | None:
    """A rule of `choose_imports` that is enough to keep the call, if the two functions alone show one."""
    sites = caller.callees.get(callee.function.key)
    is_cold = sites is not None and not sites.in_loop and not caller.is_recursive
    if callee.is_recursive:
        return Message("the callee is recursive")
    if callee.size > MAX_BODY:
        return Message("the callee has {size} tuples; the limit is {most}", size=callee.size, most=MAX_BODY)
    if callee.stack > (0 if caller.is_recursive else MAX_STACK):
        return Message("the callee would add too much to this function's frame")
    if caller.size > MAX_IMPORTER:
        return Message("this function is too large to take in others")
    if is_cold and caller.function.key == "main":
        return Message("`main` inlines only what it calls in a loop")
    if is_cold and callee.size > TINY:
        return Message("outside a loop, only a callee of up to {most} tuples is inlined", most=TINY)
    return None


def choose_guarded(choice: Choice, scans: Mapping[str, Scan], summaries: Summaries) -> list[Scan]:
    """A call that changes nothing is left whole, so that it can be merged with another or leave its loop."""
    staying = choice.hot + [name for name in choice.imports if scans[name].is_recursive]
    changing = [scans[name] for name in staying if not summaries.effects[name].changes_nothing]
    return [scan for scan in changing[:MAX_GUARDED] if find_guard(scan.function)]


def repeated_pure_callees(root: Scan, summaries: Summaries) -> list[str]:
    """LLVM merges equal calls of these, once it is told that they change nothing."""
    repeated = [name for name, sites in root.callees.items() if sites.total > 1 and name in summaries.effects]
    return [name for name in repeated if summaries.effects[name].changes_nothing]
