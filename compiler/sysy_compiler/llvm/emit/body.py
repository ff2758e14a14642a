"""Write one function's blocks as an LLVM definition.

%1 = a + 1            %t1 = load i32, ptr %a.addr.0
b[i] = %1       →     %t2 = add i32 %t1, 1
                      …
                      store i32 %t2, ptr %t5
"""

from sysy_compiler.analysis.graphs import reverse_postorder
from sysy_compiler.llvm.emit import attributes
from sysy_compiler.llvm.emit.aliases import SIDE_EFFECTS
from sysy_compiler.llvm.emit.frame import Frame
from sysy_compiler.llvm.emit.module import Module
from sysy_compiler.llvm.spelling import (
    FLOAT,
    INT,
    MAX_NAME,
    literal,
    parameter_type,
    result_type,
    scalar_type,
)
from sysy_compiler.semantics.arithmetic import ONE
from sysy_compiler.semantics.values import Type
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Block, Graph, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.passes.blocks import find_loops, successors

MAX_UNROLLED_BRANCHES = 3
"""A loop's own test and two others. With more, unrolling saves little and doubles the code."""

_ARITHMETIC = {
    Op.ADD: ("add", "fadd"),
    Op.SUB: ("sub", "fsub"),
    Op.MUL: ("mul", "fmul"),
    Op.DIV: ("sdiv", "fdiv"),
    Op.MOD: ("srem", "frem"),
}
_COMPARISONS = {
    Op.LESS: ("icmp slt", "fcmp olt"),
    Op.LESSOREQUAL: ("icmp sle", "fcmp ole"),
    Op.MORE: ("icmp sgt", "fcmp ogt"),
    Op.MOREOREQUAL: ("icmp sge", "fcmp oge"),
    Op.EQUAL: ("icmp eq", "fcmp oeq"),
    Op.NOTEQUAL: ("icmp ne", "fcmp une"),
}
TIMERS = ("starttime", "stoptime")


def write_body(module: Module, graph: Graph) -> list[str]:
    return BodyWriter(module, graph).write()


def _tests_truth(quad: Quad) -> bool:
    """Whether it can branch on a comparison's `i1` as it is."""
    return quad.op is Op.BEZ or (quad.op is Op.BEQ and quad.args[1] == ONE)


def _needs_divider(body: list[Quad]) -> bool:
    """A division by a number that changes in the loop takes far longer than all that unrolling saves."""
    written = {quad.dest for quad in body}
    return any(quad.op in (Op.DIV, Op.MOD) and quad.args[1] in written for quad in body)


