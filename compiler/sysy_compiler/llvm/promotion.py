"""Promotion to SSA, by the method of Cytron and others: turn the stack slots of scalars into values.

    %t1 = load %b.addr
    store %t1, %a.addr          %a = copy %b
    store 0, %b.addr       →    %b.2 = copy 0

It is LLVM's `mem2reg`, with one difference, for `-Og`. An assignment that computes nothing becomes a copy
and does not vanish. So each variable has a value of its own, and each statement has an instruction.
"""

from sysy_compiler.analysis.dominators import Dominators
from sysy_compiler.analysis.graphs import reachable
from sysy_compiler.llvm.ir import Constant, Function, Instruction, Kind, Mention, Value
from sysy_compiler.llvm.spelling import MAX_NAME, owner_of_slot

MAX_SLOTS_BY_BLOCKS = 2_000_000
"""Beyond this product, variables stay in memory: as values, each could be live in every block."""
_MOST_MENTIONS = 256
"""Of one value. The report on where it lives takes time for each mention and each use."""


def promote_slots(function: Function) -> None:
    slots = _scalar_slots(function)
    if len(slots) * len(function.blocks) <= MAX_SLOTS_BY_BLOCKS:
        _Promotion(function, slots).run()


def _scalar_slots(function: Function) -> dict[Value, int]:
    """The slots that are only ever loaded and stored, each with its type."""
    instructions = [each for block in function.blocks for each in block.instructions]
    types: dict[Value, int] = {each: 32 for each in instructions if each.kind is Kind.ALLOCA}
    for each in instructions:
        if each.kind is Kind.LOAD or each.kind is Kind.STORE:
            if each.args[-1] in types:
                types[each.args[-1]] = each.type or each.args[0].type
        else:
            for arg in each.args:
                types.pop(arg, None)
    return types


class _Promotion:
    def __init__(self, function: Function, slots: dict[Value, int]) -> None:
        self.function, self.blocks, self.slots = function, function.blocks, slots
        numbers = {block: number for number, block in enumerate(self.blocks)}
        self.graph = [[numbers[b] for b in dict.fromkeys(a.instructions[-1].blocks)] for a in self.blocks]
        self.dominators = Dominators(self.graph)
        self.phis: list[dict[Value, Instruction]] = [{} for _ in self.blocks]
        """For each block, by slot."""
        self.versions: dict[Value, list[Value]] = {slot: [Constant(type, 0)] for slot, type in slots.items()}
        """For each slot, a stack of the values that dominate the block being renamed."""
        self.loaded: dict[Value, Value] = {}
        """What stands in for each load that was removed."""
        writes = [mention for mention, _ in function.debug_values if mention.is_write]
        self.constant_writes = {(mention.position, mention.name[:MAX_NAME]): mention for mention in writes}
        """By position and name, since a checked build sets a variable's flag at the same position."""

    def run(self) -> None:
        self._place_phis()
        self._rename()
        for block, phis in zip(self.blocks, self.phis, strict=True):
            block.instructions[:0] = phis.values()
        held = {m for block in self.blocks for each in block.instructions for m in each.mentions}
        self.function.debug_values = [entry for entry in self.function.debug_values if entry[0] not in held]

    def _place_phis(self) -> None:
        """A slot needs a phi throughout the iterated dominance frontier of the blocks that write it."""
        frontiers = self.dominators.frontiers()
        writers: dict[Value, list[int]] = {slot: [] for slot in self.slots}
        for number in self.dominators.order:
            for each in self.blocks[number].instructions:
                if each.kind is Kind.STORE and each.args[1] in writers:
                    writers[each.args[1]].append(number)
        for slot, numbers in writers.items():
            first = [join for number in numbers for join in frontiers[number]]
            for join in reachable(first, frontiers.__getitem__):
                self.phis[join][slot] = Instruction(Kind.PHI, self.slots[slot])

    def _rename(self) -> None:
        """Walk the dominator tree. On leaving a block, pop the versions that it pushed."""
        children = self.dominators.children()
        stack = [(self._rename_block(0), children[0])]
        while stack:
            written, waiting = stack[-1]
            if waiting:
                number = waiting.pop()
                stack.append((self._rename_block(number), children[number]))
            else:
                stack.pop()
                for slot in written:
                    self.versions[slot].pop()

    def _rename_block(self, number: int) -> list[Value]:
        """Return the slots that it writes, once for each write."""
        block, written = self.blocks[number], list(self.phis[number])
        for slot, phi in self.phis[number].items():
            self.versions[slot].append(phi)
        kept: list[Instruction] = []
        for each in block.instructions:
            if each.kind is Kind.LOAD and each.args[0] in self.slots:
                value = self.loaded[each] = self.versions[each.args[0]][-1]
                if isinstance(value, Instruction) and len(value.mentions) < _MOST_MENTIONS:
                    value.mentions += tuple(mention for mention in each.mentions if not mention.is_write)
            elif each.kind is Kind.STORE and each.args[1] in self.slots:
                value, slot = each.args
                if isinstance(value, Constant) or value in self.loaded:
                    kept.append(value := self._copy_for(each))
                self.versions[slot].append(value)
                written.append(slot)
            elif each not in self.slots:
                each.args = [self.loaded.get(arg, arg) for arg in each.args]
                kept.append(each)
        block.instructions = kept
        for successor in self.graph[number]:
            for slot, phi in self.phis[successor].items():
                phi.args.append(self.versions[slot][-1])
                phi.blocks += (block,)
        return written

    def _copy_for(self, store: Instruction) -> Instruction:
        source, slot = store.args
        assert isinstance(slot, Instruction)
        mentions: list[Mention]
        if isinstance(source, Instruction):
            mentions = [mention for mention in source.mentions if mention.is_write]
        else:
            keys = [(position, owner_of_slot(slot.text)) for position in store.site]
            mentions = [self.constant_writes[key] for key in keys if key in self.constant_writes]
        value = self.loaded.get(source, source)
        return Instruction(Kind.COPY, source.type, [value], store.site, mentions=tuple(mentions))
