"""The function that lowering is building: its tuples, variables and labels."""

from sysy_compiler.semantics.symbols import GlobalSymbol, LocalSymbol, Symbol
from sysy_compiler.semantics.values import Type, widened
from sysy_compiler.tuples.ir import Label, Op, Quad, Storage, Var
from sysy_compiler.tuples.notes import Note, Notes

MOST_CARRIED = 1024
"""A `const` global with more elements set is read from memory, or each of its users would carry them all."""

_TEMPORARY = Storage.TEMPORARY


class Builder:
    def __init__(self, notes: Notes | None) -> None:
        self.notes = notes
        self.quads: list[Quad] = []
        self.declared: dict[int, Var] = {}
        self._named: list[Var] = []
        self._temporaries: list[Var] = []
        self._globals: dict[str, Var] = {}
        self._labels = 0

    def declare(self, symbol: LocalSymbol) -> Var:
        """Give a local a variable of its own."""
        if symbol.static:
            self.declared[symbol.node] = self.variable(symbol.static)
            return self.declared[symbol.node]
        storage = Storage.PARAMETER if symbol.is_parameter else Storage.LOCAL
        variable = Var(symbol.name, -1, storage, widened(symbol.type), symbol.node, symbol.contents)
        self._named.append(variable)
        self.declared[symbol.node] = variable
        return variable

    def variable(self, symbol: Symbol) -> Var:
        if type(symbol) is LocalSymbol:
            return self.declared[symbol.node]
        if symbol.name not in self._globals:
            assert isinstance(symbol, GlobalSymbol)
            is_carried = symbol.is_const and symbol.is_known and len(symbol.contents) <= MOST_CARRIED
            contents = symbol.contents if is_carried else None
            self._named.append(Var(symbol.name, -1, Storage.GLOBAL, widened(symbol.type), -1, contents))
            self._globals[symbol.name] = self._named[-1]
        return self._globals[symbol.name]

    def temporary(self, type_: Type) -> Var:
        variable = Var(f"%{len(self._temporaries) + 1}", -1, _TEMPORARY, type_)
        self._temporaries.append(variable)
        return variable

    def redirect(self, result: object, dest: Var | None) -> bool:
        """If `result` is a temporary that the last tuple has just made, have it write `dest` instead."""
        last = self.quads[-1]
        if last.dest is not result or not self._temporaries or self._temporaries[-1] is not result:
            return False
        self._temporaries.pop()
        last.dest = dest
        return True

    def note(self, note: Note) -> None:
        if self.notes:
            self.notes.before[len(self.quads)].append(note)

    def label(self, purpose: str) -> Label:
        self._labels += 1
        return Label(self._labels, purpose)

    def place(self, label: Label, node: int) -> None:
        self.quads.append(Quad(Op.LABEL, node, label=label))

    def jump(self, label: Label, node: int) -> None:
        self.quads.append(Quad(Op.JMP, node, label=label))

    def number_variables(self) -> list[Var]:
        """Constants come last, so that removing them renumbers nothing else."""
        variables = [each for each in self._named if each.contents is None] + self._temporaries
        variables += [each for each in self._named if each.contents is not None]
        for number, variable in enumerate(variables):
            variable.number = number
        return variables
