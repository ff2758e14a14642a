"""Whether control can reach the end of a function. Code in error is given the benefit of the doubt."""

from sysy_compiler.semantics.arithmetic import is_true
from sysy_compiler.semantics.symbols import CheckedItem
from sysy_compiler.syntax.tree import (
    Binary,
    Block,
    Break,
    Continue,
    Expression,
    Group,
    If,
    Operator,
    Return,
    Statement,
    Unary,
    While,
)

# The ways out of a statement, as bits.
_FALLS, _BREAKS = 1, 2


def reaches_end(body: Block, item: CheckedItem) -> bool:
    if body.statements and isinstance(body.statements[-1], Return):
        return False
    return bool(_exits(body, item) & _FALLS)


def _exits(node: Statement, item: CheckedItem) -> int:
    match node:
        case Block():
            exits = _FALLS
            for statement in node.statements:
                exits = exits & _BREAKS | _exits(statement, item)
                if not exits & _FALLS:
                    break
            return exits
        case If():
            exits = 0
            rest: Statement | None = node
            while isinstance(rest, If):
                may_hold, may_fail = _outcomes(rest.condition, item)
                exits |= _exits(rest.then, item) if may_hold else 0
                if not may_fail:
                    return exits
                rest = rest.otherwise
            return exits | (_exits(rest, item) if rest else _FALLS)
        case While():
            may_fail = _outcomes(node.condition, item)[1]
            return _FALLS if may_fail or _exits(node.body, item) & _BREAKS else 0
        case Break():
            return _BREAKS
        case Continue() | Return():
            return 0
    return _FALLS


def _outcomes(node: Expression, item: CheckedItem) -> tuple[bool, bool]:
    """Whether a condition may be true, and whether it may be false."""
    spine = []
    while isinstance(node, Binary) and node.operator in (Operator.AND, Operator.OR):
        spine.append(node)
        node = node.left
    if node.id not in item.types:
        may_hold = may_fail = False
    elif constant := item.constants.get(node.id):
        may_hold = is_true(constant)
        may_fail = not may_hold
    elif isinstance(node, Group):
        may_hold, may_fail = _outcomes(node.inner, item)
    elif isinstance(node, Unary) and node.operator is Operator.NOT:
        may_fail, may_hold = _outcomes(node.operand, item)
    else:
        may_hold = may_fail = True
    for binary in reversed(spine):
        right_holds, right_fails = _outcomes(binary.right, item)
        if binary.operator is Operator.AND:
            may_hold, may_fail = may_hold and right_holds, may_fail or (may_hold and right_fails)
        else:
            may_hold, may_fail = may_hold or (may_fail and right_holds), may_fail and right_fails
    return may_hold, may_fail
