"""Dominators, by the iteration of Cooper, Harvey and Kennedy.

A node dominates another if every path from the entrance to the other passes through it.
"""

from sysy_compiler.analysis.graphs import Successors, predecessors_of, reverse_postorder


class Dominators:
    def __init__(self, graph: Successors) -> None:
        self.order = reverse_postorder(graph)
        self.predecessors = predecessors_of(graph)
        self.parents: dict[int, int] = {0: 0}
        """The immediate dominator of each reachable node. The entrance is its own."""
        self._rank = {node: rank for rank, node in enumerate(self.order)}
        changed = True
        while changed:
            changed = False
            for node in self.order[1:]:
                # Latest first, so that the many ways out of one long chain are each a short walk.
                common, *others = [p for p in reversed(self.predecessors[node]) if p in self.parents]
                for other in others:
                    common = self._common_ancestor(common, other)
                if self.parents.get(node) != common:
                    self.parents[node], changed = common, True

    def _common_ancestor(self, one: int, other: int) -> int:
        while one != other:
            if self._rank[one] > self._rank[other]:
                one = self.parents[one]
            else:
                other = self.parents[other]
        return one

    def dominates(self, above: int, node: int) -> bool:
        """Both must be reachable. Every node dominates itself."""
        while self._rank[node] > self._rank[above]:
            node = self.parents[node]
        return node == above

    def children(self) -> dict[int, list[int]]:
        """The dominator tree: for each reachable node, those whose immediate dominator it is, by number."""
        children: dict[int, list[int]] = {node: [] for node in sorted(self.order)}
        for node in sorted(self.order[1:]):
            children[self.parents[node]].append(node)
        return children

    def frontiers(self) -> dict[int, set[int]]:
        """For each reachable node, the joins at which its dominance ends.

        Y is in the frontier of X if X dominates a predecessor of Y, but does not strictly dominate Y. So
        each such X lies on the way up the tree from a predecessor to the immediate dominator of Y.
        No edge may lead to the entrance.
        """
        found: dict[int, set[int]] = {node: set() for node in self.order}
        for join in self.order[1:]:
            for node in self.predecessors[join]:
                while node in found and node != self.parents[join] and join not in found[node]:
                    found[node].add(join)
                    node = self.parents[node]
        return found
