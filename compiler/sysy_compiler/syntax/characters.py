"""Report the tokens that are wrong in themselves, and leave the parser what was most likely meant."""

import re
import unicodedata

from sysy_compiler.diagnostics.diagnostic import Diagnostic, Rule, Suggestion, change_to, rule_in_main
from sysy_compiler.diagnostics.dialect import Feature
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.syntax.look_alikes import ASCII_FOR, ODD_SPACES
from sysy_compiler.syntax.reports import Reports, quote
from sysy_compiler.syntax.strings import decode_character
from sysy_compiler.syntax.tokens import FLOAT, INTEGER, SPELLINGS, Kind, Tokens, kind_of, kind_pattern

UNCLOSED_COMMENT = rule_in_main(
    "unclosed-comment",
    what="A `/*` has no `*/`.",
    why="The comment would run to the end of the file.",
    example="/* Nothing to do.",
    fixed="/* Nothing to do. */",
)
UNCLOSED_STRING = rule_in_main(
    "unclosed-string",
    what="A string does not end on the line where it begins.",
    why="A string cannot hold a line break; `\\n` stands for one.",
    example='putf("hello);',
    fixed='putf("hello");',
)
INVALID_NUMBER = rule_in_main(
    "invalid-number",
    what="Something begins like a number but is not one.",
    why="A name cannot begin with a digit, and a number that begins with 0 is octal.",
    example="putint(09);",
    fixed="putint(9);",
)
STRAY_CHARACTER = rule_in_main(
    "stray-character",
    what="A character has no meaning outside comments and strings.",
    why="SysY is written in ASCII letters, digits and operators.",
    example="putint(1); @",
    fixed="putint(1);",
)
LOOK_ALIKE_PUNCTUATION = rule_in_main(
    "look-alike-punctuation",
    what="A full-width or typographic character stands for an ASCII one.",
    why="A Chinese keyboard or a word processor made it; to a compiler it is another character.",
    example="putint(1)；",
    fixed="putint(1);",
)
LOOK_ALIKE_SPACE = rule_in_main(
    "look-alike-space",
    what="A character looks like a space, or like nothing, but is not a space.",
    why="These come with text copied from slides and web pages.",
    example="putint(1 +\u30002);",
    fixed="putint(1 + 2);",
)

CHARACTER_LITERAL = rule_in_main(
    "character-literal",
    what="A character in single quotes.",
    why="SysY has no `char`: a character is written as its code.",
    example="putch('a');",
    fixed="putch(97);",
)
NUMBER_SUFFIX = rule_in_main(
    "number-suffix",
    what="A number ends in `f`, `u` or `l`.",
    why="SysY has one type of integer and one of float, so no suffixes.",
    example="putfloat(1.5f);",
    fixed="putfloat(1.5);",
)
INCLUDE = Rule(
    "include",
    what="An `#include` line.",
    why="A program is one file, and the runtime library needs no header.",
    example="#include <stdio.h>\nint main() {\n    return 0;\n}\n",
    fixed="int main() {\n    return 0;\n}\n",
)
DEFINE = Rule(
    "define",
    what="A `#define` line.",
    why="SysY has no macros. A `const` can be an array's size, and small functions are inlined.",
    example="#define N 10\nint a[N];\nint main() {\n    return 0;\n}\n",
    fixed="const int N = 10;\nint a[N];\nint main() {\n    return 0;\n}\n",
)
PREPROCESSOR = Rule(
    "preprocessor",
    what="A line for C's preprocessor, such as `#pragma` or `#ifdef`.",
    why="SysY has no preprocessor.",
    example="#pragma once\nint main() {\n    return 0;\n}\n",
    fixed="int main() {\n    return 0;\n}\n",
)

