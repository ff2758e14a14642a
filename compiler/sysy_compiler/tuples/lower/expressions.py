"""Lower expressions and conditions, from left to right.

                    %1 = g          `f` may change `g`
g + f(a[i])    →    %2 = a[i]
                    PARAM %2
                    %3 = CALL f
                    %4 = %1 + %3
"""

from bisect import bisect_left

from sysy_compiler.semantics.arithmetic import CHAR_VALUES, FLOAT_ZERO, ONE, ZERO, convert, make_int
from sysy_compiler.semantics.runtime import is_input, without_alias
from sysy_compiler.semantics.symbols import CheckedItem, FunctionSymbol
from sysy_compiler.semantics.values import FLOAT_TYPE, INT_TYPE, VOID_TYPE, Const, Type, plain_type
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.tree import Expression, Operator, Scalar
from sysy_compiler.syntax.walk import descendants, operands, ungrouped
from sysy_compiler.tuples.ir import Label, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.lower.builder import Builder
from sysy_compiler.tuples.notes import BeginOperands, EndOperand, EndOperands
from sysy_compiler.tuples.passes.constants import OPERATORS

_OPS = {operator: op for op, operator in OPERATORS.items()}
_MAY_WRAP = (Operator.PLUS, Operator.MINUS, Operator.TIMES)
_SAFE_FACTOR = 46_341
"""Two numbers below this have a product that fits an `int`."""
_GLOBAL = Storage.GLOBAL


