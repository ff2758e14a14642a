"""Where the globals are, and whether optimised code keeps their memory up to date."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from sysy_compiler.backend.debug_code import DebugCode
from sysy_compiler.backend.labels import user_label
from sysy_compiler.driver.debugging.source import Source
from sysy_compiler.driver.debugging.tables import AtLabel, Constant, Gone, Location, Reason, Variable
from sysy_compiler.llvm.ir import Moved
from sysy_compiler.semantics.symbols import GlobalSymbol
from sysy_compiler.summaries.padding import padded
from sysy_compiler.syntax.positions import Position
from sysy_compiler.syntax.tree import Declaration


def never_stored(codes: Collection[DebugCode]) -> dict[str, Reason]:
    """The globals whose memory the whole program leaves alone, although the source writes them."""
    facts = [code.knowledge for code in codes]
    unread = {name: Reason.OPTIMISED_AWAY for each in facts for name in each.unread_globals}
    return unread | {name: Reason.KEPT_IN_REGISTER for each in facts for name, _ in each.private_globals}


def stored_late(source: Source, code: DebugCode) -> set[str]:
    """The scalars that an optimised function may keep in registers while it runs.

    LLVM moves stores out of loops and drops those that are overwritten. So a write is trusted only if it
    runs once, and still has its store.
    """
    steps = (step for block in code.blocks for step in block if step.is_store and not step.slot)
    stored = {source.statement_of(s.site[0]) for s in steps if len(s.site) == 1 and type(s.site) is not Moved}
    late = set()
    for key in code.bodies:
        outline = source.outline(key)
        for name, statement in source.flow(key).global_writes():
            if outline.self_calls or statement in outline.outermost_loops or (key, statement) not in stored:
                late.add(name)
    return late


def describe_globals(
    source: Source, gone: dict[str, Reason], hidden: set[str], padded_rows: frozenset[int], optimised: bool
) -> Iterator[Variable]:
    for item in source.program.items:
        declaration = item.checked.parsed.tree
        for declarator in declaration.declarators if isinstance(declaration, Declaration) else ():
            symbol = item.checked.variable(declarator)
            assert isinstance(symbol, GlobalSymbol)
            variable = describe_stored(
                source, Position(item.key, declarator.id), symbol, gone, padded_rows, optimised
            )
            yield replace(variable, is_hidden=symbol.name in hidden)


def describe_stored(
    source: Source,
    declarator: Position,
    symbol: GlobalSymbol,
    gone: dict[str, Reason],
    padded_rows: frozenset[int],
    optimised: bool,
) -> Variable:
    """A global, or the one that holds a `static` local."""
    location: Location = AtLabel(user_label(symbol.name))
    if symbol.is_const and not symbol.type.dimensions:
        location = Constant(symbol.contents)
    elif symbol.name in gone:
        location = Gone(gone[symbol.name])
    return Variable(
        symbol.name,
        symbol.type,
        padded(symbol.type, padded_rows),
        source.line_of(declarator),
        location,
        is_const=symbol.is_const,
        may_lag=optimised and bool(symbol.type.dimensions) and not symbol.is_const,
    )
