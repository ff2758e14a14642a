"""Jumps and branches over more than the 1 MiB that `j` reaches."""

from support.llvm_programs import define, finished
from support.running import run_assembly
from sysy_compiler.backend.ir import Uop
from sysy_compiler.backend.printer import print_function
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import SCRATCH

COUNT_DOWN = define(
    "i32 @fn.main()",
    *("%n = call i32 @getint()", "%none = icmp eq i32 %n, 0", "br i1 %none, label %end, label %body"),
    *("body:", "%i = phi i32 [ %n, %entry ], [ %next, %body ]", "call void @putint(i32 %i)"),
    *("%next = add i32 %i, -1", "%done = icmp eq i32 %next, 0", "br i1 %done, label %end, label %body"),
    *("end:", "call void @putint(i32 9)", "ret i32 0"),
)


def test_a_loop_longer_than_a_jump_reaches_is_skipped_and_repeated():
    function = finished(COUNT_DOWN)
    body = next(block for block in function.blocks if block.loop)
    # Its immediate is too large for a compressed form, so each takes four bytes.
    body.uops[:0] = [Uop(Op.ADDI, SCRATCH, (SCRATCH,), 1001)] * (2**18 + 16)
    lines = print_function(function).listing.lines
    assert sum(line.split()[:1] == ["jump"] for line in lines) == 2
    for given, printed in (("0", "9"), ("3", "3219")):
        assert run_assembly("\n".join([*lines, ""]), given).stdout == printed
