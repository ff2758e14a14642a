"""Choose the language in which this process words its messages."""

import os
from functools import cache

from sysy_compiler.diagnostics.message import use_translations

LANGUAGES = ("en", "zh")
_PACKAGES = ("sysy_compiler", "sysy_lsp")
_TRADITIONAL_CHINESE = {"hant", "tw", "hk", "mo"}

_current = "en"


def current_language() -> str:
    return _current


def choose_language(language: str) -> None:
    global _current
    _current = language
    use_translations({} if language == "en" else _translations(language))


def language_of_locale(locale: str) -> str:
    """Take an editor's `zh-cn` or a system's `zh_CN.UTF-8`. A language that we lack gives English."""
    name, *details = locale.lower().partition(".")[0].replace("-", "_").split("_")
    is_simplified = "hans" in details or _TRADITIONAL_CHINESE.isdisjoint(details)
    return "zh" if name == "zh" and is_simplified else "en"


def language_of_environment() -> str:
    """As in GNU gettext, the list in `LANGUAGE` comes before the locale, unless that is the C locale."""
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG") or "C"
    if locale.partition(".")[0] in ("C", "POSIX"):
        return "en"
    for wish in (os.environ.get("LANGUAGE") or locale).split(":"):
        if wish.startswith(language := language_of_locale(wish)):
            return language
    return "en"


@cache
def _translations(language: str) -> dict[str, str]:
    from importlib import import_module
    from pathlib import Path

    from sysy_compiler.diagnostics.catalogue import read_catalogue

    translations: dict[str, str] = {}
    for package in _PACKAGES:
        translations |= read_catalogue(Path(import_module(package).__path__[0], f"{language}.po"))
    return translations