_WRONG = kind_pattern("[STRAY CHARACTER BAD_NUMBER UNCLOSED_STRING UNCLOSED_COMMENT DIRECTIVE]")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_CURLY_QUOTES = re.compile(r"""[“”＂][^“”＂"\r\n]*[“”＂"]|[‘’＇][^‘’＇'\r\n]{0,4}[‘’＇']""")
_WORDS = (Kind.NAME, Kind.INT_LITERAL)
_ESCAPED_CODES = {"\\n": 10, "\\t": 9, "\\r": 13, "\\0": 0, "\\\\": 92, "\\'": 39, '\\"': 34}


def mend_characters(tokens: Tokens, reports: Reports) -> None:
    done = 0
    for match in _WRONG.finditer(bytes(tokens.kinds)):
        index = match.start()
        if index >= done:
            done = _MENDERS[tokens.kinds[index]](tokens, reports, index) + 1
    reports.wrong_tokens = len(reports.diagnostics)
    tokens.compact()


# Each of these returns the last token that it dealt with.


def _directive(tokens: Tokens, reports: Reports, index: int) -> int:
    text = tokens.texts[index].rstrip()
    rule, message = PREPROCESSOR, Message("SysY has no preprocessor; remove this line")
    if re.match(r"#\s*include\b", text):
        rule = INCLUDE
        message = Message(
            "SysY has no `#include`; remove this line, as `getint`, `putint` and the rest are built in"
        )
    elif macro := re.match(r"#\s*define\s+(\w+)(\(?)(.*?)(?:/[/*]|$)", text, re.DOTALL):
        name, has_parameters, value = macro.groups()
        reports.uncertain_names.add(name)
        base = "float" if re.fullmatch(rf"-?(?:{FLOAT})", value.strip()) else "int"
        constant = quote(f"const {base} {name} = {value.strip() or 1};")
        rule, message = DEFINE, Message("SysY has no `#define`; write {code} instead", code=constant)
        if has_parameters:
            message = Message("SysY has no `#define`; write a function instead")
    if rule is not PREPROCESSOR and tokens.dialect.has(Feature.DIRECTIVES):
        message = Message(
            "this dialect has only `#include <sysy/sylib.h>` and `#define NAME number`, outside functions"
        )
    reports.add(Diagnostic(rule, tokens.starts[index], tokens.starts[index] + len(text), message))
    if rule is INCLUDE:
        reports.name_dialect(Feature.DIRECTIVES, "#include <sysy/sylib.h>")
    elif re.match(rf"#\s*define\s+\w+\s+[-+]?(?:{FLOAT}|{INTEGER})\s*(?:/[/*]|$)", text):
        reports.name_dialect(Feature.DIRECTIVES, "#define NAME number")
    tokens.drop(index, index)
    return index


def _character(tokens: Tokens, reports: Reports, index: int) -> int:
    if tokens.dialect.has(Feature.CHAR):
        return _character_of_dialect(tokens, reports, index)
    inner = tokens.texts[index][1:-1]
    code = ord(inner) if len(inner) == 1 else _ESCAPED_CODES.get(inner)
    message, fix = Message("SysY has no character literals; write the character's code as a number"), None
    if code is not None:
        message = Message("SysY has no character literals; write its code, `{code}`", code=code)
        gap = " " if _touches_word(tokens, index) else ""  # `return'a'` must not become `return97`.
        fix = change_to(f"{gap}{code}") if inner.isascii() else None
    reports.at(CHARACTER_LITERAL, index, index, message, fix)
    reports.name_dialect(Feature.CHAR, "char")
    tokens.spoil(index, index)
    return index


def _character_of_dialect(tokens: Tokens, reports: Reports, index: int) -> int:
    if decode_character(tokens.texts[index]) is None:
        message = Message("single quotes hold one ASCII character or one escape, such as `'a'` or `'\\n'`")
        reports.at(CHARACTER_LITERAL, index, index, message)
        tokens.spoil(index, index)
    return index


def _touches_word(tokens: Tokens, index: int) -> bool:
    return re.fullmatch(r"\w", tokens.source[tokens.starts[index] - 1 : tokens.starts[index]]) is not None


