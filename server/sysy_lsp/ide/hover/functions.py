"""What a hover says of a function: its description, its purity and the memory that it touches."""

from functools import reduce

from sysy_compiler.analysis.graphs import reachable
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.incremental.snapshot import Snapshot
from sysy_compiler.semantics.program import Item
from sysy_compiler.semantics.symbols import FunctionSymbol
from sysy_compiler.summaries.effects import Effects
from sysy_compiler.syntax import tree
from sysy_lsp.ide.completion.signatures import Signature, runtime_signature, signature_of
from sysy_lsp.ide.hover.card import Card, code, listed, sentence, with_rest
from sysy_lsp.ide.hover.quoting import quoted, shorten

_MOST_PARAMETERS = 20


def describe_definition(snapshot: Snapshot, item: Item) -> Card:
    signature = signature_of(snapshot.program, item)
    card = Card(_title(signature))
    _add_effects(card, snapshot, item, signature)
    return card


def add_callee(card: Card, snapshot: Snapshot, caller: Item, symbol: FunctionSymbol) -> None:
    if symbol.is_runtime:
        signature = runtime_signature(symbol)
        card.add(Message("Runtime function"), code(signature.label))
        card.add(Message("Does"), signature.description)
        return
    is_recursive = caller.checked.exports[0] == symbol
    item = caller if is_recursive else snapshot.program.by_key.get(symbol.name)
    if item is not None and isinstance(item.checked.parsed.tree, tree.FunctionDefinition):
        signature = signature_of(snapshot.program, item)
        card.add(Message("Function"), code(_title(signature)))
        _add_effects(card, snapshot, item, signature)


def _title(signature: Signature) -> str:
    """This is SysY, so its commas are the same in every language."""
    shown = [shorten(each) for each in signature.parameters[:_MOST_PARAMETERS]]
    parameters = ", ".join(map(str, with_rest(shown, len(signature.parameters))))
    return f"{signature.result} {shorten(signature.name)}({parameters})"


def _add_effects(card: Card, snapshot: Snapshot, item: Item, signature: Signature) -> None:
    card.quote(Message("Comment"), signature.documentation)
    function, effects = item.checked.parsed.tree, snapshot.summaries().effects[item.key]
    assert isinstance(function, tree.FunctionDefinition)
    if _reaches_errors(snapshot, item):
        card.add(Message("Purity"), Message("not known, as it or a function that it calls has errors."))
    else:
        card.add(*_purity(effects))
    names = [parameter.name for parameter in function.parameters]
    for label, touched in (
        (Message("Globals read"), sorted(effects.reads)),
        (Message("Array parameters read"), [names[n] for n in sorted(effects.parameters_read)]),
        (Message("Globals written"), sorted(effects.writes)),
        (Message("Array parameters written"), [names[n] for n in sorted(effects.parameters_written)]),
    ):
        if touched:
            card.add(label, sentence(listed([quoted(name) for name in touched])))


def _purity(effects: Effects) -> tuple[Message, Message]:
    causes = (
        (effects.does_io, Message("does input or output")),
        (effects.writes, Message("writes a global")),
        (effects.parameters_written, Message("writes to an array that it is given")),
    )
    if reasons := [reason for applies, reason in causes if applies]:
        every = reduce(lambda first, last: Message("{first} and {last}", first=first, last=last), reasons)
        return Message("Not pure"), Message("it {does}.", does=every)
    if effects.is_pure:
        return Message("Pure"), Message("a call has no effect but its result.")
    why = Message("but it is not known to return, because of recursion or a loop.")
    return Message("No side effects"), why


def _reaches_errors(snapshot: Snapshot, item: Item) -> bool:
    if not snapshot.program.has_errors:
        return False
    facts = snapshot.summaries().facts
    called = reachable(
        [item.key], lambda key: [call.callee for call in facts[key].calls] if key in facts else []
    )
    return any(key not in facts or snapshot.program.by_key[key].checked.has_errors for key in called)
