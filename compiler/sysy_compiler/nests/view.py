"""The `nests` stage: a function's tree, with each access's subscripts and each loop's dependences."""

from itertools import product

from sysy_compiler.nests.cost import unwrapped
from sysy_compiler.nests.dependence import Direction
from sysy_compiler.nests.evolution import Access
from sysy_compiler.nests.ir import For, If, Node
from sysy_compiler.nests.nest import Nest
from sysy_compiler.nests.polynomials import Atom, Polynomial
from sysy_compiler.nests.rebuilding import Rebuilder
from sysy_compiler.nests.scalars import sort_scalars
from sysy_compiler.syntax.positions import Listing
from sysy_compiler.tuples.ir import Op, Quad
from sysy_compiler.tuples.passes.constants import OPERATORS
from sysy_compiler.tuples.views.printer import Printer

_MOST_ACCESSES = 24
"""In a loop with more, the dependences are not listed."""
_KINDS = {(True, False): "flow", (False, True): "anti", (True, True): "output"}


def show_tree(nest: Nest, with_dependences: bool = False) -> Listing:
    listing, printer = Listing(), Printer(nest.writer.finish())

    def show(nodes: list[Node], indent: str) -> None:
        for node in nodes:
            if isinstance(node, Quad):
                listing.add(indent + printer.quad(node), nest.position(node))
                continue
            if isinstance(node, For):
                counter, start, bound = map(printer.operand, (node.counter, node.start, node.bound))
                test = f"{counter} {OPERATORS[node.relation].value} {bound}"
                listing.add(
                    f"{indent}for ({counter} = {start}; {test}; {counter} += {node.step})",
                    nest.position(node.head),
                )
                for line in _dependences(nest, node) if with_dependences else ():
                    listing.add(f"{indent}    # {line}", nest.position(node.head))
            else:
                listing.add(indent + ("if" if isinstance(node, If) else "while"))
            show(node.body, indent + "    ")

    show(nest.body or list(nest.function.quads), "")
    return listing


def _dependences(nest: Nest, loop: For) -> list[str]:
    """Those that the loop carries: from one of its iterations to a later one."""
    rebuilder, scalars = Rebuilder(nest, loop), sort_scalars(loop, nest.liveness.around[loop])
    accesses = nest.evolution.accesses_in(loop.body)
    lines = [f"carries {variable.name}" for variable in scalars.carried] + [
        f"sums into {v.name}" for v in scalars.sums
    ]
    if len(accesses) > _MOST_ACCESSES:
        return [*lines, f"more than {_MOST_ACCESSES} array accesses"]
    for source, sink in product(accesses, accesses):
        if rebuilder.dependences.exists(source, sink, {loop: Direction.EARLIER}):
            lines.append(
                f"{_KINDS[source.is_write, sink.is_write]}: {_element(source)} before {_element(sink)}"
            )
    lines += [f"if |{atom.name}| <= {limit}" for atom, limit in rebuilder.assumptions.limits.items()]
    return list(dict.fromkeys(lines)) or ["no dependence between iterations"]


def _element(access: Access) -> str:
    return access.array.name + "".join(f"[{_sum(unwrapped(subscript))}]" for subscript in access.subscripts)


def _sum(value: Polynomial) -> str:
    terms = sorted(value.terms.items(), key=lambda entry: not entry[0])
    products = [
        " * ".join([str(abs(c))] * (abs(c) != 1 or not term) + [*map(_factor, term)]) for term, c in terms
    ]
    text = "".join(f" {'-' if c < 0 else '+'} {words}" for (_, c), words in zip(terms, products, strict=True))
    return text.removeprefix(" + ").strip() or "0"


def _factor(atom: Atom) -> str:
    if atom.op is None:
        return atom.name
    operands = [_sum(unwrapped(operand)) for operand in atom.operands]
    if atom.op in (Op.MIN, Op.MAX):
        return f"{atom.op.name.lower()}({', '.join(operands)})"
    return f"(({operands[0]}) {OPERATORS[atom.op].value} {operands[-1]})"
