"""Natural loops.

An edge is a back edge if its target dominates its source. The target is the header of a loop, which
holds every node that can reach a back edge without passing the header.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from sysy_compiler.analysis.dominators import Dominators


@dataclass(slots=True, eq=False)
class Loop:
    header: int
    latches: list[int]
    """The sources of its back edges."""
    own_nodes: list[int] = field(default_factory=list)
    """Those in no inner loop."""
    children: list[Loop] = field(default_factory=list)
    parent: Loop | None = None

    def nodes(self) -> Iterator[int]:
        loops = [self]
        for loop in loops:
            yield from loop.own_nodes
            loops += loop.children


def natural_loops(dominators: Dominators) -> list[Loop]:
    """Inner loops come before outer ones. A cycle with several entrances is no natural loop."""
    reachable = dominators.parents
    predecessors = [[p for p in entering if p in reachable] for entering in dominators.predecessors]
    loops = []
    innermost: dict[int, Loop] = {}
    for header in reversed(dominators.order):
        latches = [p for p in predecessors[header] if dominators.dominates(header, p)]
        if not latches:
            continue
        loop = innermost[header] = Loop(header, latches, [header])
        loops.append(loop)
        waiting = latches[:]
        while waiting:
            node = waiting.pop()
            inner = innermost.get(node)
            if inner is None:
                innermost[node] = loop
                loop.own_nodes.append(node)
                waiting += predecessors[node]
                continue
            while inner.parent is not None:
                inner = inner.parent
            if inner is not loop:
                inner.parent = loop
                loop.children.append(inner)
                waiting += predecessors[inner.header]
    return loops
