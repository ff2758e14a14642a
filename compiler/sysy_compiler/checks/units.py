"""Give each unit what the checks need from the syntax tree and the summaries, which workers lack."""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import accumulate

from sysy_compiler.lint.formats import mismatched_calls
from sysy_compiler.semantics.program import Program
from sysy_compiler.summaries.program import Summaries
from sysy_compiler.summaries.unit import Checking, Unit
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.lower.statements import lower
from sysy_compiler.tuples.notes import FallsOff, Notes


def first_sites(program: Program) -> dict[str, int]:
    """The site of each item's node 0. No site is 0."""
    counts = (len(item.checked.parsed.nodes) for item in program.items)
    return dict(zip((item.key for item in program.items), accumulate(counts, initial=1), strict=False))


def prepare_units(units: list[Unit], program: Program, summaries: Summaries) -> Iterator[Unit]:
    """Sites count through the whole file, so a unit's key covers all the text."""
    sites, bodies, checking = first_sites(program), {}, {}
    text = blake2b(program.text.encode(errors="surrogatepass")).digest()
    may_give_nothing = set()
    for unit in units:
        key, notes = unit.function.key, Notes()
        item = program.by_key[key].checked
        bodies[key] = body = lower(key, item, notes)
        falls_off = any(isinstance(note, FallsOff) for note in notes.before[len(body.quads) - 1])
        if falls_off and body.symbol.result is not Scalar.VOID and key != "main":
            may_give_nothing.add(key)
        effects = {call.callee: summaries.effects[call.callee] for call in summaries.facts[key].calls}
        nearby = frozenset(may_give_nothing & {key, *effects})
        sources = summaries.contexts[key].sources
        bad_formats = frozenset(call.id for call, found in mismatched_calls(item) if found.is_undefined)
        checking[key] = Checking(notes, sites[key], bad_formats, nearby, effects, sources)
        imports = tuple(bodies[each.key] for each in unit.imports)
        # What is known of the arguments still holds, but a function with checks is never pure.
        knowledge = unit.knowledge._replace(callees=(), memo=None, chain=None)
        knowledge = knowledge._replace(unread_globals=(), private_globals=())
        needed = {each.key: checking[each.key] for each in (*imports, body)}
        yield Unit(body, imports, knowledge, unit.key + text, needed)
