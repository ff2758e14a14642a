"""Expressions and conditions without effects."""

from dataclasses import replace

from sysy_compiler.testing.generator.draft import Array, Callee, Draft, Scalar
from sysy_compiler.testing.generator.literals import divisor, literal
from sysy_compiler.testing.generator.terms import (
    FINITE_FLOAT,
    Binding,
    Term,
    as_int,
    binary,
    integer,
    negate,
    real,
    storable,
    stored,
    within,
)

RELATIONS = ("<", "<=", ">", ">=", "==", "!=")


def expression(draft: Draft, is_float: bool, depth: int = 2) -> Term:
    if depth <= 0 or draft.chance(0.12):
        return leaf(draft, is_float)
    if draft.chance(0.12) and (call := _pure_call(draft, is_float, depth - 1)):
        return call
    if draft.chance(0.15) and (arrays := draft.arrays(is_float)):
        return element(draft, draft.random.choice(arrays), depth - 1)
    if draft.chance(0.06):
        return negate(expression(draft, is_float, depth - 1))
    return _float_operation(draft, depth - 1) if is_float else _int_operation(draft, depth - 1)


def value_for(draft: Draft, is_float: bool, depth: int = 2) -> Term:
    """What to store in a variable of the given type: now and then a value of the other type."""
    converted = draft.chance(draft.float_share / 3)
    return storable(expression(draft, is_float != converted, depth), is_float)


def leaf(draft: Draft, is_float: bool) -> Term:
    if draft.chance(0.2) and (arrays := draft.arrays(is_float)):
        return element(draft, draft.random.choice(arrays), 0)
    if draft.chance(0.8) and (scalars := draft.scalars(is_float)):
        return draft.random.choice(scalars[-5:] if draft.chance(0.6) else scalars).term
    return literal(draft, is_float)


def _int_operation(draft: Draft, depth: int) -> Term:
    random = draft.random
    if draft.chance(draft.float_share / 5):
        return as_int(expression(draft, True, depth))
    if draft.extended and draft.chance(0.15):
        relation = random.choice((*RELATIONS, "&&", "||"))
        truth = f"{leaf(draft, False)} {relation} {leaf(draft, draft.wants_float())}"
        return Term(f"({truth})" if draft.chance(0.6) else f"!({condition(draft, depth)})", low=0, high=1)
    left = expression(draft, False, depth)
    operator = random.choice("+++--**/%")
    if operator not in "/%":
        return binary(left, operator, expression(draft, False, depth))
    if draft.chance(0.75):
        return binary(left, operator, divisor(random))
    size = random.choice((3, 16, 1000, 1 << 20))
    right = binary(expression(draft, False, depth), "%", size)
    return binary(
        left, operator, binary(right, "+", size) if draft.chance(0.7) else binary(right, "-", size + 1)
    )


def _float_operation(draft: Draft, depth: int) -> Term:
    left = expression(draft, True, depth)
    operator = draft.random.choice("++--**/")
    if operator == "/":
        small = leaf(draft, True)
        constant = real(draft.random.choice(("2.0", "3.0", "10.0", "1.7", "0x1p4")))
        return binary(left, "/", constant if draft.chance(0.6) else binary(binary(small, "*", small), "+", 1))
    right = expression(draft, draft.chance(0.75), depth)
    if not right.is_float and draft.chance(0.7):
        right = binary(right, "%", 100)
    if operator != "-" and draft.chance(0.5):
        left, right = right, left
    result = binary(left, operator, right)
    return result if result.magnitude <= FINITE_FLOAT else binary(left, "-", right)


def subscript(draft: Draft, length: int, depth: int) -> Term:
    """An index below `length`; where it can be, an affine function of loop counters."""
    random = draft.random
    narrow = [s.term for s in draft.scalars(False) if 0 < s.term.high - s.term.low < length]
    if narrow and draft.chance(0.8):
        index = random.choice(narrow[-3:])
        scaled = binary(index, "*", random.choice((2, 3, -1, *draft.widths)))
        for wider in (scaled, binary(scaled, "+", random.choice(narrow))):
            if wider.high - wider.low < length and not wider.wraps and draft.chance(0.4):
                index = wider
        least, most = -index.low, length - 1 - index.high
        offset = 0 if least <= 0 <= most and draft.chance(0.6) else random.randint(least, most)
        if abs(offset) < 1 << 30:
            return binary(index, "+" if offset > 0 else "-", abs(offset)) if offset else index
    if draft.chance(0.5):
        return integer(random.randrange(length))
    scalars = draft.scalars(False)
    if depth > 0 or not scalars:
        return within(expression(draft, False, depth), 0, length - 1)
    return within(random.choice(scalars).term, 0, length - 1)


