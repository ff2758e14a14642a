"""Remove a store or a variable that nothing reads. Its calls stay, in their order.

x = f() + g(y) * 2;    →    f(); g(y);
"""

from collections.abc import Sequence
from itertools import pairwise

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.symbols import GlobalSymbol
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.reports import quote
from sysy_compiler.syntax.tree import Node, Operator
from sysy_compiler.syntax.walk import children
from sysy_lsp.ide.fixes.site import Fix, Site
from sysy_lsp.ide.formatting.edits import Edit


def remove_store(site: Site) -> Fix | None:
    if site.item.checked.has_syntax_errors:
        return None
    path = site.path(site.start)
    for parent, node in pairwise(path):
        if isinstance(node, tree.Assignment):
            if isinstance(parent, tree.For) and node is not parent.body:
                return _remove_from_head(site, parent, node)
            return _fix(Message("Remove the assignment"), [_without_assignment(site, parent, node)], node)
        if isinstance(node, tree.Declarator) and isinstance(parent, tree.Declaration):
            if parent.is_const or parent is path[0] or node.initialiser is None:
                return None
            return _fix(Message("Remove the initialiser"), [_without_initialiser(site, parent, node)], node)
    return None


def _remove_from_head(site: Site, loop: tree.For, node: tree.Assignment) -> Fix | None:
    """The head holds only assignments, so it has no place for a call that must stay."""
    if _effects(node):
        return None
    every = loop.initial if node in loop.initial else loop.steps
    return Fix(Message("Remove the assignment"), [_without_element(site, every, node)])


def remove_variable(site: Site) -> Fix | None:
    checked = site.item.checked
    match site.path(site.start):
        case [*_, tree.Declaration() as declaration, tree.Declarator() as declarator]:
            symbol = checked.symbols.get(declarator.id)
        case _:
            return None
    if symbol is None or checked.has_syntax_errors:
        return None
    if isinstance(symbol, GlobalSymbol):
        others = (item.checked for item in site.program.items if item is not site.item)
        if site.program.has_errors or any(symbol.name in other.lookups for other in others):
            return None

    uses = {id for id, found in checked.symbols.items() if found == symbol} - {declarator.id}
    stores = [
        (parent, node)
        for parent in checked.parsed.nodes
        if uses and isinstance(parent, tree.Block | tree.If | tree.Loop)
        for node in ([parent.body] if isinstance(parent, tree.For) else children(parent))
        if isinstance(node, tree.Assignment) and node.target.id in uses
    ]
    if len(stores) != len(uses):
        return None  # Something reads it, or the head of a `for` assigns it.
    edits = [_without_declarator(site, declaration, declarator)]
    edits += [_without_assignment(site, parent, node) for parent, node in stores]
    title = Message("Remove {name}", name=quote(symbol.name))
    return _fix(title, edits, declarator, *(node for _, node in stores))


def _fix(title: Message, edits: list[Edit], *removed: Node) -> Fix:
    apart: list[Edit] = []
    for edit in sorted(edits):  # Two on one line may both claim the blanks between them.
        apart.append(edit._replace(start=max(edit.start, apart[-1].end)) if apart else edit)
    if any(map(_effects, removed)):
        title = Message("{removal}, keeping its calls", removal=title)
    return Fix(title, apart)


def _effects(root: Node) -> list[Node]:
    """The outermost calls in the order they run. One that `&&` or `||` may skip keeps that operator."""
    found: list[Node] = []
    pending = [root]
    while pending:
        node = pending.pop()
        is_logical = isinstance(node, tree.Binary) and node.operator in (Operator.AND, Operator.OR)
        if isinstance(node, tree.Call) or (is_logical and _effects(children(node)[1])):
            found.append(node)
        elif isinstance(node, tree.Assignment):
            pending += [node.target, node.value]
        else:
            pending += reversed(children(node))
    return found


def _kept(site: Site, node: Node) -> list[str]:
    return [f"{site.code(each.start, each.end)};" for each in _effects(node)]


def _without_assignment(site: Site, parent: Node, node: tree.Assignment) -> Edit:
    kept = _kept(site, node)
    if isinstance(parent, tree.Block):
        if not kept:
            return site.remove(node.start, node.end)
        return site.replace(node.start, node.end, site.separator(node.start).join(kept))
    text = kept[0] if len(kept) == 1 else " ".join(["{", *kept, "}"])
    return site.replace(node.start, node.end, text)


def _without_initialiser(site: Site, declaration: tree.Declaration, node: tree.Declarator) -> Edit:
    tokens = site.tokens
    start = tokens.ends[tokens.texts.index("=", site.token_from(node.start)) - 1]
    if kept := _kept(site, node):
        return _split(site, declaration, node, start, [";", *kept])
    return _cut(site, start, node.end)


def _without_declarator(site: Site, declaration: tree.Declaration, node: tree.Declarator) -> Edit:
    every = declaration.declarators
    index, kept = every.index(node), _kept(site, node)
    if kept and index:
        return _split(site, declaration, node, every[index - 1].end, [";", *kept])
    if kept:
        return _split(site, declaration, node, declaration.start, kept)
    if len(every) == 1:
        return site.remove(declaration.start, declaration.end)
    return _without_element(site, every, node)


def _without_element(site: Site, every: Sequence[Node], node: Node) -> Edit:
    """Take one out of a list, with its comma."""
    index = every.index(node)
    if node is every[-1]:
        return _cut(site, every[index - 1].end if index else node.start, node.end)
    return site.replace(node.start, every[index + 1].start, "")


def _cut(site: Site, start: int, end: int) -> Edit:
    comments = site.comments(start, end)
    return Edit(start, end, comments and f" {comments}")


def _split(
    site: Site, declaration: tree.Declaration, node: tree.Declarator, start: int, parts: list[str]
) -> Edit:
    """Write `parts` from `start` on. The declarators after `node` begin a declaration of their own."""
    later = declaration.declarators[declaration.declarators.index(node) + 1 :]
    if later:
        parts = [*parts, f"{'const ' * declaration.is_const}{declaration.base.value} "]
    end = later[0].start if later else declaration.end
    return site.replace(start, end, site.separator(declaration.start).join(parts))
