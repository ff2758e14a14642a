"""Which PUSHes are in force where, so that a variable's state can be shown as a list of bits."""

from __future__ import annotations

from dataclasses import dataclass

from sysy_compiler.tuples.blocks import predecessors
from sysy_compiler.tuples.ir import Graph, Op, Quad, Var


@dataclass(slots=True, eq=False)
class Frame:
    """The innermost PUSH in force, of any variable."""

    push: Quad
    outer: Frame | None


class Frames:
    """For a graph that still has all its PUSHes and POPs."""

    def __init__(self, graph: Graph) -> None:
        self._by_slot: dict[int, Frame] = {}
        self.at_start: list[Frame | None] = []
        """By block number."""
        at_end: list[Frame | None] = []
        before = predecessors(graph)
        lexical: Frame | None = None
        # The POPs of a `break` or `continue` do not end their scopes; only a slot's last POP does.
        closing = {q.slot: q for block in graph.blocks for q in block.quads if q.op is Op.POP}
        for block in graph.blocks:
            frame = lexical
            self.at_start.append(frame)
            for quad in block.quads:
                if quad.op is Op.PUSH:
                    self._by_slot[quad.slot] = Frame(quad, frame)
                frame = self.after(quad, frame)
                if quad.op is Op.PUSH or (quad.op is Op.POP and closing[quad.slot] is quad):
                    lexical = frame
            at_end.append(frame)
        for number, frame in enumerate(self.at_start):
            assert all(at_end[earlier] is frame for earlier in before[number]), "unequal frames at a join"

    def after(self, quad: Quad, frame: Frame | None) -> Frame | None:
        if quad.op is Op.PUSH:
            return self._by_slot[quad.slot]
        return self._by_slot[quad.slot].outer if quad.op is Op.POP else frame


def saved_slots(frame: Frame | None) -> dict[Var, list[int]]:
    """The slots of each hidden variable's saved frames, outermost first."""
    pushes = []
    while frame is not None:
        pushes.append(frame.push)
        frame = frame.outer
    slots: dict[Var, list[int]] = {}
    for push in reversed(pushes):
        assert push.dest is not None
        slots.setdefault(push.dest, []).append(push.slot)
    return slots
