"""Recursion that meets the same arguments again, so that results can be kept; and near misses with effects.

Each comes with a caller that asks the same question twice, and changes what the answer reads in between.
"""

from dataclasses import dataclass

from sysy_compiler.testing.generator.draft import Callee, Draft, Frame
from sysy_compiler.testing.generator.literals import int_literal
from sysy_compiler.testing.generator.terms import Term, stored, type_name

_LENGTH = 4


@dataclass(frozen=True, slots=True)
class _Tree:
    name: str
    is_float: bool
    scalars: list[Term]
    """The first falls at each call."""
    takes_array: bool
    state: str
    """A global of its own."""
    table: str
    """A global array of its own."""

    def call(self, arguments: list[str], array: str) -> str:
        return f"{self.name}({', '.join(arguments + [array] * self.takes_array)})"


def tree_recursion(draft: Draft) -> None:
    random = draft.random
    scalars = [stored(f"k{n}", draft.chance(0.25 if n else 0.1)) for n in range(random.randint(1, 4))]
    name, state, table = draft.fresh("tree"), draft.fresh("state"), draft.fresh("table")
    tree = _Tree(name, draft.chance(0.25), scalars, draft.chance(0.35), state, table)
    draft.line(f"int {state} = {int_literal(draft)};")
    draft.line(f"int {table}[{_LENGTH}] = {{{int_literal(draft)}, {int_literal(draft)}}};")
    draft.line("")
    draft.frame = Frame()
    ways = random.choice((2, 2, 2, 3))
    deepest = random.randint(3, 8 if ways == 2 else 5)
    _define(draft, tree, ways)
    draft.frame.cost *= 3 * ways ** (deepest + 1)
    asker = Callee(draft.fresh("ask"), Term(""), (Term(""),), draft.frame.cost, pure=False)
    _ask(draft, tree, asker.name, deepest)
    draft.callees.append(asker)


def _next_arguments(draft: Draft, tree: _Tree) -> list[str]:
    """No float grows, and one may change only its sign, even that of zero."""
    first, *rest = tree.scalars
    texts = [f"{first} - {draft.random.choice((1, 1, 2))}"]
    for each in rest:
        other = draft.random.choice([scalar for scalar in rest if scalar.is_float == each.is_float])
        changes = ("* 0.5",) if each.is_float else ("+ 1", "- 1", "/ 2", "+ 65536", "* 3")
        moved = f"{each} {draft.random.choice(changes)}"
        texts.append(draft.random.choice((each.text, each.text, other.text, f"-{each}", moved, moved)))
    return texts


def _leaf(draft: Draft, tree: _Tree) -> str:
    ints = [scalar.text for scalar in tree.scalars if not scalar.is_float]
    floats = [scalar.text for scalar in tree.scalars if scalar.is_float]
    index = f"({ints[-1]} % 2 + 2)" if ints else "1"
    reads = [f"p[{index}]"] * tree.takes_array
    reads += [read for read in (tree.state, f"{tree.table}[{index}]") if draft.chance(0.35)]
    if tree.is_float:
        return " + ".join([f"{each} * 0.25" for each in floats] + [f"{each} % 9" for each in ints + reads])
    terms = ints + reads + [f"whole({each} * 64)" for each in floats]
    # Zero and -1 are what a table of results might take for an empty entry.
    if not reads and draft.chance(0.2):
        return draft.random.choice(("0", "1", "-1"))
    return " + ".join(f"{term} * {2 * n + 1}" for n, term in enumerate(terms))


def _define(draft: Draft, tree: _Tree, ways: int) -> None:
    random, kind = draft.random, type_name(tree.is_float)
    effects = (
        f"{tree.state} = {tree.state} + 1;",
        f"{'p' if tree.takes_array else tree.table}[2] = {tree.table}[2] + 1;",
        "if (k0 == 3) putch(46);",
        "note(1);",
    )
    effect = random.choice(effects) if draft.chance(0.3) else ""
    parameters = [f"{type_name(each.is_float)} {each}" for each in tree.scalars]
    with draft.block(f"{kind} {tree.name}({', '.join(parameters + ['int p[]'] * tree.takes_array)})"):
        draft.line(f"if (k0 {random.choice(('<= 0', '< 1', '< 2'))}) return {_leaf(draft, tree)};")
        arrays = ["p" if draft.chance(0.9) else tree.table for _ in range(ways)]
        results = [tree.call(_next_arguments(draft, tree), array) for array in arrays]
        if effect or draft.chance(0.4):
            for n, result in enumerate(results):
                draft.line(f"{kind} r{n} = {result};")
            results = [f"r{n}" for n in range(ways)]
            if effect:
                draft.line(effect)
            if draft.chance(0.4):
                draft.line("if (r0 > r1) return r0;")
        weights = (" * 0.25", " * 0.3") if tree.is_float else ("", "", " * 3", " % 1000007")
        draft.line(f"return {' + '.join(result + random.choice(weights) for result in results)};")
    draft.line("")


def _ask(draft: Draft, tree: _Tree, name: str, deepest: int) -> None:
    random = draft.random
    arguments = [f"{deepest - 1} + x % 2"]
    for each in tree.scalars[1:]:
        choices = ("x % 50 * 0.5", "0.0", "1.5") if each.is_float else ("x", "x % 5", "x % 1000", "0")
        arguments.append(random.choice(choices))
    with draft.block(f"int {name}(int x)"):
        if tree.takes_array:
            draft.line(f"int own[{_LENGTH}] = {{1, x, 2, 3}};")
        arrays = (tree.table, "own") if tree.takes_array else (tree.table,)
        printer = f"put{type_name(tree.is_float)}"
        with draft.loop("i", 0, "i < 2 + x % 2", 3, "i = i + 1;"):
            draft.line(f"{printer}({tree.call(arguments, random.choice(arrays))}); putch(10);")
            if draft.chance(0.7):
                draft.line(f"{tree.state} = {tree.state} + x;")
            for array in arrays:
                if draft.chance(0.7):
                    draft.line(f"{array}[i + 1] = x + i;")
        if draft.chance(0.5):
            draft.line(f"{printer}({tree.call(arguments, random.choice(arrays))}); putch(10);")
        draft.line(f"return {tree.state} + {tree.table}[2];")
    draft.line("")
