"""The pipeline, from tuples to assembly, as one table. A new pass is one file and one row.

Compiling, `--emit`, `--disable`, the editor's views and the manual's list of passes all come from here.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from sysy_compiler.backend.frame import map_stack
from sysy_compiler.backend.passes.block_layout import lay_out
from sysy_compiler.backend.passes.constant_copies import copy_constants
from sysy_compiler.backend.passes.dead_code import remove_unused
from sysy_compiler.backend.passes.jumps import simplify_jumps
from sysy_compiler.backend.passes.loop_invariants import hoist_invariants
from sysy_compiler.backend.passes.peephole import remove_redundant
from sysy_compiler.backend.passes.predication import drop_second_arms, speculate_arms
from sysy_compiler.backend.passes.reciprocal import use_reciprocals
from sysy_compiler.backend.passes.scheduling import schedule_instructions, schedule_vregs
from sysy_compiler.backend.passes.sign_extensions import remove_extensions
from sysy_compiler.backend.passes.sinking import sink_values
from sysy_compiler.backend.passes.source_order import restore_source_order
from sysy_compiler.backend.passes.strength_reduction import reduce_strength
from sysy_compiler.backend.passes.tail_duplication import copy_tails
from sysy_compiler.backend.passes.tail_merging import merge_tails
from sysy_compiler.backend.passes.value_numbering import number_values
from sysy_compiler.backend.printer import print_function
from sysy_compiler.backend.regalloc.assignment import allocate
from sysy_compiler.backend.regalloc.webs import Ranges
from sysy_compiler.backend.select.function import select_instructions
from sysy_compiler.backend.select.intrinsics import expand_intrinsics
from sysy_compiler.backend.select.returns import duplicate_returns
from sysy_compiler.backend.select.wide import split_wide_integers
from sysy_compiler.driver.forms import (
    ALLOCATED,
    ASSEMBLY,
    BLOCKS,
    INSTRUCTIONS,
    LIVE_RANGES,
    LLVM_IR,
    LLVM_TEXT,
    NESTS,
    TUPLES,
    UOPS,
)
from sysy_compiler.driver.options import Level
from sysy_compiler.driver.output import LLVM_MODULE, REMARKS, TRACE
from sysy_compiler.driver.passes import (
    OPTIMISING,
    READABLE,
    UNLESS_READABLE,
    Context,
    Pass,
    Stage,
    alone,
    each_body,
    each_in_place,
    in_place,
)
from sysy_compiler.llvm import ir as llvm_ir
from sysy_compiler.llvm.emit.unit import emit_module
from sysy_compiler.llvm.emit.whole import show_definition
from sysy_compiler.llvm.loading import run_llvm
from sysy_compiler.llvm.promotion import promote_slots
from sysy_compiler.llvm.read.function import read_function
from sysy_compiler.llvm.register_pressure import is_crowded
from sysy_compiler.llvm.survey import survey_function
from sysy_compiler.nests.nest import Nest
from sysy_compiler.nests.passes.clip import clip_loops
from sysy_compiler.nests.passes.fusion import fuse_loops
from sysy_compiler.nests.passes.if_conversion import convert_branches
from sysy_compiler.nests.passes.interchange import interchange_loops
from sysy_compiler.nests.passes.jam import jam_loops, unroll_loops
from sysy_compiler.nests.passes.no_wrap import promise_no_wrap
from sysy_compiler.nests.passes.peeling import peel_loops
from sysy_compiler.nests.passes.recurrences import solve_recurrences
from sysy_compiler.nests.passes.repeats import fold_repeats
from sysy_compiler.nests.passes.scalar_replacement import replace_elements
from sysy_compiler.nests.passes.signs import version_by_signs
from sysy_compiler.nests.view import show_tree
from sysy_compiler.summaries.globals import localise_globals, remove_unread
from sysy_compiler.summaries.inliner import inline_guards, inline_in_loops
from sysy_compiler.summaries.memoise import memoise
from sysy_compiler.summaries.padding import pad_arrays
from sysy_compiler.summaries.reuse import reuse_results
from sysy_compiler.summaries.shortcuts import add_shortcuts
from sysy_compiler.summaries.tables import make_tables
from sysy_compiler.summaries.unrolling import unroll_recursion
from sysy_compiler.syntax.positions import Listing
from sysy_compiler.tuples import ir
from sysy_compiler.tuples.as_written import AsWritten
from sysy_compiler.tuples.passes.blocks import split_blocks
from sysy_compiler.tuples.passes.constants import remove_constants
from sysy_compiler.tuples.passes.dag import rewrite_blocks
from sysy_compiler.tuples.passes.liveness import remove_dead
from sysy_compiler.tuples.passes.remainders import subtract_moduli
from sysy_compiler.tuples.passes.termination import mark_finite_loops
from sysy_compiler.tuples.passes.unshadowing import unshadow_function
from sysy_compiler.tuples.views.text import show_blocks, show_dag, show_liveness, show_tuples


def _insert_checks(bodies: list[ir.Function], context: Context) -> list[ir.Function]:
    from sysy_compiler.checks.insertion import insert_checks  # It loads a part of the machine.

    return [insert_checks(body, context.unit.checking[body.key]) for body in bodies]


def _pad(bodies: list[ir.Function], context: Context) -> list[ir.Function]:
    """Every unit must agree with the data, even one that LLVM does not optimise."""
    rows = context.unit.knowledge.padded_rows if context.options.pads else ()
    return [pad_arrays(body, rows, context.remarks) for body in bodies]


def _build_nests(bodies: list[ir.Function], context: Context) -> list[Nest]:
    return [Nest(body, context.knowledge, bodies[-1], context.remarks) for body in bodies]


def _promote(function: llvm_ir.Function, context: Context) -> llvm_ir.Function:
    if not is_crowded(context.unit.function):
        promote_slots(function)
    return function


def _optimise(text: str, context: Context) -> str:
    context.written_module = text
    return run_llvm(text)


def _read(text: str, context: Context) -> llvm_ir.Function:
    function = read_function(text, f"fn.{context.unit.function.key}", context.written_module)
    if context.options.reports:
        context.survey = survey_function(function, bool(context.written_module))
        if context.uses_llvm:
            context.survey.imports = frozenset(body.key for body in context.unit.imports)
    return function


# fmt: off
PASSES = (
    Pass("checks", "With `--checked`, tests each operation that could be undefined",
         _insert_checks, TUPLES, TUPLES, needs_checked=True),
    Pass("constants", "Replaces `const` names by their values, and folds what that makes constant",
         each_body(remove_constants), TUPLES, TUPLES,
         follows={"checks": "Folding would hide a fault, and move the tuples that the notes point at."}),
    Pass("unread", "Removes the stores to a global array that nothing reads",
         lambda bodies, c: remove_unread(bodies, c.unit.knowledge, c.remarks), TUPLES, TUPLES,
         optional=True, needs_llvm=True),
    Pass("localise", "Makes a local of a global scalar that carries no value from one call to another",
         lambda bodies, c: [localise_globals(body, c.unit.knowledge) for body in bodies], TUPLES, TUPLES,
         optional=True, needs_llvm=True),
    Pass("inline", "Puts the body of a small callee in the place of a call in a loop",
         lambda bodies, c: inline_in_loops(bodies, c.unit.knowledge), TUPLES, TUPLES,
         optional=True, needs_llvm=True),
    Pass("tables", "Fills a local array at compile time, if its elements depend on no input",
         lambda bodies, c: make_tables(bodies, c.unit.knowledge, c.remarks), TUPLES, TUPLES,
         optional=True, needs_llvm=True,
         follows={"inline": "A callee may compute the elements, or read them."}),
    Pass("termination", "Marks the loops that may be assumed to end",
         each_body(mark_finite_loops), TUPLES, TUPLES, needs_llvm=True,
         follows={"inline": "A callee may bring an endless loop into a counted one."}),

    Pass("nests", "Builds the tree of loops, and finds each loop's counter",
         _build_nests, TUPLES, NESTS,
         follows={"constants": "A bound or a step may be a `const`."}),
    Pass("clip", "Cuts a loop in two where a test on its counter changes its answer",
         each_in_place(clip_loops), NESTS, NESTS, optional=True, needs_llvm=True),
    Pass("repeats", "Runs one iteration of a loop whose iterations all do the same, and scales its sums",
         each_in_place(fold_repeats), NESTS, NESTS, optional=True, needs_llvm=True),
    Pass("recurrences", "Replaces a loop that only steps remainders by the formula for its result",
         each_in_place(solve_recurrences), NESTS, NESTS, optional=True, needs_llvm=True),
    Pass("interchange", "Moves a loop inward, to where it walks along the rows of its arrays",
         each_in_place(interchange_loops), NESTS, NESTS, optional=True, needs_llvm=True,
         follows={"clip": "A test on the counter may hide the inner loop."}),
    Pass("fuse", "Joins two neighbouring loops that walk the same array",
         each_in_place(fuse_loops), NESTS, NESTS, optional=True, needs_llvm=True,
         follows={"interchange": "Both loops must already walk the array in the better order."}),
    Pass("if-convert", "Computes both arms of a branch that is hard to predict, and selects the results",
         each_in_place(convert_branches), NESTS, NESTS, optional=True, needs_llvm=True,
         follows={"interchange": "Whether a test repeats its answer depends on which loop is innermost."}),
    Pass("jam", "Unrolls an outer loop, and joins the copies of its inner loop into one",
         each_in_place(jam_loops), NESTS, NESTS, optional=True, needs_llvm=True,
         follows={"interchange": "Which loop to unroll depends on which is innermost."}),
    Pass("registers", "Keeps an array element in a variable during a loop that always uses the same one",
         each_in_place(replace_elements), NESTS, NESTS, optional=True, needs_llvm=True,
         follows={"jam": "Each copy of the body has its own element."}),
    Pass("unroll", "Unrolls an innermost loop, with the loads of all the copies ahead of their stores",
         each_in_place(unroll_loops), NESTS, NESTS, optional=True, needs_llvm=True,
         follows={"registers": "A store to one fixed element would tie the copies together."}),
    Pass("no-wrap", "Tells LLVM which counters and subscripts of an innermost loop cannot wrap",
         each_in_place(promise_no_wrap), NESTS, NESTS, optional=True, needs_llvm=True,
         follows={"unroll": "That pass makes the same promises for the loops that it unrolls."}),
    Pass("peel", "Peels the iterations of a loop in which a divisor runs through the powers of a constant",
         each_in_place(peel_loops), NESTS, NESTS, optional=True, needs_llvm=True,
         follows={"no-wrap": "The other loop passes would find no loop to work on."}),
    Pass("signs", "Copies a loop that divides by powers of two, for values that do not start negative",
         each_in_place(version_by_signs), NESTS, NESTS, optional=True, needs_llvm=True,
         follows={"no-wrap": "The other loop passes would do their work twice."}),
    Pass("flatten", "Turns the tree back into tuples",
         each_body(Nest.as_tuples), NESTS, TUPLES),

    Pass("reuse", "Makes a pure call once for a loop that changes nothing that it reads",
         lambda bodies, c: reuse_results(bodies, c.unit.knowledge, c.remarks), TUPLES, TUPLES,
         optional=True, needs_llvm=True),
    Pass("shortcuts", "Keeps the results of a tail recursion in a table, apart from its accumulator",
         lambda bodies, c: add_shortcuts(bodies, c.unit.knowledge.chain, c.remarks), TUPLES, TUPLES,
         optional=True, needs_llvm=True),
    Pass("memoise", "Keeps the results of a tree recursion in a table",
         lambda bodies, c: memoise(bodies, c.unit.knowledge.memo, c.remarks), TUPLES, TUPLES,
         optional=True, needs_llvm=True),
    Pass("recursion", "Inlines a small recursion into itself, and its base case into its self-calls",
         lambda bodies, c: unroll_recursion(bodies, c.remarks), TUPLES, TUPLES,
         optional=True, needs_llvm=True,
         follows={"memoise": "An inlined call would not look in the table."}),
    Pass("early-returns", "Inlines a callee's early return at a call in a loop",
         lambda bodies, c: inline_guards(bodies, c.unit.guarded, c.remarks), TUPLES, TUPLES,
         optional=True, needs_llvm=True,
         follows={"recursion": "The copied tests would count toward the size of the body."}),
    Pass("pad", "Pads and spaces the global arrays whose rows would share cache sets",
         _pad, TUPLES, TUPLES, OPTIMISING, optional=True,
         follows={"early-returns": "The tuples that it copies from a callee must be padded too."}),
    Pass("remainders", "Takes the remainder of a running sum by one subtraction, whenever that is enough",
         lambda fs, c: [subtract_moduli(b, dict(c.unit.knowledge.constant_globals), c.remarks) for b in fs],
         TUPLES, TUPLES, optional=True, needs_llvm=True,
         follows={"recurrences": "That pass looks for the plain remainder."}),
    Pass("unshadow", "Gives a variable that hides another a place of its own, so that no PUSH or POP is left",
         each_body(unshadow_function), TUPLES, TUPLES, READABLE),
    Pass("blocks", "Splits the tuples into basic blocks",
         each_body(split_blocks), TUPLES, BLOCKS,
         follows={"constants": "A constant condition has only its real edge."}),
    Pass("dag", "Builds each block's DAG, and writes the block out again without its repeats",
         each_body(rewrite_blocks), BLOCKS, BLOCKS, UNLESS_READABLE, optional=True),
    Pass("liveness", "Removes the statements whose results are not live",
         each_body(remove_dead), BLOCKS, BLOCKS, UNLESS_READABLE, optional=True,
         follows={"dag": "The DAG leaves copies that nothing reads."}),

    Pass("llvm-ir", "Writes the blocks as LLVM IR, with what the summaries know",
         lambda graphs, c: emit_module(graphs, c.knowledge), BLOCKS, LLVM_TEXT),
    Pass("llvm", "Runs LLVM's own passes, which inline the imported bodies",
         _optimise, LLVM_TEXT, LLVM_TEXT, needs_llvm=True),
    Pass("read", "Reads the unit's function back from LLVM's text",
         _read, LLVM_TEXT, LLVM_IR),
    Pass("promote", "Turns the variables' stack slots into SSA values, and keeps each assignment",
         _promote, LLVM_IR, LLVM_IR, READABLE),
    Pass("intrinsics", "Spells out the intrinsics that RV64GC has no instruction for",
         in_place(expand_intrinsics), LLVM_IR, LLVM_IR),
    Pass("wide-integers", "Splits integers of more than 64 bits into two halves",
         in_place(split_wide_integers), LLVM_IR, LLVM_IR,
         follows={"intrinsics": "A check for overflow is spelled out in twice the width."}),
    Pass("returns", "Gives each path its own copy of a short returning block",
         in_place(duplicate_returns), LLVM_IR, LLVM_IR, UNLESS_READABLE),
    Pass("select", "Selects Uops: folds offsets, fuses compares with branches, divides by multiplying",
         lambda function, c: select_instructions(function, c.options.level is Level.OG), LLVM_IR, UOPS),

    Pass("prune", "Removes the Uops whose results nothing needs",
         in_place(remove_unused), UOPS, UOPS),
    Pass("hoist", "Moves constants and addresses out of loops",
         in_place(hoist_invariants), UOPS, UOPS, UNLESS_READABLE, optional=True,
         follows={"prune": "An unused Uop would count as a reader."}),
    Pass("share", "Computes a value once where one computation dominates another",
         in_place(number_values), UOPS, UOPS, UNLESS_READABLE, optional=True,
         follows={"hoist": "Hoisting brings repeats together in the preheader."}),
    Pass("reciprocal", "Divides in a loop by multiplying, where the divisor is unknown but does not change",
         in_place(use_reciprocals), UOPS, UOPS, UNLESS_READABLE, optional=True),
    Pass("strength", "Walks arrays with pointers in inner loops, and ends the loop on one of them",
         in_place(reduce_strength), UOPS, UOPS, UNLESS_READABLE, optional=True,
         follows={"hoist": "It knows an invariant by its place outside the loop.",
                  "share": "It knows an array by its one VReg."}),
    Pass("extensions", "Removes sign extensions that change nothing, or whose upper bits nothing reads",
         in_place(remove_extensions), UOPS, UOPS, UNLESS_READABLE, optional=True,
         follows={"reciprocal": "That pass needs each `int` in its sign-extended form.",
                  "strength": "That pass would take junk in the upper bits for part of the number."}),
    Pass("copy-constants", "Makes a constant again where it would be copied",
         in_place(copy_constants), UOPS, UOPS,
         follows={"share": "Sharing would undo these copies.", "strength": "It ends by sharing."}),
    Pass("prune-again", "Removes the Uops that the passes since `prune` left unused",
         in_place(remove_unused), UOPS, UOPS,
         follows={"copy-constants": "A constant that was only copied is now unused."}),
    Pass("sink", "Moves a computation to the one path that needs it",
         in_place(sink_values), UOPS, UOPS, UNLESS_READABLE, optional=True,
         follows={"prune-again": "An unused Uop would count as a reader."}),
    Pass("speculate", "Moves a little work above a branch, which then skips only one instruction",
         in_place(speculate_arms), UOPS, UOPS, OPTIMISING, optional=True,
         follows={"sink": "Sinking would move the work back."}),
    Pass("schedule", "Orders the Uops for the core's two pipes, while few enough values are live",
         in_place(schedule_vregs), UOPS, UOPS, UNLESS_READABLE, optional=True,
         follows={"sink": "It needs each block's final Uops."}),

    Pass("live-ranges", "Finds the points at which each VReg is live",
         alone(Ranges), UOPS, LIVE_RANGES,
         follows={"schedule": "Before allocation, no reuse of a register limits the order."}),
    Pass("coalesce", "Joins the two sides of a copy, so that they get one register",
         in_place(Ranges.coalesce), LIVE_RANGES, LIVE_RANGES, optional=True),
    Pass("allocate", "Gives each live range a register, and splits or spills those that find none",
         alone(allocate), LIVE_RANGES, ALLOCATED),
    Pass("stack-map", "Lays out the frame, and makes it only on the paths that need one",
         in_place(map_stack), ALLOCATED, INSTRUCTIONS),

    Pass("jumps", "Skips empty blocks, and joins blocks that always run together",
         in_place(simplify_jumps), INSTRUCTIONS, INSTRUCTIONS, UNLESS_READABLE),
    Pass("peephole", "Removes redundant moves, reloads and dead instructions",
         in_place(remove_redundant), INSTRUCTIONS, INSTRUCTIONS, OPTIMISING, optional=True,
         follows={"jumps": "It sees further in joined blocks."}),
    Pass("predicate", "Turns a choice between two instructions into a branch over one",
         in_place(drop_second_arms), INSTRUCTIONS, INSTRUCTIONS, OPTIMISING, optional=True,
         follows={"peephole": "That pass shortens the two paths."}),
    Pass("merge-tails", "Lets the paths that return in the same way share one block",
         in_place(merge_tails), INSTRUCTIONS, INSTRUCTIONS, OPTIMISING, optional=True),
    Pass("layout", "Orders the blocks so that the busiest edges need no jump",
         in_place(lay_out), INSTRUCTIONS, INSTRUCTIONS, UNLESS_READABLE, optional=True,
         follows={"jumps": "That pass puts the blocks back in reverse postorder."}),
    Pass("source-order", "Puts the blocks in the order of the source",
         in_place(restore_source_order), INSTRUCTIONS, INSTRUCTIONS, READABLE,
         follows={"stack-map": "That pass leaves the blocks in reverse postorder."}),
    Pass("copy-tails", "Replaces a jump by a copy of the short block that it leads to",
         in_place(copy_tails), INSTRUCTIONS, INSTRUCTIONS, OPTIMISING, optional=True,
         follows={"layout": "Only then is it known which jumps are real."}),
    Pass("reschedule", "Orders the finished instructions again",
         in_place(schedule_instructions), INSTRUCTIONS, INSTRUCTIONS, OPTIMISING, optional=True,
         follows={"copy-tails": "Spills, prologues and copied tails came after the first schedule."}),
    Pass("print", "Prints GNU assembly",
         alone(print_function), INSTRUCTIONS, ASSEMBLY),
)
# fmt: on


def _lazily(module: str, function: str) -> Callable[[Any], Any]:
    """The module is imported when it is first used, so that an ordinary compile does not wait for it."""
    return lambda code: getattr(import_module(f"sysy_compiler.{module}"), function)(code)


_ALLOCATION = _lazily("backend.charts.allocation", "chart_allocation")
_SCHEDULE = _lazily("backend.charts.schedule", "chart_schedule")

STAGES_IN_WORKERS = {
    "nests": Stage("nests", lambda nests: show_tree(nests[-1], with_dependences=True)),
    "llvm": Stage("llvm-ir"),
    "llvm-opt": Stage("llvm"),
    "uops": Stage("schedule"),
    "live-ranges": Stage("coalesce", _lazily("backend.charts.bars", "show_live_ranges"), _ALLOCATION),
    "interference-dot": Stage(
        "coalesce", _lazily("backend.charts.interference", "show_interference"), _ALLOCATION
    ),
    "regalloc": Stage("allocate"),
    "schedule": Stage("reschedule", _lazily("backend.charts.schedule_text", "show_schedule"), _SCHEDULE),
    "asm": Stage("print"),
    REMARKS: Stage("print"),
    TRACE: Stage("print"),
}

LOCAL_VIEWS: dict[str, Callable[[ir.Function], Listing]] = {
    "tuples": show_tuples,
    "blocks": lambda function: show_blocks(AsWritten(function).graph),
    "dag": lambda function: show_dag(AsWritten(function)),
    "liveness": lambda function: show_liveness(AsWritten(function)),
    "dominators": lambda function: _lazily("tuples.views.dominators", "show_dominators")(AsWritten(function)),
    "ssa": lambda function: _lazily("tuples.views.ssa", "show_ssa")(AsWritten(function)),
    "cfg-dot": lambda function: _lazily("tuples.views.cfg_dot", "draw_cfg")(AsWritten(function)).listing,
    "dag-dot": lambda function: _lazily("tuples.views.dag_dot", "show_dags")(AsWritten(function)),
    LLVM_MODULE: show_definition,
}
"""The stages that need no LLVM, each from a function as lowered."""

STAGES = ("ast", *LOCAL_VIEWS, *STAGES_IN_WORKERS)
OPTIONAL_PASSES = tuple(row.name for row in PASSES if row.optional)


def show_local(stage: str, function: ir.Function) -> Listing:
    return LOCAL_VIEWS[stage](function)
