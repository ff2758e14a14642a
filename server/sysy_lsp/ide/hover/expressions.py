"""The hover on an operator or expression: its place in the DAG of its block."""

from sysy_compiler.driver.incremental.snapshot import Snapshot
from sysy_compiler.semantics.arithmetic import format_const
from sysy_compiler.semantics.program import Item
from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax import tree
from sysy_compiler.tuples.arrays import written_array
from sysy_compiler.tuples.ir import Block, Op, Quad, Storage, Var
from sysy_compiler.tuples.passes.constants import OPERATORS
from sysy_compiler.tuples.passes.dag import SHAREABLE, Dag, DagNode
from sysy_compiler.tuples.passes.dag_edges import Edge, EdgeKind, Pseudo, find_edges
from sysy_lsp.ide.hover.card import Card, code, with_rest
from sysy_lsp.ide.hover.facts import Facts, facts_of
from sysy_lsp.ide.hover.quoting import Quoter, is_store, shorten, without_groups
from sysy_lsp.ide.hover.repeats import unshared_repeats

_MOST_ENTRIES = 6
_CONVERSIONS = (Op.TOFLOAT, Op.TOINT)
_COMPUTES: dict[type[tree.Node], frozenset[Op]] = {
    tree.Binary: frozenset(OPERATORS),
    tree.Unary: frozenset({Op.NEG, Op.EQUAL}),
    tree.Access: frozenset({Op.RARRAY}),
    tree.Call: frozenset({Op.CALL, Op.INPUT, Op.OUTPUT}),
}
_LOGIC = (tree.Operator.AND, tree.Operator.OR, tree.Operator.NOT)


def describe_expression(snapshot: Snapshot, item: Item, node: tree.Node, has_errors: bool) -> Card | None:
    """`node` is an expression, or an assignment or scalar declarator, which stands for its store."""
    checked = item.checked
    quoter = Quoter(snapshot.program, item)
    card = Card(quoter.text(node))
    if node.id in checked.types:
        card.add("Type", code(str(checked.types[node.id])))
    if node.id in checked.constants:
        card.add("Constant value", code(format_const(checked.constants[node.id])))
        card.add("DAG", "no more than a leaf, as its value is known before the DAG is built.")
        return card
    if not isinstance(checked.parsed.tree, tree.FunctionDefinition):
        return None

    if node.id in checked.types and checked.types[node.id].dimensions:
        card.add("DAG", "no node, as a row is only an operand of its call.")
        return card

    facts = facts_of(snapshot.lowered(item))
    found = _find_store(facts, quoter, node) if _stands_for_store(node) else _find_operation(facts, node)
    if found is None:
        return card if _describe_without_tuple(card, facts, quoter, node) else None
    block, quad = found
    dag = facts.dag(block)
    if quad not in dag.node_of:
        card.add("DAG", f"no node, as this call ends block B{block.number}. Calls are never shared.")
        return card

    own = dag.node_of[quad]
    head = own if _stands_for_store(node) else own.head
    card.add("DAG", f"node n{head.number} of block B{block.number}.")
    card.add("Operands", *_operands(dag, quad, node, quoter))
    if isinstance(own.head.name, Const):
        card.add("Constant value", code(format_const(own.head.name)))
    elif quad.op in SHAREABLE and not _stands_for_store(node):
        same = [
            q for q, other in dag.node_of.items() if other.head is head and q.op is quad.op and q is not quad
        ]
        places = [f"with {quoter.operation(other)}." for other in same[:_MOST_ENTRIES]]
        card.add("Shared", *with_rest(places, len(same)))
        card.add("Not shared", *unshared_repeats(facts.graph, dag, quad, quoter))
    card.add("Order", *_order(find_edges(dag, facts.function), (own, head), quoter))
    if not has_errors:
        card.add("Optimiser", *_removal(facts, block, quad, own, _stands_for_store(node)))
    return card


def _stands_for_store(node: tree.Node) -> bool:
    return isinstance(node, tree.Assignment | tree.Declarator)


def _find_operation(facts: Facts, node: tree.Node) -> tuple[Block, Quad] | None:
    ops = _COMPUTES.get(type(node), frozenset())
    for block in facts.graph.blocks:
        for quad in block.quads:
            if quad.node == node.id and quad.op in ops:
                return block, quad
    return None


def _find_store(facts: Facts, quoter: Quoter, step: tree.Node) -> tuple[Block, Quad] | None:
    for block in facts.graph.blocks:
        for quad in block.quads:
            if is_store(quad) and step.start <= quoter.parsed.nodes[quad.node].start < step.end:
                return block, quad
    return None


def _describe_without_tuple(card: Card, facts: Facts, quoter: Quoter, node: tree.Node) -> bool:
    if not isinstance(node, tree.Binary | tree.Unary):
        return False
    nodes = quoter.parsed.nodes
    blocks = [
        block.number
        for block in facts.graph.blocks
        if block.quads[-1].op in (Op.BEZ, Op.BEQ)
        and node.start <= nodes[block.quads[-1].node].start < node.end
    ]
    if not blocks or node.operator not in _LOGIC:
        return False
    names = ", ".join(with_rest([f"B{number}" for number in blocks[:_MOST_ENTRIES]], len(blocks)))
    card.add("DAG", f"no node, as it is control flow: the branching at the end of {names}.")
    return True


