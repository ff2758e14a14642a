"""Constant folding: replace `const` names by their values, and compute what that makes constant.

%1 = N * 2
x = y + %1      →    x = y + 8
BEZ N, else
"""

from collections.abc import Sequence
from dataclasses import replace

from sysy_compiler.semantics.arithmetic import convert, fold_binary, fold_unary
from sysy_compiler.semantics.values import Const, element_at
from sysy_compiler.syntax.tree import Operator, Scalar
from sysy_compiler.tuples.ir import Function, Op, Operand, Quad, Storage, Var

OPERATORS = {
    Op.ADD: Operator.PLUS,
    Op.SUB: Operator.MINUS,
    Op.MUL: Operator.TIMES,
    Op.DIV: Operator.DIVIDE,
    Op.MOD: Operator.MODULO,
    Op.LESS: Operator.LESS,
    Op.LESSOREQUAL: Operator.LESS_EQUAL,
    Op.MORE: Operator.MORE,
    Op.MOREOREQUAL: Operator.MORE_EQUAL,
    Op.EQUAL: Operator.EQUAL,
    Op.NOTEQUAL: Operator.NOT_EQUAL,
}
"""The source's operator behind each binary operation."""


def fold(quad: Quad, args: Sequence[Const]) -> Const | None:
    """What `quad` gives for these operands. None if it is no pure scalar operation, or has no value."""
    op = quad.op
    if operator := OPERATORS.get(op):
        return fold_binary(operator, args[0], args[1])
    if op is Op.ASSIGN:
        return args[0]
    if op is Op.MIN or op is Op.MAX:
        return (min if op is Op.MIN else max)(args, key=lambda arg: arg.bits)
    if op is Op.NEG:
        return fold_unary(Operator.MINUS, args[0])
    if op is Op.TOFLOAT or op is Op.TOINT:
        return convert(args[0], Scalar.FLOAT if op is Op.TOFLOAT else Scalar.INT)
    return None


def remove_constants(function: Function) -> Function:
    """Every variable but the constants keeps its `Var`."""
    constants = [each for each in function.variables if each.contents is not None]
    values: dict[Var, Const] = {}
    for each in constants:
        if not each.type.dimensions and (value := element_at(each.type, each.contents or (), ())):
            values[each] = value
    quads: list[Quad] = []
    new_index = []
    for quad in function.quads:
        new_index.append(len(quads))
        if quad.args:
            simpler = _simplify(quad, values)
            if simpler is None:
                continue
            quad = simpler
        quads.append(quad)
    new_index.append(len(quads))
    variables = function.variables[: len(function.variables) - len(constants)]
    if any(each.type.dimensions for each in constants):
        quads = keep_needed_constants(quads, variables)
    declared = {node: each for node, each in function.declared.items() if each.contents is None}
    statements = {
        node: (new_index[start], new_index[end]) for node, (start, end) in function.statements.items()
    }
    return replace(function, variables=variables, quads=quads, declared=declared, statements=statements)


def _simplify(quad: Quad, values: dict[Var, Const]) -> Quad | None:
    """None if the tuple can go. A temporary that turns out constant joins `values`."""
    args, op, dest = quad.args, quad.op, quad.dest
    if values and any(type(arg) is Var and arg in values for arg in args):
        args = tuple([values.get(arg, arg) if type(arg) is Var else arg for arg in args])
        quad = quad.reading(args)
    # An ASSIGN stays: it has nothing to fold, and its temporary may be written twice.
    if type(args[-1]) is not Const or op is Op.ASSIGN:
        return quad
    known = [arg for arg in args if isinstance(arg, Const)]
    result = None
    if len(known) == len(args):
        if op is Op.BEZ or op is Op.BEQ:
            is_taken = known[0].bits == (known[1].bits if op is Op.BEQ else 0)
            return quad.becoming(Op.JMP, ()) if is_taken else None
        result = fold(quad, known)
    elif op is Op.RARRAY and len(known) == len(args) - 1:
        array = args[0]
        if isinstance(array, Var) and array.contents is not None:
            result = element_at(array.type, array.contents, [subscript.bits for subscript in known])
    if result is None or dest is None:
        return quad
    if dest.storage is Storage.TEMPORARY:
        values[dest] = result
        return None
    return quad.becoming(Op.ASSIGN, (result,), result.type)


def keep_needed_constants(quads: list[Quad], variables: list[Var]) -> list[Quad]:
    """Append to `variables` the constant arrays that tuples still use, under their new numbers."""
    kept: dict[Var, Var] = {}

    def renumbered(arg: Operand) -> Operand:
        if isinstance(arg, Const) or arg.contents is None:
            return arg
        if arg not in kept:
            kept[arg] = replace(arg, number=len(variables))
            variables.append(kept[arg])
        return kept[arg]

    return [
        replace(quad, args=tuple(map(renumbered, quad.args)))
        if any(type(arg) is Var and arg.contents is not None for arg in quad.args)
        else quad
        for quad in quads
    ]
