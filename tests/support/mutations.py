"""Seeded damage to a program's text. Nothing here uses the product, so a fault in it cannot hide an input."""

import random
import re

_TOKEN = re.compile(r'"[^"\n]*"|/[*/]|\*/|[\w.]+|[-+*/%<>=!]=|&&|\|\||\S')
_LINE = re.compile(r".*\n|.+")
_NAME = r"\b(?!(?:const|int|float|void|if|else|while|break|continue|return|main)\b)[A-Za-z_]\w*"
_NUMBER = r"(?<![\w.])\d+(?![\w.])"
_STATEMENT_START = r"(?<=[;{}]\n)(?=[ \t])"

_WORDS = (
    "const int float void if else while break continue return main x getint putint putf putarray starttime"
)
_SIGNS = "( ) [ ] { } ; , = + - * / % ! < > <= >= == != && || += /= %= () [] {} [0] ;;"
_UNBALANCED = [*"()[]{}\"'\\", "/*", "*/", "//", "/*/", "\\\n", "((((", "}}}", "{{{", '"\\', "// \\\n", "]["]
_C_WORDS = """\
for do switch case default goto struct enum union typedef sizeof static extern inline unsigned long short char
double bool true false NULL auto new class printf scanf ++ -- ? : :: -> . ... & | ^ ~ << >> <<= &= |= # ## @ $
` 'a' '\\n' '' 'ab' "text" "" "\\x" "\\777" "%d%s" L"w" (int) (float) (void) (int*) <% ??/ and not"""
_C_LINES = [
    *(
        "#include <stdio.h>",
        '#include "sylib.h"',
        "#define N 10",
        "#define F(x) \\\n ((x) + 1)",
        "#if 0",
        "#endif",
    ),
    *("using namespace std;", "std::cout << x << std::endl;", "cin >> x;", "template <class T> T id(T t);"),
    *("for (int i = 0; i < 3; i++) {", "for (;;);", "for (int x : a) x;", "do { x--; } while (x);", "do"),
    *(
        "switch (x) { case 1: break; default: ; }",
        "again: goto again;",
        "x = x ? 1 : 2;",
        "x = y = 0;",
        "x++;",
    ),
    *(
        "int f(int);",
        "int g(void) { return 0; }",
        "int h(int &r, int *p, int a[3], int k = 1) {}",
        "int *p = &x;",
    ),
    *(
        "struct P { int x; } p;",
        "typedef long long ll;",
        "enum { A, B };",
        'char s[] = "abc";',
        "int const c = 1;",
    ),
    *(
        "int a[] = {1, 2,};",
        "int b[2, 3];",
        "void v;",
        'printf("%d\\n", x);',
        'scanf("%d", &x);',
        "else",
        "elif (x)",
    ),
    *(
        "if (x = 1) ;",
        "if x > 1 {",
        "while (1, 0) {}",
        "return (void)0;",
        "main() {",
        "int main(int n, char **v) {",
    ),
]
_NUMBERS = """\
0 1 -1 00 08 0x 0xg 0X1F 0b1 1u 1LL 1.0f 1'000 1_0 2147483647 2147483648 -2147483648 4294967295 4294967296
0xffffffff 0x100000000 99999999999999999999 .5 5. 1..2 1.2.3 09.5 1e 1e+ 1e38 1e39 1e-46 1e999999999
0e999999999 0x1p 0x.p1 0x1.8 0x1p127 0x1p128 0x1p-150 0x1p99999999999 -0.0
(1/0) (1%0) (0.0/0) (1e38*1e38) (-2147483648/-1)"""
_CHARACTERS = (
    "\t\n\r\f\v\0\x01\x1a\x1b\x1c\x7f\x85\xa0\xad\xb2\xd7\xe9\u0301\u0430\u0663\u200b\u2013\u201c\u201d\u2028\u202e"
    "\u2212\u2264\u3000\u3002\u4e2d\ufeff\uff08\uff09\uff0c\uff11\uff1b\uff1d\uff41\uff5b\uff5d\ufffd\U0001f600\U0001d465"
)
_OPERATORS = ["+", "-", "*", "/", "%", "<", ">", "<=", ">=", "==", "!=", "&&", "||"]
_BLANKS = [" ", "\t", "\n", "\r\n", "\r", "\n\n\n", "/**/", ' /* { \u4e2d\n" */ ', " // } \U0001f600\n"]
_STATEMENTS = [
    *(
        "@;",
        "@ = @;",
        "@ += @;",
        "putint(@);",
        "{ int @ = 1; }",
        "{ float @; }",
        "{ const int @[2] = {1}; }",
        ";",
    ),
    *(
        "if (@) ",
        "if (0) ",
        "if (!@) {} else ",
        "while (@) ",
        "while (1) ",
        "while (0) {}",
        "break;",
        "continue;",
    ),
    *(
        "return;",
        "return @;",
        'putf("%d %f", @, 0.5);',
        "{ int none[0][2] = {}; }",
        "{ int row[2][2] = {@, {@}}; }",
    ),
]


