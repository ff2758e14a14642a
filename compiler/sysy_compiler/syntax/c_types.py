"""Report types that SysY lacks, casts and misspelt keywords, and put the nearest SysY in their place.

No word here is a keyword: each pattern is one that no valid program holds, whatever its names.
"""

from sysy_compiler.diagnostics import habit_rules as habits
from sysy_compiler.diagnostics.diagnostic import Rule, Suggestion, change_to, rule_in_main
from sysy_compiler.diagnostics.dialect import Feature
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.syntax.c_sizes import NO_SIZEOF, mend_bare_sizeof, report_unsized_arrays
from sysy_compiler.syntax.reports import Reports, lacks, quote
from sysy_compiler.syntax.tokens import Kind, Tokens, kind_of, kind_pattern

MISSPELT_KEYWORD = rule_in_main(
    "misspelt-keyword",
    what="A name stands where only a keyword like it would fit.",
    why="Keywords are spelt exactly, in lower case.",
    example="whiel (getint()) {\n    putint(1);\n}",
    fixed="while (getint()) {\n    putint(1);\n}",
)
VOID_VARIABLE = rule_in_main(
    "void-variable",
    what="A variable or a parameter is declared `void`.",
    why="`void` says that a function returns nothing; no value has that type.",
    example="void a = 1;\nputint(a);",
    fixed="int a = 1;\nputint(a);",
)

CAST = rule_in_main(
    "cast",
    what="A cast.",
    why="`int` and `float` convert implicitly, so SysY has none.",
    example="putint((int) getfloat());",
    fixed="putint(getfloat());",
)
C_TYPE = rule_in_main(
    "c-type",
    what="A type other than `int`, `float` and `void`.",
    why="SysY has no others; a character is an `int`.",
    example="char c = getch();\nputch(c);",
    fixed="int c = getch();\nputch(c);",
)
VOID_PARAMETER = Rule(
    "void-parameter",
    what="`(void)` stands for an empty parameter list.",
    why="In SysY, `()` says that.",
    example="int main(void) {\n    return 0;\n}\n",
    fixed="int main() {\n    return 0;\n}\n",
)

C_TYPES = frozenset(
    {"char", "short", "long", "signed", "unsigned", "double", "bool", "size_t", "string", "auto"}
)
_USE_ARRAYS = Message("use `int`, `float` and arrays of them")
RECORDS = {
    **dict.fromkeys(("struct", "union", "class", "typedef"), _USE_ARRAYS),
    "enum": Message("write a `const int` for each value"),
    "using": Message("remove this line"),
}
"""Each has the advice for an item that begins with it."""
_QUALIFIERS = frozenset({"static", "extern", "inline", "register", "volatile"})
_STATEMENT_WORDS = frozenset({"do", "goto", "case", "for", "switch"})
_TYPE_WORDS = C_TYPES | set(RECORDS) | _QUALIFIERS
C_WORDS = _TYPE_WORDS | _STATEMENT_WORDS | {"default", "restrict", "sizeof"}
"""Names in SysY that have a meaning in C or C++."""
AFTER_VARIABLE = frozenset({Kind.ASSIGN, Kind.SEMICOLON, Kind.COMMA, Kind.OPEN_BRACKET, Kind.CLOSE_PAREN})
_BASES = (Kind.INT, Kind.FLOAT, Kind.CHAR, Kind.VOID)

_PARENTHESISED_TYPE = kind_pattern(
    "OPEN_PAREN (?: (?: NAME{0,3} [INT FLOAT CHAR VOID] TIMES* | NAME{1,3} TIMES+ | NAME{2,3} ) CLOSE_PAREN"
    "| NAME CLOSE_PAREN (?=[NAME INT_LITERAL FLOAT_LITERAL OPEN_PAREN]) )"
)
_BOUNDARY = "(?<![^SEMICOLON OPEN_BRACE CLOSE_BRACE OPEN_PAREN CLOSE_PAREN COMMA ELSE STATIC])"
_TYPED_NAME = kind_pattern(
    f"{_BOUNDARY} (?! CONST? [INT FLOAT CHAR] NAME [^NAME] )"
    "(?: [CONST INT FLOAT CHAR VOID NAME]{2,7}+ (?!TIMES)"
    "| [CONST INT FLOAT CHAR VOID NAME]{1,6}+ TIMES++ NAME )"
)
_MISSPELT = kind_pattern(
    "(?<=[SEMICOLON OPEN_BRACE CLOSE_BRACE CLOSE_PAREN ELSE]) NAME"
    "(?=[NAME INT_LITERAL FLOAT_LITERAL OPEN_BRACE] | OPEN_PAREN [^SEMICOLON OPEN_BRACE CLOSE_BRACE]{0,99}+"
    "(?<=CLOSE_PAREN) OPEN_BRACE)"
)


