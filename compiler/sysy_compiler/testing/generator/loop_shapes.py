"""Loops that an optimiser may shorten or cheapen, and near misses that it must leave alone."""

from collections.abc import Iterator
from contextlib import contextmanager

from sysy_compiler.testing.generator.draft import Array, Draft, Scalar
from sysy_compiler.testing.generator.expressions import RELATIONS, expression, leaf, value_for
from sysy_compiler.testing.generator.features import Feature
from sysy_compiler.testing.generator.idioms import target
from sysy_compiler.testing.generator.literals import divisor
from sysy_compiler.testing.generator.loops import counting
from sysy_compiler.testing.generator.observing import SUM, absorb
from sysy_compiler.testing.generator.terms import INT_MAX, INT_MIN, Term, binary, integer, within

_FEWEST_TRIPS = 8


def _unknown(draft: Draft) -> Term:
    return binary(SUM, "+", leaf(draft, False))


def _named(draft: Draft, stem: str, value: Term) -> Term:
    """A variable that stays out of the draft's scopes, so that only the shape itself uses it."""
    name = draft.fresh(stem)
    draft.line(f"int {name} = {value};")
    return Term(name, False, value.low, value.high)


def _base(draft: Draft, span: int) -> int:
    """Where a counter's range lies: now and then at an end of `int`, with just room for the last step."""
    return draft.random.choice((0,) * 6 + (1, -span // 2, INT_MAX - span - 3, INT_MIN + span + 3))


@contextmanager
def _rounds(draft: Draft, counter: str, base: int, span: int) -> Iterator[str]:
    """Count over at most `span` values from `base` on, perhaps over none. Gives what `continue` needs."""
    random = draft.random
    is_up, stride = draft.chance(0.8), random.choice((1,) * 8 + (2, 3))
    far = integer(base + span - 1)
    if draft.chance(0.8):
        least = base - random.choice((0, 2, span // 2))
        far = _named(draft, "n", within(_unknown(draft), least, far.high))
    near = integer(base) if draft.chance(0.7) else within(_unknown(draft), base, base + 2)
    start, limit = (near, far) if is_up else (far, near)
    equal = "=" * draft.chance(0.3)
    ahead, behind = "<>" if is_up else "><"
    test = f"{counter} {ahead}{equal} {limit}" if draft.chance(0.8) else f"{limit} {behind}{equal} {counter}"
    step = f"{counter} = {counter} {'+' if is_up else '-'} {stride};"
    with draft.loop(counter, start, test, span, step) as before_continue:
        yield before_continue
    if draft.chance(0.6):
        absorb(draft, [Term(counter)])


def _bound(draft: Draft, base: int, span: int) -> Term:
    """A place that holds a number, as a rule in or near the counter's range."""
    value = within(_unknown(draft), base - 2, base + span + 2)
    if draft.chance(0.2):
        edge = integer(draft.random.choice((INT_MIN, INT_MAX, INT_MAX - 1)))
        value = binary(edge, "+", binary(SUM, "%", 2))
    if draft.chance(0.75):
        return Term(_named(draft, "b", value).text)
    may_trace = Feature.GLOBALS in draft.features and not draft.frame.pure
    place = Term("trace") if may_trace and draft.chance(0.3) else target(draft, False)
    draft.line(f"{place} = {value};")
    return place


def _guard(draft: Draft, counter: str, bound: Term) -> str:
    random = draft.random
    sides = [counter, random.choice((bound.text,) * 8 + (f"{bound} + 1", f"{bound} - 2"))]
    if draft.chance(0.06):
        sides[0] += " + 1"
    elif draft.float_share and draft.chance(0.08):
        sides[1] = f"{bound} + 0.5"
    random.shuffle(sides)
    return f" {random.choice(RELATIONS[:4] * 2 + RELATIONS[4:])} ".join(sides)


def guarded_loop(draft: Draft) -> None:
    """Rounds that do nothing when the counter is on one side of a bound; or nearly nothing."""
    if draft.trips_left() < _FEWEST_TRIPS:
        return
    random, counter = draft.random, draft.fresh("i")
    span = min(random.choice((8, 13, 40)), draft.trips_left())
    base = _base(draft, span)
    bound = _bound(draft, base, span)
    guard = _guard(draft, counter, bound)
    if draft.chance(0.2):
        guard += f" {random.choice(('&&', '||'))} {_guard(draft, counter, _bound(draft, base, span))}"
    miss = random.choice(("",) * 6 + ("moves", "calls", "skipped", "before"))

    def body() -> None:
        draft.declare(Scalar(Term(counter, False, base, base + span - 1), writable=False, pinned=True))
        absorb(draft, [Term(counter), leaf(draft, False)])
        if draft.chance(0.3):
            draft.line(f"{target(draft, False)} = {value_for(draft, False, 1)};")
        if draft.chance(0.1):
            draft.line("if (sum % 7 == 3) break;")
        if miss == "moves":
            draft.line(f"{bound} = {bound} {random.choice('+-')} {random.randint(1, 3)};")
        elif miss == "calls" and not draft.frame.pure:
            draft.note(counter)

    with _rounds(draft, counter, base, span) as step:
        if miss == "before":
            draft.line("sum = sum + 5;")
        if draft.chance(0.5):
            draft.line(f"if ({guard}) {{ {'sum = sum + 3; ' * (miss == 'skipped')}{step} continue; }}")
            body()
        else:
            with draft.block(f"if ({guard})"):
                body()
            if miss == "skipped":
                draft.line("else sum = sum + 3;")


def _sweep(draft: Draft, into: Array, total: Term, value: Term) -> None:
    """An inner loop over the start of a row, reading an array that may be the same one."""
    out_of = draft.random.choice(draft.arrays(False))
    with counting(draft, min(into.shape[-1], out_of.shape[-1], draft.trips_left())) as j:
        left, right = (f"{a.name}{'[0]' * (len(a.shape) - 1)}[{j}]" for a in (into, out_of))
        forms = (
            f"{left} = {binary(value, '+', Term(right))};",
            f"{left} = {left} + {right};",
            f"{left} = {j};",
            f"{total} = {total} + {right};",
        )
        draft.line(draft.random.choice(forms))


def repeating_loop(draft: Draft) -> None:
    """Rounds that never read the counter, and add or overwrite the same each time; or nearly the same."""
    if draft.trips_left() < _FEWEST_TRIPS:
        return
    random = draft.random
    span = min(random.choice((8, 13, 40)), draft.trips_left())
    total = Term(_named(draft, "s", leaf(draft, False)).text)
    places = [total, *(target(draft, draft.wants_float()) for _ in range(random.randint(0, 2)))]
    miss = random.choice(("",) * 7 + ("reads", "scales", "breaks", "tests", "calls"))
    written = {place.text.partition("[")[0] for place in places}
    with draft.only(lambda variable: miss == "reads" or variable.name not in written):
        values = [value_for(draft, place.is_float, 1) for place in places]
        swept = expression(draft, False, 1)
    arrays = [array for array in draft.arrays(False) if draft.may_write(array)]
    with _rounds(draft, draft.fresh("i"), _base(draft, span), span):
        for place, value in zip(places, values, strict=True):
            if place.is_float and draft.chance(0.5):
                draft.line(f"{place} = {place} * 0.5 + 0.1;")
            elif place.is_float or value.is_float or draft.chance(0.3):
                draft.line(f"{place} = {value};")
            else:
                draft.line(f"{place} = {binary(place, random.choice('++-'), value)};")
        if arrays and draft.chance(0.6):
            _sweep(draft, random.choice(arrays), total, swept)
        if miss == "reads":
            draft.line(f"sum = sum + {total};")
        elif miss == "scales":
            draft.line(random.choice((f"{total} = {total} * 3;", f"{total} = 7 - {total};")))
        elif miss == "breaks":
            draft.line(f"if ({random.choice((total, SUM))} % 3 == 1) break;")
        elif miss == "tests":
            draft.line(f"if ({total} % 2) {total} = {total} + 3;")
        elif miss == "calls" and not draft.frame.pure:
            draft.note("1")
    absorb(draft, places)


def dividing_loop(draft: Draft) -> None:
    """Quotients and remainders by a variable that the loop does not change; or seldom does."""
    if draft.trips_left() < _FEWEST_TRIPS:
        return
    random, counter = draft.random, draft.fresh("i")
    sizes = (
        _unknown(draft),
        binary(_unknown(draft), "%", random.choice((3, 20, 70000))),
        binary(divisor(random), "+", binary(SUM, "%", 2)),
        binary(integer(random.choice((INT_MIN, INT_MAX))), "+", binary(SUM, "%", 2)),
    )
    d, x = _named(draft, "d", random.choice(sizes)), _named(draft, "x", _unknown(draft))
    # Only a test in the loop lets 0 and -1 reach it.
    tests_inside, changes = draft.chance(0.3), draft.chance(0.12)
    if not tests_inside and not changes:
        draft.line(f"if ({d} == 0 || {d} == -1) {d} = {divisor(random)};")
    dividends = (
        *(f"{x}", f"{x} / 65536", f"{x} % 64 * {d} + {counter} % 3 - 1"),
        *(f"{INT_MAX} - {counter}", f"{integer(INT_MIN)} + {counter}"),
    )
    with _rounds(draft, counter, 0, min(40, draft.trips_left())):
        draft.line(f"{x} = {x} * 1103515245 + 12345;")
        for dividend in random.sample(dividends, random.randint(1, 2)):
            y = _named(draft, "y", Term(dividend))
            parts = [f"({y} {operator} {d})" for operator in random.choice(("/", "%", "/%"))]
            test = f"if ({d} > 0 || {d} < -1 || {d} && {y} != {integer(INT_MIN)}) "
            draft.line(f"{test * (tests_inside or changes)}sum = sum * 31 + {' + 7 * '.join(parts)};")
        if changes:
            draft.line(f"if ({x} % 3 == 1) {d} = {d} + 1;")


def far_subscripts(draft: Draft) -> None:
    """A subscript whose parts come close to the limits of `int`, beside like products that overflow."""
    arrays = [a for a in draft.arrays(False) if draft.may_write(a) and a.shape[-1] > 2]
    if not arrays or draft.trips_left() < _FEWEST_TRIPS:
        return
    random = draft.random
    array = random.choice(arrays)
    factor = (2 ** random.randint(1, 5) + random.choice((-1, -1, 0, 1))) * random.choice((1, 1, -1))
    value = (INT_MAX - 1000) // abs(factor) * random.choice((1, -1))
    # A square leaves 0 or 1 when divided by 4, so x is always the value. The compiler does not see that.
    x = _named(draft, "x", Term(f"{value} + (sum % 99) * (sum % 99) % 4 / 2"))
    with draft.block():
        absorb(draft, [Term(f"({x} * {other})") for other in (abs(factor) + 1, abs(factor) - 1, factor * 2)])
        with counting(draft, min(array.shape[-1], draft.trips_left())) as i:
            near_zero = f"{x} * {factor} - {integer(value * factor)}"
            subscript = random.choice((f"{near_zero} + {i}", f"{i} + {near_zero}"))
            place = f"{array.name}{'[0]' * (len(array.shape) - 1)}[{subscript}]"
            draft.line(f"{place} = {place} + {i} + 1;")


LOOP_SHAPES = ((guarded_loop, 14), (repeating_loop, 14), (dividing_loop, 9), (far_subscripts, 6))
