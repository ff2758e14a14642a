"""What became of a call. Where the finished code allows two stories, the words are true of both."""

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.incremental.snapshot import Snapshot
from sysy_compiler.driver.remarks.origins import Origins
from sysy_compiler.llvm.ir import Moved
from sysy_compiler.semantics.runtime import without_alias
from sysy_compiler.semantics.symbols import FunctionSymbol
from sysy_compiler.summaries.imports import why_not_inlined
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.positions import Position


def explain_call(snapshot: Snapshot, origins: Origins, call: Position) -> list[Message]:
    node = origins.node(call)
    assert isinstance(node, tree.Call)
    function = snapshot.program.by_key[call.item].checked.symbols[node.id]
    assert isinstance(function, FunctionSymbol)
    name = without_alias(function).name
    # LLVM knows `f` as `fn.f`, `putint` as itself, and `starttime` as `timer.starttime.…`.
    calls = [each for callee, each in origins.survey.calls if _source_name(callee) == name]
    own = [each for each in calls if each.site == (call,)]
    if own:
        said = [_kept(snapshot, origins, call.item, node.name)]
        if all(isinstance(each.site, Moved) for each in own):
            said.append(Message("moved: it no longer stands where the source has it"))
        return said
    if origins.inside[call]:
        return [Message("inlined: code of the callee stands here")]
    if any(not each.site for each in calls):
        return [Message("no call is this one's alone: one that LLVM merged or moved belongs to no line")]
    if node.name == call.item and () in origins.sources:
        return [Message("no call is left here, and the function has a loop in place of its recursion")]
    if node.name in origins.survey.imports and not calls:
        return [Message("inlined and then moved or folded into other code, unless it was not needed at all")]
    return [Message("removed: it is not needed, or its result is found without it")]


def _source_name(callee: str) -> str:
    kind, *rest = callee.split(".")
    return rest[0] if kind in ("fn", "timer") and rest else callee


def _kept(snapshot: Snapshot, origins: Origins, caller: str, callee: str) -> Message:
    items = snapshot.program.by_key
    if callee not in items or not isinstance(items[callee].checked.parsed.tree, tree.FunctionDefinition):
        return Message("kept as a call into the runtime library")
    if not origins.survey.is_optimised:
        return Message("kept as a call: LLVM does not optimise this function")
    reason = why_not_inlined(snapshot.scan(items[caller]), snapshot.scan(items[callee]))
    return Message("kept as a call: {reason}", reason=reason) if reason else Message("kept as a call")
