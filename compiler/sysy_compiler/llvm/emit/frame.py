"""Where one function's variables live, and the instructions that read and write them.

A temporary that is set once is an SSA value. Any other local scalar has a stack slot for each type
that it takes, which LLVM's passes turn into values.
"""

from collections import Counter
from collections.abc import Sequence

from sysy_compiler.llvm.emit.module import Module
from sysy_compiler.llvm.emit.undefined import WrittenSlots
from sysy_compiler.llvm.spelling import FLOAT, MAX_NAME, literal, row_type, scalar_type, storage_type
from sysy_compiler.semantics.values import Const, Contents, element_count
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Function, Inlined, Operand, Quad, Storage, Var

MAX_PRINTED_ZEROS = 4096
"""A local constant array with more zeros than this is built on the stack, to keep the text small."""


class Frame:
    def __init__(self, module: Module, function: Function, quads: Sequence[Quad]) -> None:
        self._module = module
        self.subprogram = self._scope = module.metadata.subprogram(function.key)
        self.allocations: list[str] = []
        self.prologue: list[str] = []
        self.code: list[str] = []
        self.suffix = ""
        """The position of the instructions now being written."""
        self.node = -1
        """Their syntax node, if the variables that they read and write stand in the source."""
        self.arrays: dict[Var, str] = {}
        self.written = WrittenSlots()
        self._location = ""
        self._inlined: Inlined | None = None
        self._locations: dict[tuple[int, Inlined | None, bool], str] = {}
        self._scopes: dict[Inlined | None, str] = {None: self.subprogram}
        self._count = 0
        self._slots: dict[tuple[Var | int, str], str] = {}
        self._values: dict[Var, str] = {}
        self._held: dict[str, str] = {}
        """What this block last put in or took from each slot."""
        self._writes = Counter(quad.dest for quad in quads)

    def _locate(self, node: int, inlined: Inlined | None, moved: bool = False) -> str:
        metadata = self._module.metadata
        if (node, inlined, moved) not in self._locations:
            if inlined is not None and inlined not in self._scopes:
                self._scopes[inlined] = metadata.subprogram(inlined.function)
            call = "" if inlined is None else self._locate(inlined.call, inlined.outer)
            self._locations[node, inlined, moved] = metadata.location(
                self._scopes[inlined], node, call, moved
            )
        return self._locations[node, inlined, moved]

    def move_to(
        self, node: int, inlined: Inlined | None = None, has_mentions: bool = True, moved: bool = False
    ) -> None:
        self._location = self._locate(node, inlined, moved)
        self._scope, self._inlined = self._scopes[inlined], inlined
        self.suffix, self.node = f", !dbg {self._location}", node if has_mentions else -1

    def begin_block(self, name: str) -> None:
        self.code += ("", f"{name}:")
        self._held.clear()

    def do(self, instruction: str, tags: str = "") -> None:
        self.code.append(f"  {instruction}{self.suffix}{tags}")

    def compute(self, instruction: str, tags: str = "") -> str:
        self._count += 1
        name = f"%t{self._count}"
        self.code.append(f"  {name} = {instruction}{self.suffix}{tags}")
        return name

    def tags(self, variable: Var) -> str:
        aliases = self._module.aliases
        return "" if aliases is None else aliases.on_access(variable)

    def read(self, operand: Operand, scalar: str) -> str:
        if isinstance(operand, Const):
            return literal(operand.type, operand.bits)
        value = self._values.get(operand)
        if value is not None:
            return value
        contents = operand.contents
        if contents is None and operand.storage is Storage.GLOBAL:
            contents = self._module.constant_globals.get(operand.name)
            if contents is None:
                address = self._module.global_variable(operand.name, operand.type)
                return self.compute(f"load {scalar}, ptr {address}, align 4", self.tags(operand))
        if contents is not None:
            return literal(operand.type.base, contents[0][1] if contents else 0)
        return self._mention(operand, "", scalar, self.load_slot(operand, scalar))

    def write(self, variable: Var, scalar: str, value: str) -> None:
        if self.is_value(variable):
            self._values[variable] = value
        elif variable.storage is Storage.GLOBAL:
            address = self._module.global_variable(variable.name, variable.type)
            self.do(f"store {scalar} {value}, ptr {address}, align 4", self.tags(variable))
        else:
            self.store_slot(variable, scalar, self._mention(variable, "=", scalar, value))

    def _mention(self, variable: Var, mark: str, scalar: str, value: str) -> str:
        """Have LLVM follow the value that this tuple reads, or with the mark `=` writes.

        After inlining, a callee's tuple may name its caller's variable, or the other way round. That is
        no mention, since the name means something else there.
        """
        is_own = variable.node >= 0 and variable.inlined == self._inlined
        if self.node >= 0 and self._module.keeps_variables and is_own:
            described = self._module.metadata.mention(self._scope, variable.name + mark, self.node, scalar)
            self.code.append(
                f"    #dbg_value({scalar} {value}, {described}, !DIExpression(), {self._location})"
            )
        return value

    def is_value(self, variable: Var) -> bool:
        return variable.storage is Storage.TEMPORARY and self._writes[variable] == 1

    def load_slot(self, owner: Var | int, scalar: str) -> str:
        """`owner` is a variable, or the number of a PUSH's slot."""
        slot = self._slot(owner, scalar)
        value = self._held.get(slot)
        if value is None:
            value = self.compute(f"load {scalar}, ptr {slot}, align 4")
            if self._module.optimise:
                self._held[slot] = value
                if not self.written.is_written(slot):
                    self._start_at_zero(slot, scalar)
        return value

    def _start_at_zero(self, slot: str, scalar: str) -> None:
        """LLVM would take a branch on an undefined value as proof that the code is never run."""
        zero = literal(Scalar.FLOAT if scalar == FLOAT else Scalar.INT, 0)
        self.prologue.append(f"  store {scalar} {zero}, ptr {slot}, align 4")
        self.written.write_on_entry(slot)

    def store_slot(self, owner: Var | int, scalar: str, value: str) -> None:
        slot = self._slot(owner, scalar)
        self.do(f"store {scalar} {value}, ptr {slot}, align 4")
        if self._module.optimise:
            self._held[slot] = value
            self.written.write(slot)

    def _slot(self, owner: Var | int, scalar: str) -> str:
        slot = self._slots.get((owner, scalar))
        if slot is not None:
            return slot
        variable = owner if isinstance(owner, Var) and owner.storage is not Storage.TEMPORARY else None
        stem = variable.name[:MAX_NAME] if variable else "saved" if isinstance(owner, int) else "joined"
        slot = self._slots[owner, scalar] = f"%{stem}.addr.{len(self.allocations)}"
        self.allocations.append(f"  {slot} = alloca {scalar}, align 4")
        return slot

    def address(self, array: Operand, subscripts: Sequence[Operand]) -> str:
        """Of an element or a row."""
        assert isinstance(array, Var)
        base = self.arrays.get(array)
        if base is None:
            base = self.arrays[array] = self._place_array(array)
        if not subscripts:
            return base
        indices = ""
        for subscript in subscripts:
            index = self.read(subscript, "i32")
            if index[0] == "%":
                index = self.compute(f"sext i32 {index} to i64")
            indices += f", i64 {index}"
        return self.compute(f"getelementptr inbounds {row_type(array.type)}, ptr {base}{indices}")

    def clearing(self, array: Var, address: str) -> str:
        size = 4 * element_count(array.type.dimensions)
        return f"call void {self._module.memset()}(ptr align 8 {address}, i8 0, i64 {size}, i1 false)"

    def _place_array(self, array: Var) -> str:
        if array.storage is Storage.GLOBAL:
            return self._module.global_variable(array.name, array.type)
        if array.storage is Storage.STATIC:
            return self._module.static_array(array.name, array.type)
        contents = array.contents
        if contents is not None and element_count(array.type.dimensions) - len(contents) <= MAX_PRINTED_ZEROS:
            return self._module.constant_array(array.type, contents)
        address = f"%{array.name[:MAX_NAME]}.addr.{len(self.allocations)}"
        self.allocations.append(f"  {address} = alloca {storage_type(array.type)}, align 8")
        if contents is not None:
            self._fill(array, address, contents)
        return address

    def _fill(self, array: Var, address: str, contents: Contents) -> None:
        element = scalar_type(array.type.base)
        self.prologue.append(f"  {self.clearing(array, address)}")
        for index, bits in contents:
            self.prologue += (
                f"  {address}.{index} = getelementptr inbounds {element}, ptr {address}, i64 {index}",
                f"  store {element} {literal(array.type.base, bits)}, ptr {address}.{index}, align 4",
            )
