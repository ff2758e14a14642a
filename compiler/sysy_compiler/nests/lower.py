"""Turn the tree back into tuples."""

from sysy_compiler.nests.ir import For, Node, While, loops_in
from sysy_compiler.tuples.ir import Function, Op, Quad
from sysy_compiler.tuples.writer import Writer


def lower_tree(nodes: list[Node], writer: Writer) -> Function:
    writer.quads = []
    _lower(nodes, writer)
    return writer.finish()


def ends(loop: For | While) -> bool:
    """Whether a loop may be assumed to end."""
    heads = [each.body[0] for each in loops_in([loop]) if isinstance(each, While)]
    return all(isinstance(head, Quad) and head.finite for head in heads)


def _lower(nodes: list[Node], writer: Writer) -> None:
    for node in nodes:
        if isinstance(node, Quad):
            writer.quads.append(node)
        elif isinstance(node, For):
            _lower_for(node, writer)
        else:
            _lower(node.body, writer)


def _lower_for(loop: For, writer: Writer) -> None:
    head, end = writer.label("while"), writer.label("endwhile")
    writer.move_to(loop.head)
    writer.emit(Op.ASSIGN, loop.counter, loop.start)
    writer.place(head)
    writer.quads[-1].finite, writer.quads[-1].rolled = ends(loop), loop.is_rolled
    writer.move_to(loop.test)
    writer.jump_unless(loop.relation, loop.counter, loop.bound, end)
    writer.place(writer.label("body"))
    _lower(loop.body, writer)
    writer.move_to(loop.stepping)
    writer.emit(Op.ADD, loop.counter, loop.counter, loop.step).exact = loop.never_wraps
    writer.move_to(loop.head)
    writer.jump(head)
    writer.place(end)
