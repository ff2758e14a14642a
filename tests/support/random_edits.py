"""Seeded edits of a program. Some keep it valid, and some break it."""

import re

from sysy_compiler.semantics.analyser import analyse

LEDGER = """\
const int N = 4, STEP = N * 2 - 7;
const float RATE = 0.0;
const int PRIMES[N] = {2, 3, 5, 7};
int limit = 9, total;
int cells[8], spare[8];
float weight = 1.5;
int tiny(int x) { return x + STEP; } int twice(int x) { return tiny(tiny(x)); }
float scaled(float x) {
    return x * RATE + weight;
}
void note(int x) {
    starttime();
    total = total + x;
}
void copy(int to[], int from[], int n) {
    int i = 0;
    while (i < n) {
        to[i] = from[i] + from[0];
        i = i + 1;
    }
}
int gcd(int a, int b) {
    if (b == 0) return a;
    return gcd(b, a % b);
}
void unused(int k) {
    /* never called */
    putf("%d\\n", k + limit);
}
int main() {
    int i = getint(), k = 3;
    while (i < limit) {
        int k = twice(i) + PRIMES[i % N];
        note(gcd(k, 12));
        i = i + 1;
    }
    copy(cells, spare, 6);
    putfloat(scaled(k));
    stoptime();
    return total + cells[1];
}
"""

_FRAGMENTS = [
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    ";",
    ",",
    '"',
    "'",
    "/*",
    "*/",
    "//",
    "\n",
    "\r\n",
    "int ",
    "x",
    "1",
]
_BLANKS = [" ", "\n", "\n\n", "\r\n", " /* a\nb */ ", " // é\n"]


def _replace(chance, text, pattern, make):
    if not (matches := list(re.finditer(pattern, text))):
        return text
    match = chance.choice(matches)
    return text[: match.start()] + make(match[0]) + text[match.end() :]


def _item(chance, text):
    """The text before, of and after one item."""
    if not (items := analyse(text).items):
        return text, "", ""
    item = chance.choice(items)
    end = item.start + len(item.checked.parsed.text)
    return text[: item.start], text[item.start : end], text[end:]


def _names(text):
    return re.findall(r"\b(?:int|float|void) (?!main)(\w+)", text) or ["x"]


def type_character(chance, text):
    at = chance.randrange(len(text) + 1)
    return text[:at] + chance.choice(_FRAGMENTS) + text[at:]


def delete_characters(chance, text):
    at = chance.randrange(len(text) + 1)
    return text[:at] + text[at + chance.choice([1, 1, 5, 80]) :]


def change_layout(chance, text):
    return _replace(chance, text, r"\A|(?<=[;{}])\s+|(?<=\()", lambda _: chance.choice(_BLANKS))


def change_number(chance, text):
    return _replace(chance, text, r"(?<![\w.])\d+(?![\w.])", lambda _: str(chance.randrange(1, 12)))


def change_global_value(chance, text):
    values = ["0", "0.0", "-0.0", "1", "2", "5"]
    pattern = r"(?m)^(?:const )?(?:int|float) \w+ = [^,;]+"
    return _replace(chance, text, pattern, lambda old: f"{old.partition(' = ')[0]} = {chance.choice(values)}")


def change_operator(chance, text):
    return _replace(chance, text, r"(?<= )[-+*<](?= )", lambda _: chance.choice("+-*<"))


def change_type(chance, text):
    """Of a global, a result or a parameter."""
    pattern = r"(?m)(?:^|(?<=\()|(?<=, )|(?<=^const ))(?:int|float)\b"
    return _replace(chance, text, pattern, lambda old: "float" if old == "int" else "int")


def change_constness(chance, text):
    return _replace(chance, text, r"(?m)^const |^(?=\w+ \w+ =)", lambda old: "" if old else "const ")


def change_name(chance, text):
    names = _names(text)
    return _replace(chance, text, rf"\b{chance.choice(names)}\b", lambda _: chance.choice(names))


def add_statement(chance, text):
    name = chance.choice(re.findall(r"(?m)^(?:int|float) (\w+)[ ,;]", text) or ["x"])
    statement = chance.choice([f"{name} = 2;", f"putint({name});", "starttime();", f"{{ int {name} = 1; }}"])
    return _replace(chance, text, r"(?<=\) \{)", lambda _: f"\n    {statement}")


def delete_statement(chance, text):
    return _replace(chance, text, r"(?m)^ +\w+(?: =|\[|\().*;\n", lambda _: "")


def rename_everywhere(chance, text):
    return re.sub(rf"\b{chance.choice(_names(text))}\b", f"renamed{chance.randrange(3)}", text)


def swap_names(chance, text):
    one, other = chance.choices(_names(text), k=2)
    return re.sub(rf"\b(?:{one}|{other})\b", lambda match: other if match[0] == one else one, text)


def move_item(chance, text):
    before, item, after = _item(chance, text)
    before, other, after = _item(chance, before + after)
    return f"{before}{item}\n{other}{after}"


def duplicate_item(chance, text):
    before, item, after = _item(chance, text)
    copy = re.sub(r"\w+(?=\()", f"copy{chance.randrange(3)}", item, count=1) if chance.randrange(2) else item
    return f"{before}{item}\n{copy}{after}"


def delete_item(chance, text):
    before, _, after = _item(chance, text)
    return before + after


_EDITS = [
    *(type_character, delete_characters, change_layout, change_layout, change_number, change_global_value),
    *(change_operator, change_type, change_constness, change_name, add_statement, delete_statement),
    *(rename_everywhere, swap_names, move_item, duplicate_item, delete_item),
]


def versions(chance, text, count):
    """A broken version may be edited further, and is then repaired by going back to a valid one."""
    valid = [text]
    for _ in range(count):
        if text != valid[-1] and chance.random() < 0.7:
            text = chance.choice(valid[-3:])
            if chance.random() < 0.7:
                text = chance.choice(_EDITS)(chance, text)
        else:
            text = chance.choice(_EDITS)(chance, text)
        if not analyse(text).has_errors:
            valid.append(text)
        yield text
