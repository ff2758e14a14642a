"""Assignments and control flow, and the choice of what to write next."""

from sysy_compiler.testing.generator import declarations, loops
from sysy_compiler.testing.generator.beihang import BEIHANG_STATEMENTS
from sysy_compiler.testing.generator.calls import any_call, short_circuit
from sysy_compiler.testing.generator.draft import Draft, Scalar
from sysy_compiler.testing.generator.expressions import condition, expression, value_for
from sysy_compiler.testing.generator.features import Feature
from sysy_compiler.testing.generator.idioms import IDIOMS, target
from sysy_compiler.testing.generator.loop_shapes import LOOP_SHAPES
from sysy_compiler.testing.generator.observing import SUM, absorb, absorb_scope, output
from sysy_compiler.testing.generator.terms import Term, binary, storable

DEEPEST = 7


def statements(draft: Draft, count: int) -> None:
    for _ in range(count):
        draft.frame.room -= 1
        may_nest = draft.frame.room > 0 and len(draft.scopes) < DEEPEST
        writers = _SIMPLE + IDIOMS + LOOP_SHAPES + _NESTING if may_nest else _SIMPLE
        draft.write_one_of(writers + BEIHANG_STATEMENTS if draft.is_beihang else writers)


def _body(draft: Draft, most: int = 3) -> None:
    statements(draft, draft.random.randint(1, most))
    absorb_scope(draft)


def assignment(draft: Draft) -> None:
    is_float = draft.wants_float()
    place = target(draft, is_float)
    value = value_for(draft, is_float, draft.random.randint(1, 3))
    if draft.chance(0.4):
        value = storable(binary(place, draft.random.choice("+-"), expression(draft, is_float)), is_float)
    draft.line(f"{place} = {value};")


def repeated_expression(draft: Draft) -> None:
    """The same expression on both sides of something that may change its operands."""
    term = expression(draft, False)
    absorb(draft, [term])
    draft.random.choice((assignment, assignment, any_call))(draft)
    absorb(draft, [term])


def leave(draft: Draft) -> None:
    """Return, if the function is one that may, with all that `sum` has gathered."""
    if draft.frame.result is None:
        has_trace = Feature.GLOBALS in draft.features
        draft.line("trace = trace * 31 + sum;" if has_trace else draft.printing("sum"))
        draft.line("return;")
    elif draft.frame.result.is_float:
        total = binary(expression(draft, True, 1), "+", binary(SUM, "%", 997))
        draft.line(f"return {storable(total, True)};")
    else:
        draft.line(f"return {binary(SUM, '+', expression(draft, False, 1))};")


def jump(draft: Draft) -> None:
    frame = draft.frame
    returns = not frame.steps or draft.chance(0.1)
    if returns and not (frame.may_return and draft.chance(0.5)):
        return
    with draft.block(f"if ({condition(draft)} && sum % 3 == 1)" if returns else f"if ({condition(draft)})"):
        if draft.chance(0.4):
            declarations.local_scalar(draft)
            absorb_scope(draft)
        if returns:
            leave(draft)
        elif draft.chance(0.4):
            draft.line("break;")
        else:
            draft.line(f"{frame.steps[-1]} continue;".lstrip())


def branch(draft: Draft) -> None:
    with draft.block(f"if ({short_circuit(draft) if draft.chance(0.3) else condition(draft)})"):
        _body(draft)
    if draft.chance(0.5):
        with draft.block("else"):
            _body(draft)


def chain(draft: Draft) -> None:
    """Tests of one value against constants, dense or sparse, as a `switch` would be."""
    key, count = draft.fresh("key"), draft.random.randint(3, 7)
    scale = draft.random.choice((1, 1, 1, 3, 1000))
    value = binary(binary(SUM, "+", expression(draft, False)), "%", count)
    draft.line(f"int {key} = {binary(value, '*', scale) if scale > 1 else value};")
    for position, case in enumerate(draft.random.sample(range(-2, count), count)):
        also = f" || {key} == {(case - count) * scale}" if draft.chance(0.3) else ""
        with draft.block(f"{'else ' * (position > 0)}if ({key} == {case * scale}{also})"):
            draft.random.choice((assignment, assignment, any_call, jump))(draft)
    if draft.chance(0.6):
        with draft.block("else"):
            assignment(draft)
    draft.declare(Scalar(Term(key)))


def loop(draft: Draft) -> None:
    if draft.trips_left() < 2:
        return
    with (loops.geometric if draft.trips_left() >= 10 and draft.chance(0.15) else loops.counted)(draft):
        if draft.chance(0.3):
            statements(draft, draft.random.randint(0, 1))
            loop(draft)
        _body(draft, 4)


def nested_block(draft: Draft) -> None:
    with draft.block():
        declarations.local_scalar(draft)
        _body(draft)


_SIMPLE = (
    (assignment, 30),
    (repeated_expression, 3),
    (declarations.local_scalar, 10),
    (declarations.bounded_scalar, 3),
    (declarations.const_scalar, 1),
    (any_call, 8),
    (output, 4),
    (jump, 6),
)
_NESTING = ((declarations.array, 4), (branch, 12), (chain, 2), (loop, 18), (nested_block, 3))