def _bad_number(tokens: Tokens, reports: Reports, index: int) -> int:
    text = tokens.texts[index]
    if suffixed := re.fullmatch(rf"({FLOAT})[fFlL]|({INTEGER})(?:[uUlL]{{1,3}}|[fF])", text):
        plain = suffixed[1] or suffixed[2]
        message = Message(
            "{text} has a suffix, which SysY's numbers lack; write {code}",
            text=quote(text),
            code=quote(plain),
        )
        # `u` and `l` change what arithmetic gives, so only a float's `f` may go.
        fix = change_to(plain) if suffixed[1] and text[-1] in "fF" else None
        reports.at(NUMBER_SUFFIX, index, index, message, fix)
    else:
        reports.uncertain_names.update(re.findall(r"[a-zA-Z_]\w*", text))
        reports.at(INVALID_NUMBER, index, index, _why_no_number(text))
    tokens.spoil(index, index)
    return index


def _why_no_number(text: str) -> Message:
    shown = quote(text)
    if text.isdigit():
        code = quote(text.lstrip("0"))
        return Message(
            "{text} begins with 0, so it is octal and cannot hold 8 or 9; write {code}", text=shown, code=code
        )
    if re.match("0[bB][01]", text):
        return Message("{text} is binary, which SysY lacks; write it in decimal or hexadecimal", text=shown)
    if re.match("0[xX]", text):
        return Message("{text} is not a hexadecimal number; write one like `0x1f` or `0x1.8p+1`", text=shown)
    if re.fullmatch("[0-9.]+[eE]?", text):
        return Message("{text} is not a number; write a float like `1.5` or `1e-6`", text=shown)
    return Message("{text} is neither a number nor a name, which cannot begin with a digit", text=shown)


def _unclosed_string(tokens: Tokens, reports: Reports, index: int) -> int:
    # A half-typed escape at the end of the line takes in the next line, which may declare names.
    reports.uncertain_names.update(re.findall(r"\w+", _REST_OF_LINE.sub("", tokens.texts[index], count=1)))
    message = Message('this string is not closed on its line; add `"`')
    reports.at(UNCLOSED_STRING, index, index, message)
    if re.search("[{}]", tokens.texts[index]):
        tokens.braces_lost = True
    tokens.spoil(index, index)
    return index


def _unclosed_comment(tokens: Tokens, reports: Reports, index: int) -> int:
    """It is read as ending with its line, but nothing after it is sure to be code."""
    reports.at(UNCLOSED_COMMENT, index, index, Message("this comment is never closed; add `*/`"))
    line = _REST_OF_LINE.match(tokens.source, tokens.starts[index])
    assert line is not None
    last = tokens.last_before(line.end())
    if not tokens.braces_lost:
        reports.muted.append((tokens.ends[index], len(tokens.source) + 1))
        reports.doubt(index, len(tokens))
    tokens.braces_lost = True
    tokens.drop(index, last)
    return last


def _stray(tokens: Tokens, reports: Reports, index: int) -> int:
    character = tokens.texts[index]
    if character in ASCII_FOR:
        return _look_alike(tokens, reports, index)
    if character.isalpha():
        return _foreign_word(tokens, reports, index)
    last = index
    while tokens.touches_next(last) and tokens.texts[last + 1] == character:
        last += 1
    name = f"U+{ord(character):04X} {unicodedata.name(character, '').lower()}".strip()
    if character in ODD_SPACES:
        message = Message("this only looks like a space ({name}); write an ordinary one", name=name)
        reports.at(LOOK_ALIKE_SPACE, index, last, message, _plain_space(tokens, index, last))
    else:
        shown = f"`{character}`" if character.isprintable() and character != "`" else name
        message = Message("{shown} means nothing in SysY; remove it", shown=shown)
        reports.at(STRAY_CHARACTER, index, last, message)
    if character == "'" and tokens.touches_next(last) and tokens.kinds[last + 1] in _WORDS:
        tokens.spoil(index, last + 1)
        return last + 1
    tokens.drop(index, last)
    return last


