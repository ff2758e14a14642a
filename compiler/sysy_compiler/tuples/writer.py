"""Write the tuples of a function that a pass is rebuilding, with new variables and labels as needed."""

from dataclasses import replace

from sysy_compiler.semantics.values import Const, Type, plain_type
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import MIRRORED, Function, Inlined, Label, Op, Operand, Quad, Storage, Var


def integer(value: int) -> Const:
    """Wrapped to 32 bits."""
    return Const(Scalar.INT, (value + 2**31) % 2**32 - 2**31)


class Writer:
    """Where an operand is a plain number, it is an `int` constant."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.variables = list(function.variables)
        self.quads: list[Quad] = []
        self.node = function.quads[0].node
        self.inlined: Inlined | None = None
        """With `node`, the position that new tuples get."""
        self._globals = {v.name: v for v in function.variables if v.storage is Storage.GLOBAL}
        self._labels = max((quad.label.number for quad in function.quads if quad.label), default=0)
        self._slots = max(quad.slot for quad in function.quads)

    def finish(self) -> Function:
        return replace(self.function, variables=self.variables, quads=self.quads)

    def move_to(self, quad: Quad) -> None:
        self.node, self.inlined = quad.node, quad.inlined

    def variable(self, name: str, type_: Type, storage: Storage = Storage.LOCAL) -> Var:
        return self.adopt(Var(name, -1, storage, type_))

    def temporary(self, scalar: Scalar = Scalar.INT) -> Var:
        return self.variable("%", plain_type(scalar), Storage.TEMPORARY)

    def adopt(self, model: Var) -> Var:
        """A new variable like this one, which may be another function's. A global stays itself."""
        if model.storage is Storage.GLOBAL and model.name in self._globals:
            return self._globals[model.name]
        number = len(self.variables)
        name = f"%{number + 1}" if model.storage is Storage.TEMPORARY else model.name
        storage = Storage.LOCAL if model.storage is Storage.PARAMETER else model.storage
        self.variables.append(
            Var(name, number, storage, model.type, model.node, model.contents, model.inlined)
        )
        if storage is Storage.GLOBAL:
            self._globals[name] = self.variables[-1]
        return self.variables[-1]

    def label(self, purpose: str) -> Label:
        self._labels += 1
        return Label(self._labels, purpose)

    def slot(self) -> int:
        self._slots += 1
        return self._slots

    def emit(self, op: Op, dest: Var | None, *args: Operand | int, scalar: Scalar = Scalar.INT) -> Quad:
        operands = tuple([integer(arg) if isinstance(arg, int) else arg for arg in args])
        self.quads.append(Quad(op, self.node, dest, operands, scalar, inlined=self.inlined))
        return self.quads[-1]

    def compute(self, op: Op, *args: Operand | int, scalar: Scalar = Scalar.INT) -> Var:
        """The result goes to a new temporary. `scalar` is the type of the operands."""
        result = self.temporary(Scalar.INT if op in MIRRORED else scalar)
        self.emit(op, result, *args, scalar=scalar)
        return result

    def place(self, label: Label) -> None:
        self.emit(Op.LABEL, None).label = label

    def jump(self, label: Label) -> None:
        self.emit(Op.JMP, None).label = label

    def jump_unless(self, op: Op, left: Operand | int, right: Operand | int, label: Label) -> None:
        self.emit(Op.BEZ, None, self.compute(op, left, right)).label = label
