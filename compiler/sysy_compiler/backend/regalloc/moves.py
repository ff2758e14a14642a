"""Rewriting and resolution: put the registers into the code, with moves wherever a value changes place."""

from dataclasses import dataclass

from sysy_compiler.analysis.bit_set import BitSet, page_of
from sysy_compiler.analysis.graphs import reachable
from sysy_compiler.backend.flow import probability, split_edge
from sysy_compiler.backend.ir import FIRST_VREG, Block, Slot, Uop
from sysy_compiler.backend.regalloc.parallel_moves import Place, Sequencer
from sysy_compiler.backend.regalloc.splitting import Piece
from sysy_compiler.backend.regalloc.webs import Ranges, Web

_SLOTS_TRIED = 24


@dataclass(slots=True)
class _Move:
    """A side without a piece is the web's spill slot, or the constant that it is."""

    source_web: Web
    source: Piece | None
    web: Web
    dest: Piece | None
    frequency: float


def rewrite(ranges: Ranges, pieces: list[Piece]) -> None:
    _Rewriter(ranges, pieces).run()


class _Rewriter:
    def __init__(self, ranges: Ranges, pieces: list[Piece]) -> None:
        self.ranges = ranges
        self.function = ranges.function
        self.pieces: dict[tuple[Web, int], list[Piece]] = {}
        for piece in pieces:
            piece.is_dirty = any(use & 1 for use in piece.uses)
            for page in piece.points.pages:
                self.pieces.setdefault((piece.web, page), []).append(piece)
        self.before: dict[int, list[_Move]] = {}
        self.edges: dict[tuple[Block, Block], list[_Move]] = {}
        self.slots: list[tuple[Slot, BitSet]] = []
        self.sequencer = Sequencer(self.function)

    def run(self) -> None:
        self._find_cuts()
        for block in self.function.blocks:
            self._find_edge_moves(block)
        self._drop_needless_stores()
        for block in self.function.blocks:
            self._rewrite_block(block)
            block.phis = []
        for (block, successor), moves in self.edges.items():
            if uops := self._sequence(moves):
                for uop in uops:
                    uop.site = block.uops[-1].site
                if len(block.successors) == 1:
                    block.uops[-1:-1] = uops
                elif len(successor.predecessors) == 1:
                    successor.uops[:0] = uops
                else:
                    split_edge(self.function, block, successor).uops[:0] = uops
        self.function.homes = {vreg: web.slot for vreg, web in self.ranges.webs.items()}

    def _piece_at(self, web: Web, point: int) -> Piece | None:
        for piece in self.pieces.get((web, page_of(point)), ()):
            if not web.is_split or point in piece.points:
                return piece
        return None

    def _find_cuts(self) -> None:
        block_at = self.ranges.block_at
        for web in dict.fromkeys(self.ranges.webs.values()):
            for cut in sorted(web.cuts):
                block = block_at[(cut - 1) // 2]
                if cut < self.ranges.last[block] and cut - 1 in web.points and cut in web.points:
                    source, dest = self._piece_at(web, cut - 1), self._piece_at(web, cut)
                    if source is not dest:
                        self.before.setdefault(cut, []).append(_Move(web, source, web, dest, block.frequency))

    def _find_edge_moves(self, block: Block) -> None:
        webs, start = self.ranges.webs, self.ranges.first[block]
        through = [(webs[v], webs[v]) for v in sorted(self.ranges.live_in[block.number]) if webs[v].is_split]
        for predecessor in block.predecessors:
            end = self.ranges.last[predecessor]
            for source_web, web in through + [
                (webs[p.sources[predecessor]], webs[p.dest]) for p in block.phis
            ]:
                source, dest = self._piece_at(source_web, end), self._piece_at(web, start)
                if source is not dest or source_web is not web:
                    frequency = predecessor.frequency * probability(predecessor, block)
                    move = _Move(source_web, source, web, dest, frequency)
                    self.edges.setdefault((predecessor, block), []).append(move)

    def _drop_needless_stores(self) -> None:
        """Keep a store only if the slot may lack the value, and store once at the definition if cheaper."""
        groups = [*self.before.values(), *self.edges.values()]
        moves = [move for group in groups for move in group]
        _mark_dirty(moves)
        costs: dict[Web, float] = {}
        for move in moves:
            if move.dest is None and move.source is not None and move.source.is_dirty:
                costs[move.web] = costs.get(move.web, 0.0) + move.frequency
        stored = {web: point for web, cost in costs.items() if (point := self._cheaper_store(web, cost))}
        for group in groups:
            group[:] = [
                move
                for move in group
                if move.dest is not None
                or move.source_web is not move.web
                or (move.source is not None and move.source.is_dirty and move.web not in stored)
            ]
        for web, point in stored.items():
            self.before.setdefault(point + 1, []).append(
                _Move(web, self._piece_at(web, point), web, None, 0.0)
            )

    def _cheaper_store(self, web: Web, cost: float) -> int:
        """The point of the web's only definition, if a store there runs less often than `cost`; else 0."""
        point = next((use for use in web.uses if use & 1), 0)
        return point if len(web.vregs) == 1 and self.ranges.block_at[point // 2].frequency <= cost else 0

    def _rewrite_block(self, block: Block) -> None:
        webs, point, uops = self.ranges.webs, self.ranges.first[block], []

        def register(value: int, at: int) -> int:
            if value < FIRST_VREG:
                return value
            web = webs[value]
            if not web.is_split:
                return web.register
            piece = self._piece_at(web, at)
            return piece.register if piece else 0

        for uop in block.uops:
            point += 2
            if point in self.before:
                added = self._sequence(self.before[point])
                for move in added:
                    move.site = uop.site
                uops += added
            uop.values = (uop.dest, *uop.sources)
            uop.sources = tuple([register(source, point) for source in uop.sources])
            uop.dest = register(uop.dest, point + 1)
            if uop.dest or not uop.op.constant:
                uops.append(uop)
        block.uops = uops

    def _sequence(self, moves: list[_Move]) -> list[Uop]:
        places: list[tuple[Place, Place, bool]] = []
        for move in moves:
            source = (
                move.source.register
                if move.source
                else move.source_web.constant or self._slot(move.source_web)
            )
            places.append(
                (move.dest.register if move.dest else self._slot(move.web), source, move.web.is_float)
            )
        return self.sequencer.sequence(places)

    def _slot(self, web: Web) -> Slot:
        """A slot is the web's wherever the web is live, and is shared with webs that are live elsewhere."""
        if web.slot is None:
            for slot, taken in self.slots[-_SLOTS_TRIED:]:
                if web.points.isdisjoint(taken):
                    taken |= web.points
                    web.slot = slot
                    return slot
            web.slot = self.sequencer.new_slot()
            self.slots.append((web.slot, web.points.copy()))
        return web.slot


def _mark_dirty(moves: list[_Move]) -> None:
    """A piece is dirty if it is written, given another web's value, or given a dirty piece's."""
    fed: dict[Piece, list[Piece]] = {}
    for move in moves:
        if move.dest is not None and move.source_web is not move.web:
            move.dest.is_dirty = True
        elif move.dest is not None and move.source is not None:
            fed.setdefault(move.source, []).append(move.dest)
    for piece in reachable([piece for piece in fed if piece.is_dirty], lambda piece: fed.get(piece, ())):
        piece.is_dirty = True
