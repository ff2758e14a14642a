"""What each of LLVM's passes does, in one line. A pass goes by its name in `opt -passes=…`."""

from sysy_compiler.diagnostics.message import Message

# fmt: off
_PASSES = {
    "ADCEPass": ("adce", Message("Assumes that all code is dead, and keeps only what is shown to be needed")),
    "AggressiveInstCombinePass":
        ("aggressive-instcombine", Message("Simplifies patterns that span many instructions")),
    "AlwaysInlinerPass": ("always-inline", Message("Inlines the imported bodies that must be inlined")),
    "BDCEPass": ("bdce", Message("Removes operations whose bits nothing reads")),
    "CallSiteSplittingPass":
        ("callsite-splitting", Message("Copies a call into the branches that know its arguments")),
    "ConstantMergePass": ("constmerge", Message("Lets equal constants share their memory")),
    "ConstraintEliminationPass":
        ("constraint-elimination", Message("Decides comparisons from the conditions that dominate them")),
    "CorrelatedValuePropagationPass":
        ("correlated-propagation", Message("Simplifies operations by the ranges of their operands")),
    "DFAJumpThreadingPass":
        ("dfa-jump-threading", Message("Jumps straight to the next state of a state machine")),
    "DSEPass": ("dse", Message("Removes stores that nothing reads")),
    "DivRemPairsPass": ("div-rem-pairs", Message("Computes a remainder from the matching quotient")),
    "EarlyCSEPass": ("early-cse", Message("Reuses a value that a dominating instruction has computed")),
    "EliminateAvailableExternallyPass":
        ("elim-avail-extern", Message("Drops the imported bodies and constants, which have served")),
    "Float2IntPass": ("float2int", Message("Computes in integers where floats only hold whole numbers")),
    "GVNPass": ("gvn", Message("Global value numbering: removes repeated computations and loads")),
    "GlobalDCEPass": ("globaldce", Message("Removes the functions and globals that nothing uses")),
    "GlobalOptPass": ("globalopt", Message("Simplifies globals, and notes whose address does not matter")),
    "IPSCCPPass": ("ipsccp", Message("Propagates constants and ranges, across calls too")),
    "IndVarSimplifyPass":
        ("indvars", Message("Simplifies and widens counters, and computes their final values by formula")),
    "InferAlignmentPass": ("infer-alignment", Message("Works out how well each load and store is aligned")),
    "InferFunctionAttrsPass": ("inferattrs", Message("Adds what is known of declared functions")),
    "InlinerPass": ("inline", Message("Puts a callee's body in the place of its call")),
    "InstCombinePass": ("instcombine", Message("Rewrites short runs of instructions into simpler ones")),
    "InstSimplifyPass": ("instsimplify", Message("Replaces an instruction by a value that exists already")),
    "JumpThreadingPass": ("jump-threading", Message("Jumps past a test whose answer is known on that path")),
    "LCSSAPass": ("lcssa", Message("Gives each value that leaves a loop a phi at the exit")),
    "LICMPass": ("licm", Message("Moves what does not change in a loop out of it")),
    "LoopDeletionPass": ("loop-deletion", Message("Removes a loop that has no effect, or never repeats")),
    "LoopDistributePass": ("loop-distribute", Message("Splits a loop into independent loops")),
    "LoopFullUnrollPass": ("loop-unroll-full", Message("Writes out the iterations of a short loop")),
    "LoopIdiomRecognizePass": ("loop-idiom", Message("Turns a loop's stores into a fill or copy of memory")),
    "LoopInstSimplifyPass": ("loop-instsimplify", Message("Removes trivial instructions in a loop")),
    "LoopLoadEliminationPass":
        ("loop-load-elim", Message("Passes a stored value to the next iteration without loading it")),
    "LoopRotatePass": ("loop-rotate", Message("Moves a loop's test to its end, behind one test before it")),
    "LoopSimplifyCFGPass": ("loop-simplifycfg", Message("Joins blocks and folds branches in a loop")),
    "LoopSimplifyPass":
        ("loop-simplify", Message("Gives each loop a preheader, one back edge and exits of its own")),
    "LoopSinkPass": ("loop-sink", Message("Moves work back into the rarely run part of a loop")),
    "LoopUnrollPass": ("loop-unroll", Message("Copies a loop's body, so that it branches less often")),
    "LoopVectorizePass": ("loop-vectorize", Message("Only puts loops in normal form, since vectors are off")),
    "LowerConstantIntrinsicsPass":
        ("lower-constant-intrinsics", Message("Answers questions about constants, and drops dead blocks")),
    "MemCpyOptPass": ("memcpyopt", Message("Joins stores into fills, and removes needless copies of memory")),
    "MergedLoadStoreMotionPass":
        ("mldst-motion", Message("Merges the two stores of an `if` and its `else` into one after them")),
    "PostOrderFunctionAttrsPass":
        ("function-attrs", Message("Works out what a function reads and writes, and whether it returns")),
    "PromotePass": ("mem2reg", Message("Turns local variables into SSA values, with phis")),
    "ReassociatePass": ("reassociate", Message("Reorders sums and products, so that constants meet")),
    "ReversePostOrderFunctionAttrsPass":
        ("rpo-function-attrs", Message("Marks the functions that cannot be part of a recursion")),
    "SCCPPass": ("sccp", Message("Propagates constants along the branches that can be taken")),
    "SROAPass": ("sroa", Message("Turns local variables and small arrays into SSA values, with phis")),
    "SimpleLoopUnswitchPass":
        ("simple-loop-unswitch", Message("Moves a test that never changes out of a loop, which it may copy")),
    "SimplifyCFGPass":
        ("simplifycfg", Message("Joins blocks, drops dead ones, and turns short branches into selects")),
    "SpeculativeExecutionPass": ("speculative-execution", Message("Moves cheap work above a branch")),
    "TailCallElimPass": ("tailcallelim", Message("Marks tail calls, and turns a tail recursion into a loop")),
    "VectorCombinePass": ("vector-combine", Message("Simplifies operations on vectors")),
}
# fmt: on

OTHER = Message("One of LLVM's passes")


def describe_pass(class_name: str) -> tuple[str, Message]:
    """LLVM's dumps name a pass by its C++ class. Return its usual name, and its summary."""
    return _PASSES.get(class_name, (class_name, OTHER))
