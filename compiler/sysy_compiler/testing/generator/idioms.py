"""Statements in the shapes that optimisers look for, and in shapes that only resemble them."""

from sysy_compiler.testing.generator.calls import any_call
from sysy_compiler.testing.generator.draft import Array, Draft, Scalar
from sysy_compiler.testing.generator.expressions import RELATIONS, element, expression, leaf, value_for
from sysy_compiler.testing.generator.features import Feature
from sysy_compiler.testing.generator.literals import divisor, int_literal
from sysy_compiler.testing.generator.loops import counting, each_element
from sysy_compiler.testing.generator.observing import SUM, absorb, output
from sysy_compiler.testing.generator.terms import Term, binary, real, storable, stored, type_name


def target(draft: Draft, is_float: bool) -> Term:
    """Something to assign to. It is declared here if nothing else will do."""
    if draft.chance(0.4) and (arrays := _writable_arrays(draft, is_float)):
        return element(draft, draft.random.choice(arrays))
    if scalars := [scalar for scalar in draft.scalars(is_float) if draft.may_write(scalar)]:
        return draft.random.choice(scalars).term
    return _temporary(draft, value_for(draft, is_float), is_float)


def _writable_arrays(draft: Draft, is_float: bool | None = None) -> list[Array]:
    return [array for array in draft.arrays(is_float) if draft.may_write(array)]


def _temporary(draft: Draft, value: Term, is_float: bool) -> Term:
    term = stored(draft.fresh("t"), is_float)
    draft.line(f"{type_name(is_float)} {term} = {storable(value, is_float)};")
    draft.declare(Scalar(term))
    return term


def swap(draft: Draft) -> None:
    """Rotate two or three places through a temporary."""
    is_float = draft.wants_float()
    places = [target(draft, is_float) for _ in range(draft.random.choice((2, 2, 3)))]
    saved = _temporary(draft, places[0], is_float)
    for place, value in zip(places, [*places[1:], saved], strict=True):
        draft.line(f"{place} = {value};")


def select(draft: Draft) -> None:
    """Minimum, maximum, absolute value, sign or clamp."""
    is_float = draft.wants_float()
    x, y = _temporary(draft, expression(draft, is_float), is_float), leaf(draft, is_float)
    relation = draft.random.choice(RELATIONS[:4])
    low, high = sorted(draft.random.choices((-128, -1, 0, 1, 127, 255, 999), k=2))
    forms = (
        f"if ({x} {relation} {y}) {x} = {y};",
        f"if ({x} {relation} 0) {x} = -{x};",
        f"if ({x} < {low}) {x} = {low}; else if ({x} > {high}) {x} = {high};",
        f"if ({x} < {y}) {x} = -1; else if ({x} > {y}) {x} = 1; else {x} = 0;",
        f"if ({x} >= {low} && {x} <= {high}) {x} = {y};",
    )
    draft.line(draft.random.choice(forms))


def divisions(draft: Draft) -> None:
    """Quotient and remainder of one number, by constants and by a variable that is tested first."""
    x = _temporary(draft, binary(SUM, "+", expression(draft, False)), False)
    constants = [divisor(draft.random) for _ in range(2)]
    if draft.chance(0.3):
        draft.line(f"if ({x} < 0) {x} = -({x} + 1);")
    absorb(draft, [binary(x, operator, constant) for constant in constants for operator in "/%"])
    y = _temporary(draft, binary(expression(draft, False), "%", draft.random.choice((3, 100, 70000))), False)
    draft.line(f"if ({y} != 0 && {y} != -1) sum = sum + {x} / {y} - {x} % {y};")


def guarded_read(draft: Draft) -> None:
    """A read that must not be moved above its test."""
    if arrays := [array for array in draft.arrays(False) if len(array.shape) == 1]:
        array = draft.random.choice(arrays)
        i = _temporary(
            draft, binary(expression(draft, False), "%", draft.random.choice((20, 1 << 30))), False
        )
        draft.line(f"if ({i} >= 0 && {i} < {array.size} && {array.name}[{i}]) sum = sum + {array.name}[{i}];")


