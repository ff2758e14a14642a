"""Turn the places of tokens into the smallest edits of the white space around them and their comments."""

from sysy_compiler.diagnostics.lines import LINE_END
from sysy_compiler.syntax.tokens import COMMENTS, Kind, Tokens
from sysy_lsp.ide.formatting.edits import Edit
from sysy_lsp.ide.formatting.layout import Gap, Place, places

_BESIDE = {Gap.TIGHT: "", Gap.SPACE: " ", Gap.JOIN_TIGHT: "", Gap.JOIN_SPACE: " "}
_LEAST_LINE_ENDS = {Gap.LINE: 1, Gap.BLANK_LINE: 2}


def spacing_edits(tokens: Tokens, indent: str) -> list[Edit]:
    """The edits are in order and do not overlap. Any of them may be left out without harm."""
    spacer = _Spacer(tokens, indent)
    for index, place in enumerate(places(tokens)):
        spacer.before_token(index, place)
    spacer.after_last_token()
    return spacer.edits


class _Spacer:
    def __init__(self, tokens: Tokens, indent: str) -> None:
        self.edits: list[Edit] = []
        self._tokens, self._text, self._indent = tokens, tokens.source, indent
        first = LINE_END.search(self._text)
        self._line_end = first[0] if first else "\n"

    def before_token(self, index: int, place: Place) -> None:
        start, end = self._tokens.ends[index - 1] if index else 0, self._tokens.starts[index]
        old, gap = self._text[start:end], place.gap
        if old == _BESIDE.get(gap):
            return
        least = _LEAST_LINE_ENDS.get(gap, 0)
        most = 3 if place.level == 0 and least and not place.closes else 2
        if "/" in old:
            start, least = self._comments(start, end, place.level + place.closes, least, most)
            beside = "" if gap is Gap.JOIN_TIGHT or place.closes or self._hugs_comment(index) else " "
        elif gap is Gap.JOIN_SPACE or gap is Gap.JOIN_TIGHT:
            self._replace(start, end, _BESIDE[gap])
            return
        else:
            beside = _BESIDE.get(gap, "")
        self._space(start, end, beside, self._indent * place.level, least, most)

    def after_last_token(self) -> None:
        count, end = len(self._tokens), len(self._text)
        start, _ = self._comments(self._tokens.ends[count - 1] if count else 0, end, 0, 0, 3)
        self._space(start, end, "", "", 1, 1)

    def _hugs_comment(self, index: int) -> bool:
        return self._tokens.kinds[index] in (Kind.COMMA, Kind.CLOSE_PAREN, Kind.CLOSE_BRACKET)

    def _comments(self, start: int, end: int, level: int, least: int, most: int) -> tuple[int, int]:
        """Each comment stays on its line. Returns where the last ends, and the line ends still owed."""
        text = self._text
        for comment in COMMENTS.finditer(text, start, end):
            old = text[start : comment.start()]
            if start == 0 or LINE_END.search(old):
                indentation = self._indent * level
                if LINE_END.search(comment[0]):  # its other lines cannot move with its first
                    indentation = LINE_END.split(old)[-1]
                self._space(start, comment.start(), "", indentation, least, most)
                least = 0
            elif not old and (comment[0].startswith("//") or text[start - 1] not in "(["):
                self._replace(start, start, " ")
            start = comment.end()
        return start, least

    def _space(self, start: int, end: int, beside: str, indentation: str, least: int, most: int) -> None:
        """Make a run of white space hold `least` to `most` line ends, or be `beside` if it holds none."""
        if start == 0:
            least, most, beside = 0, 0, indentation
        ends = list(LINE_END.finditer(self._text, start, end))
        if not ends:
            self._replace(start, end, self._line_end * least + indentation if least else beside)
            return
        missing = max(least - len(ends), 0)
        for found in ends[:most]:
            self._replace(start, found.start(), found[0] * missing)
            start = found.end()
        if len(ends) > most:
            self._replace(start, ends[-1].end(), "")
        self._replace(ends[-1].end(), end, indentation)

    def _replace(self, start: int, end: int, new: str) -> None:
        old = self._text[start:end]
        if old != new:
            kept = min(len(old), len(new)) if old.startswith(new) or new.startswith(old) else 0
            self.edits.append(Edit(start + kept, end, new[kept:]))
