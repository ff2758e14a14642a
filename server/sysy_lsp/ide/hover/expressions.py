"""The hover on an operator or expression: its place in the DAG of its block."""

from sysy_compiler.diagnostics.message import Message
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
from sysy_lsp.ide.hover.card import Card, Words, code, listed, with_rest
from sysy_lsp.ide.hover.facts import Facts, facts_of, survives
from sysy_lsp.ide.hover.quoting import Quoter, is_store, quoted, without_groups
from sysy_lsp.ide.hover.repeats import unshared_repeats

_MOST_ENTRIES = 6
_DAG = Message("DAG")
_CONVERSIONS = (Op.TOFLOAT, Op.TOINT)
_COMPUTES: dict[type[tree.Node], frozenset[Op]] = {
    tree.Binary: frozenset(OPERATORS),
    tree.Unary: frozenset({Op.NEG, Op.EQUAL}),
    tree.Access: frozenset({Op.RARRAY}),
    tree.Call: frozenset({Op.CALL, Op.INPUT, Op.OUTPUT}),
}
_LOGIC = (tree.Operator.AND, tree.Operator.OR, tree.Operator.NOT)
_Store = tree.Assignment | tree.Declarator


def describe_expression(snapshot: Snapshot, item: Item, node: tree.Node) -> Card | None:
    """`node` is an expression, or an assignment or scalar declarator, which stands for its store."""
    checked = item.checked
    quoter = Quoter(snapshot.program, item)
    card = Card(quoter.text(node))
    if node.id in checked.types:
        card.add(Message("Type"), code(str(checked.types[node.id])))
    if node.id in checked.constants:
        card.add(Message("Constant value"), code(format_const(checked.constants[node.id])))
        card.add(_DAG, Message("no more than a leaf, as its value is known before the DAG is built."))
        return card
    if not isinstance(checked.parsed.tree, tree.FunctionDefinition):
        return None

    if node.id in checked.types and checked.types[node.id].dimensions:
        card.add(_DAG, Message("no node, as a row is only an operand of its call."))
        return card

    facts = facts_of(snapshot.lowered(item))
    found = _find_tuple(facts, quoter, node)
    if found is None:
        return card if _describe_without_tuple(card, facts, quoter, node) else None
    block, quad = found
    dag = facts.dag(block)
    if quad not in dag.node_of:
        why = Message("no node, as this call ends block B{n}. Calls are never shared.", n=block.number)
        card.add(_DAG, why)
        return card

    own = dag.node_of[quad]
    head = own if isinstance(node, _Store) else own.head
    card.add(_DAG, Message("node n{node} of block B{block}.", node=head.number, block=block.number))
    card.add(Message("Operands"), *_operands(dag, quad, node, quoter))
    if isinstance(own.head.name, Const):
        card.add(Message("Constant value"), code(format_const(own.head.name)))
    elif quad.op in SHAREABLE and not isinstance(node, _Store):
        same = [q for q in dag.node_of if dag.node_of[q].head is head and q.op is quad.op and q is not quad]
        places = [Message("with {other}.", other=quoter.operation(q)) for q in same[:_MOST_ENTRIES]]
        card.add(Message("Shared"), *with_rest(places, len(same)))
        card.add(Message("Not shared"), *unshared_repeats(facts.graph, dag, quad, quoter))
    card.add(Message("Order"), *_order(find_edges(dag, facts.function), (own, head), quoter))
    if not checked.has_errors:
        card.add(Message("Optimiser"), *_removal(facts, block, quad, own, isinstance(node, _Store)))
    return card


def _find_tuple(facts: Facts, quoter: Quoter, node: tree.Node) -> tuple[Block, Quad] | None:
    def is_wanted(quad: Quad) -> bool:
        if isinstance(node, _Store):
            return is_store(quad) and node.start <= quoter.parsed.nodes[quad.node].start < node.end
        return quad.node == node.id and quad.op in _COMPUTES.get(type(node), ())

    return next(((block, q) for block in facts.graph.blocks for q in block.quads if is_wanted(q)), None)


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
    ends = listed([f"B{number}" for number in blocks], _MOST_ENTRIES)
    card.add(_DAG, Message("no node, as it is control flow: the branching at the end of {ends}.", ends=ends))
    return True


def _written_operands(node: tree.Node, quad: Quad) -> list[tree.Node | None]:
    """Return the syntax node of each of the tuple's `args`. None stands for an array's name."""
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
                if is_array and isinstance(argument, tree.Access):
                    written += [None, *argument.subscripts]
                else:
                    written.append(argument)
            return written
        case tree.Assignment() if quad.op is Op.WARRAY:
            return [node.value, None, *node.target.subscripts]
        case tree.Assignment(value=value) | tree.Declarator(initialiser=value) if value is not None:
            is_plain = quad.op is Op.ASSIGN or quad.op in _CONVERSIONS
            return [value] if is_plain else _written_operands(without_groups(value), quad)
    return []


