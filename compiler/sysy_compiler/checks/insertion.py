"""Check insertion: before each tuple that could be undefined, test that it is not, or end the program.

                        %2 = b == 0
                        BEZ %2, checked
    %1 = a / b    →     OUTPUT report DIVISION_BY_ZERO, site, depth, record
                    checked:
                        %1 = a / b

A site is the number of a syntax node, counted through the whole file.
"""

from dataclasses import replace
from itertools import chain

from sysy_compiler.checks import runtime
from sysy_compiler.checks.arithmetic import check_conversion, check_division, check_overflow
from sysy_compiler.checks.arrays import Arrays, Descriptor
from sysy_compiler.checks.order import Order
from sysy_compiler.checks.runtime import Check
from sysy_compiler.checks.writer import MOST, CheckWriter
from sysy_compiler.machine.runtime.library import MOST_CALLS, VALUES
from sysy_compiler.semantics.symbols import FunctionSymbol
from sysy_compiler.semantics.values import INT_TYPE
from sysy_compiler.summaries.unit import Checking
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Function, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.notes import BeginOperands, Declared, EndOperand, EndOperands, FallsOff, Note
from sysy_compiler.tuples.passes.constants import keep_needed_constants


def insert_checks(function: Function, checking: Checking) -> Function:
    return _Inserter(function, checking).run()


def _with_descriptors(symbol: FunctionSymbol) -> FunctionSymbol:
    """The descriptors come last, so each parameter keeps the index by which the summaries know it."""
    parameters = symbol.parameters or ()
    added = [INT_TYPE for each in parameters if each.dimensions for _ in Descriptor._fields]
    return replace(symbol, parameters=(*parameters, *added))


def _is_array(operand: Operand) -> bool:
    return isinstance(operand, Var) and bool(operand.type.dimensions)


class _Inserter:
    def __init__(self, function: Function, checking: Checking) -> None:
        self.function, self.checking = function, checking
        self.w = CheckWriter(function, checking.first_site)
        self.arrays = Arrays(self.w, checking.notes.const_arrays)
        self.order = Order(self.w, checking)
        self.is_defined: dict[Operand | None, Var] = {}
        """A flag for each local scalar that may have no value."""
        self.initialising: Var | None = None
        """This one needs its flag only within its own initialiser."""
        self.arguments: list[Quad] = []
        """The PARAMs wait here, since nothing may stand between them and their call."""
        self.falls_off = False

    def run(self) -> Function:
        function, w = self.function, self.w
        parameters = list(function.parameters)
        for array in filter(_is_array, function.parameters):
            added = [w.variable(f"{array.name}.{part}", INT_TYPE) for part in Descriptor._fields]
            for each in added:
                each.storage = Storage.PARAMETER
            parameters += added
            self.arrays.descriptors[array] = Descriptor(*added)
        for index, quad in enumerate(function.quads[1:], 1):
            for note in self.checking.notes.before.get(index, ()):
                w.move_to(quad)
                self.apply_note(note)
            w.move_to(quad)
            self.order.visit(quad, self.arguments)
            self.check(quad)
            if flag := self.is_defined.get(quad.dest):
                w.emit(Op.ASSIGN, flag, 1)
                if quad.dest is self.initialising:
                    del self.is_defined[quad.dest]
        w.quads = keep_needed_constants(w.quads, w.variables)
        return replace(w.finish(), symbol=_with_descriptors(function.symbol), parameters=parameters)

    def apply_note(self, note: Note) -> None:
        w = self.w
        match note:
            case Declared(variable) if variable.type.dimensions:
                self.arrays.declare(variable)
            case Declared(variable, has_initialiser):
                self.is_defined[variable] = w.variable(f"{variable.name}.defined", INT_TYPE)
                w.emit(Op.ASSIGN, self.is_defined[variable], 0)
                self.initialising = variable if has_initialiser else None
            case BeginOperands():
                self.order.begin_operands()
            case EndOperand(node, value):
                w.node = node
                self.arrays.check_subscripts(value)
                self.order.end_operand(note)
            case EndOperands(node):
                w.node = node
                self.order.end_operands()
            case FallsOff():
                self.falls_off = True

    def check(self, quad: Quad) -> None:
        """Write the tuple with its checks."""
        if quad.op is Op.PARAM:
            self.arguments.append(quad)
        elif quad.op is Op.CALL:
            self.call(quad)
        elif quad.op is Op.INPUT and quad.args:
            self.arrays.fill(quad)
        elif quad.exact:
            check_overflow(self.w, quad)
        else:
            self.check_before(quad)
            self.w.quads += *self.arguments, quad
            self.arguments = []

    def check_before(self, quad: Quad) -> None:
        w = self.w
        match quad.op:
            case Op.ASSIGN if flag := self.is_defined.get(quad.args[0]):
                w.fail_if(Check.UNDEFINED_READ, (flag, Op.EQUAL, 0))
            case Op.DIV | Op.MOD if quad.type is Scalar.INT:
                check_division(w, quad)
            case Op.TOINT:
                check_conversion(w, quad)
            case Op.RARRAY:
                self.arrays.check_read(quad)
            case Op.WARRAY:
                self.arrays.check_write(quad)
            case Op.INPUT if quad.callee:
                w.expect_input(runtime.PEEK if quad.callee.name == "getch" else runtime.PEEK_NUMBER)
            case Op.OUTPUT if any(map(_is_array, quad.args)):
                self.arrays.check_print(quad)
            case Op.OUTPUT if quad.node in self.checking.bad_formats:
                w.fail_if(Check.FORMAT)
            case Op.RET if self.function.key == "main":
                finished = quad.args[0], w.get(runtime.CHOICES)
                w.fail_if(Check.FINISHED, (w.depth, Op.EQUAL, 0), values=finished)
            case Op.RET if self.function.key in self.checking.may_give_nothing:
                w.set(runtime.NO_RESULT, int(self.falls_off))

    def call(self, quad: Quad) -> None:
        w, arguments = self.w, self.arguments
        assert quad.callee is not None
        with w.when((w.depth, Op.LESS, MOST_CALLS)):
            place = w.compute(Op.ADD, w.depth, VALUES)
            w.emit(Op.WARRAY, None, w.first_site + quad.node, w.named(runtime.RECORD), place)
        w.set(runtime.DEPTH, w.compute(Op.ADD, w.depth, w.compute(Op.LESS, w.depth, MOST)))
        w.set(runtime.FREE, self.arrays.next_free())
        descriptors = [self.arrays.describe(each.args) for each in arguments if _is_array(each.args[0])]
        w.quads += arguments
        for part in chain(*descriptors):
            w.emit(Op.PARAM, None, part)
        w.quads.append(replace(quad, callee=_with_descriptors(quad.callee)))
        self.arguments = []
        if quad.dest is not None and quad.callee.name in self.checking.may_give_nothing:
            w.fail_if(Check.MISSING_RESULT, (w.get(runtime.NO_RESULT), Op.EQUAL, 1))
