"""What the stages of parsing one item have to say about it."""

from dataclasses import dataclass, field
from functools import reduce

from sysy_compiler.diagnostics import limits
from sysy_compiler.diagnostics.diagnostic import Diagnostic, Rule, Suggestion
from sysy_compiler.diagnostics.dialect import Feature
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.diagnostics.other_dialects import naming_dialect
from sysy_compiler.syntax.tokens import END, Kind, Tokens


class TooManyMistakesError(Exception):
    """One item alone is past the limit for a file."""


@dataclass(slots=True)
class Reports:
    tokens: Tokens
    diagnostics: list[Diagnostic] = field(default_factory=list)
    uncertain_names: set[str] = field(default_factory=set)
    muted: list[tuple[int, int]] = field(default_factory=list)
    """Spans that one diagnostic answers for whole: the one that starts before the span."""
    for_heads: list[tuple[int, int]] = field(default_factory=list)
    """These are muted too, except for the tokens that are wrong in themselves."""
    wrong_tokens: int = 0
    """How many diagnostics are about such tokens. They come first."""

    def at(self, rule: Rule, first: int, last: int, message: Message, fix: Suggestion | None = None) -> None:
        """Report the tokens from `first` to `last`."""
        self.add(Diagnostic(rule, self.tokens.starts[first], self.tokens.ends[last], message, suggestion=fix))

    def add(self, diagnostic: Diagnostic) -> None:
        self.diagnostics.append(diagnostic)
        if len(self.diagnostics) > limits.SYNTAX_ERRORS:
            raise TooManyMistakesError

    def name_dialect(self, feature: Feature, code: str) -> None:
        """The latest diagnostic is about something that another dialect has."""
        self.diagnostics[-1] = naming_dialect(self.diagnostics[-1], self.tokens.dialect, feature, code)

    def doubt(self, first: int, stop: int) -> None:
        """Any name among these tokens may have been meant as a declaration."""
        names = (index for index in range(first, stop) if self.tokens.kinds[index] == Kind.NAME)
        self.uncertain_names.update(self.tokens.texts[index] for index in names)

    def in_order(self) -> list[Diagnostic]:
        first, others = self.diagnostics[: self.wrong_tokens], self.diagnostics[self.wrong_tokens :]
        return _outside(self.muted, first + _outside(self.for_heads, others))


def _outside(spans: list[tuple[int, int]], diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    kept: list[Diagnostic] = []
    spans = sorted(spans, reverse=True)
    for diagnostic in sorted(diagnostics, key=lambda each: each.start):
        while spans and spans[-1][1] <= diagnostic.start:
            spans.pop()
        if not spans or diagnostic.start < spans[-1][0]:
            kept.append(diagnostic)
    return kept


def lacks(feature: str, advice: Message) -> Message:
    return Message("SysY has no `{feature}`; {advice}", feature=feature, advice=advice)


def expected_after(wanted: Message | str, tokens: Tokens, index: int) -> Message:
    return Message("expected {wanted} after {found}", wanted=wanted, found=describe(tokens, index))


def either(*choices: Message | str) -> Message | str:
    """The choices as one phrase, such as "a, b or c"."""
    *others, last = choices
    if not others:
        return last
    listed = reduce(lambda first, second: Message("{first}, {second}", first=first, second=second), others)
    return Message("{others} or {last}", others=listed, last=last)


def quote(text: str) -> str:
    """A short, single-line form of the user's text, for a message."""
    line = " ".join(text[:200].split())
    return f"`{line if len(line) <= 40 else line[:39] + '…'}`"


def describe(tokens: Tokens, index: int) -> Message | str:
    if tokens.kinds[index] == END:
        return Message("nothing more")
    return quote(tokens.spelled(index, index) or tokens.texts[index])  # A supplied brace has no place.
