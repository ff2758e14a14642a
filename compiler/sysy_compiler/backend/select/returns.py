"""Tail duplication of returns: give each path its own copy of a short returning block.

LLVM joins all returns into one. Apart again, a path can end in a tail call, or need no stack frame.
"""

from dataclasses import replace

from sysy_compiler.llvm.ir import Block, Function, Instruction, Kind, Value

_LONGEST = 4
_MOST_COPIES = 16


def duplicate_returns(function: Function) -> None:
    predecessors: dict[Block, dict[Block, None]] = {}
    for block in function.blocks:
        for successor in block.instructions[-1].blocks:
            predecessors.setdefault(successor, {})[block] = None
    for block, entering in predecessors.items():
        if block.instructions[-1].kind is not Kind.RETURN or not 1 < len(entering) <= _MOST_COPIES:
            continue
        body = [instruction for instruction in block.instructions if instruction.kind is not Kind.PHI]
        if len(body) > _LONGEST or any(instruction.kind is Kind.CALL for instruction in body):
            continue
        for predecessor in entering:
            copy, jump = _copy_for(block, predecessor), predecessor.instructions[-1]
            if len(jump.blocks) == 1:
                predecessor.instructions[-1:] = copy.instructions
            else:
                jump.blocks = tuple(copy if target is block else target for target in jump.blocks)
                function.blocks.append(copy)
        function.blocks.remove(block)


def _copy_for(block: Block, predecessor: Block) -> Block:
    values: dict[Value, Value] = {}
    copies: list[Instruction] = []
    for instruction in block.instructions:
        if instruction.kind is Kind.PHI:
            values[instruction] = instruction.args[instruction.blocks.index(predecessor)]
        else:
            copies.append(replace(instruction, args=[values.get(arg, arg) for arg in instruction.args]))
            values[instruction] = copies[-1]
    return Block(block.name, copies)
