"""Say in LLVM's attributes what the summaries know of a function."""

from sysy_compiler.semantics.symbols import FunctionSymbol
from sysy_compiler.summaries.unit import Callee

ALWAYS = "nofree nosync nounwind"
"""True of every SysY function and of the runtime library."""

DEFINITION = f'{ALWAYS} "no-builtin-strlen" "no-builtin-wcslen" "tune-cpu"="sifive-7-series"'
"""Loops must not become calls into the C library, but for `memset`, `memcpy` and `memmove`."""

INLINE_FIRST = "alwaysinline"
INLINE_LATER = "inlinehint"
"""For a pure function with a loop. While it is still a call, LLVM can merge it or move it out of a loop."""

_ACCESS = {(False, False): "none", (True, False): "read", (False, True): "write", (True, True): "readwrite"}
_POINTER = {
    (False, False): " readnone",
    (True, False): " readonly",
    (False, True): " writeonly",
    (True, True): "",
}


def of_effects(callee: Callee, fixed: frozenset[int] = frozenset()) -> str:
    """The parameters in `fixed` have been replaced by globals.

    The runtime's own state is memory that LLVM calls inaccessible. Every function is said to read it,
    so that no call, however pure, is moved across `starttime()` or `stoptime()`, which write it.
    """
    reads = callee.reads_globals or not fixed.isdisjoint(callee.parameters_read)
    writes = callee.writes_globals or not fixed.isdisjoint(callee.parameters_written)
    arguments = _ACCESS[bool(callee.parameters_read), bool(callee.parameters_written)]
    hidden = _ACCESS[True, callee.does_io]
    memory = f"memory({_ACCESS[reads, writes]}, argmem: {arguments}, inaccessiblemem: {hidden})"
    return f"willreturn {memory}" if callee.returns else memory


def of_pointer(callee: Callee | None, index: int) -> str:
    """No SysY function can keep an array's address."""
    if callee is None:
        return " captures(none)"
    return _POINTER[index in callee.parameters_read, index in callee.parameters_written] + " captures(none)"


def runtime_effects(symbol: FunctionSymbol, is_input: bool) -> Callee:
    """Input may fill only part of its array, so it counts as reading it too."""
    if symbol.parameters is None:
        arrays: tuple[int, ...] = (0,)
    else:
        arrays = tuple(index for index, parameter in enumerate(symbol.parameters) if parameter.dimensions)
    return Callee(symbol.name, False, False, arrays, arrays if is_input else (), True, True, ())
