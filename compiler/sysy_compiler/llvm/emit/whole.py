"""The `llvm-module` stage: the program as one plain module, such as a course asks a compiler to write.

It has the user's names, and no metadata or optimisation. Everything but `main` is private, so a program's
own `memset` is never taken for the C library's. Each item is written alone, and the file is their sum.
"""

from sysy_compiler.llvm.emit.body import TIMERS, BodyWriter
from sysy_compiler.llvm.emit.frame import Frame
from sysy_compiler.llvm.emit.module import Module
from sysy_compiler.llvm.spelling import (
    initialiser,
    literal,
    parameter_type,
    result_type,
    scalar_type,
    storage_type,
)
from sysy_compiler.semantics.runtime import RUNTIME
from sysy_compiler.semantics.symbols import FunctionSymbol, GlobalSymbol
from sysy_compiler.semantics.values import INT_TYPE, Contents, Type, element_count
from sysy_compiler.syntax.positions import LINE_MARK, Listing, Position
from sysy_compiler.tuples.ir import Function, Inlined, Quad
from sysy_compiler.tuples.passes.blocks import split_blocks
from sysy_compiler.tuples.passes.constants import remove_constants
from sysy_compiler.tuples.passes.unshadowing import unshadow_function

_MOST_ZEROS = 64
"""A longer run of zeros in an array is written as one `zeroinitializer`."""

_LIBRARY = {f"_sysy_{name}" if name in TIMERS else name: function for name, function in RUNTIME.items()}


def _symbol(name: str) -> str:
    return f"@{name}.sy" if name in _LIBRARY else f"@{name}"


def show_declarations() -> Listing:
    listing = Listing()
    for name, function in _LIBRARY.items():
        types = (INT_TYPE,) if function.name in TIMERS else function.parameters  # A timer is given its line.
        parameters = "ptr, ..." if types is None else ", ".join(map(parameter_type, types))
        listing.add(f"declare {result_type(function.result)} @{name}({parameters})")
    listing.add("declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)")
    return listing


def define_global(variable: GlobalSymbol) -> str:
    type_, contents = variable.type, variable.contents
    if type_.dimensions:
        value = _array_value(type_, contents)
    else:
        value = f"{storage_type(type_)} {literal(type_.base, contents[0][1] if contents else 0)}"
    kind = "constant" if variable.is_const else "global"
    return f"{_symbol(variable.name)} = private {kind} {value}, align 4"


def _array_value(array: Type, contents: Contents) -> str:
    """Its type and value. An array with long runs of zeros becomes a packed structure of shorter arrays."""
    length, element = element_count(array.dimensions), scalar_type(array.base)
    parts: list[tuple[int, list[tuple[int, int]]]] = [(0, [])]  # Each has its start, and its elements.
    written = 0
    for index, bits in (*contents, (length, 0)):
        if index - written > _MOST_ZEROS:
            parts += [(written, []), (index, [])]
        if index < length:
            parts[-1][1].append((index - parts[-1][0], bits))
        written = index + 1
    types, values = [], []
    for (start, elements), (end, _) in zip(parts, [*parts[1:], (length, [])], strict=True):
        if end > start or len(parts) == 1:
            types.append(f"[{end - start} x {element}]")
            values.append(f"{types[-1]} {initialiser(Type(array.base, (end - start,)), tuple(elements))}")
    return values[0] if len(values) == 1 else f"<{{ {', '.join(types)} }}> <{{ {', '.join(values)} }}>"


def show_definition(lowered: Function) -> Listing:
    """The function's strings and constant arrays, and then the function."""
    graph = split_blocks(unshadow_function(remove_constants(lowered)))
    module = _PlainModule([graph.function], None)
    writer = _PlainWriter(module, graph)
    lines, frame = writer.write(), writer.frame
    listing, node = Listing(), graph.function.quads[0].node
    for line in ("", *module.data.values()):
        listing.add(line)
    code_start = len(lines) - len(frame.code) - 1
    for number, line in enumerate(lines, -code_start):
        node = frame.nodes.get(number, node)
        listing.add(line, Position(lowered.key, node) if line else None)
    return listing


class _PlainModule(Module):
    """Globals and functions are declared by other items."""

    def global_variable(self, name: str, type_: Type) -> str:
        return _symbol(name)

    def user_function(self, function: FunctionSymbol) -> str:
        return _symbol(function.name)


class _PlainFrame(Frame):
    def __init__(self, module: Module, function: Function, quads: list[Quad]) -> None:
        super().__init__(module, function, quads)
        self.nodes: dict[int, int] = {}
        """By index in `code`, the syntax node of the instructions that start there."""

    def move_to(
        self, node: int, inlined: Inlined | None = None, has_mentions: bool = True, moved: bool = False
    ) -> None:
        self.nodes[len(self.code)] = node


class _PlainWriter(BodyWriter):
    frame: _PlainFrame

    def new_frame(self, quads: list[Quad]) -> Frame:
        return _PlainFrame(self.module, self.function, quads)

    def header(self, parameters: str) -> str:
        name, result = self.function.key, result_type(self.function.symbol.result)
        if name == "main":
            return f"define {result} @main({parameters}) {{"
        return f"define private {result} {_symbol(name)}({parameters}) nobuiltin {{"

    def call_runtime(self, quad: Quad) -> None:
        if quad.callee and quad.callee.name in TIMERS:
            self.frame.do(f"call void @_sysy_{quad.callee.name}(i32 signext {LINE_MARK})")
        else:
            super().call_runtime(quad)
