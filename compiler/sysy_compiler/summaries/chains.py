"""Find chains: pure recursions of tail calls, whose path depends on one `int`, the key.

    int f(int n, int steps) { if (n == 1) return steps; return f(next(n), steps + 1); }

Here `steps` is an accumulator: it is only added to, passed on and returned. So `f(n, steps)` is
`f(n, 0)`, with `steps` added if the path ends in a return of it, and a table needs only the key.
"""

from typing import NamedTuple

from sysy_compiler.analysis.graphs import reachable
from sysy_compiler.semantics.values import Const, Type
from sysy_compiler.summaries.facts import Scan
from sysy_compiler.summaries.program import Summaries
from sysy_compiler.summaries.recursion import MAX_TUPLES
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Function, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.passes.tail_calls import self_calls
from sysy_compiler.tuples.passes.unshadowing import without_shadows

MAX_INPUTS = 4
MAX_CHAINED_FUNCTIONS = 10
"""In a program with more recursive functions than this, no chain gets a table, since each is large."""


class Chain(NamedTuple):
    key: int
    accumulator: int | None
    """Both are indices of parameters. The other parameters are passed on unchanged."""
    globals: tuple[tuple[str, Type], ...]
    """The scalars that it reads, and that may change between its calls."""


def find_chain(scan: Scan, summaries: Summaries) -> Chain | None:
    function, effects = scan.function, summaries.effects[scan.function.key]
    if not scan.is_recursive or len(function.quads) > MAX_TUPLES or not effects.changes_nothing:
        return None
    changing = tuple(
        (name, summaries.variables[name].type) for name in sorted(effects.reads & summaries.written)
    )
    inputs = [parameter.type for parameter in function.parameters] + [type_ for _, type_ in changing]
    if function.symbol.result is not Scalar.INT or scan.stack or len(inputs) > MAX_INPUTS:
        return None
    function = without_shadows(function)
    if any(type_.dimensions for type_ in inputs) or any(c.addends is None for c in self_calls(function)):
        return None
    calls = [call for call in scan.facts.calls if call.callee == function.key]
    varying = {index for call in calls for index, argument in call.scalars if argument != index}
    if any(function.parameters[index].type.base is not Scalar.INT for index in varying):
        return None
    accumulator = next((index for index in sorted(varying) if find_carriers(function, index)), None)
    keys = sorted(varying - {accumulator})
    if len(keys) != 1 or _only_shrinks(function, keys[0]):
        return None
    return Chain(keys[0], accumulator, changing)


def find_carriers(function: Function, index: int) -> set[Var] | None:
    """The variables that hold a parameter plus something. None if the parameter is no accumulator."""
    readers: dict[Operand, list[Var]] = {}
    for quad in function.quads:
        for operand in quad.args:
            readers.setdefault(operand, []).extend([quad.dest] if quad.dest else [])
    own = function.parameters[index]
    carriers = set(reachable([own], lambda variable: readers.get(variable, [])))
    if any(v.storage is Storage.GLOBAL or (v in function.parameters and v is not own) for v in carriers):
        return None
    calls = self_calls(function)
    if any(addend in carriers for call in calls for addend in call.addends or ()):
        return None  # The result would hold the parameter once for each such call.
    passing = {call.arguments[index] for call in calls}

    def is_allowed(quad: Quad) -> bool:
        carried = [operand in carriers for operand in quad.args]
        if quad in passing:
            return carried == [True]
        if quad.dest not in carriers:
            return quad.op is Op.RET or not any(carried)
        adds = quad.op in (Op.ASSIGN, Op.ADD) or (quad.op is Op.SUB and carried[0])
        return adds and sum(carried) == 1 and quad.type is Scalar.INT

    return carriers if all(map(is_allowed, function.quads)) else None


def _only_shrinks(function: Function, index: int) -> bool:
    """Whether the key is only stepped or divided. Such a recursion is short, or a counted loop."""
    passed = [call.arguments[index].args[0] for call in self_calls(function)]
    writers: dict[Operand | None, list[Quad]] = {}
    for quad in function.quads:
        writers.setdefault(quad.dest, []).append(quad)
    sources = reachable(passed, lambda operand: [a for quad in writers.get(operand, ()) for a in quad.args])
    return all(
        quad.op in (Op.ASSIGN, Op.DIV, Op.MOD, Op.SUB)
        or (quad.op is Op.ADD and any(isinstance(operand, Const) for operand in quad.args))
        for operand in sources
        for quad in writers.get(operand, ())
    )