def _written_operands(node: tree.Node, quad: Quad) -> list[tree.Node | None]:
    """The source of each of the tuple's `args`, where that is plain. None is an array's name."""
    match node:
        case tree.Binary():
            return [node.left, node.right]
        case tree.Unary():
            return [node.operand]
        case tree.Access():
            return [None, *node.subscripts]
        case tree.Call():
            written: list[tree.Node | None] = []
            for argument in map(without_groups, node.arguments):
                arg = quad.args[len(written)] if len(written) < len(quad.args) else None
                is_array = isinstance(arg, Var) and arg.type.dimensions
                written += (
                    [None, *argument.subscripts]
                    if is_array and isinstance(argument, tree.Access)
                    else [argument]
                )
            return written
        case tree.Assignment() if quad.op is Op.WARRAY:
            return [node.value, None, *node.target.subscripts]
        case tree.Assignment(value=value) | tree.Declarator(initialiser=value) if value is not None:
            is_plain = quad.op is Op.ASSIGN or quad.op in _CONVERSIONS
            return [value] if is_plain else _written_operands(without_groups(value), quad)
    return []


def _operands(dag: Dag, quad: Quad, node: tree.Node, quoter: Quoter) -> list[str]:
    entries = []
    for written, arg, found in zip(
        _written_operands(node, quad), quad.args, dag.operands_of[quad], strict=False
    ):
        if written is not None:
            written = without_groups(written)
            entries.append(_scalar_operand(written, found.head, quoter))
        elif isinstance(arg, Var):
            state = "as the block begins" if found.quad is None else f"after {quoter.store(found.quad)}"
            entries.append(f"{code(shorten(arg.name))} is n{found.number}, the array {state}.")
    return with_rest(entries[:_MOST_ENTRIES], len(entries))


def _scalar_operand(written: tree.Node, head: DagNode, quoter: Quoter) -> str:
    text = quoter.text(written)
    subject = f"{code(text)} is n{head.number}"
    if isinstance(head.name, Const):
        value = format_const(head.name)
        return f"{subject}, a constant." if value == text else f"{subject}, the constant {code(value)}."
    if head.quad is None:
        if head.name is None or head.name.storage is Storage.TEMPORARY:
            return f"{subject}, computed before the block."
        owner = "its value" if head.name.name == text else f"the value of {code(shorten(head.name.name))}"
        return f"{subject}, {owner} as the block begins."
    if head.quad.op is Op.PUSH:
        return f"{subject}, which has no value yet."
    if head.quad.op is Op.POP:
        return f"{subject}, its value from before it was hidden."
    converted = head.quad.op in _CONVERSIONS
    if without_groups(quoter.parsed.nodes[head.quad.node]) is written:
        return f"{subject}, once converted." if converted else f"{subject}."
    return f"{subject}, the {'converted ' if converted else ''}value of {quoter.operation(head.quad)}."


def _order(edges: list[Edge], nodes: tuple[DagNode, ...], quoter: Quoter) -> list[str]:
    binding: dict[DagNode, Edge] = {}
    for edge in edges:
        variable = edge.variable
        if edge.kind is EdgeKind.OVERWRITE and edge.earlier.quad and edge.earlier.quad.op is Op.PUSH:
            continue  # That a variable is declared before it is written goes without saying.
        is_named = isinstance(variable, Var) and variable.storage is not Storage.TEMPORARY
        if (is_named or variable in (Pseudo.IN, Pseudo.OUT)) and (edge.earlier in nodes) != (
            edge.later in nodes
        ):
            binding.setdefault(edge.later if edge.earlier in nodes else edge.earlier, edge)
    shown = list(binding.items())[:_MOST_ENTRIES]
    return with_rest([_binding(other, edge, quoter) for other, edge in shown], len(binding))


def _binding(other: DagNode, edge: Edge, quoter: Quoter) -> str:
    assert other.quad is not None
    side = "before" if other is edge.later else "after"
    if not isinstance(edge.variable, Var):
        return f"{side} {quoter.operation(other.quad)}, as input and output keep their order."
    name = code(shorten(edge.variable.name))
    if other is edge.earlier and edge.kind is EdgeKind.OLD_REF:
        is_copy = other.quad.op is Op.ASSIGN or other.quad.op is Op.WARRAY
        reader = quoter.store(other.quad) if is_copy else quoter.operation(other.quad)
        return f"after {reader}, which reads the old {name}."
    if edge.kind is EdgeKind.OVERWRITE:
        return f"{side} {quoter.store(other.quad)}, as both {_may(edge)}write {name}."
    verb = "may overwrite" if _may(edge) else "overwrites"
    return f"before {quoter.store(other.quad)}, which {verb} {name}."


def _may(edge: Edge) -> str:
    """Empty unless the edge is there only because two arrays may alias."""
    quad = edge.later.quad
    assert quad is not None
    return "" if edge.variable is quad.dest or edge.variable is written_array(quad) else "may "


def _removal(facts: Facts, block: Block, quad: Quad, own: DagNode, of_store: bool) -> list[str]:
    if quad.op not in SHAREABLE and quad.op is not Op.ASSIGN:
        return []
    kept = [
        q for q in facts.optimised.blocks[block.number].quads if q.node == quad.node and q.dest is quad.dest
    ]
    if of_store:
        return [] if any(q.op is not Op.PUSH for q in kept) else ["removes this store."]
    if isinstance(own.head.name, Const):
        return ["replaces it by its value."]
    if own.head.quad is not None and own.head.quad.node != quad.node:
        return ["reuses the earlier result, and does not compute it again."]
    return [] if kept else ["removes it, as nothing needs its result."]
