"""Give each expression its type and, where it has one, its constant value.

A type of None means that an error has been reported within, and nothing more is said about it.
"""

from sysy_compiler.diagnostics.diagnostic import Rule, WarningRule
from sysy_compiler.diagnostics.dialect import Feature
from sysy_compiler.diagnostics.message import Message, plural
from sysy_compiler.semantics import arithmetic
from sysy_compiler.semantics.calls import ASSIGN_TO_CONST, check_call
from sysy_compiler.semantics.literals import read_float, read_int
from sysy_compiler.semantics.scopes import Scopes
from sysy_compiler.semantics.symbols import CheckedItem, VariableSymbol, known_contents
from sysy_compiler.semantics.values import (
    FLOAT_TYPE,
    INT_TYPE,
    VOID_TYPE,
    Const,
    Type,
    element_at,
    plain_type,
    widened,
)
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.tree import Expression, Operator
from sysy_compiler.syntax.walk import operands, ungrouped

INTEGER_TOO_LARGE = Rule(
    "integer-too-large",
    what="An integer literal needs more than 32 bits.",
    why="An `int` has 32 bits, so the value would be lost.",
    example="int main() {\n    float far = 5000000000;\n    return 0;\n}\n",
    fixed="int main() {\n    float far = 5e9;\n    return 0;\n}\n",
)
MISPLACED_STRING = Rule(
    "misplaced-string",
    what="A string stands somewhere other than first in a call of `putf`.",
    why="SysY has no type for strings.",
    example='int main() {\n    putch("A");\n    return 0;\n}\n',
    fixed='int main() {\n    putf("A");\n    return 0;\n}\n',
)
VOID_VALUE = Rule(
    "void-value",
    what="The call of a `void` function is used as a value.",
    why="Such a function returns nothing.",
    example="int main() {\n    return putint(1);\n}\n",
    fixed="int main() {\n    putint(1);\n    return 0;\n}\n",
)
ARRAY_AS_VALUE = Rule(
    "array-as-value",
    what="An array, or a row of one, is used as a value.",
    why="An array can only be subscripted or passed to a function. An element takes one subscript for "
    "each dimension.",
    example="int main() {\n    int a[2][2] = {};\n    return a[1];\n}\n",
    fixed="int main() {\n    int a[2][2] = {};\n    return a[1][0];\n}\n",
)
NOT_CONSTANT = Rule(
    "not-constant",
    what="A dimension, or the initialiser of a `const` or a global, is not constant.",
    why="These are worked out before the program runs, from numbers and `const` names alone.",
    example="int main() {\n    int n = 4;\n    int a[n];\n    return 0;\n}\n",
    fixed="int main() {\n    const int n = 4;\n    int a[n];\n    return 0;\n}\n",
)
ASSIGN_TO_ARRAY = Rule(
    "assign-to-array",
    what="An array, or a row of one, is assigned to.",
    why="Only single elements can be assigned.",
    example="int main() {\n    int a[2];\n    a = 0;\n    return 0;\n}\n",
    fixed="int main() {\n    int a[2];\n    a[0] = 0;\n    return 0;\n}\n",
)
FLOAT_SUBSCRIPT = Rule(
    "float-subscript",
    what="A subscript is a `float`.",
    why="A subscript is never converted; it must be an `int`.",
    example="int main() {\n    int a[2] = {};\n    return a[1.0];\n}\n",
    fixed="int main() {\n    int a[2] = {};\n    return a[1];\n}\n",
)
TOO_MANY_SUBSCRIPTS = Rule(
    "too-many-subscripts",
    what="A variable has more subscripts than dimensions.",
    why="Only an array can be subscripted, once for each dimension.",
    example="int main() {\n    int a[2] = {};\n    return a[1][0];\n}\n",
    fixed="int main() {\n    int a[2] = {};\n    return a[1];\n}\n",
)
FLOAT_REMAINDER = Rule(
    "float-remainder",
    what="An operand of `%` is a `float`.",
    why="The remainder is defined only for `int`.",
    example="int main() {\n    float x = 7;\n    return x % 2;\n}\n",
    fixed="int main() {\n    int x = 7;\n    return x % 2;\n}\n",
)
CONSTANT_DIVISION_BY_ZERO = Rule(
    "constant-division-by-zero",
    what="An expression that must be constant divides by zero.",
    why="It has no value.",
    example="const int n = 8 / 0;\nint main() {\n    return n;\n}\n",
    fixed="const int n = 8 / 2;\nint main() {\n    return n;\n}\n",
)
DIVISION_BY_ZERO = WarningRule(
    "division-by-zero",
    what="The right side of `/` or `%` is always zero.",
    why="The result is undefined if the division is reached.",
    example="int main() {\n    return getint() / (1 / 2);\n}\n",
    fixed="int main() {\n    return getint() / (1.0 / 2);\n}\n",
)

