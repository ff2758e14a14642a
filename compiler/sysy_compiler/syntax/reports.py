"""What the stages of parsing one item have to say about it."""

from dataclasses import dataclass, field

from sysy_compiler.diagnostics import limits
from sysy_compiler.diagnostics.diagnostic import Diagnostic, Related, Rule
from sysy_compiler.syntax.tokens import END, Kind, Tokens


class TooManyMistakesError(Exception):
    """One item alone is past the limit for a file."""


@dataclass(slots=True)
class Reports:
    diagnostics: list[Diagnostic] = field(default_factory=list)
    uncertain_names: set[str] = field(default_factory=set)
    muted: list[tuple[int, int]] = field(default_factory=list)
    """Spans that one diagnostic answers for whole: the one that starts before the span."""

    def add(self, rule: Rule, start: int, end: int, message: str, *related: Related) -> None:
        self.diagnostics.append(Diagnostic(rule, start, end, message, related))
        if len(self.diagnostics) > limits.SYNTAX_ERRORS:
            raise TooManyMistakesError

    def at(self, rule: Rule, tokens: Tokens, first: int, last: int, message: str) -> None:
        self.add(rule, tokens.starts[first], tokens.ends[last], message)

    def doubt(self, tokens: Tokens, first: int, stop: int) -> None:
        """Any name among these tokens may have been meant as a declaration."""
        names = (index for index in range(first, stop) if tokens.kinds[index] == Kind.NAME)
        self.uncertain_names.update(tokens.texts[index] for index in names)

    def in_order(self) -> list[Diagnostic]:
        kept: list[Diagnostic] = []
        spans = sorted(self.muted, reverse=True)
        for diagnostic in sorted(self.diagnostics, key=lambda each: each.start):
            while spans and spans[-1][1] <= diagnostic.start:
                spans.pop()
            if not spans or diagnostic.start < spans[-1][0]:
                kept.append(diagnostic)
        return kept


def quote(text: str) -> str:
    """A short, single-line form of the user's text, for a message."""
    line = " ".join(text[:200].split())
    return f"`{line if len(line) <= 40 else line[:39] + '…'}`"


def describe(tokens: Tokens, index: int) -> str:
    if tokens.kinds[index] == END:
        return "nothing more"
    return quote(tokens.spelled(index, index) or tokens.texts[index])  # a supplied brace has no place
