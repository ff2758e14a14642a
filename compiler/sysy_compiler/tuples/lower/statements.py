"""Lower a checked function to tuples, as it is written.

int x = 1;                x = 1
{                         PUSH x
    int x = 2;       →    x = 2
    putint(x);            OUTPUT putint x
}                         POP x
"""

from dataclasses import dataclass

from sysy_compiler.semantics import values
from sysy_compiler.semantics.arithmetic import FLOAT_ZERO, ONE, ZERO, make_int
from sysy_compiler.semantics.initialisers import leaves
from sysy_compiler.semantics.symbols import CheckedItem, FunctionSymbol, LocalSymbol
from sysy_compiler.semantics.values import FLOAT_TYPE, VOID_TYPE, Const, Type, plain_type
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.tree import Expression, Scalar, Statement
from sysy_compiler.tuples.ir import Function, Label, Op, Operand, Quad, Var
from sysy_compiler.tuples.lower.builder import Builder
from sysy_compiler.tuples.lower.digest import digest_of
from sysy_compiler.tuples.lower.expressions import ExpressionLowerer
from sysy_compiler.tuples.notes import BeginOperands, Declared, EndOperand, EndOperands, FallsOff, Notes


def lower(key: str, checked: CheckedItem, notes: Notes | None = None) -> Function:
    """Code in error becomes UNKNOWN tuples, so that hovers still know what it reads."""
    assert isinstance(checked.parsed.tree, tree.FunctionDefinition)
    function = _Lowerer(checked, checked.parsed.tree.result, notes).lower(key, checked.parsed.tree)
    function.digest = digest_of(function)
    return function


def _zero(type_: Type) -> Const:
    return FLOAT_ZERO if type_ is FLOAT_TYPE else ZERO


def _can_share(symbol: LocalSymbol) -> bool:
    return not symbol.is_const and not symbol.type.dimensions and not symbol.static


@dataclass(slots=True)
class _Loop:
    next_round: Label
    """Where `continue` goes."""
    end: Label
    pushes: int
    """How many PUSHes are in force outside the loop."""
    is_continued: bool = False


