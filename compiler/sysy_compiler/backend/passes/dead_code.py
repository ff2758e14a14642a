"""Remove Uops and phis whose results nothing needs. Selection leaves many: it cannot see ahead."""

from sysy_compiler.backend.ir import FIRST_VREG, Function


def remove_unused(function: Function) -> None:
    inputs: dict[int, tuple[int, ...]] = {}
    waiting: list[int] = []
    for block in function.blocks:
        for phi in block.phis:
            inputs[phi.dest] = tuple(phi.sources.values())
        for uop in block.uops:
            if uop.dest >= FIRST_VREG:
                inputs[uop.dest] = uop.sources
            else:
                waiting += uop.sources
    while waiting:
        waiting += inputs.pop(waiting.pop(), ())
    if inputs:
        for block in function.blocks:
            block.phis = [phi for phi in block.phis if phi.dest not in inputs]
            block.uops = [uop for uop in block.uops if uop.dest not in inputs]
