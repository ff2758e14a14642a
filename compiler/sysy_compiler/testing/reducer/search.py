"""Hierarchical delta debugging: go down the tree, and at each part keep the changes that stay interesting.

A trial is costly, the more so on a large program, so the order matters. Large changes go before small
ones, statements before expressions, and a parent before its children. A list is visited from its end, so
that the users of a name are gone before its definition is reached, and no trial is spent inside a
function that can go whole.
"""

from collections.abc import Callable, Iterator, Sequence
from types import UnionType
from typing import TypeVar

from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.syntax import tree
from sysy_compiler.testing.reducer import changes
from sysy_compiler.testing.reducer.changes import Change
from sysy_compiler.testing.reducer.parts import DELETED, Content, Part, parse_parts

T = TypeVar("T")
_Definition = tree.Declaration | tree.FunctionDefinition
_LARGE_SHARE = 1 / 20
"""A change is large if it removes this share of the program."""


def reduce_program(text: str, is_interesting: Callable[[str], bool], dialect: Dialect = Dialect.SYSY) -> str:
    """The last program that was interesting. `text` must be interesting, and is not tried again."""
    return _Search(text, is_interesting, dialect).run()


def _bisect(elements: Sequence[T], remove: Callable[[Sequence[T]], bool]) -> None:
    """Remove all the elements at once, or else what can go of each half."""
    if elements and not remove(elements) and len(elements) > 1:
        middle = len(elements) // 2
        _bisect(elements[middle:], remove)
        _bisect(elements[:middle], remove)


class _Search:
    def __init__(self, text: str, is_interesting: Callable[[str], bool], dialect: Dialect) -> None:
        self._program = parse_parts(text, dialect)
        self._text = text
        self._is_interesting = is_interesting
        self._least_share = _LARGE_SHARE
        """Smaller changes are not tried yet."""
        self._rejected_texts: set[int] = set()
        """The hashes of the programs that were not interesting."""
        self._needed: set[Part] = set()
        """Unused definitions that could not go in this round."""
        self._rejected_expressions: set[tuple[Part, Content]] = set()
        """These are many, and another try seldom succeeds, so each is tried once."""

    def run(self) -> str:
        self._repeat(lambda: self._visit(self._reduce_statements))
        self._least_share = 0
        self._repeat(self._try_everything)
        return self._text

    def _repeat(self, round_of_changes: Callable[[], None]) -> None:
        before = None
        while self._text != before:
            before = self._text
            self._needed.clear()
            round_of_changes()

    def _try_everything(self) -> None:
        self._visit(self._reduce_statements)
        self._visit(self._reduce_expressions)
        for change in changes.substitutions(self._program):
            self._try(change)

    def _try(self, change: Change) -> bool:
        """Make the change, and undo it unless the program is still interesting."""
        if self._least_share and changes.saving(change) < self._least_share * len(self._text):
            return False
        undo = {part: part.content for part in change}
        for part, content in change.items():
            part.content = content
        text = self._program.text()
        if text == self._text or (hash(text) not in self._rejected_texts and self._is_interesting(text)):
            self._text = text
            return True
        self._rejected_texts.add(hash(text))
        for part, content in undo.items():
            part.content = content
        return False

    def _delete(self, parts: Sequence[Part]) -> bool:
        return self._try(changes.deletion(parts))

    def _delete_statements(self, parts: Sequence[Part]) -> bool:
        if (is_deleted := self._delete(parts)) and self._least_share:
            # They may have held the last call of a large function, which slows every trial.
            self._delete(changes.unused_definitions(self._program))
        return is_deleted

    def _visit(self, reduce_part: Callable[[Part], None]) -> None:
        pending = [self._program]
        while pending:
            part = pending.pop()
            if isinstance(part.node, _Definition):
                self._delete_unused(part)
            if part.content != DELETED:
                reduce_part(part)
                pending += part.children

    def _delete_unused(self, reached: Part) -> None:
        """Wait until an unused definition is reached, so that one trial can take many."""
        unused = [part for part in changes.unused_definitions(self._program) if part not in self._needed]
        if reached in unused:
            _bisect(unused[::-1], self._delete)
            self._needed.update(unused)

    def _reduce_statements(self, part: Part) -> None:
        self._simplify(part, tree.Statement, changes.simpler_statements, set())
        # A definition cannot go while it is used, nor the `return` that ends a function.
        statements = [each for each in part.elements if isinstance(each.node, tree.Statement | None)]
        plain = [each for each in statements if not isinstance(each.node, _Definition | tree.Return)]
        _bisect(plain, self._delete_statements)
        _bisect([each for each in statements if isinstance(each.node, tree.Return)], self._delete)

    def _reduce_expressions(self, part: Part) -> None:
        self._simplify(part, tree.Expression, changes.simpler_expressions, self._rejected_expressions)
        if isinstance(part.node, tree.FunctionDefinition):
            _bisect(
                changes.parameters_with_arguments(self._program, part),
                lambda columns: self._delete([each for column in columns for each in column]),
            )
        elif not isinstance(part.node, tree.Block | None):  # Arguments, initial values and the like.
            for child in part.children:
                _bisect(child.elements, self._delete)

    def _simplify(
        self,
        part: Part,
        kind: UnionType,
        simpler: Callable[[Part], Iterator[Content]],
        rejected: set[tuple[Part, Content]],
    ) -> None:
        """Replace the part by something simpler, again and again while it is of that kind."""
        while isinstance(part.node, kind):
            for content in simpler(part):
                if (part, content) not in rejected and self._try({part: content}):
                    break
                rejected.add((part, content))
            else:
                return
