"""Whether control can reach the end of a function. A condition in error is taken to go neither way."""

from sysy_compiler.semantics.arithmetic import is_true
from sysy_compiler.semantics.symbols import CheckedItem
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.tree import Expression, Operator, Statement

# The ways out of a statement, as bits.
_FALLS, _BREAKS = 1, 2


def reaches_end(body: tree.Block, item: CheckedItem) -> bool:
    if body.statements and isinstance(body.statements[-1], tree.Return):
        return False
    return bool(_exits(body, item) & _FALLS)


def _exits(node: Statement, item: CheckedItem) -> int:
    match node:
        case tree.Block():
            exits = _FALLS
            for statement in node.statements:
                exits = exits & _BREAKS | _exits(statement, item)
                if not exits & _FALLS:
                    break
            return exits
        case tree.If():
            exits = 0
            rest: Statement | None = node
            while isinstance(rest, tree.If):
                may_hold, may_fail = _outcomes(rest.condition, item)
                exits |= _exits(rest.then, item) if may_hold else 0
                if not may_fail:
                    return exits
                rest = rest.otherwise
            return exits | (_exits(rest, item) if rest else _FALLS)
        case tree.While() | tree.For():
            may_fail = node.condition is not None and _outcomes(node.condition, item)[1]
            return _FALLS if may_fail or _exits(node.body, item) & _BREAKS else 0
        case tree.Break():
            return _BREAKS
        case tree.Continue() | tree.Return():
            return 0
    return _FALLS


def _outcomes(node: Expression, item: CheckedItem) -> tuple[bool, bool]:
    """Whether a condition may be true, and whether it may be false."""
    spine = []
    while isinstance(node, tree.Binary) and node.operator in tree.LOGICAL:
        spine.append(node)
        node = node.left
    if node.id not in item.types:
        may_hold = may_fail = False
    elif constant := item.constants.get(node.id):
        may_hold = is_true(constant)
        may_fail = not may_hold
    elif isinstance(node, tree.Group):
        may_hold, may_fail = _outcomes(node.inner, item)
    elif isinstance(node, tree.Unary) and node.operator is Operator.NOT:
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
