"""Fixes of one token. Where the message names what was meant, the fix writes just that."""

import re
import unicodedata

from sysy_compiler.syntax import tree
from sysy_compiler.syntax.look_alikes import ASCII_FOR
from sysy_compiler.syntax.reports import quote
from sysy_compiler.syntax.tokens import FLOAT
from sysy_lsp.ide.edits import Edit
from sysy_lsp.ide.fixes.site import Fix, Site

_MEANT = re.compile(r"(?:did you mean|write|write its code,) `([\w ]+)`")
_TWINS = {"printf": "putf", "putchar": "putch"}
"""They print the same, but ours return nothing."""


def _change_to(site: Site, text: str) -> Fix:
    return Fix(f"Change to {quote(text)}", [Edit(site.start, site.end, text)])


def add_semicolon(site: Site) -> Fix | None:
    tokens, after = site.tokens, site.token_from(site.end)
    if tokens.texts[after : after + 2] in (["+", "+"], ["-", "-"]) and not tokens.begins_line(after):
        after += 2
    if tokens.texts[after] == "{" and tokens.texts[after - 1] == ")":
        return None  # more likely a header than a call
    end = tokens.ends[after - 1]
    return Fix("Add `;`", [Edit(end, end, ";")])


def respell(site: Site) -> Fix | None:
    meant = _MEANT.search(site.message)
    return _change_to(site, meant[1]) if meant else None


def plain_punctuation(site: Site) -> Fix:
    plain = [ASCII_FOR.get(character, character) for character in site.marked]
    if plain[0] in "\"'":
        plain[1:-1] = site.marked[1:-1]
    return _change_to(site, "".join(plain))


def plain_space(site: Site) -> Fix | None:
    if unicodedata.category(site.marked[0]) != "Cf":
        return Fix("Change to an ordinary space", [Edit(site.start, site.end, " " * len(site.marked))])
    neighbours = site.line_before(site.start)[-1:] + site.line_after(site.end)[:1]
    if re.fullmatch(r"\w\w", neighbours):
        return None  # one word or two?
    return Fix("Remove the invisible character", [Edit(site.start, site.end, "")])


def character_code(site: Site) -> Fix | None:
    code = _MEANT.search(site.message)
    if code is None or not site.marked.isascii():
        return None
    gap = " " if site.line_before(site.start)[-1:].isalnum() else ""
    return _change_to(site, gap + code[1])


def drop_suffix(site: Site) -> Fix | None:
    """`u` and `l` change what arithmetic gives, so only a float's `f` may go."""
    number = re.fullmatch(f"({FLOAT})[fF]", site.marked)
    return _change_to(site, number[1]) if number else None


def drop_void(site: Site) -> Fix:
    return Fix("Remove `void`", [Edit(site.start, site.end, "")])


def runtime_twin(site: Site) -> Fix | None:
    match site.path(site.start):
        case [*_, tree.ExpressionStatement(), tree.Call(name=name, arguments=[first, *_])] if name in _TWINS:
            if isinstance(first, tree.StringLiteral) == (name == "printf"):
                return _change_to(site, _TWINS[name])
    return None
