"""A finished function as plain data, from which a debugger's tables are made outside the worker."""

from dataclasses import dataclass

from sysy_compiler.backend.ir import Function, Uop
from sysy_compiler.llvm.ir import Site
from sysy_compiler.target.instructions import Op


@dataclass(frozen=True, slots=True)
class Step:
    """What one instruction does to the places that hold values."""

    line: int
    """In the function's listing. For a jump that falls through, it is -1."""
    site: Site
    is_jump: bool
    is_added: bool
    """It only carries a value from one block to the next."""


@dataclass(frozen=True, slots=True)
class DebugCode:
    blocks: list[list[Step]]
    successors: list[list[int]]


def describe_code(function: Function) -> DebugCode:
    numbers = {block: number for number, block in enumerate(function.blocks)}
    return DebugCode(
        [[_step(uop) for uop in block.uops if uop.line >= 0] for block in function.blocks],
        [[numbers[successor] for successor in block.successors] for block in function.blocks],
    )


def _step(uop: Uop) -> Step:
    return Step(uop.line, uop.site, uop.op is Op.J, uop.op in (Op.MV, Op.FMV) and not uop.values)
