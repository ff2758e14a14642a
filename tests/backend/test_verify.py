"""Each verifier below the tuples must be able to fail."""

import pytest

from support.libraries import needs_llvm
from support.llvm_programs import define, finished
from sysy_compiler.backend.ir import FIRST_VREG, Uop
from sysy_compiler.backend.select.function import select_instructions
from sysy_compiler.backend.verify import verify_finished, verify_ssa
from sysy_compiler.llvm.read.function import read_function
from sysy_compiler.llvm.verify import verify_function, verify_module
from sysy_compiler.target.instructions import Op

SQUARE = define("i32 @fn.f(i32 %x)", "%y = add i32 %x, 1", "%z = mul i32 %y, %y", "ret i32 %z")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda uops: uops.pop(1), "never defined"),
        (lambda uops: uops.insert(1, uops[1]), "defined twice"),
        (lambda uops: uops.insert(1, uops.pop(2)), "before it is defined"),
        (lambda uops: uops.pop(), "ends wrongly"),
    ],
)
def test_damaged_ssa_form(damage, message):
    function = select_instructions(read_function(SQUARE, "fn.f"))
    verify_ssa(function)
    damage(function.blocks[0].uops)
    with pytest.raises(AssertionError, match=message):
        verify_ssa(function)


@pytest.mark.parametrize(
    ("uop", "message"),
    [(Uop(Op.MV, FIRST_VREG, (10,)), "VReg is left"), (Uop(Op.ADDI, 10, (10,), 4096), "does not fit")],
)
def test_an_unfinished_instruction(uop, message):
    function = finished(SQUARE)
    function.blocks[0].uops.insert(0, uop)
    with pytest.raises(AssertionError, match=message):
        verify_finished(function)


def test_llvm_ir_that_reads_an_undefined_value():
    function = read_function(SQUARE, "fn.f")
    del function.blocks[0].instructions[0]
    with pytest.raises(AssertionError, match="undefined value"):
        verify_function(function)


@needs_llvm
def test_llvm_text_that_llvm_refuses():
    with pytest.raises(RuntimeError, match="dominate"):
        verify_module(define("i32 @fn.f(i32 %x)", "%z = mul i32 %y, %y", "%y = add i32 %x, 1", "ret i32 %z"))
