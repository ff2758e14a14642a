"""The pipeline as one table of passes. It drives compiling, `--emit`, `--disable` and `sysy/view`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from sysy_compiler.backend import ir as uops
from sysy_compiler.backend.frame import map_stack
from sysy_compiler.backend.passes.block_layout import copy_tails, lay_out, simplify_jumps
from sysy_compiler.backend.passes.dead_code import remove_unused
from sysy_compiler.backend.passes.loop_invariants import hoist_invariants
from sysy_compiler.backend.passes.peephole import remove_redundant
from sysy_compiler.backend.passes.reciprocal import use_reciprocals
from sysy_compiler.backend.passes.scheduling import schedule_instructions, schedule_vregs
from sysy_compiler.backend.passes.sign_extensions import remove_extensions
from sysy_compiler.backend.passes.sinking import copy_constants, sink_values
from sysy_compiler.backend.passes.strength_reduction import reduce_strength
from sysy_compiler.backend.passes.value_numbering import share_repeats
from sysy_compiler.backend.regalloc.assignment import allocate
from sysy_compiler.driver.options import Options
from sysy_compiler.syntax.positions import Listing
from sysy_compiler.tuples import ir
from sysy_compiler.tuples.as_written import AsWritten
from sysy_compiler.tuples.loops.clip import clip_loops
from sysy_compiler.tuples.loops.repeats import fold_repeats
from sysy_compiler.tuples.loops.surroundings import Surroundings
from sysy_compiler.tuples.passes.dag import rewrite_blocks
from sysy_compiler.tuples.passes.liveness import remove_dead
from sysy_compiler.tuples.remarks import Remark
from sysy_compiler.tuples.views.cfg_dot import draw_cfg
from sysy_compiler.tuples.views.dag_dot import show_dags
from sysy_compiler.tuples.views.text import show_blocks, show_dag, show_liveness, show_tuples

Run = TypeVar("Run")


@dataclass(frozen=True)
class Pass(Generic[Run]):
    name: str
    run: Run
    optional: bool = False
    """`--disable` takes its name."""
    at_o0: bool = True
    stage: str = ""
    """The stage that shows the code after it."""

    def runs(self, options: Options) -> bool:
        return (options.optimise or self.at_o0) and not (self.optional and self.name in options.disabled)


LOOP_PASSES: tuple[Pass[Callable[[ir.Function, list[Remark], Surroundings], ir.Function]], ...] = (
    Pass("clip", clip_loops, optional=True),
    Pass("repeats", fold_repeats, optional=True),
)

GRAPH_PASSES: tuple[Pass[Callable[[ir.Graph], ir.Graph]], ...] = (
    Pass("dag", rewrite_blocks, optional=True),
    # The DAG leaves copies that nothing reads.
    Pass("liveness", remove_dead, optional=True),
)


def _plain(run: Callable[[uops.Function], None]) -> Callable[[uops.Function, Options], None]:
    return lambda function, _: run(function)


def _allocate(function: uops.Function, options: Options) -> None:
    allocate(function, coalesce="coalesce" not in options.disabled)


UOP_PASSES: tuple[Pass[Callable[[uops.Function, Options], None]], ...] = (
    # An unused Uop would count as a reader in all that follows.
    Pass("prune", _plain(remove_unused)),
    # Hoisting brings repeats together in the preheader, where one then dominates the others.
    Pass("hoist", _plain(hoist_invariants), optional=True),
    Pass("share", _plain(share_repeats), optional=True),
    # It needs each `int` in its sign-extended form.
    Pass("reciprocal", _plain(use_reciprocals), optional=True),
    # It knows an invariant by its place outside the loop, and an array by its one VReg.
    Pass("strength", _plain(reduce_strength), optional=True),
    # It leaves junk in upper bits, which strength reduction would take for part of the number.
    Pass("extensions", _plain(remove_extensions), optional=True),
    # Sharing would undo these copies.
    Pass("copy-constants", _plain(copy_constants)),
    Pass("prune-again", _plain(remove_unused)),
    Pass("sink", _plain(sink_values), optional=True),
    # Before allocation, no reuse of a register limits the order.
    Pass("schedule", _plain(schedule_vregs), optional=True, stage="uops"),
    Pass("allocate", _allocate, stage="regalloc"),
    Pass("stack-map", _plain(map_stack)),
    # Allocation leaves blocks empty, and the peephole sees further in joined ones.
    Pass("jumps", _plain(simplify_jumps)),
    Pass("peephole", _plain(remove_redundant), optional=True, at_o0=False),
    Pass("layout", _plain(lay_out), optional=True),
    # Only now is it known which jumps are real.
    Pass("copy-tails", _plain(copy_tails), optional=True, at_o0=False),
    # Spills, prologues and joined blocks came after the first schedule.
    Pass("reschedule", _plain(schedule_instructions), optional=True, at_o0=False),
)

LOCAL_VIEWS: dict[str, Callable[[ir.Function], Listing]] = {
    "tuples": show_tuples,
    "blocks": lambda function: show_blocks(AsWritten(function).graph),
    "dag": lambda function: show_dag(AsWritten(function)),
    "liveness": lambda function: show_liveness(AsWritten(function)),
    "cfg-dot": lambda function: draw_cfg(AsWritten(function)).listing,
    "dag-dot": lambda function: show_dags(AsWritten(function)),
}
"""The stages that need no LLVM, each from a function as lowered."""

STAGES = ("ast", *LOCAL_VIEWS, "llvm", "llvm-opt", *(row.stage for row in UOP_PASSES if row.stage), "asm")
OPTIONAL_PASSES = (
    *(row.name for row in LOOP_PASSES + GRAPH_PASSES + UOP_PASSES if row.optional),
    "memoise",
    "coalesce",
)


def show_local(stage: str, function: ir.Function) -> Listing:
    return LOCAL_VIEWS[stage](function)
