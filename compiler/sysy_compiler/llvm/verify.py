"""Check LLVM IR, as text and as read back. The tests run these after every pass."""

from sysy_compiler.llvm.ir import Function, Instruction, Kind
from sysy_compiler.llvm.loading import why_no_llvm

_ENDINGS = (Kind.BRANCH, Kind.SWITCH, Kind.RETURN, Kind.UNREACHABLE)


def verify_module(text: str) -> None:
    """By LLVM's own verifier, where LLVM is installed."""
    if not why_no_llvm():
        from sysy_compiler.llvm.optimise import check_module

        check_module(text)


def verify_function(function: Function) -> None:
    blocks = set(function.blocks)
    defined = {*function.parameters, *(each for block in function.blocks for each in block.instructions)}
    for block in function.blocks:
        *body, last = block.instructions
        assert last.kind in _ENDINGS and not any(i.kind in _ENDINGS for i in body), (
            f"{block.name} ends wrongly"
        )
        assert blocks.issuperset(last.blocks), f"{block.name} leads out of the function"
        for instruction in block.instructions:
            operands = [arg for arg in instruction.args if isinstance(arg, Instruction)]
            assert defined.issuperset(operands), f"{instruction.kind.value} reads an undefined value"
