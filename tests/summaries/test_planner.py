"""What each unit holds, and which units an edit reaches."""

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sysy_compiler.driver.incremental.snapshot import History, snapshot_of
from sysy_compiler.summaries import imports
from sysy_compiler.syntax.steps import finish


def units_of(snapshot):
    assert not snapshot.program.has_errors
    return {unit.function.key: unit for unit in finish(snapshot.plan()).units}


def keys_of(snapshot):
    return {name: unit.key for name, unit in units_of(snapshot).items()}


def function(name, statements, extra=""):
    return f"int {name}(int x) {{ {'x = x * x;' * statements} {extra} return x; }}\n"


def looping(call):
    return f"int f(int n) {{ while (n) n = {call}; return n; }}\n"


TINY, MIDDLING, HUGE = function("tiny", 2), function("middling", 50), function("huge", imports.MAX_BODY)


@pytest.mark.parametrize(
    ("source", "imported"),
    [
        (TINY + "int f(int n) { return tiny(n); }", ["tiny"]),
        (MIDDLING + "int f(int n) { return middling(n); }", []),
        (MIDDLING + looping("middling(n)"), ["middling"]),
        (MIDDLING + "int f(int n) { while (middling(n)) n = n - 1; return n; }", ["middling"]),
        (MIDDLING + "int f(int n) { while (n) n = n - 1; return middling(n); }", []),
        (MIDDLING + "int f(int n) { if (n) return f(middling(n)); return 0; }", ["middling"]),
        (MIDDLING + function("relay", 0, "x = middling(x);") + looping("relay(n)"), ["middling", "relay"]),
        (
            MIDDLING + function("relay", 0, "x = middling(x);") + "int f(int n) { return relay(n); }",
            ["relay"],
        ),
        (HUGE + looping("huge(n)"), []),
        (MIDDLING + looping(" + ".join(["middling(n)"] * 30)), []),
        (function("roomy", 1, "int a[1000];  a[x] = 1;") + looping("roomy(n)"), []),
    ],
)
def test_imports(source, imported):
    unit = units_of(snapshot_of(source + "int main() { return 0; }"))["f"]
    assert [body.key for body in unit.imports] == imported


def test_a_long_chain_of_calls_is_not_imported_whole():
    chain = "".join(f"int f{n + 1}(int x) {{ return f{n}(x) + 1; }}" for n in range(40))
    unit = units_of(snapshot_of(function("f0", 1) + chain + "int main() { return f40(1); }"))["f40"]
    assert [body.key for body in unit.imports] == [f"f{n}" for n in range(40 - imports.MAX_DEPTH, 40)]


def test_doubling_calls_stay_within_the_budget():
    chain = "".join(f"int f{n + 1}(int x) {{ return f{n}(f{n}(x)); }}" for n in range(40))
    unit = units_of(snapshot_of(function("f0", 1) + chain + "int main() { return f40(1); }"))["f40"]
    assert 0 < 2 ** len(unit.imports) <= imports.BUDGET


@pytest.mark.parametrize(
    ("calls", "unshared"),
    [
        ("f(a, b);", (0, 1)),
        ("f(a, b); f(b, a);", (0, 1)),
        ("f(a, b); f(b, b);", ()),
        ("f(rows[0], rows[1]);", ()),
        ("f(seen, a); f(b, a);", ()),
        ("f(a, seen); f(b, a);", (0, 1)),
        ("f(a, set); f(b, a);", (0,)),
        ("int own[2]; f(own, a); f(a, own);", (0, 1)),
    ],
)
def test_parameters_that_share_with_nothing(calls, unshared):
    source = f"""int a[2], b[2], rows[2][2], seen[2], set[2];
        void deep() {{ set[0] = seen[0]; }}
        void f(int to[], int from[]) {{ to[0] = from[0]; deep(); }}
        int main() {{ {calls} }}"""
    knowledge = units_of(snapshot_of(source))["f"].knowledge
    fixed = {index for index, _, _ in knowledge.fixed_parameters}
    assert set(knowledge.unshared_parameters) == set(unshared) - fixed


PROGRAM = f"""int limit = 9, count, other, data[8], spare[8];
int leaf(int x) {{ return x + 1; }}
{function("big", imports.MAX_BODY, "x = x + 2;")}
int hot(int n) {{ while (n < limit) n = leaf(n) + big(n); return n; }}
void fill(int a[], int v) {{ a[count] = v; }}
int once(int n) {{ return n + 3; }}
int main() {{ count = once(getint()); fill(data, 4); return hot(count); }}
"""

EDITS = [
    ("int leaf", "// note\nint leaf", set()),
    ("x + 1", "x + 5", {"leaf", "hot"}),
    ("x = x + 2;", "x = x + 6;", {"big"}),
    ("x = x + 2;", "other = x;", {"big", "hot"}),
    ("return n + 3;", "return n + 7;", {"once"}),
    ("return n + 3;", "other = n; putch(n); return n;", {"once"}),
    ("return n + 3;", "limit = n; return n;", {"once", "hot"}),
    ("limit = 9", "limit = 10", {"hot"}),
    ("fill(data, 4)", "fill(data, 5)", {"main", "fill"}),
    ("fill(data", "fill(spare", {"main", "fill"}),
    ("return hot(count)", "return hot(count + 1)", {"main"}),
]


@pytest.mark.parametrize(("old", "new", "reached"), EDITS)
def test_an_edit_changes_only_the_keys_that_it_must(old, new, reached):
    before, after = keys_of(snapshot_of(PROGRAM)), keys_of(snapshot_of(PROGRAM.replace(old, new)))
    assert {name for name in before if before[name] != after[name]} == reached


def test_an_edit_that_changes_no_fact_plans_only_its_neighbours():
    functions = "".join(function(f"f{n}", 30, f"x = x + {1000 + n};") for n in range(50))
    text = functions + "int main() { return f7(getint()); }"
    history = History()
    units_of(finish(history.update(text)))
    units_of(finish(history.update(text.replace("1007", "2007"))))
    assert (history.planner.scanned_count, history.planner.planned_count) == (51 + 1, 51 + 2)


edit_lists = st.lists(st.sampled_from(EDITS), max_size=3, unique_by=id)
uses = st.sampled_from(["plan"] * 5 + ["abandon"] * 4 + ["summarise"])


@settings(max_examples=6)
@given(st.lists(st.tuples(edit_lists, uses, st.integers(0, 19)), min_size=12, max_size=12))
def test_any_history_of_edits_and_abandoned_plans_gives_the_fresh_keys(versions):
    history = History()
    for edits, use, steps in versions:
        text = PROGRAM
        for old, new, _ in edits:
            text = text.replace(old, new)
        snapshot = finish(history.update(text))
        if use == "abandon":
            list(zip(range(steps), snapshot.plan(), strict=False))
        elif use == "summarise":
            snapshot.summaries()
        else:
            assert keys_of(snapshot) == keys_of(snapshot_of(text))


def test_a_unit_survives_the_trip_to_a_worker():
    unit = units_of(snapshot_of(PROGRAM))["hot"]
    copy = pickle.loads(pickle.dumps(unit))
    assert (copy.key, copy.knowledge, copy.imports[0].digest) == (
        unit.key,
        unit.knowledge,
        unit.imports[0].digest,
    )
