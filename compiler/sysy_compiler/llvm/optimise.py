"""Run LLVM's passes on a module's text. Only workers import this: an error in LLVM aborts the process."""

from functools import cache
from typing import Any

import llvmlite.binding as llvm

from sysy_compiler.llvm.emit.attributes import INLINE_LATER
from sysy_compiler.llvm.spelling import TRIPLE

_LOOP = ", !llvm.loop "
LIMITS = {"\n  ": 30_000, _LOOP: 150, "\n  br i1 ": 800, " = getelementptr ": 3000}
"""Instructions, loops, branches and addresses. With more of any, a module gets only near-linear passes."""
COMBINED = {"\n  br i1 ": 1500, " = getelementptr ": 4000}
"""With more of either, combining instructions takes quadratic time too."""
MAX_UNROLLED_LOOPS = 80
MAX_SLOTS_BY_BRANCHES = 2_000_000
"""Beyond this product, variables stay in memory: as values, each could be live in every block."""

_FLAGS = (
    # Every unrolled instruction costs time in the back end.
    "-unroll-partial-threshold=100",
    "-unroll-max-count=4",
    # The few iterations that are left over stay a loop.
    "-unroll-remainder=false",
    # Lacking bit operators, programs loop over a word's 32 bits; constant operands fold much of that.
    "-unroll-max-iteration-count-to-analyze=32",
    # The planner has already decided that each import is worth its size.
    "-inlinehint-threshold=3000",
)


@cache
def _target_machine() -> Any:
    llvm.initialize_all_targets()
    for flag in _FLAGS:
        llvm.set_option("sysy", flag)
    return llvm.Target.from_triple(TRIPLE).create_target_machine(
        cpu="generic-rv64",
        features="+m,+a,+f,+d,+c",
        opt=3,
        reloc="static",
        codemodel="small",
        abiname="lp64d",
    )


def optimise_module(text: str) -> str:
    """The result defines only the unit's own function."""
    machine = _target_machine()
    loops = text.count(_LOOP)
    # Only the full pipeline inlines imports. The planner bounds the size of such a unit.
    needs_inliner = text.count("\ndefine ") > 1
    is_huge = not needs_inliner and _exceeds(text, LIMITS)
    if not needs_inliner and text.count(" = alloca ") * text.count("\n  br ") > MAX_SLOTS_BY_BRANCHES:
        return text
    with (
        llvm.create_context() as context,
        llvm.parse_assembly(text, context) as module,
        llvm.create_pipeline_tuning_options(speed_level=3) as tuning,
    ):
        tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_interleaving = False
        tuning.loop_unrolling = loops <= MAX_UNROLLED_LOOPS
        with llvm.create_pass_builder(machine, tuning) as builder:
            if f"= {{ {INLINE_LATER} " in text:
                _simplify_around_calls(module, builder)
            with _cheap_pipeline(text) if is_huge else builder.getModulePassManager() as passes:
                passes.run(module, builder)
        return str(module)


def respell_module(text: str) -> str:
    """The same module, as LLVM would print it."""
    with llvm.create_context() as context, llvm.parse_assembly(text, context) as module:
        return str(module)


def print_after_each_pass() -> None:
    """For the rest of this process, LLVM writes the module to standard error whenever a pass changes it."""
    llvm.set_option("sysy", "-print-changed=quiet")
    llvm.set_option("sysy", "-print-module-scope")  # Only a whole module comes with its positions.


def check_module(text: str) -> None:
    with llvm.create_context() as context, llvm.parse_assembly(text, context) as module:
        module.verify()


def _simplify_around_calls(module: Any, builder: Any) -> None:
    with llvm.create_new_module_pass_manager() as passes:
        passes.add_always_inliner_pass()
        passes.run(module, builder)
    for function in module.functions:
        if not function.is_declaration:
            with builder.getFunctionPassManager() as passes:
                passes.run(function, builder)


def _exceeds(text: str, limits: dict[str, int]) -> bool:
    return any(text.count(mark) > most for mark, most in limits.items())


def _cheap_pipeline(text: str) -> Any:
    passes = llvm.create_new_module_pass_manager()
    passes.add_sroa_pass()
    passes.add_sccp_pass()
    if not _exceeds(text, COMBINED):
        passes.add_instruction_combine_pass()
    passes.add_aggressive_dce_pass()
    passes.add_simplify_cfg_pass()
    return passes