def _operands(dag: Dag, quad: Quad, node: tree.Node, quoter: Quoter) -> list[Words]:
    if isinstance(node, _Store) and _cuts_to_char(dag.node_of[quad]):
        return [
            Message(
                "the low 8 bits of {operation}, as a `char` holds no more.", operation=quoter.operation(quad)
            )
        ]
    entries = []
    sources = _written_operands(node, quad)
    for written, arg, found in zip(sources, quad.args, dag.operands_of[quad], strict=False):
        if written is not None:
            written, found = without_groups(written), found.head
            name, origin = code(quoter.text(written)), _origin(written, found, quoter)
        elif not isinstance(arg, Var):
            continue
        elif found.quad is None:
            name, origin = quoted(arg.name), Message("the array as the block begins")
        else:
            name, origin = quoted(arg.name), Message("the array after {code}", code=quoter.store(found.quad))
        if origin is None:
            entries.append(Message("{name} is n{node}.", name=name, node=found.number))
        else:
            entries.append(Message("{name} is n{node}, {what}.", name=name, node=found.number, what=origin))
    return with_rest(entries[:_MOST_ENTRIES], len(entries))


def _cuts_to_char(node: DagNode) -> bool:
    """Is it the last step of `(value % 256 + 256) % 256`? All three have the syntax node of the value."""
    if node.quad is None or node.quad.op is not Op.MOD:
        return False
    before = node.operands[0].quad
    return before is not None and before.op is Op.ADD and before.node == node.quad.node


def _origin(written: tree.Node, head: DagNode, quoter: Quoter) -> Message | None:
    """Say where a scalar operand's value comes from, unless the operand itself computes it."""
    text = quoter.text(written)
    if isinstance(head.name, Const):
        value = format_const(head.name)
        return Message("a constant") if value == text else Message("the constant {value}", value=code(value))
    if head.quad is None:
        if head.name is None or head.name.storage is Storage.TEMPORARY:
            return Message("computed before the block")
        if head.name.name == text:
            return Message("its value as the block begins")
        return Message("the value of {name} as the block begins", name=quoted(head.name.name))
    if head.quad.op is Op.PUSH:
        return Message("which has no value yet")
    if head.quad.op is Op.POP:
        return Message("its value from before it was hidden")
    if _cuts_to_char(head):
        return Message("the low 8 bits of {operation}", operation=quoter.operation(head.quad))
    converted = head.quad.op in _CONVERSIONS
    if without_groups(quoter.parsed.nodes[head.quad.node]) is written:
        return Message("once converted") if converted else None
    if converted:
        return Message("the converted value of {operation}", operation=quoter.operation(head.quad))
    return Message("the value of {operation}", operation=quoter.operation(head.quad))


def _order(edges: list[Edge], nodes: tuple[DagNode, ...], quoter: Quoter) -> list[Words]:
    binding: dict[DagNode, Edge] = {}
    for edge in edges:
        variable = edge.variable
        if edge.kind is EdgeKind.OVERWRITE and edge.earlier.quad and edge.earlier.quad.op is Op.PUSH:
            continue  # That a variable is declared before it is written goes without saying.
        is_named = isinstance(variable, Var) and variable.storage is not Storage.TEMPORARY
        has_one_end_here = (edge.earlier in nodes) != (edge.later in nodes)
        if has_one_end_here and (is_named or variable in (Pseudo.IN, Pseudo.OUT)):
            binding.setdefault(edge.later if edge.earlier in nodes else edge.earlier, edge)
    shown = list(binding.items())[:_MOST_ENTRIES]
    return with_rest([_binding(other, edge, quoter) for other, edge in shown], len(binding))


def _binding(other: DagNode, edge: Edge, quoter: Quoter) -> Message:
    """Say on which side of `other` the hovered node must stay, and why."""
    assert other.quad is not None
    is_reader = other is edge.earlier and edge.kind is EdgeKind.OLD_REF
    is_copy = other.quad.op in (Op.ASSIGN, Op.WARRAY)
    is_operation = not isinstance(edge.variable, Var) or (is_reader and not is_copy)
    place = quoter.operation(other.quad) if is_operation else quoter.store(other.quad)
    if other is edge.later:
        return Message("before {place}, {why}.", place=place, why=_reason(edge, is_reader))
    return Message("after {place}, {why}.", place=place, why=_reason(edge, is_reader))


def _reason(edge: Edge, is_reader: bool) -> Message:
    variable, later = edge.variable, edge.later.quad
    if not isinstance(variable, Var):
        return Message("as input and output keep their order")
    name = quoted(variable.name)
    if is_reader:
        return Message("which reads the old {name}", name=name)
    assert later is not None
    is_alias = variable is not later.dest and variable is not written_array(later)
    if edge.kind is EdgeKind.OVERWRITE:
        return Message("as both may write {a}", a=name) if is_alias else Message("as both write {a}", a=name)
    if is_alias:
        return Message("which may overwrite {name}", name=name)
    return Message("which overwrites {name}", name=name)


def _removal(facts: Facts, block: Block, quad: Quad, own: DagNode, of_store: bool) -> list[Message]:
    if quad.op not in SHAREABLE and quad.op is not Op.ASSIGN:
        return []
    kept = survives(quad, [facts.optimised.blocks[block.number]])
    if of_store:
        return [] if kept else [Message("removes this store.")]
    if isinstance(own.head.name, Const):
        return [Message("replaces it by its value.")]
    if own.head.quad is not None and own.head.quad.node != quad.node:
        return [Message("reuses the earlier result, and does not compute it again.")]
    return [] if kept else [Message("removes it, as nothing needs its result.")]
