"""Tuples as text."""

from sysy_compiler.semantics.arithmetic import format_const
from sysy_compiler.semantics.values import Type
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Function, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.passes.constants import OPERATORS


class Printer:
    """Different variables of one name are `x`, `x.2`, `x.3`…, a global first."""

    def __init__(self, function: Function) -> None:
        self._function = function
        self._names: dict[Var, str] = {}
        counts: dict[str, int] = {}
        for variable in sorted(function.variables, key=lambda v: v.storage is not Storage.GLOBAL):
            count = counts[variable.name] = counts.get(variable.name, 0) + 1
            self._names[variable] = variable.name if count == 1 else f"{variable.name}.{count}"

    def operand(self, operand: Operand) -> str:
        return self._names[operand] if isinstance(operand, Var) else format_const(operand)

    def quad(self, quad: Quad) -> str:
        text = self._action(quad)
        if quad.dest is not None and quad.op not in (Op.PUSH, Op.POP):
            text = f"{self._names[quad.dest]} = {text}"
        return text

    def _action(self, quad: Quad) -> str:
        op = quad.op
        args = self._arguments(quad)
        label = [] if quad.label is None else [f"{quad.label.purpose}.{quad.label.number}"]
        match op:
            case Op.ASSIGN | Op.RARRAY:
                return args[0]
            case Op.WARRAY:
                return f"{args[1]} = {args[0]}"
            case Op.LABEL:
                return f"{label[0]}:"
            case Op.FUNC:
                parameters = ", ".join(declaration(p.type, self._names[p]) for p in self._function.parameters)
                return f"FUNC {self._function.symbol.result.value} {self._function.key}({parameters})"
            case Op.PUSH | Op.POP if quad.dest is not None:
                return f"{op.name} {self._names[quad.dest]}, slot {quad.slot}"
            case Op.CALL | Op.INPUT | Op.OUTPUT if quad.callee is not None:
                if quad.text is not None:
                    args = [_quote(quad.text)]
                return f"{op.name} {', '.join([quad.callee.name, *args])}"
        if op in OPERATORS:
            return f"{args[0]} {operator_of(quad)} {args[1]}"
        return f"{op.name} {', '.join(args + label)}".rstrip()

    def _arguments(self, quad: Quad) -> list[str]:
        texts = [self.operand(arg) for arg in quad.args]
        if quad.op is not Op.UNKNOWN:
            for index, arg in enumerate(quad.args):
                if isinstance(arg, Var) and arg.type.dimensions:
                    return [*texts[:index], texts[index] + "".join(f"[{s}]" for s in texts[index + 1 :])]
        return texts


def declaration(type_: Type, name: str) -> str:
    """As the source has it: `int a[][4]`."""
    return f"{type_.base.value} {name}{str(type_).removeprefix(type_.base.value)}"


def operator_of(quad: Quad) -> str:
    """`+` on ints, `+.` on floats; the opcode's name if it has no sign."""
    if quad.op not in OPERATORS:
        return quad.op.name
    return OPERATORS[quad.op].value + ("." if quad.type is Scalar.FLOAT else "")


_ESCAPES = {ord("\n"): "\\n", ord("\t"): "\\t", ord('"'): '\\"', ord("\\"): "\\\\"}


def _quote(text: bytes) -> str:
    return '"' + "".join(_ESCAPES.get(b) or (chr(b) if 32 <= b < 127 else f"\\{b:03o}") for b in text) + '"'
