"""All that a worker needs to compile one function, and nothing that it does not use."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple

from sysy_compiler.semantics.values import Const, Contents, Type, element_count
from sysy_compiler.summaries.chains import Chain
from sysy_compiler.summaries.context import Context, Source
from sysy_compiler.summaries.effects import Effects
from sysy_compiler.summaries.program import Summaries
from sysy_compiler.summaries.recursion import Memo
from sysy_compiler.summaries.storage import StoragePlan
from sysy_compiler.tuples.ir import Function
from sysy_compiler.tuples.notes import Notes

MAX_SHOWN_ELEMENTS = 1024
"""LLVM is shown the contents of a constant global array of up to this size, or of one that is all zeros."""


class Callee(NamedTuple):
    """A function's effects, as far as they bear on one unit."""

    name: str
    reads_globals: bool
    writes_globals: bool
    parameters_read: tuple[int, ...]
    parameters_written: tuple[int, ...]
    does_io: bool
    returns: bool
    touches: tuple[int | str, ...]
    """The unit's globals and array parameters that it can reach by a global's name."""


class Knowledge(NamedTuple):
    """The summaries' facts that a unit uses. An index is that of a parameter of the unit's function."""

    constant_globals: tuple[tuple[str, Contents | None], ...] = ()
    """Those that are never written, with their contents unless they are large."""
    constant_parameters: tuple[tuple[int, Const], ...] = ()
    fixed_parameters: tuple[tuple[int, str, Type], ...] = ()
    """Those that are always one global array."""
    unshared_parameters: tuple[int, ...] = ()
    """During a call, nothing else reaches what these write, or writes what these read."""
    overlaps: tuple[tuple[int, int | str], ...] = ()
    """A parameter, and a parameter or global of the unit that may be the same array."""
    callees: tuple[Callee, ...] = ()
    """Those called in a loop or in recursion that LLVM sees as calls, at least at first."""
    memo: Memo | None = None
    chain: Chain | None = None
    unread_globals: tuple[str, ...] = ()
    private_globals: tuple[tuple[str, Const], ...] = ()
    """With their first values."""
    padded_rows: tuple[int, ...] = ()
    """These three are the unit's share of the `StoragePlan`."""


class Checking(NamedTuple):
    """What the checks must know of one function beside its tuples."""

    notes: Notes
    first_site: int
    bad_formats: frozenset[int]
    """The nodes of the calls of `putf` that are undefined."""
    may_give_nothing: frozenset[str]
    """Those of it and its callees that have a result, but can reach their end without a `return`."""
    effects: Mapping[str, Effects]
    """Of its callees."""
    sources: Mapping[int, frozenset[Source]]
    """The arrays that each of its parameters can be."""


@dataclass(frozen=True, slots=True, eq=False)
class Unit:
    function: Function
    imports: tuple[Function, ...]
    """Callees before their callers."""
    knowledge: Knowledge
    key: bytes
    """A digest of all the above."""
    checking: Mapping[str, Checking] = field(default_factory=dict)
    """By function, in a checked build."""
    guarded: tuple[Function, ...] = ()
    """The callees that stay calls, but whose early return can be inlined. The key covers these too."""


def unit_alone(function: Function) -> Unit:
    """For `-O0` and `-Og`, where a function's code depends on no other function."""
    return Unit(function, (), Knowledge(), function.digest)


def make_unit(
    function: Function,
    imports: tuple[Function, ...],
    named: frozenset[str],
    hot: Iterable[str],
    summaries: Summaries,
    storage: StoragePlan,
    memo: Memo | None,
    chain: Chain | None,
    guarded: tuple[Function, ...],
) -> Unit:
    """`named` holds the globals that the unit mentions, and `hot` the callees whose effects are wanted."""
    context = summaries.contexts[function.key]
    arrays = [index for index, parameter in enumerate(function.parameters) if parameter.type.dimensions]
    changing = named & summaries.written
    knowledge = Knowledge(
        tuple((name, _shown_contents(name, summaries)) for name in sorted(named - changing)),
        tuple(sorted(context.constants.items())),
        tuple((index, name, summaries.variables[name].type) for index, name in sorted(context.fixed.items())),
        tuple(_unshared(arrays, context, summaries.effects[function.key])),
        tuple(_overlaps(arrays, context, changing)),
        tuple(_callee(name, summaries, changing, context) for name in hot),
        memo,
        chain,
        unread_globals=tuple(sorted(named & storage.unread)),
        private_globals=tuple(
            (name, _first_value(name, summaries)) for name in sorted(named & storage.private)
        ),
        padded_rows=tuple(
            row for row in sorted(storage.padded_rows) if _has_row((function, *imports, *guarded), row)
        ),
    )
    digest = blake2b(repr(knowledge).encode(), digest_size=16)
    for body in (function, *imports, *guarded):
        digest.update(body.digest)
    digest.update(b"%d" % len(guarded))
    return Unit(function, imports, knowledge, digest.digest(), guarded=guarded)


def _first_value(name: str, summaries: Summaries) -> Const:
    symbol = summaries.variables[name]
    return Const(symbol.type.base, symbol.contents[0][1] if symbol.contents else 0)


def _has_row(bodies: Iterable[Function], length: int) -> bool:
    return any(each.type.dimensions[1:][-1:] == (length,) for body in bodies for each in body.variables)


def _shown_contents(name: str, summaries: Summaries) -> Contents | None:
    symbol = summaries.variables[name]
    return (
        symbol.contents
        if not symbol.contents or element_count(symbol.type.dimensions) <= MAX_SHOWN_ELEMENTS
        else None
    )


def _unshared(arrays: Sequence[int], context: Context, effects: Effects) -> Iterable[int]:
    if context.overlaps is None:
        return
    accessed = effects.parameters_read | effects.parameters_written
    for index in arrays:
        if index in context.fixed:
            continue
        sources = context.sources.get(index, frozenset())
        is_written = index in effects.parameters_written
        rivals = accessed if is_written else effects.parameters_written
        if (
            sources.isdisjoint(effects.writes)
            and (not is_written or sources.isdisjoint(effects.reads))
            and not any(other != index and context.may_overlap(index, other) for other in rivals)
        ):
            yield index


def _overlaps(
    arrays: Sequence[int], context: Context, named: frozenset[str]
) -> Iterable[tuple[int, int | str]]:
    if context.overlaps is None:
        yield from ((arrays[0], index) for index in arrays[1:])
    else:
        yield from sorted(context.overlaps)
    for index in arrays:
        yield from ((index, name) for name in sorted(named.intersection(context.sources.get(index, ()))))


def _callee(name: str, summaries: Summaries, named: frozenset[str], caller: Context) -> Callee:
    effects = summaries.effects[name]
    reached = (effects.reads & summaries.written) | effects.writes
    parameters = [index for index, sources in caller.sources.items() if not sources.isdisjoint(reached)]
    return Callee(
        name,
        not effects.reads.isdisjoint(summaries.written),
        bool(effects.writes),
        tuple(sorted(effects.parameters_read)),
        tuple(sorted(effects.parameters_written)),
        effects.does_io,
        effects.returns and not effects.does_io,  # A loop with input or output may be meant never to end.
        (*sorted(parameters), *sorted(named & reached)),
    )
