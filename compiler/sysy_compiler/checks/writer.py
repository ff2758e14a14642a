"""Write a check as tuples: a comparison, and behind it a report that ends the program."""

from collections.abc import Iterator
from contextlib import contextmanager

from sysy_compiler.checks import runtime
from sysy_compiler.checks.runtime import Check
from sysy_compiler.semantics.symbols import FunctionSymbol, GlobalSymbol
from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Function, Op, Operand, Storage, Var
from sysy_compiler.tuples.writer import Writer

Value = Operand | int
Condition = tuple[Value, Op, Value]
LEAST, MOST = -(2**31), 2**31 - 1


class CheckWriter(Writer):
    def __init__(self, function: Function, first_site: int) -> None:
        super().__init__(function)
        # Constants must stay last among the variables, so they are added again at the end.
        self.variables = [each for each in function.variables if each.contents is None]
        self.first_site = first_site
        self.emit(Op.FUNC, None)
        self.depth = self.get(runtime.DEPTH)

    def named(self, symbol: GlobalSymbol) -> Var:
        return self.adopt(Var(symbol.name, -1, Storage.GLOBAL, symbol.type))

    def get(self, symbol: GlobalSymbol) -> Var:
        return self.compute(Op.ASSIGN, self.named(symbol))

    def set(self, symbol: GlobalSymbol, value: Value) -> None:
        self.emit(Op.ASSIGN, self.named(symbol), value)

    def read_input(self, routine: FunctionSymbol) -> Var:
        result = self.compute(Op.INPUT, scalar=routine.result)
        self.quads[-1].callee = routine
        return result

    def expect_input(self, peek: FunctionSymbol, *values: Value) -> None:
        self.fail_if(Check.END_OF_INPUT, (self.read_input(peek), Op.LESS, 0), values=values)

    @contextmanager
    def when(self, *conditions: Condition, scalar: Scalar = Scalar.INT) -> Iterator[None]:
        """What is written inside runs only if all the conditions hold."""
        end = self.label("checked")
        for left, op, right in conditions:
            self.emit(Op.BEZ, None, self.compute(op, left, right, scalar=scalar)).label = end
        yield
        self.place(end)

    @contextmanager
    def count_to(self, limit: Value) -> Iterator[Var]:
        """What is written inside runs for each number from 0 up to `limit`, less one."""
        counter, head = self.temporary(), self.label("each")
        self.emit(Op.ASSIGN, counter, 0)
        self.place(head)
        with self.when((counter, Op.LESS, limit)):
            yield counter
            self.emit(Op.ADD, counter, counter, 1)
            self.jump(head)

    def fail_if(
        self,
        check: Check,
        *conditions: Condition,
        values: tuple[Value, ...] = (),
        scalar: Scalar = Scalar.INT,
    ) -> None:
        with self.when(*conditions, scalar=scalar):
            record, site = self.named(runtime.RECORD), self.first_site + self.node
            for index, value in enumerate(values):
                self.emit(Op.WARRAY, None, value, record, index)
            self.emit(Op.OUTPUT, None, check, site, self.depth, record).callee = runtime.REPORT
            # The report never returns. This RET keeps the optimiser from reasoning back from the fault.
            result = self.function.symbol.result
            self.emit(Op.RET, None, *([] if result is Scalar.VOID else [Const(result, 0)]), scalar=result)
