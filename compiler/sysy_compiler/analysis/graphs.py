"""Walks over a graph. Node 0 is the entrance."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

Successors = Sequence[Sequence[int]]
Node = TypeVar("Node", bound=Hashable)


def reachable(starts: Iterable[Node], successors: Callable[[Node], Iterable[Node]]) -> list[Node]:
    """Breadth-first search: `starts`, and then all that they lead to. The nodes need not be numbers."""
    order = list(dict.fromkeys(starts))
    seen = set(order)
    for node in order:
        for successor in successors(node):
            if successor not in seen:
                seen.add(successor)
                order.append(successor)
    return order


def predecessors_of(graph: Successors) -> list[list[int]]:
    found: list[list[int]] = [[] for _ in graph]
    for node, successors in enumerate(graph):
        for successor in successors:
            found[successor].append(node)
    return found


def reverse_postorder(graph: Successors) -> list[int]:
    """The reachable nodes. Each comes before its successors, except along the edges that close a cycle."""
    order, seen = [], {0}
    stack = [(0, list(graph[0]))]
    while stack:
        node, waiting = stack[-1]
        if not waiting:
            order.append(node)
            stack.pop()
        elif (successor := waiting.pop()) not in seen:
            seen.add(successor)
            stack.append((successor, list(graph[successor])))
    return order[::-1]
