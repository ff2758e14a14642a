"""The debugger's tables for small programs. `benchmarks/debug_tables.py` checks many random ones."""

import pytest

from support.shown_values import check_in_step, check_values_taken
from sysy_compiler.driver.debugging.build import compile_for_debugging
from sysy_compiler.driver.debugging.tables import AtLabel, Constant, Gone, Indirect, InRegister, Reason
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.llvm.loading import why_no_llvm
from sysy_compiler.testing.generator.program import generate

READABLE, OPTIMISED = Options(Level.OG), Options(Level.O2)
needs_llvm = pytest.mark.skipif(bool(why_no_llvm()), reason="LLVM's passes are not installed")

SCOPES = """int total;
int f(int n, int rows[][2]) {
    const int k = 7;
    int x = n * k, late;
    putint(n);
    {
        float x = getint();
        putfloat(x);
    }
    late = x + rows[1][1];
    return late + 0;
}
int main() {
    int a[2][2] = {1, 2, 3, 4};
    total = f(getint(), a);
    while (getch() != 10);
    return total;
}"""


def stops(source, options, line):
    """The build, and the lines of assembly at which a one-based source line starts a statement."""
    build = compile_for_debugging(source, options, jobs=0)
    rows = build.rows.items()
    return build, [at for at, row in rows if row.is_statement and row.frames[0].line == line - 1]


def test_scopes_constants_and_reasons():
    build, (at,) = stops(SCOPES, READABLE, 8)
    n, rows, k, outer, late, inner = build.locals_at(at)
    assert (n.is_live, str(n.location.message)) == (False, "dead since line 5")
    assert isinstance(rows.location, Indirect) and str(rows.type) == "int[][2]"
    assert k.location == Constant(((0, 7),))
    assert late.location == Gone(Reason.NOT_SET)
    assert (outer.name, outer.is_hidden, outer.is_live, inner.is_hidden) == ("x", True, True, False)
    assert outer.location.name.startswith("s") and inner.location.name.startswith("f")
    assert [each.location for each in build.globals_at([at])] == [AtLabel("total")]


def test_a_caller_shows_only_what_the_call_preserves():
    build, (at,) = stops(SCOPES, READABLE, 8)
    assert isinstance(build.locals_at(at)[-1].location, InRegister)
    assert isinstance(build.locals_at(at, in_call=True)[-1].location, Gone)
    assert build.locals_at(at, in_call=True)[3].location == build.locals_at(at)[3].location


def test_the_frame_is_named_once_it_is_made():
    build, (at,) = stops(SCOPES, READABLE, 15)
    assert [str(slot.name) for slot in build.frame_at(at).slots] == ["return address", "variable a"]
    assert build.frame_at(min(line for line, row in build.rows.items() if row.function == "main")).size == 0


@pytest.mark.parametrize("options", [READABLE, Options(Level.O0), OPTIMISED, Options(Level.OG, checked=True)])
def test_the_tables_do_not_change_the_code(options):
    assert compile_for_debugging(SCOPES, options, jobs=0).view.text == compile_text(SCOPES, options, jobs=0)


@pytest.mark.parametrize("options", [READABLE, Options(Level.OG, checked=True)])
def test_readable_code_shows_each_live_variable(options):
    tally, problems = check_in_step(SCOPES, "3 4 ab\n", options, 50)
    assert problems == [] and tally["stops"] >= 12


def test_a_parameter_from_the_stack_is_followed_into_a_loop():
    source = """int f(int a, int b, int c, int d, int e, int g, int h, int i, int last) {
        while (getint()) last = getint();
        return last + 1;
    }
    int main() { return f(1, 2, 3, 4, 5, 6, 7, 8, 9); }"""
    tally, problems = check_in_step(source, "1 5 0", READABLE, 50)
    assert problems == [] and tally["live"] > 0


@pytest.mark.parametrize("level", [Level.OG, Level.O0])
def test_the_flag_of_a_checked_variable_is_not_the_variable(level):
    source = "int main() {\nint s;\nif (getint()) s = 2;\nelse s = 3;\nputint(s);\nreturn s; }"
    tally, problems = check_values_taken(source, "1", Options(level, checked=True), 50)
    assert problems == [] and tally["shown"] > 0


@needs_llvm
def test_optimised_globals_and_inlined_frames():
    source = """int wide[64][1024], sum;
    int twice(int x) { return x * getint(); }
    void show() { putint(sum); }
    int main() {
        int i = getint();
        while (i < 60) {
            sum = sum + twice(wide[i][5]);
            wide[i + 1][5] = sum;
            i = i + 1;
        }
        show();
        return 0;
    }"""
    build, (at, *_) = stops(source, OPTIMISED, 2)
    assert [(frame.function, frame.line) for frame in build.rows[at].frames] == [("twice", 1), ("main", 6)]
    wide, total = build.globals_at([at])
    assert (wide.type.dimensions, wide.layout.dimensions) == ((64, 1024), (64, 1040))
    assert total.location == Gone(Reason.KEPT_IN_REGISTER)


FOLDED_PHI = """int main() {
    int n = getint(), sum = 0;
    while (n > 0) { sum = sum + getint() * 1234; n = n - 1; }
    int half = sum / 2;
    putint(half + 77);
    return 0;
}"""
SWAPPED_NAMES = """int less(int a, int b) { putint(a); return a * 3 - b; }
int main() {
    int a = getint(), b = getint();
    while (getint()) {
        a = less(b + 1, a);
        putint(a);
    }
    return 0;
}"""


@needs_llvm
def test_a_folded_phi_is_not_named_after_the_old_one():
    assert "sum/half" not in compile_text(FOLDED_PHI, OPTIMISED, "live-ranges", jobs=0)


@needs_llvm
@pytest.mark.parametrize(("source", "stdin"), [(FOLDED_PHI, "2 5 6"), (SWAPPED_NAMES, "100 2000 1 1 0")])
def test_optimised_code_shows_no_other_value(source, stdin):
    tally, problems = check_values_taken(source, stdin, OPTIMISED, 50)
    assert problems == [] and tally["shown"] == tally["taken at that statement"] > 0


@pytest.mark.parametrize(("check", "options"), [(check_in_step, READABLE), (check_values_taken, OPTIMISED)])
def test_a_random_program(check, options):
    program = generate(2)
    tally, problems = check(program.source, program.input, options, 40)
    assert problems == [] and tally["shown"] > 0
