"""What must hold of any answer about a text. Lines and columns are worked out here, apart from the server."""

import re
from bisect import bisect_right
from itertools import pairwise

from protocol.client import CODECS

_NAME = re.compile(r"[^\W\d]\w*")
"""A letter beyond ASCII is an error, but the name that holds it is still a name."""
_WITHIN_A_WORD = re.compile(r"\w\w", re.ASCII)


class WrongAnswerError(Exception):
    pass


def require(condition, complaint):
    if not condition:
        raise WrongAnswerError(complaint)


class Text:
    def __init__(self, text, encoding):
        self.text, self.encoding = text, encoding
        self._codec, self._unit = CODECS[encoding]
        self.starts = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", text))]
        self.lines = re.split(r"\r\n|\r|\n", text)

    def position(self, offset):
        line = bisect_right(self.starts, offset) - 1
        before = self.lines[line][: offset - self.starts[line]]
        return {"line": line, "character": len(before.encode(self._codec, "surrogatepass")) // self._unit}

    def range(self, start, end):
        return {"start": self.position(start), "end": self.position(end)}

    def offset(self, position):
        line, size = position["line"], position["character"] * self._unit
        require(line < len(self.lines), "a position is past the last line")
        data = self.lines[line].encode(self._codec, "surrogatepass")
        require(size <= len(data), "a position is past the end of its line")
        before = data[:size].decode(self._codec, "surrogatepass" if self._unit > 1 else "surrogateescape")
        require(self.lines[line].startswith(before), "a position is inside a character")
        return self.starts[line] + len(before)

    def span(self, where):
        start, end = self.offset(where["start"]), self.offset(where["end"])
        require(start <= end, "a range is reversed")
        return start, end

    def part(self, where):
        return self.text[slice(*self.span(where))]

    def edited(self, edits):
        spans = sorted(((self.span(edit["range"]), edit["newText"]) for edit in edits), key=lambda e: e[0])
        require(all(a[1] <= b[0] for (a, _), (b, _) in pairwise(spans)), "edits overlap")
        parts, done = [], 0
        for (start, end), new in spans:
            parts += self.text[done:start], new
            done = end
        return "".join(parts) + self.text[done:]


def check_places(text, value):
    """Each position, range and list of edits anywhere in a JSON value."""
    if isinstance(value, list):
        if value and isinstance(value[0], dict) and "newText" in value[0]:
            text.edited(value)
        for each in value:
            check_places(text, each)
    elif isinstance(value, dict):
        if value.keys() == {"start", "end"}:
            text.span(value)
        elif value.keys() == {"line", "character"}:
            text.offset(value)
        else:
            if "selectionRange" in value:
                whole, name = text.span(value["range"]), text.span(value["selectionRange"])
                require(whole[0] <= name[0] and name[1] <= whole[1], "a symbol's name is outside it")
                require(value["name"].strip(), "a symbol has no name")
            for name, each in value.items():
                if name != "arguments":  # a command's hold the range as the client gave it
                    check_places(text, each)


def _one_name(text, places):
    names = {text.part(place["range"]) for place in places}
    require(len(names) <= 1 and all(map(_NAME.fullmatch, names)), "the places are not those of one name")


def _tokens(text, numbers):
    line = column = end = 0
    for at in range(0, len(numbers), 5):
        down, right, length = numbers[at : at + 3]
        line, column = line + down, right + (0 if down else column)
        start = text.offset({"line": line, "character": column})
        stop = text.offset({"line": line, "character": column + length})
        is_whole = _NAME.fullmatch(text.text, start, stop) and not _WITHIN_A_WORD.match(text.text, stop - 1)
        require(start >= end and is_whole, "a token is not the next name")
        end = stop


def check_answer(text, method, result):
    check_places(text, result)
    match method.removeprefix("textDocument/"):
        case "references" | "documentHighlight":
            _one_name(text, result)
        case "definition":
            _one_name(text, [result])
        case "prepareRename":
            _one_name(text, [{"range": result}])
        case "rename" if "changes" in result:
            _one_name(text, *result["changes"].values())
        case "rename":
            _one_name(text, result["documentChanges"][0]["edits"])
        case "formatting" | "rangeFormatting":
            require(
                "".join(text.edited(result).split()) == "".join(text.text.split()), "more than blanks changed"
            )
        case "semanticTokens/full" | "semanticTokens/range":
            _tokens(text, result["data"])
        case "foldingRange":
            require(all(f["startLine"] < f["endLine"] < len(text.lines) for f in result), "a fold is amiss")
        case "sysy/liveLines":
            require(all(line < len(text.lines) for line in result["lines"]), "a line is past the last")