class _Lowerer:
    def __init__(self, checked: CheckedItem, result: Scalar, notes: Notes | None) -> None:
        self._checked = checked
        self._result = result
        self._builder = Builder(notes)
        self._quads = self._builder.quads
        self._expressions = ExpressionLowerer(checked, self._builder)
        self._ranges: dict[int, tuple[int, int]] = {}
        self._pushes: list[Quad] = []
        """Those in force, innermost last."""
        self._slots = 0
        self._loops: list[_Loop] = []

    def lower(self, key: str, definition: tree.FunctionDefinition) -> Function:
        builder, quads = self._builder, self._quads
        symbol = self._checked.symbols[definition.id]
        assert isinstance(symbol, FunctionSymbol)
        parameters = [builder.declare(self._local(each.id)) for each in definition.parameters]
        quads.append(Quad(Op.FUNC, definition.id))
        self._statement(definition.body)
        if quads[-1].op is not Op.RET:
            builder.note(FallsOff())
            self._return(None, definition.body.id)
        variables = builder.number_variables()
        return Function(
            key, symbol.widened(), parameters, variables, quads, b"", builder.declared, self._ranges
        )

    def _local(self, node: int) -> LocalSymbol:
        symbol = self._checked.symbols[node]
        assert isinstance(symbol, LocalSymbol)
        return symbol

    def _statement(self, node: Statement) -> None:
        start = len(self._quads)
        if type(node) is tree.Assignment:
            self._assignment(node)
        elif type(node) is tree.Declaration:
            for declarator in node.declarators:
                self._declarator(declarator)
        elif type(node) is tree.Block:
            self._scope(node.statements, node.id)
        elif type(node) is tree.If:
            self._if(node)
            return
        elif type(node) is tree.While:
            self._while(node)
            return
        elif type(node) is tree.For:
            self._for(node)
            return
        elif type(node) is tree.ExpressionStatement:
            if node.expression is not None:
                self._expressions.discard(node.expression)
        elif type(node) is tree.Return:
            self._return(node.value, node.id)
        elif self._loops:
            loop = self._loops[-1]
            loop.is_continued |= isinstance(node, tree.Continue)
            self._pop_to(loop.pushes, node.id)
            self._builder.jump(loop.end if isinstance(node, tree.Break) else loop.next_round, node.id)
        self._ranges[node.id] = start, len(self._quads)

    def _scope(self, statements: list[Statement], node: int) -> None:
        depth = len(self._pushes)
        for statement in statements:
            self._statement(statement)
        self._pop_to(depth, node)
        del self._pushes[depth:]

    def _pop_to(self, depth: int, node: int) -> None:
        for push in reversed(self._pushes[depth:]):
            self._quads.append(Quad(Op.POP, node, push.dest, (), push.type, slot=push.slot))

    def _condition(self, node: tree.If | tree.Loop, otherwise: Label) -> None:
        start = len(self._quads)
        if node.condition is None:  # As in C, a missing condition is a constant that is true.
            self._quads.append(Quad(Op.BEZ, node.id, None, (ONE,), label=otherwise))
        else:
            self._expressions.branch(node.condition, False, otherwise, node.id)
        self._ranges[node.id] = start, len(self._quads)

    def _if(self, node: tree.If) -> None:
        builder = self._builder
        then = builder.label("then")
        otherwise = builder.label("else" if node.otherwise else "endif")
        self._condition(node, otherwise)
        builder.place(then, node.id)
        self._scope([node.then], node.id)
        if node.otherwise is None:
            builder.place(otherwise, node.id)
            return
        end = builder.label("endif")
        self._jump_if_reached(end, node.id)
        builder.place(otherwise, node.id)
        self._scope([node.otherwise], node.id)
        builder.place(end, node.id)

    def _while(self, node: tree.While) -> None:
        builder = self._builder
        head, body, end = builder.label("while"), builder.label("body"), builder.label("endwhile")
        builder.place(head, node.id)
        self._condition(node, end)
        builder.place(body, node.id)
        self._loops.append(_Loop(head, end, len(self._pushes)))
        self._scope([node.body], node.id)
        self._loops.pop()
        self._jump_if_reached(head, node.id)
        builder.place(end, node.id)

    def _for(self, node: tree.For) -> None:
        builder = self._builder
        for statement in node.initial:
            self._statement(statement)
        head, body, step, end = map(builder.label, ("for", "body", "step", "endfor"))
        builder.place(head, node.id)
        self._condition(node, end)
        builder.place(body, node.id)
        self._loops.append(_Loop(step, end, len(self._pushes)))
        self._scope([node.body], node.id)
        if self._loops.pop().is_continued:
            builder.place(step, node.id)
        for statement in node.steps:
            self._statement(statement)
        self._jump_if_reached(head, node.id)
        builder.place(end, node.id)

    def _jump_if_reached(self, label: Label, node: int) -> None:
        if self._quads[-1].op not in (Op.JMP, Op.RET):
            self._builder.jump(label, node)

    def _return(self, value: Expression | None, node: int) -> None:
        args: tuple[Operand, ...] = ()
        type_ = plain_type(self._result)
        if type_ is not VOID_TYPE:
            args = (self._expressions.value_as(value, self._result) if value else _zero(type_),)
        elif value is not None:
            self._unknown([value], node)
        self._quads.append(Quad(Op.RET, node, None, args, type_.base))

    def _assignment(self, node: tree.Assignment) -> None:
        target, expressions = node.target, self._expressions
        type_ = self._checked.types.get(target.id)
        if type_ is None or type_.dimensions or self._checked.variable(target).is_const:
            self._unknown([node.value, *target.subscripts], node.id)
            return
        declared = self._checked.variable(target).type.base
        if target.subscripts:
            self._builder.note(BeginOperands())
            value = expressions.value_as(node.value, declared)
            self._builder.note(EndOperand(node.value.id, (value,)))
            value = expressions.hold(value, node.value, target.start, target.end)
            args = (value, *expressions.address(target, target.end))
            self._builder.note(EndOperands(node.id))
            self._quads.append(Quad(Op.WARRAY, node.id, None, args, type_.base))
        else:
            value = expressions.value_as(node.value, declared)
            self._assign(self._builder.variable(self._checked.symbols[target.id]), value, type_, node.id)

    def _assign(self, variable: Var, value: Operand, type_: Type, node: int) -> None:
        if not self._builder.redirect(value, variable):
            self._quads.append(Quad(Op.ASSIGN, node, variable, (value,), type_.base))

    def _unknown(self, parts: list[Expression], node: int) -> None:
        reads = tuple([self._expressions.value(part) for part in parts])
        self._quads.append(Quad(Op.UNKNOWN, node, None, reads))

    def _declarator(self, node: tree.Declarator) -> None:
        start = len(self._quads)
        symbol = self._local(node.id)
        hidden = None if self._builder.notes else symbol.hides
        if isinstance(hidden, LocalSymbol) and _can_share(hidden) and _can_share(symbol):
            variable = self._builder.declared[node.id] = self._builder.declared[hidden.node]
            outer = plain_type(hidden.type.base).base
            push = Quad(Op.PUSH, node.id, variable, (variable,), outer, slot=self._slots)
            self._slots += 1
            self._pushes.append(push)
            self._quads.append(push)
        else:
            variable = self._builder.declare(symbol)
        if symbol.static:
            pass  # It is set before the program starts.
        elif symbol.contents is None:
            if node.initialiser is None or not symbol.type.dimensions:
                self._builder.note(Declared(variable, node.initialiser is not None))
            if node.initialiser is not None:
                self._initialise(variable, symbol, list(leaves([node.initialiser])))
        elif self._builder.notes and node.initialiser:  # A constant's conversions are checked too.
            for leaf in leaves([node.initialiser]):
                if type(leaf) is not tree.StringLiteral:
                    self._expressions.value_as(leaf, symbol.type.base)
        self._ranges[node.id] = start, len(self._quads)

    def _initialise(self, variable: Var, symbol: LocalSymbol, given: list[Expression]) -> None:
        node, type_, shape = symbol.node, plain_type(symbol.type.base), symbol.type.dimensions
        layout = self._checked.layouts.get(node)
        if not shape:
            value = self._expressions.value_as(given[0], symbol.type.base) if given else _zero(type_)
            self._assign(variable, value, type_, node)
        elif layout is None and len(shape) == 1 and given and type(given[0]) is tree.StringLiteral:
            self._fill_with_string(variable, given[0].value[: values.element_count(shape)], node)
        elif layout is None:
            self._unknown(given, node)
        else:
            if len(layout) < values.element_count(shape):
                self._quads.append(Quad(Op.CLEAR, node, None, (variable,), type_.base))
            for index, expression in layout:
                value = self._expressions.value_as(expression, symbol.type.base)
                subscripts = [Const(Scalar.INT, each) for each in values.subscripts_at(shape, index)]
                self._quads.append(Quad(Op.WARRAY, node, None, (value, variable, *subscripts), type_.base))

    def _fill_with_string(self, array: Var, characters: bytes, node: int) -> None:
        if len(characters) < values.element_count(array.type.dimensions):
            self._quads.append(Quad(Op.CLEAR, node, None, (array,)))
        for index, code in enumerate(characters):
            self._quads.append(Quad(Op.WARRAY, node, None, (make_int(code), array, make_int(index))))
