"""What a hover says of a function: its description, its purity and the memory that it touches."""

from sysy_compiler.driver.incremental.snapshot import Snapshot
from sysy_compiler.semantics.program import Item
from sysy_compiler.semantics.symbols import FunctionSymbol
from sysy_compiler.summaries.effects import Effects
from sysy_compiler.syntax import tree
from sysy_lsp.ide.completion.signatures import Signature, runtime_signature, signature_of
from sysy_lsp.ide.hover.card import Card, code, with_rest
from sysy_lsp.ide.hover.quoting import shorten

_MOST_NAMES = 20


def describe_definition(snapshot: Snapshot, item: Item) -> Card:
    signature = signature_of(snapshot.program, item)
    card = Card(_title(signature))
    _add_effects(card, snapshot, item, signature)
    return card


def add_callee(card: Card, snapshot: Snapshot, caller: Item, symbol: FunctionSymbol) -> None:
    if symbol.is_runtime:
        signature = runtime_signature(symbol.name)
        card.add("Runtime function", code(signature.label))
        card.add("Does", signature.documentation)
        return
    is_recursive = caller.checked.exports[0] == symbol
    item = caller if is_recursive else snapshot.program.by_key.get(symbol.name)
    if item is not None and isinstance(item.checked.parsed.tree, tree.FunctionDefinition):
        signature = signature_of(snapshot.program, item)
        card.add("Function", code(_title(signature)))
        _add_effects(card, snapshot, item, signature)


def _title(signature: Signature) -> str:
    shown = with_rest(
        [shorten(each) for each in signature.parameters[:_MOST_NAMES]], len(signature.parameters)
    )
    return f"{signature.result} {shorten(signature.name)}({', '.join(shown)})"


def _add_effects(card: Card, snapshot: Snapshot, item: Item, signature: Signature) -> None:
    card.quote("Comment", signature.documentation)
    function, effects = item.checked.parsed.tree, snapshot.summaries().effects[item.key]
    assert isinstance(function, tree.FunctionDefinition)
    if _reaches_errors(snapshot, item):
        card.add("Purity", "not known, as it or a function that it calls has errors.")
    else:
        card.add(*_purity(effects))
    for verb, globals_, parameters in (
        ("read", effects.reads, effects.parameters_read),
        ("written", effects.writes, effects.parameters_written),
    ):
        card.add(f"Globals {verb}", *_listed(sorted(globals_)))
        card.add(
            f"Array parameters {verb}", *_listed([function.parameters[n].name for n in sorted(parameters)])
        )


def _purity(effects: Effects) -> tuple[str, str]:
    causes = (
        (effects.does_io, "does input or output"),
        (effects.writes, "writes a global"),
        (effects.parameters_written, "writes to an array that it is given"),
    )
    if reasons := [reason for applies, reason in causes if applies]:
        return "Not pure", f"it {' and '.join(reasons)}."
    if effects.is_pure:
        return "Pure", "a call has no effect but its result."
    return "No side effects", "but it is not known to return, because of recursion or a loop."


def _listed(names: list[str]) -> list[str]:
    shown = with_rest([code(shorten(name)) for name in names[:_MOST_NAMES]], len(names))
    return [f"{', '.join(shown)}."] if shown else []


def _reaches_errors(snapshot: Snapshot, item: Item) -> bool:
    if not snapshot.program.has_errors:
        return False
    facts, pending, seen = snapshot.summaries().facts, [item.key], {item.key}
    while pending:
        key = pending.pop()
        if key not in facts or snapshot.program.by_key[key].checked.has_errors:
            return True
        callees = {call.callee for call in facts[key].calls} - seen
        seen |= callees
        pending += callees
    return False
