"""Variables and expressions, read from a real machine that is stopped in a real build."""

import pytest

from sysy_compiler.driver.debugging.build import compile_for_debugging
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.machine.debugging.debuggee import Debuggee
from sysy_compiler.machine.debugging.records import Goal, Reason
from sysy_compiler.target.machines import Target
from sysy_lsp.debugger.inspection.inspector import Inspector
from sysy_lsp.debugger.inspection.parsing import parse_expression, parse_log_message
from sysy_lsp.debugger.inspection.state import State, Subject
from sysy_lsp.debugger.inspection.values import InspectionError

PROGRAM = """\
const int K = 3, T[2][2] = {{1, 2}, {0, 4}};
int n = 9, big[20001];
float half = 0.5;
int sum(int row[], int grid[][3], float scale, int n) {
    int x = n + 1, unset;
    {
        int x = n * 10;
        putint(x + row[0] + grid[1][0]); // stop
    }
    unset = getch();
    return x * scale + unset + n + row[1] + grid[0][0];
}
int main() {
    int m[2][3] = {{1, 2, 3}, {4, 5, 6}}, kept = getint();
    big[20000] = 7;
    return sum(m[0], m, 1.5, kept) + kept + big[kept] + n + half;
}
"""

ASSEMBLY = """\
.data
table: .word 10, 20, -30
.LC0: .word 5
.text
.globl main
main:
    addi sp, sp, -16
    li t0, 7
    sw t0, 4(sp)
    li a0, -1
    la a1, table
    fcvt.s.w fa0, t0
    addi sp, sp, 16 # stop
    ret
"""


def marked_line(text):
    return next(number for number, line in enumerate(text.splitlines()) if line.endswith(" stop"))


def run_to(debuggee, code, lines, build=None):
    debuggee.give_input(b"4", is_last=True)
    addresses = frozenset(each.address for each in code.image.instructions() if each.line in lines)
    assert debuggee.run(Goal(addresses)).reason is Reason.BREAKPOINT
    return State(Subject(debuggee, code, build))


@pytest.fixture(scope="module", params=[Level.O0, Level.OG])
def state(request):
    build = compile_for_debugging(PROGRAM, Options(request.param), jobs=0)
    starts = {line: row.frames[0].line for line, row in build.rows.items() if row.is_statement}
    lines = [min(line for line in starts if starts[line] == marked_line(PROGRAM))]
    with Debuggee(lambda _: None) as debuggee:
        yield run_to(debuggee, debuggee.load(build.assembly), lines, build)


@pytest.fixture(scope="module", params=Target)
def assembly(request):
    with Debuggee(lambda _: None) as debuggee:
        yield Inspector(run_to(debuggee, debuggee.load(ASSEMBLY, request.param), [marked_line(ASSEMBLY)]))


def by_name(parent):
    return {str(entry.name): entry for entry in parent.children()}


def scope(inspector, name):
    return by_name(next(each for each in inspector.scopes() if str(each.name) == name))


def refusal(action, text):
    with pytest.raises(InspectionError) as caught:
        action(text)
    return str(caught.value.message)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("x", "40"),
        ("n", "4"),
        ("scale * x + half", "60.5"),
        ("row[2] * grid[1][K - 1];", "18"),
        ("grid[1]", "{4, 5, 6}"),
        ("row", "{1, 2, 3}"),
        ("grid", "{{1, 2, 3}, {4, 5, 6}}"),
        ("T", "{{1, 2}, {0, 4}}"),
        ("big", "{0, 0, 0, 0, 0, 0, 0, 0, …}"),
        ("2147483647 + 1", "-2147483648"),
        ("-7 / 2 * 10 + -7 % 2", "-31"),
        ("16777217 + 0.0", "16777216.0"),
        ("n > 9 && 1 / 0 || !x", "0"),
        ("+".join(["1"] * 900), "900"),
        ("unset", "<not yet set>"),
    ],
    ids=lambda text: text[:30],
)
def test_value(state, text, value):
    assert Inspector(state).evaluate(text).value == value


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("getint()", "cannot call `getint`"),
        ("x = 1", "does not change variables"),
        ("x +", "expected an expression"),
        ("", "one expression"),
        ("x; n", "one expression"),
        ("kept", "no variable `kept`"),
        ("big[20001]", "outside 0 to 20000"),
        ("big[half]", "must be an `int`"),
        ("x[0]", "too many subscripts"),
        ("big + 1", "is an array"),
        ("x / (n - 4)", "divides by zero"),
        ("half % 2", "takes no `float`"),
        ("unset + 1", "not yet set"),
        ("row[2000000000] + 1", "no memory at"),
        ("4294967296", "does not fit"),
        ('"text"', "has no value"),
        ("1" * 3000, "at most"),
    ],
    ids=lambda text: text[:30],
)
def test_refusal(state, text, words):
    assert words in refusal(Inspector(state).evaluate, text)


