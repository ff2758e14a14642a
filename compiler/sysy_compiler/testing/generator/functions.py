"""Function definitions: pure or not, recursive or not, with few or many parameters."""

from dataclasses import replace

from sysy_compiler.testing.generator.declarations import dimension, new_name
from sysy_compiler.testing.generator.draft import Array, Callee, Draft, Frame, Scalar
from sysy_compiler.testing.generator.expressions import arguments, condition, expression
from sysy_compiler.testing.generator.features import Feature
from sysy_compiler.testing.generator.observing import SUM, absorb, absorb_scope
from sysy_compiler.testing.generator.statements import leave, statements
from sysy_compiler.testing.generator.terms import Term, binary, stored, type_name


def open_sum(draft: Draft) -> None:
    draft.line(f"int sum = {expression(draft, False, 1)};")
    draft.declare(Scalar(SUM, writable=False, pinned=True))


def _parameter(draft: Draft, is_float: bool, array_share: float) -> Scalar | Array:
    random = draft.random
    models = [array for array in draft.arrays() if not array.is_const]
    if models and draft.chance(array_share):
        # The last is often a parameter itself, and two of one shape can be the same array.
        model = models[-1] if draft.chance(0.4) else random.choice(models)
        first, *rest = model.shape[random.randrange(len(model.shape)) :]
        shape = (random.randint((first + 1) // 2, first) if first < 100 else 16, *rest)
        return Array(draft.fresh("p"), model.is_float, shape)
    name = new_name(draft, "x")
    if not is_float and draft.chance(0.2):
        return Scalar(Term(name, False, 0, random.choice((1, 3, 7, 12))), writable=False)
    return Scalar(stored(name, is_float))


def _parameters(draft: Draft, depth: Scalar | None) -> tuple[list[Scalar | Array], str]:
    """Choose the parameters, and write them as in the function's heading."""
    if draft.chance(0.25 if draft.is_large else 0.08):
        counts = draft.random.choice(((10, 0), (9, 9), (2, 11), (13, 12), (5, 18)))
        kinds = [False] * counts[0] + [Feature.FLOATS in draft.features] * counts[1]
        draft.random.shuffle(kinds)
    else:
        kinds = [draft.wants_float() for _ in range(draft.random.randint(0, 5))]
    draft.scopes.append({})
    parameters: list[Scalar | Array] = [depth] if depth else []
    texts = ["int depth"] if depth else []
    for is_float in kinds:
        parameter = _parameter(draft, is_float, 0.1 if len(kinds) > 5 else 0.45)
        if isinstance(parameter, Array):
            inner = "".join(dimension(draft, length) for length in parameter.shape[1:])
            texts.append(f"{type_name(parameter.is_float)} {parameter.name}[]{inner}")
        else:
            texts.append(f"{type_name(parameter.term.is_float)} {parameter.name}")
        parameters.append(parameter)
        draft.declare(parameter)
    draft.scopes.pop()
    return parameters, ", ".join(texts)


def _self_call(draft: Draft, callee: Callee) -> Term:
    rest = arguments(draft, replace(callee, parameters=callee.parameters[1:]), 1)
    assert rest is not None, "a function's own array parameters are never hidden at its top level"
    return replace(callee.result or Term(""), text=f"{callee.name}({', '.join(['depth - 1', *rest])})")


def _recurse(draft: Draft, callee: Callee, ways: int) -> None:
    """Call the function itself at most `ways` times, the last perhaps in tail position."""
    is_tail = callee.result is not None and draft.chance(0.5)
    for _ in range(ways - is_tail):
        with draft.block(f"if ({condition(draft)})" if draft.chance(0.3) else ""):
            result = _self_call(draft, callee)
            if callee.result is None:
                draft.line(f"{result};")
            else:
                absorb(draft, [result])
        statements(draft, draft.random.randint(0, 1))
    absorb_scope(draft)
    if not is_tail:
        leave(draft)
        return
    result = _self_call(draft, callee)
    if not result.is_float and draft.chance(0.6):
        result = binary(result, draft.random.choice("++*-"), SUM)
    draft.line(f"return {result};")


def function(draft: Draft) -> None:
    random = draft.random
    pure = draft.chance(0.4)
    result = stored("", draft.wants_float()) if pure or draft.chance(0.65) else None
    ways = random.choice((0, 0, 0, 0, 1, 1, 2))
    deepest = random.randint(2, 4 if ways == 2 else 12)
    calls = {0: 1, 1: deepest + 1, 2: 2 ** (deepest + 1)}[ways]
    depth = Scalar(Term("depth", False, 0, deepest), writable=False, pinned=True) if ways else None
    room = draft.amount((1, 4), (1, 16))
    draft.frame = Frame(pure, result, budget=8000 // calls, room=room)

    parameters, heading = _parameters(draft, depth)
    signature = tuple(p if isinstance(p, Array) else p.term for p in parameters)
    callee = Callee(draft.fresh("f"), result, signature, 0, pure)
    with draft.block(f"{type_name(result.is_float) if result else 'void'} {callee.name}({heading})"):
        for parameter in parameters:
            draft.declare(parameter)
        open_sum(draft)
        if ways:
            with draft.block("if (depth <= 0)"):
                leave(draft)
        while draft.frame.room > 0:
            statements(draft, 1)
        if ways:
            _recurse(draft, callee, ways)
        else:
            absorb_scope(draft)
            leave(draft)
    draft.line("")
    draft.callees.append(replace(callee, cost=draft.frame.cost * calls))
