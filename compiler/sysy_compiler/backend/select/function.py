"""Instruction selection by macro expansion: turn each LLVM instruction into Uops on VRegs."""

from collections import Counter
from collections.abc import Callable

from sysy_compiler.analysis.graphs import reachable
from sysy_compiler.backend.flow import analyse
from sysy_compiler.backend.ir import FIRST_VREG, Block, Function, Phi
from sysy_compiler.backend.select import calls, conditions, floats, integers, memory
from sysy_compiler.backend.select.builder import Builder
from sysy_compiler.llvm import ir
from sysy_compiler.llvm.ir import FLOAT, Constant, Instruction, Kind, Moved, Value
from sysy_compiler.target.instructions import Op


def _select_copy(b: Builder, copy: Instruction) -> int:
    source, is_float = copy.args[0], copy.type == FLOAT
    if isinstance(source, Constant):
        register = b.emit(Op.FLI if is_float else Op.LI, immediate=source.value)
    else:
        register = b.emit(Op.FMV if is_float else Op.MV, b.value(source))
    b.function.assigned.add(register)
    return register


_SELECTORS: dict[Kind, Callable[[Builder, Instruction], int | None]] = {
    **dict.fromkeys(integers.BINARY_KINDS, integers.select_binary),
    **dict.fromkeys((Kind.TRUNC, Kind.ZEXT, Kind.SEXT, Kind.FREEZE), integers.select_resize),
    **dict.fromkeys(floats.ARITHMETIC_KINDS, floats.select_arithmetic),
    **dict.fromkeys((Kind.SITOFP, Kind.UITOFP, Kind.FPTOSI, Kind.FPTOUI), floats.select_conversion),
    **dict.fromkeys((Kind.FPEXT, Kind.BITCAST), floats.select_conversion),
    **dict.fromkeys((Kind.RETURN, Kind.UNREACHABLE), calls.select_return),
    **dict.fromkeys((Kind.ICMP, Kind.FCMP), lambda b, instruction: None),
    Kind.ALLOCA: memory.select_alloca,
    Kind.LOAD: memory.select_load,
    Kind.STORE: memory.select_store,
    Kind.CALL: calls.select_call,
    Kind.COPY: _select_copy,
}


def select_instructions(source: ir.Function, is_readable: bool = False) -> Function:
    return _Selector(source, is_readable).run()


