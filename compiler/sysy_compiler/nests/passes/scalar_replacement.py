"""Scalar replacement: keep an array element in a variable during a loop that always uses the same one.

    for (k …)                                  t = a[i][j];
        a[i][j] = a[i][j] - a[i][k];     →     for (k …) t = t - a[i][k];
                                               a[i][j] = t;

LLVM does this where the loop touches no other element of that array. The dependence test can do more: here
it knows from the bounds that `k` is never `j`.
"""

from dataclasses import replace

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.nests.distribution import excess_of_accesses, obstacle
from sysy_compiler.nests.evolution import Access
from sysy_compiler.nests.ir import For, Node, loops_in, substituted
from sysy_compiler.nests.nest import Nest
from sysy_compiler.nests.rebuilding import Rebuilder
from sysy_compiler.semantics.values import plain_type
from sysy_compiler.tuples.ir import Op


def replace_elements(nest: Nest) -> None:
    nest.rewrite(lambda loop: None if loops_in(loop.body) else _replace_in(nest, loop))


def _replace_in(nest: Nest, loop: For) -> list[Node] | None:
    accesses = nest.evolution.accesses_in(loop.body)
    elements: dict[object, list[Access]] = {}
    for access in accesses:
        if access.subscripts and not any(subscript.varies_in(loop) for subscript in access.subscripts):
            elements.setdefault((nest.around.identity(access.array), access.subscripts), []).append(access)
    # An element that is used only under a condition may not exist.
    candidates = [uses for uses in elements.values() if any(use.quad in loop.body for use in uses)]
    if (
        not candidates
        or not any(access.is_write for access in accesses)
        or obstacle(r := Rebuilder(nest, loop))
        or excess_of_accesses(r)
    ):
        return None
    loads: list[Node] = []
    stores: list[Node] = []
    copies: dict[Node, list[Node]] = {}
    for uses in candidates:
        element = max(uses, key=lambda use: use.is_write)
        others = [access for access in accesses if access not in uses]
        if not all(map(r.can_compute, element.subscripts)) or any(
            r.dependences.exists(element, other, {}) for other in others
        ):
            continue
        scalar = element.array.type.base
        variable = r.writer.variable("element", plain_type(scalar))
        place = [element.array, *[r.value(loads, subscript) for subscript in element.subscripts]]
        r.writer.move_to(uses[0].quad)
        loads.append(r.writer.emit(Op.RARRAY, variable, *place, scalar=scalar))
        if element.is_write:
            r.writer.move_to(element.quad)
            stores.append(r.writer.emit(Op.WARRAY, None, variable, *place, scalar=scalar))
        for use in uses:
            copy = use.quad.becoming(Op.ASSIGN, use.quad.args[:1] if use.is_write else (variable,), scalar)
            copy.dest, copies[use.quad] = use.quad.dest or variable, [copy]
    if not copies:
        return None
    nest.remark("registers", loop.head, Message("an array element stays in a register while it runs"))
    return r.versioned([*loads, replace(loop, body=r.copy(substituted(loop.body, copies))), *stores])
