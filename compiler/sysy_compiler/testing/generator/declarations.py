"""Declarations of scalars, constants and arrays, local and global."""

import math
from collections.abc import Callable

from sysy_compiler.testing.generator.draft import Array, Draft, Scalar
from sysy_compiler.testing.generator.expressions import condition, expression, value_for
from sysy_compiler.testing.generator.features import Feature
from sysy_compiler.testing.generator.literals import divisor, literal
from sysy_compiler.testing.generator.loops import each_element
from sysy_compiler.testing.generator.terms import (
    STORED_FLOAT,
    Term,
    binary,
    integer,
    storable,
    stored,
    type_name,
    within,
)


def new_name(draft: Draft, stem: str) -> str:
    """A name to declare, often one that hides another. The outer variable is out of reach from now on."""
    hidable = [
        variable.name
        for variable in draft.visible()
        if not variable.pinned
        and variable.name not in draft.scopes[-1]
        and (isinstance(variable, Scalar) or len(draft.scopes) > 2)
    ]
    if not hidable or draft.chance(0.7):
        return draft.fresh(stem)
    name = draft.random.choice(hidable[-6:] if draft.chance(0.7) else hidable)
    draft.scopes[-1][name] = None
    return name


def constant(draft: Draft, is_float: bool) -> Term:
    """A constant expression that a variable of the type can hold."""
    random = draft.random
    known = [scalar.term for scalar in draft.scalars(is_float) if scalar.is_const]
    term = random.choice(known) if known and draft.chance(0.4) else literal(draft, is_float)
    if draft.chance(0.6):
        return term
    if not is_float and draft.chance(0.3):
        return binary(term, random.choice("/%"), divisor(random))
    folded = binary(term, random.choice("+-*"), literal(draft, is_float))
    return term if folded.wraps or (is_float and folded.magnitude > STORED_FLOAT) else folded


def const_scalar(draft: Draft) -> None:
    name, is_float = new_name(draft, "K"), draft.wants_float()
    value = (
        constant(draft, is_float)
        if is_float or draft.chance(0.5)
        else integer(draft.random.choice(draft.widths))
    )
    draft.line(f"const {type_name(is_float)} {name} = {value};")
    draft.declare(Scalar(Term(name, is_float, value.low, value.high), writable=False, is_const=True))


def global_scalar(draft: Draft) -> None:
    name, is_float = draft.fresh("g"), draft.wants_float()
    initialiser = f" = {constant(draft, is_float)}" if draft.chance(0.7) else ""
    draft.line(f"{type_name(is_float)} {name}{initialiser};")
    draft.declare(Scalar(stored(name, is_float), writable=draft.chance(0.85), is_global=True))


def local_scalar(draft: Draft) -> None:
    name, is_float = new_name(draft, "v"), draft.wants_float()
    if draft.chance(0.9):
        draft.line(f"{type_name(is_float)} {name} = {value_for(draft, is_float)};")
    else:
        draft.line(f"{type_name(is_float)} {name};")
        draft.line(f"if ({condition(draft)}) {name} = {value_for(draft, is_float)};")
        draft.line(f"else {name} = {value_for(draft, is_float)};")
    draft.declare(Scalar(stored(name, is_float)))


def bounded_scalar(draft: Draft) -> None:
    """A small number that is never assigned again, to serve as a subscript or a loop's limit."""
    name = new_name(draft, "n")
    value = within(expression(draft, False), 0, draft.random.choice((1, 3, 6, 15)))
    draft.line(f"int {name} = {value};")
    draft.declare(Scalar(Term(name, False, value.low, value.high), writable=False))


def dimension(draft: Draft, length: int) -> str:
    names = [s.name for s in draft.scalars(False) if s.is_const and s.term.low == s.term.high == length]
    return f"[{draft.random.choice(names) if names else length}]"


def _shape(draft: Draft) -> tuple[int, ...]:
    random = draft.random
    if draft.is_beihang or draft.chance(0.5):
        is_large = draft.frame.repeats == 1 and draft.chance(0.15)
        return (random.choice((530, 1100) if is_large else (1, 4, 8, 9, 16, 21, 33, 64)),)
    return (random.randint(2, 6), *random.choices(draft.widths, k=random.choice((1, 1, 1, 2))))


def _initialiser(draft: Draft, shape: tuple[int, ...], value: Callable[[], Term]) -> str:
    """A list that may stop early, in which rows may go without their braces."""
    items: list[str] = []
    row = math.prod(shape[1:])
    for _ in range(draft.random.randint(0, min(shape[0], 9 if row == 1 else 3))):
        if len(shape) == 1 or (row <= 5 and draft.chance(0.3)):
            items.extend(value().text if draft.chance(0.85) else "0" for _ in range(row))
        else:
            items.append(_initialiser(draft, shape[1:], value))
    return f"{{{', '.join(items)}}}"


def array(draft: Draft) -> None:
    if Feature.ARRAYS not in draft.features:
        return
    is_local, is_const = len(draft.scopes) > 1, draft.chance(0.15)
    made = Array(new_name(draft, "a"), draft.wants_float(), _shape(draft), is_local, is_const)
    head = f"{type_name(made.is_float)} {made.name}{''.join(dimension(draft, n) for n in made.shape)}"
    if is_const or not is_local:
        values = _initialiser(draft, made.shape, lambda: constant(draft, made.is_float))
        tail = f" = {values}" if is_const or draft.chance(0.7) else ""
        draft.line(f"{'const ' * is_const}{head}{tail};", cost=made.size // 4)
    elif made.size > draft.trips_left() or draft.chance(0.7):
        values = _initialiser(draft, made.shape, lambda: _element_value(draft, made.is_float))
        draft.line(f"{head} = {values};", cost=made.size // 4)
    else:
        draft.line(f"{head};")
        with each_element(draft, made) as target:
            draft.line(f"{target} = {value_for(draft, made.is_float)};")
    draft.declare(made)


def _element_value(draft: Draft, is_float: bool) -> Term:
    return storable(expression(draft, is_float, draft.random.randint(0, 1)), is_float)
