"""One function on its way through the loop passes: its tree, its analyses, and its remarks."""

from collections.abc import Callable
from functools import cached_property

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.nests.build import build_tree
from sysy_compiler.nests.evolution import Evolution
from sysy_compiler.nests.ir import For, Node, substituted, walk
from sysy_compiler.nests.liveness import Liveness, remove_useless
from sysy_compiler.nests.lower import lower_tree
from sysy_compiler.nests.surroundings import Surroundings
from sysy_compiler.summaries.unit import Knowledge
from sysy_compiler.syntax.positions import Position
from sysy_compiler.tuples.ir import Function, Op, Quad
from sysy_compiler.tuples.passes.jumps import simplify_jumps
from sysy_compiler.tuples.passes.unshadowing import unshadow
from sysy_compiler.tuples.remarks import Remark
from sysy_compiler.tuples.writer import Writer

MAX_TUPLES = 3000
MAX_LOOPS = 80
"""The loop passes leave a function alone if it has more of either."""
MAX_GROWTH = 1500
"""The tuples that the passes may add to one function, since each costs time in the back end."""


class Nest:
    def __init__(
        self, function: Function, knowledge: Knowledge | None, own: Function, remarks: list[Remark]
    ) -> None:
        """`own` is the unit's function. Without `knowledge`, as at `-O0`, no tree is built."""
        self.function = function
        self.around = Surroundings(function, knowledge or Knowledge(), own)
        self.writer = Writer(function)
        self.body: list[Node] = []
        """Empty for a function that is left alone."""
        self.room = MAX_GROWTH
        self._remarks = remarks
        self._is_changed = False
        loops = sum(
            quad.op is Op.LABEL and quad.label is not None and quad.label.heads_loop
            for quad in function.quads
        )
        if knowledge is not None and 0 < loops <= MAX_LOOPS and len(function.quads) <= MAX_TUPLES:
            quads = simplify_jumps(unshadow(function.quads, self.writer), lambda quad: [quad])
            self.body = build_tree(quads, self.writer, self.around)
            self._tidy()

    def as_tuples(self) -> Function:
        return lower_tree(self.body, self.writer) if self._is_changed else self.function

    @cached_property
    def evolution(self) -> Evolution:
        return Evolution(self.body, self.writer.variables, self.around)

    def position(self, quad: Quad) -> Position:
        return quad.position(self.function.key)

    def remark(self, name: str, place: Quad, message: Message, is_refusal: bool = False) -> None:
        remark = Remark(name, self.position(place), message, is_refusal)
        if remark not in self._remarks:
            self._remarks.append(remark)

    def rewrite(self, change: Callable[[For], list[Node] | None]) -> bool:
        """Offer each `For` to `change`, outermost first. What it puts in a loop's place is not offered again.

        The analyses still describe the tree as it was, which is true of every loop that is still offered.
        """
        replacements: dict[Node, list[Node]] = {}

        def offer(nodes: list[Node]) -> None:
            for node in nodes:
                if isinstance(node, For) and not node.is_rolled and (replacement := change(node)) is not None:
                    replacements[node] = replacement
                    self.room -= len(walk(replacement)) - len(walk([node]))
                elif not isinstance(node, Quad):
                    offer(node.body)

        offer(self.body)
        return self.replace(replacements)

    def replace(self, replacements: dict[Node, list[Node]]) -> bool:
        if replacements:
            self.body, self._is_changed = substituted(self.body, replacements), True
            self._tidy()
        return bool(replacements)

    def _tidy(self) -> None:
        vars(self).pop("evolution", None)
        size = None
        while size != (size := len(walk(self.body))):
            self.liveness = Liveness(self.body, self.around.globals)
            self.body = remove_useless(self.body, self.liveness)
