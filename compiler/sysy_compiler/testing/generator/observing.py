"""Statements that bring computed values to the output.

Each function folds its locals into `sum`, which it returns, prints or adds to a global.
"""

from sysy_compiler.testing.generator.draft import Array, Draft, Scalar
from sysy_compiler.testing.generator.expressions import element, expression
from sysy_compiler.testing.generator.features import ALL_FEATURES, Feature
from sysy_compiler.testing.generator.loops import each_element
from sysy_compiler.testing.generator.terms import Term, as_int, binary, real, within

SUM = Term("sum")
PRINT_COST = 40


def absorb(draft: Draft, terms: list[Term]) -> None:
    for start in range(0, len(terms), 4):
        total = SUM
        for term in terms[start : start + 4]:
            bits = as_int(binary(term, "*", real("0x1p19"))) if term.is_float else term
            total = binary(binary(total, "*", draft.random.choice((3, 31, 131))), "+", bits)
        draft.line(f"sum = {total};")


def absorb_array(draft: Draft, array: Array) -> None:
    if Feature.LOOPS not in draft.features or (draft.frame.repeats > 1 and array.size > draft.trips_left()):
        absorb(draft, [element(draft, array), element(draft, array)])
    else:
        with each_element(draft, array) as each:
            absorb(draft, [each])


def absorb_scope(draft: Draft) -> None:
    """Use the innermost block's variables, but for a few, whose stores are then dead."""
    variables = [v for v in draft.scopes[-1].values() if v and not v.pinned and draft.chance(0.9)]
    absorb(draft, [v.term for v in variables if isinstance(v, Scalar)])
    for variable in variables:
        if isinstance(variable, Array) and variable.is_own:
            absorb_array(draft, variable)


def print_term(draft: Draft, term: Term) -> None:
    if draft.is_beihang:
        draft.line(f'printf("= %d\\n", {term});', cost=PRINT_COST)
    else:
        draft.line(f"{'putfloat' if term.is_float else 'putint'}({term}); putch(10);", cost=PRINT_COST)


def print_array(draft: Draft, array: Array) -> None:
    routine = "putfarray" if array.is_float else "putarray"
    lacks_loop = len(array.shape) > 1 and Feature.LOOPS not in draft.features
    if array.size > 100 or array.is_const or lacks_loop or draft.is_beihang:
        absorb_array(draft, array)
    elif len(array.shape) == 1:
        draft.line(f"{routine}({array.size}, {array.name});", cost=array.size * 5)
    else:
        with each_element(draft, Array(array.name, array.is_float, array.shape[:-1])) as row:
            draft.line(f"{routine}({array.shape[-1]}, {row});", cost=array.shape[-1] * 5)


def output(draft: Draft) -> None:
    if draft.frame.pure or not draft.affords(PRINT_COST):
        absorb(draft, [expression(draft, False)])
    elif draft.features != ALL_FEATURES or draft.chance(0.5):  # A half-built compiler has no `putf`.
        print_term(draft, expression(draft, draft.wants_float()))
    elif draft.chance(0.2):
        draft.line(f"putch({within(expression(draft, False), 97, 122)});", cost=PRINT_COST)
    else:
        count = draft.random.choice((1, 2, 3, 7, 8, 12))
        terms = [expression(draft, draft.wants_float(), 1) for _ in range(count)]
        formats = " ".join("%a" if term.is_float else "%d" for term in terms)
        draft.line(f'putf("{formats}\\n", {", ".join(map(str, terms))});', cost=PRINT_COST)
