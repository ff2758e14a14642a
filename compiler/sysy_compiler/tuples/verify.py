"""Check what every pass over tuples may assume, and must keep. The tests run this after every pass."""

from collections.abc import Iterable

from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import MIRRORED, Block, Function, Graph, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.passes.blocks import split_blocks
from sysy_compiler.tuples.passes.liveness import Liveness

COMPARISONS = set(MIRRORED)
CONVERSIONS = {Op.TOFLOAT, Op.TOINT, Op.BITCAST}
ARITHMETIC = {Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.MOD, Op.MIN, Op.MAX}
SCALAR_OPERANDS = {
    **dict.fromkeys([*COMPARISONS, *ARITHMETIC, Op.BEQ], 2),
    **dict.fromkeys([Op.ASSIGN, Op.NEG, *CONVERSIONS, Op.BEZ, Op.PUSH], 1),
    **dict.fromkeys([Op.FUNC, Op.LABEL, Op.JMP, Op.CALL, Op.POP], 0),
    Op.SELECT: 3,
}
NEEDS_DEST = {
    *COMPARISONS,
    *ARITHMETIC,
    *CONVERSIONS,
    Op.ASSIGN,
    Op.NEG,
    Op.SELECT,
    Op.RARRAY,
    Op.PUSH,
    Op.POP,
}
MAY_HAVE_DEST = {Op.CALL, Op.INPUT, Op.UNKNOWN}
JUMPS = {Op.JMP, Op.BEQ, Op.BEZ}


def verify_bodies(functions: Iterable[Function]) -> None:
    for graph in map(split_blocks, functions):
        verify(graph)


def verify_graphs(graphs: Iterable[Graph]) -> None:
    for graph in graphs:
        verify(graph, frames_balance=False)


def verify(graph: Graph, *, frames_balance: bool = True) -> None:
    """Removing dead PUSHes and POPs leaves the frames out of balance."""
    quads = [quad for block in graph.blocks for quad in block.quads]
    assert len(set(quads)) == len(quads), "one tuple object stands in two places"
    assert [index for index, quad in enumerate(quads) if quad.op is Op.FUNC] == [0], "FUNC is not first alone"
    variables = graph.function.variables
    shared = {quad.dest for quad in graph.function.quads if quad.op is Op.PUSH}
    for quad in quads:
        for variable in (quad.dest, *quad.args):
            assert not isinstance(variable, Var) or variables[variable.number] is variable, "unknown variable"
        _verify_shape(quad)
        _verify_types(quad, shared)
    _verify_edges(graph)
    for block in graph.blocks:
        _verify_parameters(block)
    _verify_temporaries(graph)
    slots = [quad.slot for quad in quads if quad.op is Op.PUSH]
    assert len(set(slots)) == len(slots), "two PUSHes share a slot"
    assert {quad.slot for quad in quads if quad.op is Op.POP} <= set(slots), "a POP has no PUSH"
    assert all(slot < len(slots) for slot in slots), "the slots have holes"
    if frames_balance:
        _verify_frames(graph)


def _is_array(operand: Operand | None) -> bool:
    return isinstance(operand, Var) and bool(operand.type.dimensions)


def _verify_shape(quad: Quad) -> None:
    if quad.op not in MAY_HAVE_DEST:
        assert (quad.dest is not None) == (quad.op in NEEDS_DEST), f"wrong destination: {quad}"
    assert not _is_array(quad.dest), f"an array is assigned: {quad}"
    assert (quad.label is not None) == (quad.op in JUMPS or quad.op is Op.LABEL), f"wrong label: {quad}"
    if quad.op in SCALAR_OPERANDS:
        assert len(quad.args) == SCALAR_OPERANDS[quad.op], f"wrong operand count: {quad}"
        assert not any(map(_is_array, quad.args)), f"an array is a value: {quad}"
    if quad.op in (Op.RARRAY, Op.WARRAY):
        array, *subscripts = quad.args[quad.op is Op.WARRAY :]
        assert isinstance(array, Var), f"no array: {quad}"
        assert len(subscripts) == len(array.type.dimensions) > 0, f"wrong subscript count: {quad}"
    if quad.op is Op.PUSH:
        assert quad.args == (quad.dest,), f"PUSH saves another variable: {quad}"
    if quad.exact:
        assert quad.op in (Op.ADD, Op.SUB, Op.MUL, Op.NEG) and quad.type is Scalar.INT, f"exact: {quad}"


def _verify_types(quad: Quad, shared: set[Var | None]) -> None:
    """The type of a shared variable changes as the program runs, so it is not checked."""

    def agrees(operand: Operand, wanted: Scalar) -> bool:
        if isinstance(operand, Const):
            return operand.type is wanted
        return operand in shared or operand.type.base is wanted

    if quad.op in SCALAR_OPERANDS:
        assert all(agrees(arg, quad.type) for arg in quad.args), f"wrong operand type: {quad}"
    if quad.dest is not None and quad.op is not Op.UNKNOWN:
        assert agrees(quad.dest, quad.result_type), f"result type: {quad}"


def _verify_edges(graph: Graph) -> None:
    named = {q.label: block.number for block in graph.blocks for q in block.quads if q.op is Op.LABEL}
    for number, block in enumerate(graph.blocks):
        assert block.number == number, "blocks are misnumbered"
        ops = [quad.op for quad in block.quads]
        begins = [op in (Op.FUNC, Op.LABEL) for op in ops]
        assert begins == sorted(begins, reverse=True), "a label is inside a block"
        assert not {*JUMPS, Op.CALL, Op.RET} & set(ops[:-1]), "control leaves the middle of a block"
        last = ops[-1] if ops else None
        expected = set() if last in (Op.JMP, Op.RET) else {number + 1}
        if last in JUMPS:
            expected.add(named[block.quads[-1].label])
        assert sorted(block.successors) == sorted(expected), "wrong successors"
        assert all(successor < len(graph.blocks) for successor in expected), "control runs off the end"
        assert block.is_exit == (last is Op.RET), "wrong exit mark"


def _verify_parameters(block: Block) -> None:
    waiting = 0
    for quad in block.quads:
        if quad.op is Op.PARAM:
            waiting += 1
            continue
        if quad.op is Op.CALL and quad.callee and quad.callee.parameters is not None:
            assert waiting == len(quad.callee.parameters), "a CALL is apart from its PARAMs"
        else:
            assert not waiting or quad.op is Op.CALL or quad.text is not None, (
                "PARAMs are apart from their call"
            )
        waiting = 0
    assert not waiting, "PARAMs end a block"


def _verify_temporaries(graph: Graph) -> None:
    """On no path from the entrance is a temporary read before it is written."""
    live = Liveness(graph, every_read_counts=True).live_in(graph.blocks[0])
    early = [name.name for name in live if isinstance(name, Var) and name.storage is Storage.TEMPORARY]
    assert not early, f"{early[0]} is read before it is written"


def _verify_frames(graph: Graph) -> None:
    in_force: dict[int, tuple[tuple[Var | None, int], ...]] = {0: ()}
    work = [0]
    while work:
        block = graph.blocks[work.pop()]
        stack = in_force[block.number]
        for quad in block.quads:
            if quad.op is Op.PUSH:
                stack += ((quad.dest, quad.slot),)
            elif quad.op is Op.POP:
                assert stack[-1:] == ((quad.dest, quad.slot),), "a POP is not of the innermost PUSH"
                stack = stack[:-1]
        for successor in block.successors:
            if successor not in in_force:
                work.append(successor)
            assert in_force.setdefault(successor, stack) == stack, "unequal frames at a join"
