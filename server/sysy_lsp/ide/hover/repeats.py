"""Find the repeats of an expression that the DAG does not share, and say what stands between."""

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.tuples.arrays import may_alias, written_array
from sysy_compiler.tuples.ir import Block, Graph, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.passes.dag import COMMUTATIVE, SHAREABLE, Dag
from sysy_lsp.ide.hover.quoting import Quoter, quoted

_BRANCHING = frozenset({Op.LABEL, Op.JMP, Op.BEQ, Op.BEZ, Op.RET})


def unshared_repeats(graph: Graph, dag: Dag, quad: Quad, quoter: Quoter) -> list[Message]:
    """Describe the nearest such repeat before `quad`, and the nearest after it."""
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
    earlier, later = [n for n in repeats if n < here], [n for n in repeats if n > here]
    variables = spellings.variables(quad)
    entries = []
    for index in earlier[-1:] + later[:1]:
        other, block = placed[index]
        first, last = sorted((here, index))
        between = quads[first:last]
        reason = _obstacle(between, variables, dag, quoter)
        if any(q.op in _BRANCHING for q in between):
            apart = Message("it is in block B{block}, and a DAG covers one block", block=block.number)
            reason = Message("{apart}; also, {reason}", apart=apart, reason=reason) if reason else apart
        if reason := reason or _lost_result(between, dag, quoter):
            entries.append(Message("with {other}: {reason}.", other=quoter.operation(other), reason=reason))
        else:
            entries.append(Message("with {other}.", other=quoter.operation(other)))
    return entries


def _obstacle(between: list[Quad], variables: list[Var], dag: Dag, quoter: Quoter) -> Message | None:
    """`between` begins with the earlier of the two, which may itself store to an operand."""
    operands = set(variables)
    arrays = [variable for variable in variables if variable.type.dimensions]
    for quad in between:
        array = written_array(quad)
        changed = quad.dest if quad.dest in operands and not _does_nothing(quad, dag) else array
        if changed is not None and changed in operands:
            store, name = quoter.store(quad), quoted(changed.name)
            if quad.op is Op.PUSH:
                return Message("{store} hides {name} between the two", store=store, name=name)
            if quad.op is Op.POP:
                return Message("{store} restores {name} between the two", store=store, name=name)
            return Message("{store} changes {name} between the two", store=store, name=name)
        if array is not None and (alias := next((a for a in arrays if may_alias(a, array)), None)):
            names = {"store": quoter.store(quad), "alias": quoted(alias.name), "array": quoted(array.name)}
            return Message("{store} may change {alias} between the two, as {array} may alias it", **names)
    if call := next((quad for quad in between if quad.op is Op.CALL), None):
        return Message("the call {call} ends the block between the two", call=quoter.operation(call))
    return None


def _does_nothing(quad: Quad, dag: Dag) -> bool:
    node = dag.node_of.get(quad)
    return node is not None and (node.quad is None or node.quad.node != quad.node)


def _lost_result(between: list[Quad], dag: Dag, quoter: Quoter) -> Message | None:
    """Name the store that overwrote the last variable which held the earlier result."""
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
            names = {"store": quoter.store(quad), "name": quoted(quad.dest.name)}
            reason = Message("{store} overwrites {name}, which held the result, between the two", **names)
    return reason


class _Spellings:
    """Gives one number to expressions that are written alike. `a + b` and `b + a` count as alike."""

    def __init__(self, quads: list[Quad]) -> None:
        self.of: dict[Quad, int] = {}
        self._computed_by: dict[Operand, Quad] = {}
        numbers: dict[object, int] = {}
        for quad in quads:
            if quad.op not in SHAREABLE and not _saves_global(quad):
                continue
            parts = [numbers.setdefault(arg, len(numbers)) for arg in quad.args]
            if quad.op in COMMUTATIVE:
                parts.sort()
            is_copy = quad.op is Op.ASSIGN
            self.of[quad] = parts[0] if is_copy else numbers.setdefault((quad.op, *parts), len(numbers))
            if quad.dest is not None and quad.dest.storage is Storage.TEMPORARY:
                self._computed_by[quad.dest], numbers[quad.dest] = quad, self.of[quad]

    def variables(self, quad: Quad) -> list[Var]:
        """Return the variables that the expression reads, at any depth."""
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
