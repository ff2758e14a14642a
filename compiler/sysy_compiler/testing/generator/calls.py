"""Calls that have effects, placed where the order of evaluation cannot matter."""

from sysy_compiler.testing.generator.draft import Callee, Draft
from sysy_compiler.testing.generator.expressions import RELATIONS, beside_effect, call, comparison
from sysy_compiler.testing.generator.observing import absorb, print_term
from sysy_compiler.testing.generator.terms import binary


def _affordable(draft: Draft) -> list[Callee]:
    return [c for c in draft.callees if (c.pure or not draft.frame.pure) and draft.affords(c.cost)]


def call_and_observe(draft: Draft, callee: Callee) -> None:
    result = call(draft, callee)
    if result is None:
        return
    if callee.result is None or (not callee.pure and draft.chance(0.15)):
        draft.line(f"{result};")
    elif not draft.frame.pure and draft.frame.repeats == 1 and draft.chance(0.5):
        print_term(draft, binary(beside_effect(draft, result.is_float), draft.random.choice("+-"), result))
    else:
        absorb(draft, [result])


def any_call(draft: Draft) -> None:
    if callees := _affordable(draft):
        call_and_observe(draft, draft.random.choice(callees[-4:]))


def short_circuit(draft: Draft) -> str:
    """A condition in which whether a call happens depends on what comes before it."""
    parts = []
    for _ in range(draft.random.randint(2, 4)):
        callees = [callee for callee in _affordable(draft) if callee.result and not callee.pure]
        result = call(draft, draft.random.choice(callees)) if callees and draft.chance(0.7) else None
        if result is None:
            parts.append(comparison(draft))
        elif result.is_float or draft.chance(0.5):
            parts.append(f"{result} {draft.random.choice(RELATIONS[:4])} {beside_effect(draft, False)}")
        else:
            parts.append(binary(result, "%", 2).text)
    return parts[0] + "".join(f" {draft.random.choice(('&&', '||'))} {part}" for part in parts[1:])