class ExpressionLowerer:
    def __init__(self, checked: CheckedItem, builder: Builder) -> None:
        self._checked = checked
        self._types = checked.types
        self._builder = builder
        self._notes = builder.notes
        self._emit = builder.quads.append
        self._calls = sorted([node.start for node in checked.parsed.nodes if type(node) is tree.Call])

    def value(self, node: Expression, exact: bool = False) -> Operand:
        """`exact` says that the expression tops a subscript."""
        if self._notes and node.id in self._checked.constants and not (exact and self._may_overflow(node)):
            return self._checked.constants[node.id]
        if type(node) is tree.Binary:
            return self._logical(node) if node.operator in tree.LOGICAL else self._chain(node, exact)
        if type(node) is tree.Group:
            return self.value(node.inner, exact)
        type_ = self._types.get(node.id)
        if type_ is not INT_TYPE and type_ is not FLOAT_TYPE:
            return self._unknown(node)
        if type(node) is tree.Access:
            if not node.subscripts:
                variable = self._builder.variable(self._checked.symbols[node.id])
                return self._copy(variable, node) if self._notes else variable
            return self._compute(Op.RARRAY, node, type_, self._element(node, node.end), type_)
        if type(node) is tree.Call:
            return self._call(node) or self._unknown(node)
        if type(node) is tree.Unary:
            return self._unary(node, type_, exact)
        return self._checked.constants[node.id]

    def _may_overflow(self, constant: Expression) -> bool:
        """A constant in a subscript needs its checks only if some part of it is large."""
        values = (self._checked.constants.get(part.id) for part in descendants(constant))
        return any(value is None or abs(value.value) >= _SAFE_FACTOR for value in values)

    def value_as(self, node: Expression, wanted: Scalar) -> Operand:
        """The value that a variable, a parameter or a result of this type gets."""
        value = self._convert(self.value(node), node, plain_type(wanted))
        return self._low_byte(value, node) if wanted is Scalar.CHAR and not self._is_char(node) else value

    def _is_char(self, node: Expression) -> bool:
        symbol = self._checked.symbols.get(ungrouped(node).id)
        if symbol is None:
            return False
        return (symbol.result if isinstance(symbol, FunctionSymbol) else symbol.type.base) is Scalar.CHAR

    def _low_byte(self, value: Operand, node: Expression) -> Operand:
        """`(value % 256 + 256) % 256`, because a remainder has the sign of the number that is divided."""
        if type(value) is Const:
            return convert(value, Scalar.CHAR)
        for op in (Op.MOD, Op.ADD, Op.MOD):
            value = self._compute(op, node, INT_TYPE, (value, make_int(CHAR_VALUES)), INT_TYPE)
        return value

    def discard(self, node: Expression) -> None:
        """Evaluate an expression statement."""
        node = ungrouped(node)
        if type(node) is tree.Call and node.id in self._types and node.id not in self._checked.faulty_calls:
            if unused := self._call(node):
                self._builder.redirect(unused, None)
            return
        result = self.value(node) if type(node) is not tree.Call else self._unknown(node)
        if type(node) is tree.Access and type(result) is Var and result.storage is not Storage.TEMPORARY:
            self._copy(result, node)  # `x;` reads x

    def hold(self, operand: Operand, node: Expression, start: int, end: int) -> Operand:
        """Copy a global if the text from `start` to `end`, which runs before its use, has a call."""
        if type(operand) is Var and operand.storage is _GLOBAL and operand.contents is None:
            index = bisect_left(self._calls, start)
            if index < len(self._calls) and self._calls[index] < end:
                return self._copy(operand, node)
        return operand

    def address(self, node: tree.Access, end: int) -> tuple[Operand, ...]:
        """An array and its subscripts, safe from the calls that stand before offset `end`."""
        symbol = self._checked.variable(node)
        array = self._builder.variable(symbol)
        if self._notes and symbol.is_const:
            self._notes.const_arrays.add(array)
        address: list[Operand] = [array]
        for subscript in node.subscripts:
            operand = self._convert(self.value(subscript, True), subscript, INT_TYPE)
            address.append(self.hold(operand, subscript, subscript.end, end))
            self._builder.note(EndOperand(subscript.id, (operand,)))
        return tuple(address)

    def _element(self, node: tree.Access, end: int) -> tuple[Operand, ...]:
        """The `address` of an element or a row whose subscripts are its only operands."""
        self._builder.note(BeginOperands())
        address = self.address(node, end)
        self._builder.note(EndOperands(node.id))
        return address

    def branch(self, node: Expression, when: bool, target: Label, owner: int) -> None:
        """Go to `target` if the condition's truth is `when`. The branch gets the node `owner`."""
        node = ungrouped(node)
        if type(node) is tree.Binary and node.operator in tree.LOGICAL:
            self._branch_logical(node, when, target)
        elif type(node) is tree.Unary and node.operator is Operator.NOT:
            self.branch(node.operand, not when, target, node.id)
        else:
            truth = self.value(node)
            is_comparison = type(node) is tree.Binary and node.operator not in tree.ARITHMETIC
            if self._types.get(node.id) is FLOAT_TYPE:
                truth = self._compute(Op.NOTEQUAL, node, INT_TYPE, (truth, FLOAT_ZERO), FLOAT_TYPE)
            elif when and not is_comparison:
                truth = self._compute(Op.NOTEQUAL, node, INT_TYPE, (truth, ZERO), INT_TYPE)
            op, args = (Op.BEQ, (truth, ONE)) if when else (Op.BEZ, (truth,))
            self._emit(Quad(op, owner, None, args, label=target))

    def _branch_logical(self, top: tree.Binary, when: bool, target: Label) -> None:
        spine = [top]
        while type(left := spine[-1].left) is tree.Binary and left.operator is top.operator:
            spine.append(left)
        deciding = top.operator is Operator.OR
        decided = target if when is deciding else self._builder.label("true" if deciding else "false")
        self.branch(spine[-1].left, deciding, decided, spine[-1].id)
        for node in reversed(spine[1:]):
            self.branch(node.right, deciding, decided, node.id)
        self.branch(top.right, when, target, top.id)
        if decided is not target:
            self._builder.place(decided, top.id)

    def _logical(self, node: tree.Binary) -> Var:
        result = self._builder.temporary(INT_TYPE)
        end = self._builder.label("endand" if node.operator is Operator.AND else "endor")
        self._emit(Quad(Op.ASSIGN, node.id, result, (ZERO,)))
        self._branch_logical(node, False, end)
        self._emit(Quad(Op.ASSIGN, node.id, result, (ONE,)))
        self._builder.place(end, node.id)
        return result

    def _chain(self, top: tree.Binary, exact: bool) -> Operand:
        spine = []
        first: Expression = top
        while type(first) is tree.Binary and first.operator not in tree.LOGICAL:
            exact = exact and first.operator in _MAY_WRAP
            spine.append((first, exact))
            first = first.left
        types = self._types
        early: dict[int, Operand] = {}
        if self._notes:
            early = self._operands(top, [(first, exact), *((n.right, e) for n, e in reversed(spine))])
        left = early[first.id] if early else self.value(first, exact)
        for node, exact in reversed(spine):
            result = types.get(node.id)
            if result is None:
                left = self._compute(Op.UNKNOWN, node, INT_TYPE, (left, self.value(node.right)), INT_TYPE)
                continue
            common = types[node.left.id]
            is_mixed = common is not types[node.right.id]
            if is_mixed:
                common = FLOAT_TYPE
                left = self._convert(left, node.left, common)
            left = self.hold(left, node.left, node.right.start, node.end)
            right = early[node.right.id] if early else self.value(node.right, exact)
            if is_mixed:
                right = self._convert(right, node.right, common)
            dest = self._builder.temporary(result)
            self._emit(Quad(_OPS[node.operator], node.id, dest, (left, right), common.base, exact=exact))
            left = dest
        return left

    def _operands(self, top: tree.Binary, parts: list[tuple[Expression, bool]]) -> dict[int, Operand]:
        """Evaluate all the operands of a chain before its operators, so that a check can reorder them."""
        values = {}
        self._builder.note(BeginOperands())
        for node, exact in parts:
            values[node.id] = self.value(node, exact)
            self._builder.note(EndOperand(node.id, (values[node.id],)))
        self._builder.note(EndOperands(top.id))
        return values

    def _unary(self, node: tree.Unary, type_: Type, exact: bool) -> Operand:
        if node.operator is Operator.NOT:
            tested = self._types[node.operand.id]
            zero = FLOAT_ZERO if tested is FLOAT_TYPE else ZERO
            return self._compute(Op.EQUAL, node, INT_TYPE, (self.value(node.operand), zero), tested)
        operand = self.value(node.operand, exact)
        if node.operator is Operator.PLUS:
            return operand
        dest = self._builder.temporary(type_)
        # `-2147483648` is a number that a subscript may hold, though its negation wraps.
        exact = exact and type(ungrouped(node.operand)) is not tree.IntLiteral
        self._emit(Quad(Op.NEG, node.id, dest, (operand,), type_.base, exact=exact))
        return dest

    def _call(self, node: tree.Call) -> Var | None:
        """None for a `void` call, and for a faulty one, of which nothing is lowered."""
        if node.id in self._checked.faulty_calls:
            return None
        declared = self._checked.symbols[node.id]
        assert isinstance(declared, FunctionSymbol)
        callee = without_alias(declared).widened()
        given, parameters, text = node.arguments, declared.parameters, None
        if parameters is None:
            assert isinstance(given[0], tree.StringLiteral)
            text, given = given[0].value, given[1:]
            parameters = tuple(map(self._scalar_type, given))
        self._builder.note(BeginOperands())
        arguments = []
        for each, wanted in zip(given, parameters, strict=True):
            arguments.append(self._argument(each, wanted, node.end))
            self._builder.note(EndOperand(each.id, arguments[-1]))
        self._builder.note(EndOperands(node.id))
        result = self._types[node.id]
        dest = None if result is VOID_TYPE else self._builder.temporary(result)
        if callee.is_runtime and text is None:
            args = tuple(operand for argument in arguments for operand in argument)
            if is_input(callee):
                self._emit(Quad(Op.INPUT, node.id, dest, args, callee.result, callee=callee))
            else:
                printed = parameters[-1].base if parameters else Scalar.INT
                self._emit(Quad(Op.OUTPUT, node.id, None, args, printed, callee=callee))
            return dest
        for argument, wanted in zip(arguments, parameters, strict=True):
            self._emit(Quad(Op.PARAM, node.id, None, argument, plain_type(wanted.base).base))
        if text is None:
            self._emit(Quad(Op.CALL, node.id, dest, (), callee.result, callee=callee))
        else:
            self._emit(Quad(Op.OUTPUT, node.id, callee=callee, text=text))
        return dest

    def _argument(self, node: Expression, wanted: Type, end: int) -> tuple[Operand, ...]:
        if wanted.dimensions:
            array = ungrouped(node)
            assert isinstance(array, tree.Access)
            return self._element(array, end)
        return (self.hold(self.value_as(node, wanted.base), node, node.end, end),)

    def _unknown(self, node: Expression) -> Var:
        """Keep the reads, and whatever else can be known, of an expression in error."""
        reads: list[Operand] = []
        if type(node) is tree.Access and (symbol := self._checked.symbols.get(node.id)):
            variable = self._builder.variable(symbol)
            reads += [] if variable.type.dimensions else [variable]
        reads += [self.value(part) for part in operands(node)]
        type_ = self._scalar_type(node)
        return self._compute(Op.UNKNOWN, node, type_, tuple(reads), type_)

    def _convert(self, operand: Operand, node: Expression, wanted: Type) -> Operand:
        found = self._types.get(node.id)
        if found is wanted or (found is not INT_TYPE and found is not FLOAT_TYPE):
            return operand
        if type(operand) is Const and not (self._notes and wanted is INT_TYPE):
            return convert(operand, wanted.base)
        return self._compute(Op.TOINT if wanted is INT_TYPE else Op.TOFLOAT, node, wanted, (operand,), found)

    def _copy(self, variable: Var, node: Expression) -> Var:
        type_ = self._scalar_type(node)
        return self._compute(Op.ASSIGN, node, type_, (variable,), type_)

    def _scalar_type(self, node: Expression) -> Type:
        return FLOAT_TYPE if self._types.get(node.id) is FLOAT_TYPE else INT_TYPE

    def _compute(self, op: Op, node: Expression, result: Type, args: tuple[Operand, ...], of: Type) -> Var:
        dest = self._builder.temporary(result)
        self._emit(Quad(op, node.id, dest, args, of.base))
        return dest
