"""The incremental scan does little work, and always gives what a fresh one does."""

import dataclasses
import random

import pytest

from support.fuzzing import check_items
from support.mutations import mutate
from sysy_compiler.diagnostics import limits
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.lint.registry import RULES
from sysy_compiler.syntax import items, tree
from sysy_compiler.syntax.items import ItemParser
from sysy_compiler.syntax.steps import finish
from sysy_compiler.syntax.tokens import tokenise

PROGRAM = """\
// A table.
const int N = 4, M[2][2] = {{1, 2}, {3}};
float scale = 1.5e0; /* between */ int g[N];
int sum(int a[], float m[][N + 1], int n) {
    int i = 0, s = 0;
    while (i < n && !(s > 0x10)) {
        if (a[i] % 2 == 0) s = s + a[i] * -m[i][0];
        else if (i) { continue; }
        else break;
        i += 1; // step
    }
    return s;
}
int h;
void show() { putf("%d }\\n", sum(g, g, N)); return; }
int main() {
    show();
    return 0;
}
"""


def summary(found):
    def fields(node):
        values = (getattr(node, field.name) for field in dataclasses.fields(node))
        return type(node), [value for value in values if not isinstance(value, list | tree.Node)]

    return [
        (start, item.text, item.diagnostics, item.uncertain_names, [fields(node) for node in item.nodes])
        for start, item in found
    ]


@pytest.mark.parametrize("seed", range(8))
def test_edits_give_what_a_fresh_parse_does(seed, monkeypatch):
    if seed % 2:  # so that edits cross the limits, and the parser gives up in every kind of place
        monkeypatch.setattr(limits, "SYNTAX_ERRORS", seed)
        monkeypatch.setattr("sysy_compiler.syntax.parser.NESTING", 1 + seed // 2)
    rng = random.Random(seed)
    parser = ItemParser()
    examples = [rule.example for rule in RULES.values() if rule.example]
    text = PROGRAM
    for _ in range(150):
        if rng.random() < 0.15:
            text = PROGRAM if rng.random() < 0.6 else "".join(rng.sample(examples, 3))
        text = mutate(text, rng)
        found = finish(parser.update(text))
        assert summary(found) == summary(finish(ItemParser().update(text))), text
        check_items(text, found)


def test_a_file_past_the_limit_is_not_scanned(monkeypatch):
    parser = ItemParser()
    before = finish(parser.update(PROGRAM))
    monkeypatch.setattr(limits, "FILE_CHARACTERS", len(PROGRAM))
    monkeypatch.delattr(items, "Scanner")
    assert [each.rule.code for each in snapshot_of(PROGRAM + " ").diagnostics()] == ["file-too-large"]
    assert len(finish(parser.update(PROGRAM + " "))) == 1
    monkeypatch.undo()
    assert finish(parser.update(PROGRAM)) == before


@pytest.mark.parametrize("most", range(12))
def test_the_limit_on_errors_may_be_met_within_any_rule(most, monkeypatch):
    monkeypatch.setattr(limits, "SYNTAX_ERRORS", most)
    text = "int f(int a, b) {" + "if (a +) a = -; while (a) { int b[] = {1, }; f(a * ); }" * 4 + "}"
    assert snapshot_of(text).diagnostics()[0].rule.code == "too-many-errors"


def test_every_prefix_of_a_program_parses():
    parser = ItemParser()
    for length in range(len(PROGRAM)):
        check_items(PROGRAM[:length], finish(parser.update(PROGRAM[:length])))


def test_items_leave_out_the_comments_and_blanks_around_them():
    found = finish(ItemParser().update("/* a */ int a; // b\n int f() { /* c */ }\nint b = 1 // d\n\n"))
    assert [item.text for _, item in found] == ["int a;", "int f() { /* c */ }", "int b = 1"]


def test_items_hold_every_token():
    found = finish(ItemParser().update(PROGRAM))
    assert sum(len(tokenise(item.text)) for _, item in found) == len(tokenise(PROGRAM))


def many_functions(count):
    return "".join(f"int f{i}() {{\n    return {i};\n}}\n" for i in range(count))


@pytest.mark.parametrize(
    ("old", "new", "parsed"),
    [
        ("return 150;", "return 150 + 1;", 1),
        ("return 150;", "if (1) { return 150;", 1),
        ("return 150;", "f(150", 1),
        ("int f0(", "// A new line.\nint f0(", 0),
        ("int f150(", "int g;\nint f150(", 1),
    ],
)
def test_an_edit_scans_and_parses_only_near_itself(old, new, parsed, monkeypatch):
    parser, text = ItemParser(), many_functions(300)
    finish(parser.update(text))
    scans = []
    find_item = items.Scanner.item
    monkeypatch.setattr(items.Scanner, "item", lambda *arguments: scans.append(1) or find_item(*arguments))
    finish(parser.update(text.replace(old, new)))
    assert parser.parsed_count == 300 + parsed
    assert 1 <= len(scans) <= 4


def test_moved_items_are_the_same_objects():
    parser = ItemParser()
    first, second = finish(parser.update("int a;\nint b;"))
    assert finish(parser.update("int b;\nint a;")) == [(0, second[1]), (7, first[1])]


def test_an_abandoned_update_keeps_its_work_and_does_no_harm():
    parser, text = ItemParser(), many_functions(10)
    steps = parser.update(text)
    for _ in range(5):
        next(steps)
    assert summary(finish(parser.update(text))) == summary(finish(ItemParser().update(text)))
    assert parser.parsed_count == 10


def test_old_items_are_forgotten():
    parser, padding = ItemParser(), " " * 1000
    for value in [*range(200), 190, 0]:
        finish(parser.update(f"int a ={padding}{value};"))
    assert parser.parsed_count == 201