def test_hidden_variables_keep_their_own_values(state):
    inspector = Inspector(state)
    assert scope(inspector, "Locals")["x (hidden, line 5)"].value == "5"
    assert scope(inspector, "Globals")["n (hidden, line 2)"].value == "9"
    assert [each.value for each in inspector.arguments()][2:] == ["1.5", "4"]


def test_a_caller_has_its_own_variables(state):
    assert Inspector(state, call=1).evaluate("kept * 100 + m[1][1] * 10 + n").value == "459"


def test_a_value_is_in_the_place_that_its_note_names(state):
    inspector = Inspector(state)
    place, liveness = str(scope(inspector, "Locals")["x"].note).split(", ")
    assert liveness == "live"
    holder = scope(inspector, "Frame" if place.endswith("(sp)") else "Registers")[place]
    assert holder.value.split()[0] == "40"
    assert "x" in str(holder.note)


def test_the_saved_return_address_is_the_callers_next_instruction(state):
    slots = scope(Inspector(state), "Frame").values()
    [saved] = [slot.value for slot in slots if str(slot.note) == "return address"]
    assert int(saved, 16) == state.frames(1)[0].return_address


def test_a_long_array_is_paged(state):
    pages = by_name(scope(Inspector(state), "Globals")["big"])
    assert list(pages) == ["[0..9999]", "[10000..19999]", "[20000..20000]"]
    assert list(by_name(pages["[10000..19999]"]))[-1] == "[19900..19999]"
    last = by_name(pages["[20000..20000]"])["[20000]"]
    assert (last.value, last.expression) == ("7", "big[20000]")


def test_address_ranges(state):
    whole = Inspector(state, call=1).address_range("m")
    assert len(whole) == 24
    assert Inspector(state).address_range("grid[1][1]") == whole[16:20]
    assert "no fixed place" in refusal(Inspector(state).address_range, "n + 1")


def test_conditions_and_log_messages(state):
    inspector = Inspector(state)
    assert inspector.holds(parse_expression("x == 40"))
    assert inspector.holds(parse_expression("x == '('"))
    assert not inspector.holds(parse_expression("half - 0.5"))
    message = parse_log_message("x={x}, {grid[0]} {1 / 0} }")
    assert inspector.fill(message) == "x=40, {1, 2, 3} <`1 / 0` divides by zero> }"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a0", "-1"),
        ("x5 + 1", "8"),
        ("a1 == table", "1"),
        ("a1[2]", "-30"),
        ("sp[1]", "7"),
        ("fa0 / 2", "3.5"),
    ],
)
def test_registers_and_labels(assembly, text, value):
    assert assembly.evaluate(text).value == value


def test_an_assembly_file_shows_its_frame_and_data(assembly):
    data = scope(assembly, "Data")
    assert data["table"].value == "{10, 20, -30}"
    assert assembly.evaluate(".LC0").address == data["table"].address + 12
    is_wide = assembly.evaluate("0xffffffff == a0").value == "0"
    slots = scope(assembly, "Frame")
    assert len(slots) == (2 if is_wide else 4)
    assert slots["0(sp)"].annotated.endswith("0, 7)") if is_wide else slots["4(sp)"].annotated == "7"
    assert "neither a register nor a label" in refusal(assembly.evaluate, "addi")