def mend_types(tokens: Tokens, reports: Reports) -> None:
    mend_bare_sizeof(tokens, reports)
    for match in _MISSPELT.finditer(bytes(tokens.kinds)):
        _misspelt_keyword(tokens, reports, match.start())
    for match in _PARENTHESISED_TYPE.finditer(bytes(tokens.kinds)):
        _parenthesised_type(tokens, reports, match.start(), match.end() - 1)
    for match in _TYPED_NAME.finditer(bytes(tokens.kinds)):
        _typed_name(tokens, reports, match.start(), match.end() - 1)
    tokens.compact()
    report_unsized_arrays(tokens, reports)


def _misspelt_keyword(tokens: Tokens, reports: Reports, index: int) -> None:
    word, after = tokens.texts[index], tokens.kinds[index + 1]
    if word in _STATEMENT_WORDS or (tokens.begins_line(index + 1) and after != Kind.OPEN_BRACE):
        return
    loop = "for" if tokens.dialect.has(Feature.FOR) else "while"
    choices = {Kind.OPEN_PAREN: ("if", loop), Kind.OPEN_BRACE: ("else",)}.get(after, ("return",))
    meant = next((keyword for keyword in choices if _resembles(word, keyword)), None)
    if after == Kind.OPEN_PAREN and word in ("elif", "elseif"):
        meant = "else if"
    if meant is not None:
        message = Message("{code} is not a keyword; write `{meant}`", code=quote(word), meant=meant)
        reports.at(MISSPELT_KEYWORD, index, index, message, change_to(meant))
        tokens.replace(index, index, kind_of(meant.split()[-1], tokens.dialect), meant)


def _resembles(word: str, keyword: str) -> bool:
    """The same letters, but for their order and case and one too few or too many."""
    letters = word.lower()
    missing = sum(max(0, keyword.count(each) - letters.count(each)) for each in set(keyword))
    return missing <= (len(keyword) > 3) and abs(len(word) - len(keyword)) <= 1


def _parenthesised_type(tokens: Tokens, reports: Reports, first: int, last: int) -> None:
    kinds, texts = tokens.kinds, tokens.texts
    inside = range(first + 1, last)
    if any(kinds[index] == Kind.NAME and texts[index] not in C_TYPES for index in inside):
        return
    if texts[first - 1] == "sizeof":
        reports.at(habits.C_KEYWORD, first - 1, last, NO_SIZEOF)
        tokens.spoil(first - 1, last)
    elif kinds[first - 1] == Kind.NAME and texts[first + 1 : last] == ["void"]:
        message = Message("SysY has no `(void)`; write {code}", code=quote(texts[first - 1] + "()"))
        removal = Suggestion("", Message("Remove `void`"))
        reports.at(VOID_PARAMETER, first + 1, first + 1, message, removal)
        tokens.drop(first + 1, first + 1)
    elif kinds[first - 1] not in (Kind.NAME, Kind.IF, Kind.WHILE) and not tokens.begins_line(last + 1):
        message = Message(
            "SysY has no casts; `int` and `float` convert on assignment, and `1.0 * x` is a `float`"
        )
        reports.at(CAST, first, last, message)
        tokens.replace(first, last, Kind.NOT, "")


def _typed_name(tokens: Tokens, reports: Reports, first: int, name: int) -> None:
    """`first` to `name` is some words, perhaps stars, and perhaps the name that they declare."""
    kinds, texts = tokens.kinds, tokens.texts
    words = [index for index in range(first, name) if kinds[index] not in (Kind.TIMES, Kind.CONST)]
    if kinds[name] != Kind.NAME or not words or texts[first] in _STATEMENT_WORDS:
        return
    foreign = [index for index in words if kinds[index] == Kind.NAME]
    stars = [index for index in range(first, name) if kinds[index] == Kind.TIMES]
    is_function = first == 0 and kinds[name + 1] == Kind.OPEN_PAREN
    if foreign:
        if not _declares(tokens, first, words, name, bool(stars)):
            return
        _foreign_type(tokens, reports, words, foreign, name)
    elif stars:
        code = quote(f"{texts[words[0]]} {texts[name]}[]")
        message = Message("SysY has no pointers; for an array, write {code} as a parameter", code=code)
        reports.at(habits.POINTER, stars[0], stars[-1], message)
    elif kinds[words[0]] == Kind.VOID and kinds[name + 1] in AFTER_VARIABLE:
        message = Message("only a function can be `void`; a variable is `int` or `float`")
        reports.at(VOID_VARIABLE, words[0], words[0], message)
        tokens.replace(words[0], words[0], Kind.INT, "int")
    if stars and is_function:
        tokens.drop(stars[0], stars[-1])
    elif stars:
        reports.uncertain_names.add(texts[name])
        tokens.spoil(stars[0], name)


