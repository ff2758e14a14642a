"""Find the repeats of an expression that the DAG does not share, and say what stands between."""

from sysy_compiler.tuples.arrays import may_alias, written_array
from sysy_compiler.tuples.ir import Block, Graph, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.passes.dag import COMMUTATIVE, SHAREABLE, Dag
from sysy_lsp.ide.hover.card import code
from sysy_lsp.ide.hover.quoting import Quoter, shorten

_BRANCHING = frozenset({Op.LABEL, Op.JMP, Op.BEQ, Op.BEZ, Op.RET})


def unshared_repeats(graph: Graph, dag: Dag, quad: Quad, quoter: Quoter) -> list[str]:
    """Of the nearest such repeat before `quad`, and the nearest after it."""
    placed: list[tuple[Quad, Block]] = [(q, block) for block in graph.blocks for q in block.quads]
    quads = [q for q, _ in placed]
    spellings = _Spellings(quads)
    here, head = quads.index(quad), dag.node_of[quad].head
    repeats = [
        index
        for index, other in enumerate(quads)
        if spellings.of.get(other) == spellings.of[quad]
        and (other not in dag.node_of or dag.node_of[other].head is not head)
    ]
    nearest = [index for index in repeats if index < here][-1:] + [
        index for index in repeats if index > here
    ][:1]
    variables = spellings.variables(quad)
    entries = []
    for index in nearest:
        other, block = placed[index]
        first, last = sorted((here, index))
        between = quads[first:last]
        reason = _obstacle(between, variables, dag, quoter)
        if any(q.op in _BRANCHING for q in between):
            apart = f"it is in block B{block.number}, and a DAG covers one block"
            reason = f"{apart}; also, {reason}" if reason else apart
        reason = reason or _lost_result(between, dag, quoter)
        entries.append(f"with {quoter.operation(other)}" + (f": {reason}." if reason else "."))
    return entries


def _obstacle(between: list[Quad], variables: list[Var], dag: Dag, quoter: Quoter) -> str | None:
    """`between` begins with the earlier of the two, which may itself store to an operand."""
    operands = set(variables)
    arrays = [variable for variable in variables if variable.type.dimensions]
    for quad in between:
        array = written_array(quad)
        if quad.dest is not None and quad.dest in operands and not _does_nothing(quad, dag):
            verb = {Op.PUSH: "hides", Op.POP: "restores"}.get(quad.op, "changes")
            return f"{quoter.store(quad)} {verb} {_name(quad.dest)} between the two"
        if array is not None and array in operands:
            return f"{quoter.store(quad)} changes {_name(array)} between the two"
        if array is not None and (alias := next((a for a in arrays if may_alias(a, array)), None)):
            why = f"as {_name(array)} may alias it"
            return f"{quoter.store(quad)} may change {_name(alias)} between the two, {why}"
    call = next((quad for quad in between if quad.op is Op.CALL), None)
    return None if call is None else f"the call {quoter.operation(call)} ends the block between the two"


def _does_nothing(quad: Quad, dag: Dag) -> bool:
    node = dag.node_of.get(quad)
    return node is not None and (node.quad is None or node.quad.node != quad.node)


def _lost_result(between: list[Quad], dag: Dag, quoter: Quoter) -> str | None:
    """The store that took the last name off the earlier one's node."""
    head = dag.node_of[between[0]].head
    holders: set[Var] = set()
    reason = None
    for quad in between:
        if quad.dest is None:
            continue
        if dag.node_of[quad].head is head:
            holders.add(quad.dest)
        elif quad.dest in holders:
            holders.remove(quad.dest)
            reason = (
                f"{quoter.store(quad)} overwrites {_name(quad.dest)}, which held the result, between the two"
            )
    return reason


def _name(variable: Var) -> str:
    return code(shorten(variable.name))


class _Spellings:
    """Numbers expressions by how they are written, but for the order of operands that commute."""

    def __init__(self, quads: list[Quad]) -> None:
        self.of: dict[Quad, int] = {}
        self._computed_by: dict[Operand, Quad] = {}
        numbers: dict[object, int] = {}
        for quad in quads:
            if quad.op not in SHAREABLE and not _saves_global(quad):
                continue
            parts = [
                self.of[self._computed_by[arg]]
                if arg in self._computed_by
                else numbers.setdefault(arg, len(numbers))
                for arg in quad.args
            ]
            if quad.op in COMMUTATIVE:
                parts.sort()
            self.of[quad] = (
                parts[0] if quad.op is Op.ASSIGN else numbers.setdefault((quad.op, *parts), len(numbers))
            )
            if quad.dest is not None and quad.dest.storage is Storage.TEMPORARY:
                self._computed_by[quad.dest] = quad

    def variables(self, quad: Quad) -> list[Var]:
        """All that the expression reads, at any depth."""
        found: dict[Var, None] = {}
        work = list(quad.args)
        while work:
            arg = work.pop()
            if isinstance(arg, Var) and arg not in found:
                found[arg] = None
                work += self._computed_by[arg].args if arg in self._computed_by else ()
        return [variable for variable in found if variable.storage is not Storage.TEMPORARY]


def _saves_global(quad: Quad) -> bool:
    """Is this the copy made of a global before a call that may change it?"""
    if quad.op is not Op.ASSIGN:
        return False
    source = quad.args[0]
    return isinstance(source, Var) and source.storage is Storage.GLOBAL
