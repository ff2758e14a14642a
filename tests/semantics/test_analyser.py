import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sysy_compiler.semantics.analyser import Analyser, analyse
from sysy_compiler.syntax.steps import finish
from sysy_compiler.syntax.tree import FunctionDefinition
from sysy_compiler.tuples.ir import Op
from sysy_compiler.tuples.lower.statements import lower
from sysy_compiler.tuples.passes.constants import remove_constants

TEXT = """\
const int N = 4;
const float ZERO = 0.0;
int table[N][2] = {1, {2}, {3}}, count;
int twice(int x) { return x * 2; }
float scale(float x) { int local = 1; return x * ZERO + local; }
int sum(int rows[][2]) {
    int i = 0, total = 0;
    while (i < N && total >= 0) { int total = rows[i][0]; if (!total) break; i = i + twice(1); }
    return total;
}
int main() { putf("%d", sum(table)); return twice(count) + getarray(table[1]); }
"""


def rechecked(before, after):
    analyser = Analyser()
    old = {item.checked for item in finish(analyser.update(before)).items}
    count = analyser.checked_count
    keys = [item.key for item in finish(analyser.update(after)).items if item.checked not in old]
    assert analyser.checked_count - count == len(keys)
    return keys


@pytest.mark.parametrize(
    ("old", "new", "keys"),
    [
        ("const int N", "\n\nconst int N", []),
        ("x * 2", "x * 3", ["twice"]),
        ("twice(int x)", "twice(float x)", ["twice", "sum", "main"]),
        ("twice(int x) { return x", "twice(int y) { return y", ["twice"]),
        ("N = 4", "N = 2 + 2", ["N"]),
        ("N = 4", "N = 5", ["N", "table", "sum", "main"]),
        ("0.0", "-0.0", ["ZERO", "scale"]),
        ("const float", "const int", ["ZERO", "scale"]),
        ("int twice", "int other; int twice", ["other"]),
        ("int twice", "int local; int twice", ["local", "scale"]),
        ("int twice", "int thrice", ["thrice", "sum", "main"]),
        ("int main", "int local; int main", ["local"]),
    ],
)
def test_an_edit_rechecks_only_what_it_reaches(old, new, keys):
    assert rechecked(TEXT, TEXT.replace(old, new, 1)) == keys


def test_moving_a_definition_above_its_use_rechecks_the_user():
    user, used = "int main() { return f(); }\n", "int f() { return 1; }\n"
    assert rechecked(user + used, used + user) == ["main"]


def test_a_changed_body_keeps_its_symbol():
    analyser = Analyser()
    before = finish(analyser.update(TEXT)).by_key["twice"].checked
    after = finish(analyser.update(TEXT.replace("x * 2", "x + x"))).by_key["twice"].checked
    assert after is not before
    assert after.exports[0] is before.exports[0]


def test_items_of_one_name_get_ordinals():
    keys = [item.key for item in analyse("int a, b; void a() {} int b; int a;").items]
    assert keys == ["a", "a#2", "b", "a#3"]


def test_the_caches_are_bounded():
    analyser = Analyser()
    padding = " " * 1000
    for number in range(300):
        finish(analyser.update(f"int f{number}() {{ {padding} return 0; }}"))
    assert len(analyser._results) < 30
    assert len(analyser._exported) < 30


def observe(program):
    """All that later stages take from a program. Lowering must cope with any text, too."""
    items = []
    for item in program.items:
        checked = item.checked
        items.append(
            (item.key, item.start, checked.exports, checked.types, checked.constants, checked.lookups)
        )
        if isinstance(checked.parsed.tree, FunctionDefinition):
            function = remove_constants(lower(item.key, checked))
            assert program.has_errors or all(quad.op is not Op.UNKNOWN for quad in function.quads)
            items.append(function.digest)
    return items, program.diagnostics


PIECES = [*"{}()[];,=0N", "int ", "float ", "void ", "const ", "twice", "table", "1.5", "/*", '"s"', "break;"]


@st.composite
def edited(draw, text):
    lines = text.splitlines(keepends=True)
    at, line = st.sampled_from(range(len(text) + 1)), st.sampled_from(range(len(lines)))
    match draw(st.sampled_from(["undo", "delete", "type", "type", "copy", "move"])):
        case "delete":
            start = draw(at)
            return text[:start] + text[start + draw(st.integers(1, 6)) :]
        case "type":
            start = draw(at)
            return text[:start] + draw(st.sampled_from(PIECES)) + text[start:]
        case "copy":
            lines.insert(draw(line), lines[draw(line)])
        case "move":
            lines.insert(draw(line), lines.pop(draw(line)))
        case "undo":
            return TEXT
    return "".join(lines)


@settings(max_examples=12)
@given(st.data())
def test_any_history_gives_what_a_fresh_analysis_does(data):
    analyser, text = Analyser(), TEXT
    for _ in range(22):
        abandoned = analyser.update(data.draw(edited(text)))
        for _ in range(data.draw(st.integers(0, 3))):
            next(abandoned, None)
        text = data.draw(edited(text))
        assert observe(finish(analyser.update(text))) == observe(analyse(text))