def _declares(tokens: Tokens, first: int, words: list[int], name: int, has_stars: bool) -> bool:
    """Tell `char c` from two names that lack an operator or a `;` between them, and from a product."""
    kinds, texts = tokens.kinds, tokens.texts
    if any(tokens.begins_line(index) for index in range(first + 1, name + 1)):
        return False
    is_known = all(kinds[index] != Kind.NAME or texts[index] in _TYPE_WORDS for index in words)
    in_header = kinds[first - 1] in (Kind.OPEN_PAREN, Kind.COMMA) and _in_parameters(tokens, first)
    if has_stars and len(words) == 1 and kinds[first] != Kind.CONST:
        return is_known and (first == 0 or in_header or kinds[name + 1] == Kind.ASSIGN)
    if is_known or texts[words[0]] in RECORDS:
        return True
    is_in_expression = kinds[first - 1] in (Kind.OPEN_PAREN, Kind.COMMA, Kind.CLOSE_PAREN)
    # `total a[i];` more likely lacks an `=` than declares an array.
    is_likely = kinds[name + 1] == Kind.ASSIGN or _is_like_a_type(texts[words[0]])
    return len(words) == 1 and (first == 0 or in_header or (is_likely and not is_in_expression))


def _is_like_a_type(word: str) -> bool:
    return word[0].isupper() or word.endswith("_t") or _resembles(word, "int") or _resembles(word, "float")


def _in_parameters(tokens: Tokens, index: int) -> bool:
    kinds = tokens.kinds
    paren = kinds.find(Kind.OPEN_PAREN, 0, 8)
    is_function = paren > 0 and Kind.ASSIGN not in kinds[:paren] and Kind.OPEN_BRACKET not in kinds[:paren]
    if not is_function or kinds.find(Kind.OPEN_BRACE, 0, index) >= 0:
        return False
    return kinds.rfind(Kind.OPEN_BRACKET, 0, index) <= kinds.rfind(Kind.CLOSE_BRACKET, 0, index)


def _foreign_type(tokens: Tokens, reports: Reports, words: list[int], foreign: list[int], name: int) -> None:
    kinds, texts = tokens.kinds, tokens.texts
    spelled = [texts[index] for index in words]
    bases = [texts[index] for index in words if kinds[index] in _BASES]
    alike = [
        each for each in ("float", "void") if _resembles(spelled[-1], each) and spelled[-1] not in C_TYPES
    ]
    base = "float" if "double" in spelled else (bases + alike + ["int"])[0]
    if spelled[0] in RECORDS:
        reports.at(habits.STRUCTURE, words[0], words[-1], lacks(spelled[0], _USE_ARRAYS))
        reports.uncertain_names.add(texts[name])
    elif all(texts[index] in _QUALIFIERS for index in foreign):
        advice = Message("remove it")
        if spelled[0] == "static":
            advice = Message("remove it; a variable that must last is a global")
        reports.at(habits.C_KEYWORD, foreign[0], foreign[-1], lacks(texts[foreign[0]], advice))
        if spelled[0] == "static" and kinds[name + 1] != Kind.OPEN_PAREN:
            reports.name_dialect(Feature.STATIC, "static")
    else:
        message = Message("SysY has no type {code}; write `{base}`", code=quote(" ".join(spelled)), base=base)
        reports.at(C_TYPE, words[0], words[-1], message)
        if spelled == ["char"]:
            reports.name_dialect(Feature.CHAR, "char")
    is_const = Kind.CONST in kinds[words[0] : words[-1]]
    tokens.replace(words[0], words[-1], kind_of(base, tokens.dialect), base)
    if is_const:
        tokens.replace(words[0], words[0], Kind.CONST, "const")
        tokens.replace(words[-1], words[-1], kind_of(base, tokens.dialect), base)
    # The message answers for the string in `char s[] = "…"` too.
    for index in range(name, min(name + 8, len(tokens))):
        if kinds[index] == Kind.STRING and kinds[index - 1] == Kind.ASSIGN:
            tokens.spoil(index, index)