def _span(text, rng):
    """A character, a token, a line, or a stretch of any length."""
    kind = rng.randrange(5)
    if kind < 3 and (matches := list((_TOKEN if kind else _LINE).finditer(text))):
        return rng.choice(matches).span()
    start = rng.randint(0, len(text))
    return start, min(len(text), start + (1 if kind == 3 else rng.randint(2, rng.choice([8, 60, 600]))))


def _piece(text, rng):
    start, end = _span(text, rng)
    return rng.choice(
        [
            text[start:end],
            f" {rng.choice(_WORDS.split())} ",
            rng.choice(_SIGNS.split()),
            rng.choice(_UNBALANCED),
            f" {rng.choice(_C_WORDS.split())} ",
            f"\n{rng.choice(_C_LINES)}\n",
            rng.choice(_NUMBERS.split()),
            rng.choice(_CHARACTERS),
        ]
    )


def _truncate(text, rng):
    at = rng.randint(0, len(text))
    return text[:at] if rng.random() < 0.8 else text[at:]


def _delete(text, rng):
    start, end = _span(text, rng)
    return text[:start] + text[end:]


def _repeat(text, rng):
    start, end = _span(text, rng)
    return text[:start] + text[start:end] * rng.choice([2, 2, 3, 12]) + text[end:]


def _swap(text, rng):
    (a, b), (c, d) = sorted([_span(text, rng), _span(text, rng)])
    b = min(b, c)
    return text[:a] + text[c:d] + text[b:c] + text[a:b] + text[d:]


def _replace(text, rng):
    start, end = _span(text, rng)
    return text[:start] + _piece(text, rng) + text[end:]


def _insert(text, rng):
    at = rng.choice(_span(text, rng))
    return text[:at] + "".join(_piece(text, rng) for _ in range(rng.choice([1, 1, 1, 2, 6]))) + text[at:]


def _rewrite(text, rng, pattern, forms):
    """Replace one match by one of `forms`, in which `$` is the match and `@` a name from nearby."""
    if not (matches := list(re.finditer(pattern, text))):
        return text
    match = rng.choice(matches)
    names = re.findall(_NAME + r"\b(?!\()", text[max(0, match.start() - 200) : match.end() + 40]) or ["x"]
    new = re.sub("@", lambda _: rng.choice(names), rng.choice(forms)).replace("$", match[0])
    return text[: match.start()] + new + text[match.end() :]


_GENTLE = [
    (_NUMBER, _NUMBERS.split()),
    (_NUMBER, ["0", "1", "2", "31", "32", "2048", "65536", "2147483647", "-2147483648", "0.5", "1e30", "@"]),
    (_NUMBER, ["($)", "-$", "!$", "- -$", "{$}", "($ < @)", "($ && @)", "($ || 0.0)", "$ / 0", "getint()"]),
    (r"(?<![-+*/<>=!&|])(?:[-+*/%<>]|[<>=!]=|&&|\|\|)(?![-+*/=])", _OPERATORS),
    (r"\b(?:int|float|void)\b", ["int", "float", "void", "const $"]),
    (_NAME, ["@", "@", "$[0]", "$()", "($)", "-$"]),
    (r"\[[^][]*\]", ["", "$$", "[0]", "[-1]", "[@]", "[]"]),
    (r"(?<=[;,(){}])|\s+", _BLANKS),
    (r"(?m)^[ \t]+\w.*;\r?\n", ["", "$$", "{$}", "if (@) $", "while (@) $"]),
    (_STATEMENT_START, _STATEMENTS),
]


def mutate_gently(text: str, rng: random.Random) -> str:
    """One change that usually keeps the syntax, and so reaches the checker and what follows it."""
    return _rewrite(text, rng, *rng.choice(_GENTLE))


_ROUGH = [_truncate, _delete, _delete, _repeat, _swap, _replace, _replace, _insert, _insert, _insert]


def mutate(text: str, rng: random.Random) -> str:
    """`text` after one change or a few. The result has no lone surrogate, so it can be saved and sent."""
    changes = [mutate_gently] if rng.random() < 0.4 else _ROUGH
    for _ in range(rng.choice([1, 1, 1, 2, 3, 6])):
        text = rng.choice(changes)(text, rng)
    return text
