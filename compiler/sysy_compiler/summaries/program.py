"""The whole program's summaries: one pass forward for effects, and one backward for contexts.

A function can call only itself and earlier functions, so only its calls of itself need iterating.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sysy_compiler.semantics.symbols import GlobalSymbol
from sysy_compiler.semantics.values import Const
from sysy_compiler.summaries.context import UNCALLED, Context, meet, pass_on
from sysy_compiler.summaries.effects import CALLS_PER_STEP, Effects, find_effects
from sysy_compiler.summaries.facts import Facts, LocalArray
from sysy_compiler.syntax.steps import Steps

FUNCTIONS_PER_STEP = 16


@dataclass(frozen=True, slots=True, eq=False)
class Summaries:
    """Tables are by function key. An entry that equals the last version's is the same object."""

    facts: dict[str, Facts] = field(default_factory=dict)
    variables: dict[str, GlobalSymbol] = field(default_factory=dict)
    effects: dict[str, Effects] = field(default_factory=dict)
    written: frozenset[str] = frozenset()
    """The globals that any function can write."""
    unwritten: dict[str, Const] = field(default_factory=dict)
    """The value of each scalar global that is not among them."""
    contexts: dict[str, Context] = field(default_factory=dict)
    passed: dict[str, dict[str, Context]] = field(default_factory=dict)
    """What each function passes to each of its other callees."""

    def aliases(self, function_key: str, parameter_index: int) -> list[str | LocalArray]:
        """The arrays that a parameter may be: the names of globals, then local arrays."""
        sources = self.contexts.get(function_key, UNCALLED).sources.get(parameter_index, ())
        globals_ = sorted(source for source in sources if isinstance(source, str))
        locals_ = sorted(source for source in sources if isinstance(source, LocalArray))
        return [*globals_, *locals_]


def summarise(facts: dict[str, Facts], globals_: Sequence[GlobalSymbol], last: Summaries) -> Steps[Summaries]:
    """`facts` is in source order. `last` saves work, and has no bearing on the result."""
    variables = {symbol.name: symbol for symbol in globals_}
    if list(facts.values()) == list(last.facts.values()) and variables == last.variables:
        return last
    yield
    effects = yield from _find_all_effects(facts, last)
    written: set[str] = set()
    for each in effects.values():
        written |= each.writes
    unwritten = {
        name: Const(symbol.type.base, symbol.contents[0][1] if symbol.contents else 0)
        for name, symbol in variables.items()
        if name not in written and not symbol.type.dimensions
    }
    summaries = Summaries(facts, variables, effects, frozenset(written), unwritten)
    yield
    yield from _fill_contexts(summaries, last)
    return summaries


def _find_all_effects(facts: Mapping[str, Facts], last: Summaries) -> Steps[dict[str, Effects]]:
    effects: dict[str, Effects] = {}
    for count, (key, own) in enumerate(facts.items(), 1):
        if count % FUNCTIONS_PER_STEP == 0:
            yield
        before = last.effects.get(key)
        if (
            before is None
            or last.facts[key] is not own
            or any(
                effects.get(c.callee) is not last.effects.get(c.callee) for c in own.calls if c.callee != key
            )
        ):
            found = yield from find_effects(own, effects)
            effects[key] = before if before is not None and before == found else found
        else:
            effects[key] = before
    return effects


def _fill_contexts(summaries: Summaries, last: Summaries) -> Steps[None]:
    same_globals = summaries.unwritten == last.unwritten
    arriving: dict[str, Context] = {}
    work = 0
    for key, own in reversed(summaries.facts.items()):
        context = _close_over_recursion(own, arriving.get(key, UNCALLED), summaries.unwritten)
        if context == last.contexts.get(key):
            context = last.contexts[key]
        summaries.contexts[key] = context
        if same_globals and context is last.contexts.get(key) and own is last.facts[key]:
            passed = last.passed[key]
        else:
            passed = yield from _pass_to_callees(own, context, summaries.unwritten)
            work += len(own.calls)
        summaries.passed[key] = passed
        for callee, given in passed.items():
            arriving[callee] = meet(arriving[callee], given) if callee in arriving else given
            work += 1
            if work >= CALLS_PER_STEP:
                work = 0
                yield
        work += 1
        if work >= CALLS_PER_STEP:
            work = 0
            yield


def _pass_to_callees(
    own: Facts, context: Context, unwritten: Mapping[str, Const]
) -> Steps[dict[str, Context]]:
    passed: dict[str, Context] = {}
    for count, call in enumerate(own.calls, 1):
        if count % CALLS_PER_STEP == 0:
            yield
        if call.callee != own.key:
            given = pass_on(call, context, unwritten)
            passed[call.callee] = meet(passed[call.callee], given) if call.callee in passed else given
    return passed


def _close_over_recursion(own: Facts, context: Context, unwritten: Mapping[str, Const]) -> Context:
    recursive = [call for call in own.calls if call.callee == own.key]
    before = None
    while recursive and context != before:
        before = context
        for call in recursive:
            context = meet(context, pass_on(call, context, unwritten))
    return context
