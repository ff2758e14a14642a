"""What ANTLR found in each short statement or condition, by the kinds of its tokens.

`a[i] = b + 1;` and `x[y] = z + 2;` are one phrase, so the second is not parsed again.
"""

from sysy_compiler.syntax.recipes import Recipe

LONGEST_PHRASE = 1_000
TOKEN_BUDGET = 100_000


class PhraseCache(dict[bytes, Recipe]):
    def __init__(self) -> None:
        self._tokens = 0

    def remember(self, key: bytes, recipe: Recipe) -> None:
        if self._tokens + len(key) > TOKEN_BUDGET:
            self.clear()
            self._tokens = 0
        self._tokens += len(key)
        self[key] = recipe
