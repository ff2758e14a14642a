"""Words for people, kept as data until the moment that they are shown.

    Message("'{name}' is never read", name="x")    is worded as    'x' is never read

The template is one whole English phrase and a literal in the source, so it can be looked up in a
catalogue. An argument may be another message. No code decides anything by reading the words.
"""

from __future__ import annotations

_translations: dict[str, str] = {}


def use_translations(translations: dict[str, str]) -> None:
    """From now on, this process words each of these templates by its translation."""
    global _translations
    _translations = translations


class Message:
    __slots__ = ("arguments", "template")

    def __init__(self, template: str, /, **arguments: object) -> None:
        self.template = template
        self.arguments = arguments

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and self._contents() == other._contents()

    def __hash__(self) -> int:
        return hash(self._contents())

    def __repr__(self) -> str:
        return f"Message({self.template!r}, **{self.arguments!r})"

    def __str__(self) -> str:
        return _translations.get(self.template, self.template).format_map(self.arguments)

    def in_english(self) -> str:
        """For a stage's text and for assembly, which are the same in every language."""
        arguments = {
            name: argument.in_english() if isinstance(argument, Message) else argument
            for name, argument in self.arguments.items()
        }
        return self.template.format_map(arguments)

    def _contents(self) -> tuple[object, ...]:
        return self.template, *self.arguments.items()


def plural(one: str, many: str, count: float, /, **arguments: object) -> Message:
    """Either template may use `{count}`."""
    return Message(one if count == 1 else many, count=count, **arguments)