def _subscripted(draft: Draft, name: str, lengths: tuple[int, ...], depth: int) -> str:
    return name + "".join(f"[{subscript(draft, length, depth)}]" for length in lengths)


def element(draft: Draft, array: Array, depth: int = 1) -> Term:
    return stored(_subscripted(draft, array.name, array.shape, depth), array.is_float)


def arguments(draft: Draft, callee: Callee, depth: int) -> list[str] | None:
    """Arguments for a call, or None if an array that it needs is hidden."""
    texts: list[str] = []
    passed: list[Array] = []
    for parameter in callee.parameters:
        if isinstance(parameter, Array):
            fitting = [array for array in draft.arrays(parameter.is_float) if _fits(array, parameter)]
            if not fitting:
                return None
            aliases = [array for array in fitting if array in passed]
            array = draft.random.choice(aliases if aliases and draft.chance(0.5) else fitting)
            passed.append(array)
            texts.append(_subscripted(draft, array.name, array.shape[: -len(parameter.shape)], 0))
        elif parameter.is_float or parameter.high - parameter.low >= 1 << 31:
            texts.append(
                value_for(draft, parameter.is_float, depth if len(callee.parameters) < 6 else 0).text
            )
        elif draft.chance(0.4):
            texts.append(str(parameter.high))
        else:
            texts.append(within(expression(draft, False, depth), parameter.low, parameter.high).text)
    return texts


def _fits(array: Array, parameter: Array) -> bool:
    rank = len(parameter.shape)
    tail = array.shape[-rank:]
    is_shaped = len(tail) == rank and tail[0] >= parameter.shape[0] and tail[1:] == parameter.shape[1:]
    return is_shaped and not array.is_const


def call(draft: Draft, callee: Callee, depth: int = 1) -> Term | None:
    draft.frame.cost += callee.cost * draft.frame.repeats
    texts = arguments(draft, callee, depth)
    if texts is None:
        return None
    return replace(callee.result or Term(""), text=f"{callee.name}({', '.join(texts)})")


def _pure_call(draft: Draft, is_float: bool, depth: int) -> Term | None:
    callees = [
        callee
        for callee in draft.callees
        if callee.pure and callee.result and callee.result.is_float == is_float and draft.affords(callee.cost)
    ]
    return call(draft, draft.random.choice(callees), depth) if callees else None


def beside_effect(draft: Draft, is_float: bool) -> Term:
    """An expression that no call can change, so that either may be evaluated first."""
    with draft.only(lambda variable: isinstance(variable, Scalar) and not variable.is_global):
        return expression(draft, is_float, 1)


def comparison(draft: Draft, depth: int = 1) -> str:
    random = draft.random
    is_float = draft.wants_float()
    left = expression(draft, is_float, depth)
    match random.randrange(8):
        case 0:
            tested = left if is_float else binary(left, "%", random.randint(2, 4))
            return random.choice((tested.text, f"!{tested.bound_at(Binding.ATOM)}"))
        case 1 | 2 if not is_float:
            remainder = binary(left, "%", random.choice((2, 2, 3, 4, 8)))
            return f"{remainder} {random.choice(RELATIONS[3:])} {random.randint(0, 1)}"
        case 3:
            return f"{left} {random.choice(RELATIONS[:4])} 0"
        case 4 if draft.chance(0.3):
            a, b, c = (leaf(draft, is_float) for _ in range(3))
            return f"{left} < {a} {random.choice(RELATIONS[4:])} {b} >= {c}"
        case _:
            right = expression(draft, is_float and draft.chance(0.8), depth)
            return f"{left} {random.choice(RELATIONS)} {right}"


def condition(draft: Draft, depth: int = 1) -> str:
    text = comparison(draft, depth)
    while draft.chance(0.3):
        if draft.extended and draft.chance(0.5):
            text = f"{draft.random.choice(('!', ''))}({text})"
        text += f" {draft.random.choice(('&&', '||'))} {comparison(draft, depth)}"
    return text