def table(draft: Draft) -> None:
    """A chain of tests on one value that only picks a constant."""
    count = draft.random.randint(3, 9)
    key = _temporary(draft, binary(expression(draft, False), "%", count + 1), False)
    for case in range(count):
        draft.line(f"{'else ' * (case > 0)}if ({key} == {case}) {key} = {int_literal(draft)};")


def fill(draft: Draft) -> None:
    if arrays := [array for array in _writable_arrays(draft) if array.size <= 3 * draft.trips_left()]:
        array = draft.random.choice(arrays)
        value = draft.random.choice(("0", "0", "-1", leaf(draft, array.is_float).text, ""))
        with each_element(draft, array) as each:
            draft.line(f"{each} = {value or value_for(draft, array.is_float)};")


def copy(draft: Draft) -> None:
    """Copy between rows, which may be one row and may overlap either way."""
    random = draft.random
    if Feature.LOOPS not in draft.features or not (arrays := _writable_arrays(draft)):
        return
    into = random.choice(arrays)
    out_of = into if draft.chance(0.3) else random.choice(draft.arrays(into.is_float))
    count = random.randint(1, max(min(into.shape[-1], out_of.shape[-1], draft.trips_left()), 1))
    rows = [element(draft, Array(a.name, a.is_float, a.shape[:-1]), 0) for a in (into, out_of)]
    offsets = [random.randint(0, min(a.shape[-1] - count, 2)) for a in (into, out_of)]
    with counting(draft, count) as i:
        index = i.text if draft.chance(0.7) else f"{count - 1} - {i}"
        left, right = (
            f"{row}[{index}{f' + {n}' if n else ''}]" for row, n in zip(rows, offsets, strict=True)
        )
        draft.line(f"{left} = {right};")


def reduction(draft: Draft) -> None:
    """A loop that only accumulates: it may have a closed form, and a float's order must be kept."""
    if Feature.LOOPS not in draft.features:
        return
    is_float = draft.wants_float()
    total = target(draft, is_float)
    with counting(draft, max(min(draft.random.choice((4, 7, 30, 101)), draft.trips_left()), 1)) as i:
        if is_float:
            step = binary(binary(total, "*", real("0.5")), "+", binary(leaf(draft, True), "*", real("0.37")))
            draft.line(f"{total} = {step};")
        else:
            square = binary(i, "*", i)
            product = binary(leaf(draft, False), "*", leaf(draft, False))
            draft.line(f"{total} = {binary(total, '+', draft.random.choice((i, square, product, product)))};")


def pressure(draft: Draft) -> None:
    """More values than registers, all live across a loop and the calls in it."""
    if draft.trips_left() < 3 or draft.frame.room < 0:
        return
    draft.frame.room -= 10
    share = draft.random.choice((0, draft.float_share, 1 if draft.float_share else 0))
    with draft.block():
        kinds = [draft.chance(share) for _ in range(draft.random.choice((13, 16, 27, 36)))]
        values = [_temporary(draft, expression(draft, is_float, 1), is_float) for is_float in kinds]
        with counting(draft, 3):
            for value in draft.random.sample(values, len(values) * 2 // 3):
                other = draft.random.choice([v for v in values if v.is_float == value.is_float])
                mixed = binary(value, draft.random.choice("+-"), other)
                mixed = binary(mixed, "*", real("0.49")) if value.is_float else mixed
                draft.line(f"{value} = {other if draft.chance(0.15) else mixed};")
                if draft.chance(0.08):
                    draft.random.choice((any_call, output))(draft)
        absorb(draft, values)


IDIOMS = (
    (swap, 3),
    (select, 4),
    (divisions, 3),
    (guarded_read, 1),
    (table, 1),
    (fill, 3),
    (copy, 3),
    (reduction, 3),
    (pressure, 1),
)
