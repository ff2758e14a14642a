"""Run the recursive-descent parser that ANTLR generates, and collect a parse tree.

The generated rules call their token stream, error strategy and predictor through the parser. ANTLR's
own are too slow for the editor (docs/architecture.md has the figures), so `Driver` takes their place.
It settles the dangling `else` itself. Every other choice that one token cannot settle goes to ANTLR.
"""

from types import SimpleNamespace
from typing import Any

from antlr4 import CommonTokenStream, ParserATNSimulator, PredictionMode, Token
from antlr4.Token import CommonToken

from sysy_compiler.syntax.builders import TRANSPARENT, ParseNode
from sysy_compiler.syntax.generated.SysYParser import SysYParser
from sysy_compiler.syntax.tokens import Kind, Tokens

Generated: Any = SysYParser
"""ANTLR's class, whose methods have no annotations."""


def _leading_tokens(state: Any) -> bytes:
    """The fixed tokens that come first from this state of ANTLR's automaton, up to a rule or a choice."""
    kinds = []
    while len(state.transitions) == 1:
        (edge,) = state.transitions
        if edge.serializationType == edge.ATOM:
            kinds.append(edge.label_)
        elif edge.serializationType != edge.EPSILON:
            break
        state = edge.target
    return bytes(kinds)


DANGLING_ELSE = {
    state.decision: leading
    for state in Generated.atn.decisionToState
    if state.ruleIndex == Kind.RULE_ifStatement and len(state.transitions) == 2
    if (leading := _leading_tokens(state.transitions[0].target))
    in (bytes([Kind.ELSE]), bytes([Kind.ELSE, Kind.IF]))
}
"""The choices of whether an `if` goes on, each with the tokens that say so. The grammar is ambiguous
here, and ANTLR would read to the end of a chain of `else if` at each link."""


class Driver(Generated):  # type: ignore[misc]
    state = -1  # ANTLR's is a slow property, and the generated rules set it at every step.
    sync = reportMatch = staticmethod(id)  # These have nothing to do, and a built-in does that fastest.

    def __init__(self, tokens: Tokens) -> None:
        self._input = self._errHandler = self._interp = self
        self._ctx = None
        self.tokens = tokens
        self.kinds = tokens.kinds
        self.index = 0
        self.mistakes = 0
        self.stack: list[ParseNode] = []
        """The finished parts of the rules that are still open."""
        self.matched: list[int] = []
        """The tokens that those rules have matched themselves."""
        self.frames: list[tuple[int, int, int, int, int]] = []
        """Each open rule, with `index`, the lengths of `stack` and `matched`, and `mistakes` at its start."""

    def release(self) -> None:
        """End the driver's references to itself, so that it is freed without the cycle collector."""
        del self._input, self._errHandler, self._interp

    def LA(self, _: int) -> int:
        return self.kinds[self.index]

    def LT(self, _: int) -> int:
        return self.index

    def consume(self) -> None:
        self.matched.append(self.index)
        self.index += 1

    def enterOuterAlt(self, _context: object, _alternative: int) -> None:
        pass

    def enterRule(self, _context: object, _state: int, rule: int) -> None:
        self.frames.append((rule, self.index, len(self.stack), len(self.matched), self.mistakes))

    def enterRecursionRule(self, *_: object) -> None:
        raise NotImplementedError("the driver runs no left-recursive rule; write the rule with `( … )*`")

    def exitRule(self) -> None:
        rule, first, parts, tokens, mistakes = self.frames.pop()
        stack, matched = self.stack, self.matched
        if rule not in TRANSPARENT or len(matched) > tokens or len(stack) != parts + 1:
            own, is_clean = matched[tokens:], mistakes == self.mistakes
            stack[parts:] = [ParseNode(rule, first, self.index - 1, stack[parts:], own, is_clean)]
            del matched[tokens:]

    def adaptivePredict(self, _input: object, decision: int, _context: object) -> int:
        """Choose an alternative, counted from 1, where the next token alone is not enough."""
        if leading := DANGLING_ELSE.get(decision):
            return 1 if self.kinds.startswith(leading, self.index) else 2
        ahead = (CommonToken(type=self.kinds[at] or Token.EOF) for at in range(self.index, len(self.kinds)))
        stream = CommonTokenStream(SimpleNamespace(nextToken=ahead.__next__))
        stream.seek(0)
        predictor = ParserATNSimulator(self, self.atn, self.decisionsToDFA, self.sharedContextCache)
        predictor.predictionMode = PredictionMode.SLL
        return int(predictor.adaptivePredict(stream, decision, None))

    def reportError(self, _parser: object, error: Exception) -> None:
        """No alternative fits. The error leaves every open rule, so that nothing is built on a guess."""
        raise error
