"""Kildall's worklist algorithm, for dataflow problems whose facts are sets that are united at joins.

forward:   in[n]  = seed[n] ∪ ⋃ out[p] over the predecessors p      out[n] = transfer(n, in[n])
backward:  out[n] = seed[n] ∪ ⋃ in[s] over the successors s         in[n]  = transfer(n, out[n])
"""

from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from typing import TypeVar

from sysy_compiler.analysis.bit_set import BitSet
from sysy_compiler.analysis.graphs import Successors, predecessors_of

Facts = TypeVar("Facts", BitSet, set[int], int)
"""An `int` serves as a small set, with a bit for each member."""


def solve(
    graph: Successors, transfer: Callable[[int, Facts], Facts], seeds: Sequence[Facts], *, backward: bool
) -> tuple[list[Facts], list[Facts]]:
    """The least solution, as the lists `in` and `out`.

    `transfer` must not change its argument, and must be monotone: more facts never give fewer.
    """
    onward = predecessors_of(graph) if backward else graph
    joined, transferred = list(seeds), list(seeds)
    # Every node is visited, since a loop may have no exit. Any order gives the same solution. Blocks are
    # numbered roughly as they run, so by number each loop settles before the code beyond it is visited.
    sign = -1 if backward else 1
    worklist = sorted(sign * node for node in range(len(graph)))
    is_listed = [True] * len(graph)
    while worklist:
        node = sign * heappop(worklist)
        is_listed[node] = False
        facts = transferred[node] = transfer(node, joined[node])
        for other in onward[node]:
            united = joined[other] | facts if joined[other] else facts
            if united != joined[other]:
                joined[other] = united
                if not is_listed[other]:
                    is_listed[other] = True
                    heappush(worklist, sign * other)
    return (transferred, joined) if backward else (joined, transferred)
