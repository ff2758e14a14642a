"""What the bodies of one module share: declarations, constants, attribute groups and metadata."""

from sysy_compiler.llvm.emit import attributes
from sysy_compiler.llvm.emit.aliases import AliasClasses
from sysy_compiler.llvm.emit.metadata import Metadata
from sysy_compiler.llvm.spelling import (
    DATA_LAYOUT,
    TRIPLE,
    initialiser,
    parameter_type,
    quoted,
    result_type,
    storage_type,
)
from sysy_compiler.semantics.symbols import FunctionSymbol
from sysy_compiler.semantics.values import Contents, Type
from sysy_compiler.summaries.unit import Callee, Knowledge
from sysy_compiler.tuples.ir import Function

MAX_TUPLES_WITH_VARIABLES = 5000
"""In a larger function, following the values of variables costs too much."""


class Module:
    def __init__(self, bodies: list[Function], knowledge: Knowledge | None) -> None:
        self.root = bodies[-1].key
        self.optimise = knowledge is not None
        self.keeps_variables = len(bodies[-1].quads) <= MAX_TUPLES_WITH_VARIABLES
        self.knowledge = knowledge or Knowledge()
        self.metadata = Metadata()
        self.aliases = AliasClasses(bodies, self.knowledge, self.metadata) if self.optimise else None
        self.constant_globals = dict(self.knowledge.constant_globals)
        self.callees = {callee.name: callee for callee in self.knowledge.callees}
        self.defined = {body.key for body in bodies}
        self.data: dict[str, str] = {}
        self._declarations: dict[str, str] = {}
        self._groups: dict[str, int] = {}

    def attribute_group(self, text: str) -> str:
        return f"#{self._groups.setdefault(text, len(self._groups))}"

    def global_variable(self, name: str, type_: Type) -> str:
        symbol = f"@var.{name}"
        if symbol not in self.data:
            stored = storage_type(type_)
            contents = self.constant_globals.get(name)
            if contents is not None:
                form = f"available_externally dso_local constant {stored} {initialiser(type_, contents)}"
            else:
                form = (
                    f"external dso_local {'constant' if name in self.constant_globals else 'global'} {stored}"
                )
            self.data[symbol] = f"{symbol} = {form}, align 4"
        return symbol

    def constant_array(self, type_: Type, contents: Contents) -> str:
        return self._private("const", f"{storage_type(type_)} {initialiser(type_, contents)}, align 4")

    def string(self, text: bytes) -> str:
        terminated = text + b"\0"
        return self._private("str", f"[{len(terminated)} x i8] c{quoted(terminated)}, align 1")

    def _private(self, kind: str, value: str) -> str:
        symbol = f"@{kind}.{self.root}.{len(self.data)}"
        self.data[symbol] = f"{symbol} = private unnamed_addr constant {value}"
        return symbol

    def static_array(self, name: str, type_: Type) -> str:
        symbol = f"@{name}.{self.root}.{len(self.data)}"
        self.data[symbol] = f"{symbol} = private global {storage_type(type_)} zeroinitializer, align 8"
        return symbol

    def user_function(self, function: FunctionSymbol) -> str:
        symbol = f"@fn.{function.name}"
        if function.name not in self.defined and symbol not in self._declarations:
            self._declare(symbol, function, self.callees.get(function.name))
        return symbol

    def runtime_function(self, symbol: str, function: FunctionSymbol, is_input: bool) -> str:
        if symbol not in self._declarations:
            self._declare(symbol, function, attributes.runtime_effects(function, is_input))
        return symbol

    def memset(self) -> str:
        symbol = "@llvm.memset.p0.i64"
        self._declarations[symbol] = f"declare void {symbol}(ptr, i8, i64, i1)"
        return symbol

    def side_effect(self) -> str:
        """A call that makes no code. LLVM does not assume that a loop with a side effect ends."""
        symbol = "@llvm.sideeffect"
        self._declarations[symbol] = f"declare void {symbol}()"
        return symbol

    def _declare(self, symbol: str, function: FunctionSymbol, effects: Callee | None) -> None:
        if function.parameters is None:
            parameters = [f"ptr{attributes.of_pointer(effects, 0)}", "..."]
        else:
            parameters = [
                parameter_type(type_) + (attributes.of_pointer(effects, index) if type_.dimensions else "")
                for index, type_ in enumerate(function.parameters)
            ]
        known = "" if effects is None else f" {attributes.of_effects(effects)}"
        group = self.attribute_group(attributes.ALWAYS + known)
        result = result_type(function.result)
        self._declarations[symbol] = f"declare dso_local {result} {symbol}({', '.join(parameters)}) {group}"

    def text(self, bodies: list[list[str]]) -> str:
        sections = [
            [f'target datalayout = "{DATA_LAYOUT}"', f'target triple = "{TRIPLE}"'],
            list(self.data.values()),
            *bodies,
            list(self._declarations.values()),
            [f"attributes #{number} = {{ {text} }}" for text, number in self._groups.items()],
            self.metadata.lines(),
        ]
        return "\n\n".join("\n".join(section) for section in sections if section) + "\n"