class BodyWriter:
    def __init__(self, module: Module, graph: Graph) -> None:
        self.module = module
        self.function = graph.function
        self.is_root = graph.function.key == module.root
        self.blocks = [graph.blocks[number] for number in sorted(reverse_postorder(successors(graph)))]
        quads = [quad for block in self.blocks for quad in block.quads]
        self.frame = self.new_frame(quads)
        self.used_as_number = {operand for quad in quads if not _tests_truth(quad) for operand in quad.args}
        self.tested = {quad.args[0] for quad in quads if _tests_truth(quad)}
        self.is_recursive = any(q.op is Op.CALL and q.callee == self.function.symbol for q in quads)
        self.conditions: dict[Var, str] = {}
        """The `i1` behind each temporary that a comparison sets."""
        self.arguments: list[tuple[str, str]] = []
        self.argument_arrays: list[Var] = []
        self.fixed = {entry[0]: entry for entry in module.knowledge.fixed_parameters} if self.is_root else {}
        self.names: dict[int, str] = {}
        """Of the blocks that have labels, by block number."""
        self.targets: dict[int, int] = {}
        for block in self.blocks:
            for quad in block.quads:
                if quad.op is Op.LABEL and quad.label is not None:
                    self.names[block.number] = f"{quad.label.purpose}.{quad.label.number}"
                    self.targets[quad.label.number] = block.number
                elif quad.op is not Op.FUNC:
                    break
        self.loop_tags: dict[int, str] = {}
        """By the block that heads the loop."""
        self.pinned: set[int] = set()
        """The heads of the loops that must not be merged with a finite loop inside them."""
        if module.optimise:
            self.tag_loops(graph)

    def new_frame(self, quads: list[Quad]) -> Frame:
        return Frame(self.module, self.function, quads)

    def tag_loops(self, graph: Graph) -> None:
        finite = set()
        for loop in find_loops(graph):
            endings = [quad.op for number in loop.own_nodes for quad in graph.blocks[number].quads[-1:]]
            is_finite = any(quad.finite for quad in graph.blocks[loop.header].quads)
            is_rolled = any(quad.rolled for quad in graph.blocks[loop.header].quads)
            if is_finite:
                finite.add(loop)
            elif not finite.isdisjoint(loop.children) or Op.CALL in endings:
                self.pinned.add(loop.header)
            may_unroll = (
                not loop.children
                and sum(op in (Op.BEZ, Op.BEQ) for op in endings) <= MAX_UNROLLED_BRANCHES
                and not _needs_divider([quad for n in loop.own_nodes for quad in graph.blocks[n].quads])
            )
            self.loop_tags[loop.header] = (
                f", !llvm.loop {self.module.metadata.loop(is_finite, may_unroll, is_rolled)}"
            )

    def write(self) -> list[str]:
        frame = self.frame
        header = self.header(self.receive_parameters())
        is_open = True
        for block in self.blocks:
            name = self.names.get(block.number)
            if name is not None and is_open:
                frame.do(f"br label %{name}")
            if name is not None or not is_open:
                frame.begin_block(self.name(block.number))
            is_open = True
            frame.written.enter(block.number)
            if block.number in self.pinned:
                scope = self.module.metadata.scopes([SIDE_EFFECTS])
                frame.do(f"call void {self.module.side_effect()}()", f", !alias.scope {scope}")
            for quad in block.quads:
                if quad.op is not Op.LABEL:
                    frame.move_to(quad.node, quad.inlined, quad.slot < 0, quad.moved)
                    is_open = self.translate(quad, block)
        return [header, "entry:", *frame.allocations, *frame.prologue, *frame.code, "}"]

    def name(self, block: int) -> str:
        return self.names.get(block) or f"block.{block}"

    def receive_parameters(self) -> str:
        """Give each parameter its first value, and return their list."""
        module, frame, function = self.module, self.frame, self.function
        effects = module.callees.get(function.key)
        constants = dict(module.knowledge.constant_parameters) if self.is_root else {}
        unshared = module.knowledge.unshared_parameters if self.is_root else ()
        parameters = []
        for index, parameter in enumerate(function.parameters):
            name = f"%{parameter.name[:MAX_NAME]}.arg.{index}"
            form = parameter_type(parameter.type)
            if parameter.type.dimensions:
                form += (" noalias" if index in unshared else "") + attributes.of_pointer(effects, index)
                frame.arrays[parameter] = name
                if index in self.fixed:
                    _, array, declared = self.fixed[index]
                    # The parameter's type says whether the rows are padded.
                    shape = (declared.dimensions[0], *parameter.type.dimensions[1:])
                    frame.arrays[parameter] = module.global_variable(array, Type(declared.base, shape))
            elif parameter in self.used_as_number or parameter in self.tested:
                constant = constants.get(index)
                frame.move_to(parameter.node)
                value = name if constant is None else literal(constant.type, constant.bits)
                frame.write(parameter, scalar_type(parameter.type.base), value)
            parameters.append(f"{form} {name}")
        return ", ".join(parameters)

    def header(self, parameters: str) -> str:
        module, frame, function = self.module, self.frame, self.function
        effects = module.callees.get(function.key)
        known = attributes.DEFINITION
        linkage = "dso_local" if self.is_root else "available_externally dso_local"
        # The summaries know nothing of the arrays that a pass gave it.
        if effects is not None and all(v.storage is not Storage.STATIC for v in function.variables):
            known += f" {attributes.of_effects(effects, frozenset(self.fixed))}"
        if not self.is_recursive:
            known = f"norecurse {known}"
            if not self.is_root:
                known = f"{attributes.INLINE_FIRST if effects is None else attributes.INLINE_LATER} {known}"
        return (
            f"define {linkage} "
            f"{result_type(function.symbol.result)} @fn.{function.key}({parameters}) "
            f"{module.attribute_group(known)} !dbg {frame.subprogram} {{"
        )

    def translate(self, quad: Quad, block: Block) -> bool:
        """Returns whether LLVM's block goes on after it."""
        frame, op, args = self.frame, quad.op, quad.args
        scalar = scalar_type(quad.type)
        match op:
            case Op.ASSIGN:
                self.assign(quad, scalar, frame.read(args[0], scalar))
            case Op.ADD | Op.SUB | Op.MUL | Op.DIV | Op.MOD:
                name = _ARITHMETIC[op][scalar == FLOAT] + (" nsw" if quad.exact else "")
                left, right = frame.read(args[0], scalar), frame.read(args[1], scalar)
                self.assign(quad, scalar, frame.compute(f"{name} {scalar} {left}, {right}"))
            case Op.MIN | Op.MAX:
                left, right = frame.read(args[0], INT), frame.read(args[1], INT)
                is_left = frame.compute(f"icmp {'slt' if op is Op.MIN else 'sgt'} i32 {left}, {right}")
                self.assign(quad, INT, frame.compute(f"select i1 {is_left}, i32 {left}, i32 {right}"))
            case Op.SELECT:
                tested, yes, no = [frame.read(arg, INT) for arg in args]
                holds = frame.compute(f"icmp ne i32 {tested}, 0")
                self.assign(quad, INT, frame.compute(f"select i1 {holds}, i32 {yes}, i32 {no}"))
            case Op.RARRAY:
                assert isinstance(args[0], Var)
                load = f"load {scalar}, ptr {frame.address(args[0], args[1:])}, align 4"
                self.assign(quad, scalar, frame.compute(load, frame.tags(args[0])))
            case Op.WARRAY:
                assert isinstance(args[1], Var)
                value, address = frame.read(args[0], scalar), frame.address(args[1], args[2:])
                frame.do(f"store {scalar} {value}, ptr {address}, align 4", frame.tags(args[1]))
            case Op.JMP | Op.BEZ | Op.BEQ:
                self.branch(quad, block)
                return False
            case Op.LESS | Op.LESSOREQUAL | Op.MORE | Op.MOREOREQUAL | Op.EQUAL | Op.NOTEQUAL:
                self.compare(quad, scalar)
            case Op.PARAM:
                self.add_argument(args, scalar)
            case Op.CALL:
                self.call(quad)
            case Op.INPUT | Op.OUTPUT:
                self.call_runtime(quad)
            case Op.RET:
                result = scalar_type(self.function.symbol.result)
                frame.do(f"ret {result} {frame.read(args[0], result)}" if args else "ret void")
                return False
            case Op.NEG:
                form = "fneg float" if scalar == FLOAT else "sub nsw i32 0," if quad.exact else "sub i32 0,"
                self.assign(quad, scalar, frame.compute(f"{form} {frame.read(args[0], scalar)}"))
            case Op.TOFLOAT:
                self.assign(quad, FLOAT, frame.compute(f"sitofp i32 {frame.read(args[0], INT)} to float"))
            case Op.TOINT:
                value = frame.compute(f"fptosi float {frame.read(args[0], FLOAT)} to i32")
                # Out of range, the result is some number; unfrozen, it would be poison.
                self.assign(
                    quad, INT, frame.compute(f"freeze i32 {value}") if self.module.optimise else value
                )
            case Op.BITCAST:
                other = INT if scalar == FLOAT else FLOAT
                self.assign(
                    quad, other, frame.compute(f"bitcast {scalar} {frame.read(args[0], scalar)} to {other}")
                )
            case Op.CLEAR:
                assert isinstance(args[0], Var)
                frame.do(frame.clearing(args[0], frame.address(args[0], ())))
            case Op.PUSH:
                frame.store_slot(quad.slot, scalar, frame.read(args[0], scalar))
            case Op.POP:
                self.assign(quad, scalar, frame.load_slot(quad.slot, scalar))
            case Op.UNKNOWN:
                raise ValueError("code in error cannot be compiled")
        return True

    def assign(self, quad: Quad, scalar: str, value: str) -> None:
        if quad.dest is not None:
            self.frame.write(quad.dest, scalar, value)

    def compare(self, quad: Quad, scalar: str) -> None:
        frame = self.frame
        left, right = frame.read(quad.args[0], scalar), frame.read(quad.args[1], scalar)
        condition = frame.compute(f"{_COMPARISONS[quad.op][scalar == FLOAT]} {scalar} {left}, {right}")
        if quad.dest is not None and frame.is_value(quad.dest):
            self.conditions[quad.dest] = condition
            if quad.dest not in self.used_as_number:
                return
        self.assign(quad, INT, frame.compute(f"zext i1 {condition} to i32"))

    def branch(self, quad: Quad, block: Block) -> None:
        assert quad.label is not None
        frame = self.frame
        target = self.targets[quad.label.number]
        frame.written.jump(target)
        if quad.op is Op.JMP:
            tags = self.loop_tags.get(target, "") if target <= block.number else ""
            frame.do(f"br label %{self.name(target)}", tags)
            return
        taken, following, tested = self.name(target), self.name(block.number + 1), quad.args[0]
        condition = self.conditions.get(tested) if isinstance(tested, Var) and _tests_truth(quad) else None
        if condition is None:
            value = frame.read(tested, INT)
            other = frame.read(quad.args[1], INT) if quad.op is Op.BEQ else "0"
            condition = frame.compute(f"icmp {'eq' if quad.op is Op.BEQ else 'ne'} i32 {value}, {other}")
        if quad.op is Op.BEZ:
            taken, following = following, taken
        frame.do(f"br i1 {condition}, label %{taken}, label %{following}")

    def add_argument(self, operands: tuple[Operand, ...], scalar: str) -> None:
        """A scalar, or an array and the subscripts of a row."""
        first = operands[0]
        if isinstance(first, Var) and first.type.dimensions:
            self.arguments.append(("ptr", self.frame.address(first, operands[1:])))
            self.argument_arrays.append(first)
        else:
            self.arguments.append(("i32 signext" if scalar == INT else FLOAT, self.frame.read(first, scalar)))

    def call(self, quad: Quad) -> None:
        assert quad.callee is not None
        module, name = self.module, quad.callee.name
        tags = "" if module.aliases is None else module.aliases.on_call(name, self.argument_arrays)
        symbol = module.user_function(quad.callee)
        if name == module.root:
            # The callee is this very code, which ignores these parameters.
            ignored = [entry[0] for entry in module.knowledge.constant_parameters]
            for index in (*ignored, *self.fixed):
                self.arguments[index] = (self.arguments[index][0], "poison")
        self.finish_call(quad, f"{result_type(quad.callee.result)} {symbol}", tags)

    def call_runtime(self, quad: Quad) -> None:
        callee = quad.callee
        assert callee is not None
        name = (
            f"@timer.{callee.name}.{quad.inlined.function if quad.inlined else self.function.key}.{quad.node}"
            if callee.name in TIMERS
            else f"@{callee.name}"
        )
        symbol = self.module.runtime_function(name, callee, quad.op is Op.INPUT)
        if callee.parameters is None:
            promoted = [
                ("double", self.frame.compute(f"fpext float {value} to double"))
                if form == FLOAT
                else (form, value)
                for form, value in self.arguments
            ]
            self.arguments = [("ptr", self.module.string(quad.text or b"")), *promoted]
            self.finish_call(quad, f"void (ptr, ...) {symbol}")
            return
        # The DAG may put an input between a call's PARAMs.
        waiting = self.arguments, self.argument_arrays
        self.arguments, self.argument_arrays = [], []
        for index, parameter in enumerate(callee.parameters):
            operands = quad.args[index:] if parameter.dimensions else quad.args[index : index + 1]
            self.add_argument(operands, scalar_type(parameter.base))
        self.finish_call(quad, f"{result_type(callee.result)} {symbol}")
        self.arguments, self.argument_arrays = waiting

    def finish_call(self, quad: Quad, target: str, tags: str = "") -> None:
        assert quad.callee is not None
        call = f"call {target}({', '.join([f'{form} {value}' for form, value in self.arguments])})"
        self.arguments, self.argument_arrays = [], []
        if quad.callee.result is Scalar.VOID:
            self.frame.do(call, tags)
        else:
            self.assign(quad, scalar_type(quad.callee.result), self.frame.compute(call, tags))
