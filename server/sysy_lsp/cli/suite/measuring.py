"""Measure a run: count each function's instructions by kind, and estimate its cycles.

A profile tells how often each line ran. Each basic block is timed once, from an empty pipeline, on the model
of the core that our scheduler plans for. The estimate knows nothing of caches or of branch prediction.
"""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from sysy_compiler.backend.charts.core import Core
from sysy_compiler.backend.ir import Uop
from sysy_compiler.machine.assembler.decoder import Instruction
from sysy_compiler.machine.assembler.layout import assemble
from sysy_compiler.machine.emulator.flow import Flow
from sysy_compiler.machine.emulator.memory import TEXT
from sysy_compiler.machine.runtime.linking import library_for
from sysy_compiler.target.instructions import BY_MNEMONIC, Op, Unit
from sysy_compiler.target.machines import Target
from sysy_compiler.target.registers import NUMBERS, SP
from sysy_lsp.cli.suite.cases import Case
from sysy_lsp.cli.suite.costs import Comparison, Cost, Costs, total
from sysy_lsp.cli.suite.emulation import Emulation

Block = list[Instruction]

_FRAME_POINTER = NUMBERS["s0"]
# For the instructions that we never emit, one of ours that takes the same time.
_TIMED_AS = {
    **dict.fromkeys(("lbu", "lhu", "lwu", "lr"), Op.LW),
    **dict.fromkeys(("fdiv", "fsqrt"), Op.FDIV),
    **dict.fromkeys(("fadd", "fsub", "fmul", "fmadd", "fmsub", "fnmadd", "fnmsub"), Op.FADD),
    **dict.fromkeys(("jal", "jalr"), Op.J),
    "mulhsu": Op.MULH,
    "sc": Op.SW,
}
# On RV32, these divide only 32 bits.
_NARROWED = {Op.DIV: Op.DIVW, Op.DIVU: Op.DIVUW, Op.REM: Op.REMW, Op.REMU: Op.REMUW}


class Yardstick:
    """Our compiler's code, to hold another's against."""

    def __init__(self, compile_ours: Callable[[Path], str], seconds: float, stop: threading.Event) -> None:
        @lru_cache(maxsize=64)  # Several compilers meet the same test, one after the other.
        def measure_ours(program: Path, stdin: bytes) -> Costs:
            ours = Emulation(compile_ours(program), "ours.s", Target.RV64, seconds, stop)
            return {name.removesuffix(".sy"): cost for name, cost in measure(ours, stdin).items()}

        self._measure_ours = measure_ours

    def compare(self, case: Case, theirs: Emulation, stdin: bytes) -> Comparison:
        return Comparison(measure(theirs, stdin), self._measure_ours(case.program, stdin))


def measure(program: Emulation, stdin: bytes) -> Costs:
    counts, target = program.profile(stdin), program.target
    image = assemble(program.assembly, TEXT, target, library_for(program.assembly, target))
    # The count of a line is the sum for its statements, of which it may have several.
    statements = Counter(image.lines)
    runs = {line: count // statements[line] for line, count in counts.items()}
    costs = {}
    for name, blocks in _blocks_by_function(Flow(image)).items():
        code = [each for block in blocks for each in block]
        if executed := sum(counts.get(line, 0) for line in {each.line for each in code}):
            parts, bases = [Cost(instructions=executed)], _stack_bases(code)
            for block in blocks:
                if times := runs.get(block[0].line):
                    parts.append(Cost(*(amount * times for amount in _cost_of(block, bases, target))))
            costs[program.name_of(name)] = total(parts)
    return costs


def _blocks_by_function(flow: Flow) -> dict[str, list[Block]]:
    functions: dict[str, list[Block]] = defaultdict(list)
    for instruction in flow.image.instructions():
        blocks = functions[flow.name_at(instruction.address)]
        if instruction.address in flow.leaders or not blocks:
            blocks.append([])
        blocks[-1].append(instruction)
    return functions


def _stack_bases(code: list[Instruction]) -> tuple[int, ...]:
    """`s0` is the frame pointer in a function that sets it from `sp`."""
    is_framed = any(each.rd == _FRAME_POINTER and each.mnemonic == "addi" and each.rs1 == SP for each in code)
    return (SP, _FRAME_POINTER) if is_framed else (SP,)


def _cost_of(block: Block, stack_bases: tuple[int, ...], target: Target) -> Cost:
    """Of one run, but for the number of instructions, which the profile gives."""
    core, uops = Core(), [Uop(_op_of(each, target), each.rd or 0, each.reads) for each in block]
    for uop in uops:
        core.issue(uop)
    accesses = [each for each, uop in zip(block, uops, strict=True) if uop.op.unit is Unit.MEMORY]
    return Cost(
        cycles=max(core.cycle + 1, core.divider_free),
        loads=sum(uop.op.loads for uop in uops),
        stores=sum(uop.op.stores for uop in uops),
        stack=sum(each.rs1 in stack_bases for each in accesses),
        divisions=sum(uop.op.divides for uop in uops),
        calls=sum(uop.op is Op.J and uop.dest != 0 for uop in uops),
    )


def _op_of(instruction: Instruction, target: Target) -> Op:
    mnemonic = instruction.mnemonic
    is_float = mnemonic.startswith("f") and not mnemonic.startswith("fence")
    similar = _TIMED_AS.get(mnemonic.partition(".")[0], Op.FMV if is_float else Op.ADD)
    op = BY_MNEMONIC.get(mnemonic, similar)
    return _NARROWED.get(op, op) if target is Target.RV32 else op
