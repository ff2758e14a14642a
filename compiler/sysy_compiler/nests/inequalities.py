"""Decide whether linear constraints have no solution in whole numbers, by Fourier-Motzkin elimination.

As in Pugh's Omega test, each constraint is divided by the greatest common divisor of its coefficients and its
constant is rounded down: `4x ≥ 1` becomes `x ≥ 1`. The answer "there is none" is always right. The other
answer only means that none was ruled out.
"""

from collections.abc import Iterable
from math import gcd

Row = dict[int, int]
"""A linear form: the coefficient of each unknown by its number. The constant has the number 0."""

_MOST_ROWS = 100


def has_no_solution(equations: Iterable[Row], inequalities: Iterable[Row]) -> bool:
    """Each equation must be zero, and each inequality at least zero."""
    waiting, rows = list(equations), list(inequalities)
    while waiting:
        equation = waiting.pop()
        divisor = _divisor(equation)
        if equation.get(0, 0) % divisor if divisor else equation.get(0, 0):
            return True
        equation = {unknown: coefficient // (divisor or 1) for unknown, coefficient in equation.items()}
        unit = next((unknown for unknown, c in equation.items() if unknown and abs(c) == 1), 0)
        if unit:
            waiting, rows = ([_substituted(row, equation, unit) for row in each] for each in (waiting, rows))
        else:
            rows += equation, _combined(equation, -1, {}, 0)
    return _contradict(rows)


def _contradict(rows: list[Row]) -> bool:
    while True:
        tightest: dict[frozenset[tuple[int, int]], Row] = {}
        for row in rows:
            if divisor := _divisor(row):
                row = {unknown: coefficient // divisor for unknown, coefficient in row.items()}
                key = frozenset(entry for entry in row.items() if entry[0])
                if key not in tightest or row.get(0, 0) < tightest[key].get(0, 0):
                    tightest[key] = row
            elif row.get(0, 0) < 0:
                return True
        rows = list(tightest.values())
        if not rows or len(rows) > _MOST_ROWS:
            return False
        unknown = _easiest(rows)
        lower = [row for row in rows if row.get(unknown, 0) > 0]
        upper = [row for row in rows if row.get(unknown, 0) < 0]
        rows = [row for row in rows if unknown not in row]
        rows += [_combined(low, -high[unknown], high, low[unknown]) for low in lower for high in upper]


def _easiest(rows: list[Row]) -> int:
    """To eliminate an unknown whose coefficients are 1 or -1 loses nothing. Then, few new rows are best."""
    uses: dict[int, list[int]] = {}
    for row in rows:
        for unknown, coefficient in row.items():
            uses.setdefault(unknown, []).append(coefficient)
    uses.pop(0, None)

    def difficulty(unknown: int) -> tuple[bool, int]:
        lower = sum(coefficient > 0 for coefficient in uses[unknown])
        pairs = lower * (len(uses[unknown]) - lower)
        return pairs > 0 and max(map(abs, uses[unknown])) > 1, pairs

    return min(uses, key=difficulty)


def _divisor(row: Row) -> int:
    return gcd(*[coefficient for unknown, coefficient in row.items() if unknown])


def _substituted(row: Row, equation: Row, unknown: int) -> Row:
    return _combined(row, 1, equation, -row[unknown] * equation[unknown]) if unknown in row else row


def _combined(one: Row, times: int, other: Row, other_times: int) -> Row:
    total = {unknown: coefficient * times for unknown, coefficient in one.items()}
    for unknown, coefficient in other.items():
        total[unknown] = total.get(unknown, 0) + coefficient * other_times
    return {unknown: coefficient for unknown, coefficient in total.items() if coefficient}
