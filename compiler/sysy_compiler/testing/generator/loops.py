"""Loops that are sure to end. Each is a context in which the caller writes the body."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from sysy_compiler.testing.generator.draft import Array, Draft, Scalar
from sysy_compiler.testing.generator.expressions import comparison, expression
from sysy_compiler.testing.generator.terms import INT_MAX, INT_MIN, Term, integer, stored, within


def _counter(draft: Draft, name: str, low: int, high: int, pinned: bool = True) -> Term:
    term = Term(name, False, low, high)
    draft.declare(Scalar(term, writable=False, pinned=pinned))
    return term


@contextmanager
def counting(draft: Draft, count: int) -> Iterator[Term]:
    """Count from 0 to just below `count`."""
    name = draft.fresh("i")
    with draft.loop(name, 0, f"{name} < {count}", count, f"{name} = {name} + 1;"):
        yield _counter(draft, name, 0, count - 1)


@contextmanager
def each_element(draft: Draft, array: Array) -> Iterator[Term]:
    """Visit a whole array, now and then column by column."""
    axes = list(range(len(array.shape)))
    if draft.chance(0.3):
        axes.reverse()
    with ExitStack() as nest:
        counters = {axis: nest.enter_context(counting(draft, array.shape[axis])) for axis in axes}
        yield stored(array.name + "".join(f"[{counters[axis]}]" for axis in sorted(axes)), array.is_float)


def _near(draft: Draft, low: int, high: int, usual: int) -> Term:
    """A loop's start or limit: a constant, an outer counter, or a value known only at run time."""
    fitting = [s.term for s in draft.scalars(False) if low <= s.term.low and s.term.high <= high]
    if fitting and draft.chance(0.4):
        return draft.random.choice(fitting)
    return within(expression(draft, False, 1), low, high) if draft.chance(0.3) else integer(usual)


@contextmanager
def counted(draft: Draft) -> Iterator[None]:
    """Count up or down by any stride, stepping at the top or at the bottom."""
    random, name = draft.random, draft.fresh("i")
    stride = random.choice((1, 1, 1, 1, 2, 3, 4, 7))
    trips = min(random.choice((2, 3, 4, 5, 7, 8, 9, 16, 20, 33, 63)), draft.trips_left())
    span = trips * stride
    base = random.choice((0,) * 12 + (1, -span // 2, 2040, INT_MAX - span - stride, INT_MIN + stride))
    bottom = _near(draft, base, base + span // 2, base)
    top = _near(draft, base + (span // 2 if draft.chance(0.6) else 0), base + span, base + span)
    is_up, is_strict = draft.chance(0.7), draft.chance(0.7)
    start, limit = (bottom, top) if is_up else (top, bottom)
    relation = ("<" if is_up else ">") + ("" if is_strict else "=")
    if is_strict and stride == 1 and bottom.high <= top.low and limit.low == limit.high and draft.chance(0.2):
        relation = "!="
    test = f"{name} {relation} {limit}"
    if draft.chance(0.12):
        test += f" && {comparison(draft)}"
    step = f"{name} = {name} {'+' if is_up else '-'} {stride};"
    low, high = bottom.low + (is_strict and not is_up), top.high - (is_strict and is_up)
    steps_first = draft.chance(0.25)
    is_endless = "&&" not in test and draft.chance(0.1)
    head = "1" if is_endless else test
    with draft.loop(name, start, head, trips + (not is_strict), "" if steps_first else step):
        if is_endless:
            draft.line(f"if ({test}) {{}} else break;")
        shift = 0
        if steps_first:
            draft.line(step)
            shift = stride if is_up else -stride
        _counter(draft, name, low + shift, max(low, high) + shift, pinned=not steps_first)
        yield
    draft.declare(Scalar(Term(name)))


@contextmanager
def geometric(draft: Draft) -> Iterator[None]:
    """Divide a number down to zero, or let one grow until it wraps."""
    name = draft.fresh("i")
    start, test, step, trips = draft.random.choice(
        (
            (expression(draft, False), name, f"{name} / 16", 8),
            (expression(draft, False), f"{name} > 0", f"{name} / 10", 10),
            (expression(draft, False), f"{name} != 0", f"{name} * 32", 7),
            (integer(1), f"{name} < 200", f"{name} * 2", 8),
            (within(expression(draft, False), 1, 1000), f"{name} > 0", f"{name} + 300000000", 8),
        )
    )
    with draft.loop(name, start, test, trips, f"{name} = {step};"):
        _counter(draft, name, INT_MIN, INT_MAX)
        yield
    draft.declare(Scalar(Term(name)))
