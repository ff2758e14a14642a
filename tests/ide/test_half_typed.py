"""Code typed into the middle of a file, a character at a time, costs the code around it nothing."""

import re

import pytest

from support.cursor import hover
from support.editing import Editing

ABOVE = """\
const int N = 8;
int grid[N][N];
int first(int a) {
    int b = a * 2 + missing;
    return b + a * 2;
}

"""
BELOW = """

int later = 3;
int second(int c[]) {
    int d = c[0] + N;
    putf("%d\\n", d);
    if (d) return first(d, later);
}
int main() {
    int e = second(grid[1]);
    break;
    return e + later;
}
"""
TYPED = {
    "loops": """\
int search(int values[], int n, int key) {
    int low = 0, high = n - 1;
    while (low <= high) {
        int middle = (low + high) / 2;
        if (values[middle] == key) {
            return middle;
        } else if (values[middle] < key) low = middle + 1;
        else high = middle - 1;
    }
    return -1;
}""",
    "comments and strings": """\
/* Prints {one} row; see main(). */
void show(float rows[][N], int i)
{
    // it's "quoted" {
    const int widths[2][2] = {{1, 2}, {3, 4}};
    putf("row %d: {%f};\\n", first(grid[i][widths[0][1]]), rows[i][0] * 1.5e2); /* done */
}""",
    "globals": "const int SIZES[2] = {N, N * 2};\nfloat table[N][2] = {{1.0}, {2.0}}, scale;",
}
_PAIRS = {"(": ")", "[": "]", "{": "}"}


def keystrokes(text, closes_brackets):
    """Each state of the typed text. Many editors add a closing bracket with the opening one."""
    closers = ""
    for length, character in enumerate(text, 1):
        if closes_brackets and character in _PAIRS:
            closers = _PAIRS[character] + closers
        elif closers.startswith(character):
            closers = closers[1:]
        yield text[:length] + closers


def features(snapshot, start, part):
    """The diagnostics and hovers of one part of the file, wherever it stands."""
    diagnostics = [
        (each.rule.code, each.start - start, each.end - start, each.message)
        for each in snapshot.program.diagnostics
        if start <= each.start < start + len(part)
    ]
    found = (hover(snapshot, start + match.start()) for match in re.finditer(r"\b[a-eN]\b|[*+]|later", part))
    return diagnostics, [each and re.sub(r"(lines?|and|,) \d+", "", each.plain) for each in found]


def surroundings(editing, middle, below=BELOW):
    snapshot = editing.analyse(ABOVE + middle + below)
    return features(snapshot, 0, ABOVE), features(snapshot, len(ABOVE + middle) + 2, below[2:])


@pytest.mark.parametrize("closes_brackets", [False, True])
@pytest.mark.parametrize("text", TYPED.values(), ids=TYPED)
def test_typing_a_new_item_changes_nothing_around_it(text, closes_brackets):
    editing = Editing()
    expected = surroundings(editing, "")
    assert [len(diagnostics) for diagnostics, _ in expected] == [1, 3]
    assert all(any(hovers) for _, hovers in expected)
    # A lone `const` is no mistake: it joins the declaration after it.
    states = [state for state in keystrokes(text, closes_brackets) if state.strip() != "const"]
    assert [state for state in states if surroundings(editing, state) != expected] == []


CALLER = BELOW + "int caller(int a) {\n    return search(grid[0], N, a) + a;\n}\n"


@pytest.mark.parametrize("closes_brackets", [False, True])
def test_callers_get_no_errors_once_the_name_is_typed(closes_brackets):
    editing, text = Editing(), TYPED["loops"]
    expected = surroundings(editing, text, CALLER)[1][0]
    # A header that is closed before its last parameter is a whole one, and the call is wrong for it.
    first = text.index("key") + 1 if closes_brackets else len("int search(")
    states = list(keystrokes(text, closes_brackets))[first - 1 :]
    assert [s for s in states if surroundings(editing, s, CALLER)[1][0] != expected] == []


@pytest.mark.parametrize("brace", ["", " {"])
def test_callers_get_no_errors_while_a_header_is_written_again(brace):
    editing, text = Editing(), TYPED["loops"]
    header, body = text.split(" {", 1)
    expected = surroundings(editing, text, CALLER)[1][0]
    headers = [header[:length] for length in range(len("int search("), len(header) + 1)]
    assert [h for h in headers if surroundings(editing, h + brace + body, CALLER)[1][0] != expected] == []


STATEMENTS = [
    "while (x < N) {\n        x = x + 1;\n    }",
    "if (grid[x][first(x)] > 0) { putint(x); } else { x = 0; }",
    'putf("x = %d; }\\n", first(x));',
    "/* int f() { */",
    "int row[N] = {x, 2}, z = row[0];",
]


@pytest.mark.parametrize("closes_brackets", [False, True])
@pytest.mark.parametrize("statement", STATEMENTS)
def test_a_function_being_edited_keeps_what_can_be_known(statement, closes_brackets):
    head, tail = (
        "int edited(int p) {\n    int x = p + before;\n    ",
        "\n    int y = x;\n    return y + after;\n}",
    )
    editing, below = Editing(), BELOW + "int caller() {\n    return edited(1) + edited();\n}\n"
    expected = surroundings(editing, head + tail, below)
    faulty = []
    for typed in keystrokes(statement, closes_brackets):
        text = ABOVE + head + typed + tail + below
        snapshot = editing.analyse(text)
        marked = {text[each.start : each.end] for each in snapshot.program.diagnostics}
        is_in_comment = "/*" in typed and "*/" not in typed  # Nothing after it is sure to be code.
        kept = (
            "before" in marked
            and ("after" in marked or is_in_comment)
            and "y" not in marked
            and hover(snapshot, text.index("p + before"))
            and (hover(snapshot, text.index("y + after")) or typed.endswith("\\"))
        )
        if not kept or surroundings(editing, head + typed + tail, below) != expected:
            faulty.append(typed)
    assert faulty == []