class _Selector:
    def __init__(self, source: ir.Function, is_readable: bool) -> None:
        self.source = source
        self.function = Function(
            source.name.partition(".")[2], source.site, data=source.data, debug_values=source.debug_values
        )
        self.function.is_readable = is_readable
        self.b = Builder(self.function, conditions.truth_value)
        # Breadth first, a block comes after its dominators, so a value is defined before it is read.
        self.order = reachable(source.blocks[:1], lambda block: block.instructions[-1].blocks)
        self.heads = {block: self.b.new_block(block.name) for block in self.order}
        self.owners: dict[Block, ir.Block] = {}
        self.phis: list[tuple[Block, Phi, Instruction]] = []
        everything = [instruction for block in self.order for instruction in block.instructions]
        self.uses = Counter([arg for instruction in everything for arg in instruction.args])
        self.phi_inputs = {arg for i in everything if i.kind is Kind.PHI for arg in i.args}
        self.local: dict[Value, bool] = {}

    def run(self) -> Function:
        b, function = self.b, self.function
        b.block = function.blocks[0]
        calls.receive_parameters(b, self.source.parameters)
        for block in self.order:
            made = len(function.blocks)
            b.block = self.heads[block]
            self._select_block(block.instructions)
            self.owners.update(dict.fromkeys([self.heads[block], *function.blocks[made:]], block))
        indices = {block: index for index, block in enumerate(self.source.blocks)}
        for selected, owner in self.owners.items():
            selected.source_index = indices[owner]
        analyse(function)
        for head, phi, instruction in self.phis:
            incoming = dict(zip(instruction.blocks, instruction.args, strict=True))
            b.site = instruction.site
            for predecessor in head.predecessors:
                phi.sources[predecessor] = self._value_in(predecessor, incoming[self.owners[predecessor]])
        for value, register in b.registers.items():
            if isinstance(value, Instruction) and value.mentions:
                is_constant = register in b.definitions and b.definitions[register].op.constant
                if register < FIRST_VREG or (is_constant and register not in function.assigned):
                    # A later pass may replace it by copies.
                    function.debug_values += [
                        (mention, ir.OptimisedOut.UNKNOWN) for mention in value.mentions
                    ]
                if register >= FIRST_VREG:
                    function.mentions[register] = function.mentions.get(register, ()) + value.mentions
        return function

    def _value_in(self, block: Block, value: Value) -> int:
        """Make a value at the end of a finished block."""
        b, last = self.b, block.uops.pop()
        b.block, b.site = block, last.site
        register = b.value(value) or b.emit(Op.LI)
        block.uops.append(last)
        return register

    def _select_block(self, instructions: list[Instruction]) -> None:
        b, last = self.b, instructions[-1]
        self.local = {}
        # What has no position borrows one from its own block, whose lines are sure to run with it.
        nearby = next((each.site for each in instructions if each.site and type(each.site) is not Moved), ())
        for index, instruction in enumerate(instructions):
            kind = instruction.kind
            if instruction.site and type(instruction.site) is not Moved:
                nearby = instruction.site
            # A crash names the line of an access or a call, so these never borrow a neighbour's line.
            b.site = instruction.site or (() if kind in (Kind.LOAD, Kind.STORE, Kind.CALL) else nearby)
            if instruction.type == 1:
                self.local[instruction] = self.uses[instruction] == 1
            ends = kind is Kind.CALL and last.kind is Kind.RETURN and index == len(instructions) - 2
            if ends and calls.can_end_with(instruction, last.args):
                calls.select_tail_call(b, instruction)
                return
            if kind in _SELECTORS:
                register = _SELECTORS[kind](b, instruction)
                if register is not None:
                    b.registers[instruction] = register
            elif kind is Kind.ADDRESS:
                memory.select_address(b, instruction, instruction in self.phi_inputs)
            elif kind is Kind.PHI:
                self.phis.append((b.block, self._new_phi(instruction), instruction))
            elif kind is Kind.SELECT:
                self._select_choices(instructions, index)
            else:
                self._select_jump(instruction)

    def _new_phi(self, instruction: Instruction) -> Phi:
        phi = Phi(self.function.new_vreg(instruction.type == FLOAT), {})
        self.b.registers[instruction] = phi.dest
        self.b.block.phis.append(phi)
        return phi

    def _select_choices(self, instructions: list[Instruction], index: int) -> None:
        """A run of `select`s on one condition shares a branch, which the U74 predicates if it is short."""
        b, first = self.b, instructions[index]
        if first in b.registers:
            return
        if logic := conditions.logic_of(first):
            b.registers[first] = b.emit(Op.AND if logic[0] is Kind.AND else Op.OR, *map(b.value, logic[1:]))
            return
        yes, no, join = b.new_block("pick"), b.new_block("pick"), b.new_block("picked")
        conditions.branch_on(b, first.args[0], yes, no, self.local)
        for arm in (yes, no):
            b.block = arm
            b.jump(join)
        phis: dict[Value, Phi] = {}
        while (choice := instructions[index]).kind is Kind.SELECT and choice.args[0] is first.args[0]:
            sources = {
                arm: phis[value].sources[arm] if value in phis else self._value_in(arm, value)
                for arm, value in zip((yes, no), choice.args[1:], strict=True)
            }
            b.block = join
            phis[choice] = self._new_phi(choice)
            phis[choice].sources = sources
            index += 1

    def _select_jump(self, instruction: Instruction) -> None:
        b, targets = self.b, [self.heads[block] for block in instruction.blocks]
        if not instruction.args:
            b.jump(targets[0])
        elif instruction.kind is Kind.BRANCH:
            conditions.branch_on(b, instruction.args[0], targets[0], targets[1], self.local)
        else:
            cases = [
                (c.value, t)
                for c, t in zip(instruction.args[1:], targets[1:], strict=True)
                if isinstance(c, Constant)
            ]
            cases.sort(key=lambda case: case[0])
            exhaustive = instruction.blocks[0].instructions[0].kind is Kind.UNREACHABLE
            otherwise = cases.pop()[1] if exhaustive and cases else targets[0]
            conditions.search_cases(b, b.value(instruction.args[0]), cases, otherwise)