_DIVIDE, _MODULO, _AND, _OR = Operator.DIVIDE, Operator.MODULO, Operator.AND, Operator.OR


def _whole(symbol: VariableSymbol | None) -> Type | None:
    """The type of a name without subscripts."""
    if symbol is None:
        return None
    return symbol.type if symbol.type.dimensions else widened(symbol.type)


class ExpressionChecker:
    def __init__(self, item: CheckedItem, scopes: Scopes) -> None:
        self.item = item
        self.scopes = scopes
        self._types = item.types
        self._constants = item.constants
        self.defining: VariableSymbol | None = None
        """The constant whose initialiser is being checked. It is in scope, but has no value yet."""
        self._must_be_constant = False
        self._is_skipped = False
        """Within the right side of a `&&` or `||` that a constant on the left has decided."""

    def check(self, node: Expression) -> Type | None:
        """Check an expression that may also be an array or `void`."""
        found: Type | None
        if type(node) is tree.Access:
            found = self._access(node)
        elif type(node) is tree.IntLiteral:
            constant = read_int(node.text)
            if constant is None:
                message = Message(
                    "{code} does not fit in the 32 bits of an `int`; use a `float` if it must be so large",
                    code=self.item.quote(node),
                )
                self.item.report(INTEGER_TOO_LARGE, node, message)
                return None
            self._constants[node.id] = constant
            found = INT_TYPE
        elif type(node) is tree.Binary:
            return self._chain(node)
        elif type(node) is tree.Group:
            found = self.check(node.inner)
            if node.inner.id in self._constants:
                self._constants[node.id] = self._constants[node.inner.id]
        elif type(node) is tree.Call:
            found = check_call(self, node)
        elif type(node) is tree.Unary:
            found = self._unary(node)
        elif type(node) is tree.FloatLiteral:
            self._constants[node.id] = read_float(node.text)
            found = FLOAT_TYPE
        elif type(node) is tree.CharLiteral:
            self._constants[node.id] = arithmetic.make_int(node.value)
            found = INT_TYPE
        elif type(node) is tree.Broken:
            self.check_loosely(node.parts)
            return None
        else:
            message = Message("a string can only be the first argument of `putf`; SysY has no string values")
            if self.item.parsed.dialect.has(Feature.CHAR):
                message = Message(
                    "a string can only be the format of `printf`, or fill a `char` array of one dimension"
                )
            self.item.report(MISPLACED_STRING, node, message)
            return None
        if found is not None:
            self._types[node.id] = found
        return found

    def check_loosely(self, nodes: list[Expression]) -> None:
        """Check expressions whose role an error has left unknown."""
        outer, self._must_be_constant = self._must_be_constant, False
        for node in nodes:
            if type(node) is not tree.StringLiteral:
                self.check(node)
        self._must_be_constant = outer

    def value(self, node: Expression) -> Type | None:
        """Check an expression that must be an `int` or a `float`."""
        found = self.check(node)
        if found is INT_TYPE or found is FLOAT_TYPE:
            return found
        if found is not None:
            self.reject_value(node, found)
        return None

    def reject_value(self, node: Expression, found: Type) -> None:
        use = ungrouped(node)
        assert isinstance(use, tree.Access | tree.Call)
        if found is VOID_TYPE:
            message = Message(
                "`{name}` returns `void`, so its call has no value; make it a statement of its own",
                name=use.name,
            )
            self.item.report(VOID_VALUE, use, message)
        elif use.name not in self.scopes.doubtful:
            rank = len(found.dimensions)
            needed = plural("{count} subscript", "{count} subscripts", rank)
            if isinstance(use, tree.Access) and use.subscripts:
                needed = plural("{count} more subscript", "{count} more subscripts", rank)
            message = Message(
                "{code} is an array of type `{found}`, not a value; add {needed} to pick an element",
                code=self.item.quote(use),
                found=found,
                needed=needed,
            )
            self.item.report(ARRAY_AS_VALUE, use, message)

    def constant(self, node: Expression, role: Message) -> Const | None:
        """Check an expression that must be constant. `role` is what it is, for the message."""
        self._must_be_constant = True
        found = self.value(node)
        self._must_be_constant = False
        constant = self._constants.get(node.id)
        if found is not None and constant is None:
            self._reject_constant(node, role)
        return constant

    def _reject_constant(self, node: Expression, role: Message) -> None:
        """Point at the first part that is not constant."""
        while isinstance(node, tree.Binary | tree.Unary | tree.Group) or self._is_const(node):
            culprit = next((part for part in operands(node) if part.id not in self._constants), None)
            if culprit is None:
                break
            node = culprit
        if not isinstance(node, tree.Access):
            reason = Message("{code} has no value until the program runs", code=self.item.quote(node))
        elif node.name in self.scopes.doubtful:
            return
        elif self.item.symbols[node.id] is self.defining:
            reason = Message(
                "`{name}` here is the one being declared, which has no value yet", name=node.name
            )
        elif self._is_const(node):
            reason = Message("{code} is outside the array", code=self.item.quote(node))
        else:
            reason = Message(
                "`{name}` is a variable; only numbers and `const` names can be used here", name=node.name
            )
        message = Message("{role} must be constant, but {reason}", role=role, reason=reason)
        self.item.report(NOT_CONSTANT, node, message)

    def _is_const(self, node: Expression) -> bool:
        return isinstance(node, tree.Access) and self.item.variable(node).is_const

    def target(self, node: tree.Access) -> bool:
        """Check the left side of an assignment. Returns whether it is known to take a scalar."""
        symbol = self.scopes.variable(node)
        found = self._subscripted(node, symbol) if node.subscripts else _whole(symbol)
        if symbol is None or found is None:
            return False
        self._types[node.id] = found
        if node.name in self.scopes.doubtful:
            return False
        if symbol.is_const:
            message = Message(
                "cannot assign to `{name}`, which is `const`; declare it without `const` to change it",
                name=node.name,
            )
            self.item.report(ASSIGN_TO_CONST, node, message)
        elif found.dimensions:
            message = Message(
                "cannot assign to {code}, an array of type `{found}`; assign its elements one at a time",
                code=self.item.quote(node),
                found=found,
            )
            self.item.report(ASSIGN_TO_ARRAY, node, message)
        return not found.dimensions

    def _access(self, node: tree.Access) -> Type | None:
        symbol = self.scopes.variable(node)
        found = self._subscripted(node, symbol) if node.subscripts else _whole(symbol)
        if symbol is None or not symbol.is_const or found is None or found.dimensions:
            return found
        contents = known_contents(symbol)
        if contents is None:
            return found if symbol is self.defining else None
        if any(self._types.get(subscript.id) is not INT_TYPE for subscript in node.subscripts):
            return None
        known = [self._constants[s.id].bits for s in node.subscripts if s.id in self._constants]
        if len(known) == len(node.subscripts) and (element := element_at(symbol.type, contents, known)):
            self._constants[node.id] = element
        return found

    def _subscripted(self, node: tree.Access, symbol: VariableSymbol | None) -> Type | None:
        for subscript in node.subscripts:
            if self.value(subscript) is FLOAT_TYPE:
                message = Message(
                    "a subscript must be an `int`, but this is a `float`; assign it to an `int` first"
                )
                self.item.report(FLOAT_SUBSCRIPT, subscript, message)
        if symbol is None:
            return None
        whole, given = symbol.type, len(node.subscripts)
        rank = len(whole.dimensions)
        if given == rank:
            return plain_type(whole.base)
        if given < rank:
            return Type(whole.base, whole.dimensions[given:])
        if node.name not in self.scopes.doubtful:
            message = Message("`{name}` has type `{type}`, so it is not an array", name=node.name, type=whole)
            if rank:
                message = plural(
                    "`{name}` has type `{type}`, so it takes {count} subscript, not {given}",
                    "`{name}` has type `{type}`, so it takes {count} subscripts, not {given}",
                    rank,
                    name=node.name,
                    type=whole,
                    given=given,
                )
            self.item.report(TOO_MANY_SUBSCRIPTS, node, message)
        return None

    def _unary(self, node: tree.Unary) -> Type | None:
        found = self.value(node.operand)
        if found is None:
            return None
        if operand := self._constants.get(node.operand.id):
            self._constants[node.id] = arithmetic.fold_unary(node.operator, operand)
        return INT_TYPE if node.operator is Operator.NOT else found

    def _chain(self, top: tree.Binary) -> Type | None:
        spine = [top]
        first = top.left
        while type(first) is tree.Binary:
            spine.append(first)
            first = first.left
        types, constants = self._types, self._constants
        found = self.value(first)
        left = constants.get(first.id)
        for node in reversed(spine):
            op = node.operator
            if left is not None and (op is _AND or op is _OR) and arithmetic.is_true(left) is (op is _OR):
                found = self._skipped(node.right)
                left = None if found is None else arithmetic.ONE if op is _OR else arithmetic.ZERO
            else:
                other = self.value(node.right)
                right = constants.get(node.right.id)
                if op is _DIVIDE or op is _MODULO:
                    if not self._check_division(node, found, other):
                        found = None
                    if right is not None and not arithmetic.is_true(right):
                        right = None
                elif op not in tree.ARITHMETIC:
                    found, other = found and INT_TYPE, other and INT_TYPE
                if found is not None and other is not INT_TYPE:
                    found = other
                left = arithmetic.fold_binary(op, left, right) if found and left and right else None
            if found is not None:
                types[node.id] = found
                if left is not None:
                    constants[node.id] = left
        return found

    def _skipped(self, node: Expression) -> Type | None:
        outer, self._is_skipped = self._is_skipped, True
        found = self.value(node)
        self._is_skipped = outer
        return found and INT_TYPE

    def _check_division(self, node: tree.Binary, left: Type | None, right: Type | None) -> bool:
        """Whether this `/` or `%` is free of errors."""
        if node.operator is _MODULO and (left is FLOAT_TYPE or right is FLOAT_TYPE):
            operand = node.left if left is FLOAT_TYPE else node.right
            message = Message(
                "`%` takes only `int`, but {code} is a `float`; assign it to an `int` first",
                code=self.item.quote(operand),
            )
            self.item.report(FLOAT_REMAINDER, operand, message)
            return False
        divisor = self._constants.get(node.right.id)
        if divisor is None or arithmetic.is_true(divisor) or self._is_skipped:
            return True
        rule = CONSTANT_DIVISION_BY_ZERO if self._must_be_constant else DIVISION_BY_ZERO
        message = Message("dividing by zero is undefined")
        if self._must_be_constant:
            message = Message("this constant expression divides by zero")
        if type(node.right) is not tree.IntLiteral:
            message = Message(
                "{problem}: {code} is always 0", problem=message, code=self.item.quote(node.right)
            )
        self.item.report(rule, node.right, message)
        return not self._must_be_constant