def _plain_space(tokens: Tokens, first: int, last: int) -> Suggestion | None:
    if unicodedata.category(tokens.texts[first]) != "Cf":
        return Suggestion(" " * (last + 1 - first), Message("Change to an ordinary space"))
    if _touches_word(tokens, first) and tokens.touches_next(last) and re.match(r"\w", tokens.texts[last + 1]):
        return None  # It could be one word or two.
    return Suggestion("", Message("Remove the invisible character"))


def _look_alike(tokens: Tokens, reports: Reports, index: int) -> int:
    first = last = index
    if quoted := _CURLY_QUOTES.match(tokens.source, tokens.starts[index]):
        last = tokens.last_before(quoted.end())
        meant = ASCII_FOR[quoted[0][0]]
        message = Message(
            "these quotes only look like `{meant}`; type them with an English keyboard layout", meant=meant
        )
        fix = change_to(meant + quoted[0][1:-1] + meant)
        reports.add(Diagnostic(LOOK_ALIKE_PUNCTUATION, *quoted.span(), message, suggestion=fix))
        tokens.spoil(index, last)
        return last
    meant = ASCII_FOR[tokens.texts[index]]
    if meant.isalnum():
        return _foreign_word(tokens, reports, index)
    # Half of a two-character operator may be ASCII, as in `！=`.
    following = ASCII_FOR.get(tokens.texts[index + 1], tokens.texts[index + 1])
    before = tokens.texts[index - 1] if index and tokens.touches_next(index - 1) else ""
    if following and tokens.touches_next(index) and meant + following in SPELLINGS.values():
        meant, last = meant + following, index + 1
    elif before and before + meant in SPELLINGS.values():
        meant, first = before + meant, index - 1
    _report_look_alike(tokens, reports, first, last, meant)
    if meant == "/*":
        meant = "*"  # The text after it was not read as a comment, so none can begin here.
    kind = kind_of(meant)
    if _WRONG.match(bytes([kind])):
        tokens.drop(first, last)
    else:
        tokens.replace(first, last, kind, meant)
    return last


def _report_look_alike(tokens: Tokens, reports: Reports, first: int, last: int, meant: str) -> None:
    text = quote(tokens.spelled(first, last))
    message = Message("{text} only looks like {meant}; write {meant} instead", text=text, meant=quote(meant))
    reports.at(LOOK_ALIKE_PUNCTUATION, first, last, message, change_to(meant))


def _foreign_word(tokens: Tokens, reports: Reports, index: int) -> int:
    joins_before = index > 0 and tokens.touches_next(index - 1) and tokens.kinds[index - 1] == Kind.NAME
    first, last = index - joins_before, index
    while tokens.touches_next(last) and tokens.texts[last + 1].replace("_", "a").isalnum():
        last += 1
    word = tokens.spelled(first, last)
    plain = "".join(ASCII_FOR.get(character, character) for character in word)
    if plain.isascii():
        _report_look_alike(tokens, reports, first, last, plain)
        if plain.isdigit() or not plain.isidentifier():
            tokens.spoil(first, last)
        else:
            tokens.replace(first, last, kind_of(plain, tokens.dialect), plain)
        return last
    if word not in reports.uncertain_names:
        reports.uncertain_names.add(word)
        message = Message(
            "{text} cannot be a name; use only ASCII letters, digits and `_`, or put `//` before a comment",
            text=quote(word),
        )
        reports.at(STRAY_CHARACTER, first, last, message)
    tokens.replace(first, last, Kind.NAME, word)
    return last


_MENDERS = {
    Kind.DIRECTIVE: _directive,
    Kind.CHARACTER: _character,
    Kind.BAD_NUMBER: _bad_number,
    Kind.UNCLOSED_STRING: _unclosed_string,
    Kind.UNCLOSED_COMMENT: _unclosed_comment,
    Kind.STRAY: _stray,
}
