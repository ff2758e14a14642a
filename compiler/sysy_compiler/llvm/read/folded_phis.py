"""Take the mentions off a phi that no longer holds their value.

    %sum = phi [0, %entry], [%next, %loop]             %more = add %next, 77
    %more = add %sum, 77                         →     %sum = phi [77, %entry], [%more, %loop]

When InstCombine folds an operation into a phi, it gives the old phi's name and debug records to the new
one. So a phi is believed only if what flows into it belongs to one of the variables that it claims to be.
"""

from collections import deque

from sysy_compiler.llvm.ir import Function, Instruction, Kind, Mention, OptimisedOut, Site, Value

_MOST_VISITED = 64
"""Values looked at for one phi, so that a long chain of phis takes linear time."""
_Variable = tuple[str, Site]
"""A name, and the calls that it was inlined at."""


def _variables(mentions: tuple[Mention, ...]) -> set[_Variable]:
    return {(mention.name, mention.calls) for mention in mentions}


def distrust_folded_phis(function: Function) -> None:
    phis = [each for block in function.blocks for each in block.instructions if each.kind is Kind.PHI]
    for phi in [phi for phi in phis if phi.mentions and not _is_believed(phi)]:
        function.debug_values += [(mention, OptimisedOut.UNKNOWN) for mention in phi.mentions]
        phi.mentions = ()


def _is_believed(phi: Instruction) -> bool:
    """A fold computes each input anew, so that no input has a mention of the old phi's variable.

    An input that is a phi counts by its own inputs. Constants prove nothing either way: the fold of
    `1 - x` turns a phi of 0 and 1 into one of 1 and 0.
    """
    claimed = _variables(phi.mentions)
    seen: set[Value] = {phi}
    waiting, has_evidence = deque(phi.args), False
    while waiting and len(seen) < _MOST_VISITED:
        value = waiting.popleft()
        if value in seen or not isinstance(value, Instruction):
            continue
        seen.add(value)
        if value.kind is Kind.PHI:
            waiting += value.args
        elif not claimed.isdisjoint(_variables(value.mentions)):
            has_evidence = True
        elif value in phi.args:
            return False
    return has_evidence
