"""The forms that a function's code takes on its way down, each with its verifier and its printer."""

from sysy_compiler.backend.verify import verify_allocated, verify_assembly, verify_finished, verify_ssa
from sysy_compiler.backend.views import show_uops
from sysy_compiler.driver.passes import Form
from sysy_compiler.llvm.read.view import show_function, show_module
from sysy_compiler.llvm.verify import verify_function, verify_module
from sysy_compiler.nests.nest import Nest
from sysy_compiler.nests.view import show_tree
from sysy_compiler.tuples.passes.blocks import split_blocks
from sysy_compiler.tuples.verify import verify_bodies, verify_graphs
from sysy_compiler.tuples.views.text import show_blocks

TUPLES = Form("tuples", verify_bodies, lambda bodies: show_blocks(split_blocks(bodies[-1])))
NESTS = Form(
    "loop nests", lambda nests: verify_bodies(map(Nest.as_tuples, nests)), lambda nests: show_tree(nests[-1])
)
BLOCKS = Form("tuples", verify_graphs, lambda graphs: show_blocks(graphs[-1]))
LLVM_TEXT = Form("LLVM's text", verify_module, show_module)
LLVM_IR = Form("LLVM IR", verify_function, show_function)
UOPS = Form("Uops", verify_ssa, show_uops)
LIVE_RANGES = Form(
    "Uops", lambda ranges: verify_ssa(ranges.function), lambda ranges: show_uops(ranges.function)
)
ALLOCATED = Form("Uops", verify_allocated, show_uops)
INSTRUCTIONS = Form("Uops", verify_finished, show_uops)
ASSEMBLY = Form("assembly", verify_assembly, lambda assembly: assembly.listing)
