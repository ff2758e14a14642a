"""What an expression may read and write, to tell which operands could notice their order.

A set of places is a bit mask. Local scalars have no bit: no expression can change one.
"""

from sysy_compiler.semantics.runtime import is_input
from sysy_compiler.semantics.symbols import CheckedItem, FunctionSymbol, GlobalSymbol, Symbol
from sysy_compiler.syntax.tree import Access, Assignment, Call
from sysy_compiler.syntax.walk import ungrouped

_INPUT, _OUTPUT, _PARAMETERS, _LOCAL_ARRAYS = 1, 2, 4, 8


class Effects:
    def __init__(self) -> None:
        self._globals: dict[str, int] = {}
        self._global_arrays = 0
        self._functions: dict[str, tuple[int, int]] = {}

    def add_global(self, symbol: GlobalSymbol) -> None:
        bit = self._globals[symbol.name] = _LOCAL_ARRAYS << len(self._globals) + 1
        if symbol.type.dimensions:
            self._global_arrays |= bit

    def add_function(self, name: str, item: CheckedItem) -> None:
        """Its callees are known already, but for itself."""
        reads = writes = 0
        calls = []
        for node in item.parsed.nodes:
            if isinstance(node, Access) and node.id in item.symbols:
                reads |= self.place(item.symbols[node.id])
            elif isinstance(node, Assignment):
                writes |= self.place(item.symbols[node.target.id])
            elif isinstance(node, Call):
                calls.append(node)
        while self._functions.get(name) != (found := (reads & ~_LOCAL_ARRAYS, writes & ~_LOCAL_ARRAYS)):
            self._functions[name] = found
            for call in calls:
                call_reads, call_writes = self.of_call(call, item)
                reads, writes = reads | call_reads, writes | call_writes

    def place(self, symbol: Symbol) -> int:
        if isinstance(symbol, GlobalSymbol):
            return self._globals[symbol.name]
        if isinstance(symbol, FunctionSymbol) or not symbol.type.dimensions:
            return 0
        return _PARAMETERS if symbol.is_parameter else _LOCAL_ARRAYS

    def of_call(self, call: Call, item: CheckedItem) -> tuple[int, int]:
        """What the callee reads and writes, in the caller's terms."""
        function = item.symbols[call.id]
        assert isinstance(function, FunctionSymbol)
        if not function.is_runtime:
            reads, writes = self._functions[function.name]
        elif is_input(function):
            reads, writes = 0, _INPUT | _PARAMETERS
        else:
            reads, writes = _PARAMETERS, _OUTPUT
        passed = 0
        for argument, parameter in zip(call.arguments, function.parameters or (), strict=False):
            if parameter.dimensions:
                passed |= self.place(item.symbols[ungrouped(argument).id])
        return _substitute(reads, passed), _substitute(writes, passed)

    def overlap(self, first: int, second: int) -> bool:
        """An array parameter may be any global array."""
        return bool((first | self._global_arrays if first & _PARAMETERS else first) & second) or bool(
            second & _PARAMETERS and first & self._global_arrays
        )


def _substitute(places: int, passed: int) -> int:
    return places & ~_PARAMETERS | passed if places & _PARAMETERS else places
