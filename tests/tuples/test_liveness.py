import pytest

from support.tuple_programs import code_of, stages_of, stages_of_body
from support.tuple_samples import dense_program
from sysy_compiler.analysis import bit_set
from sysy_compiler.tuples.ir import Op, Var
from sysy_compiler.tuples.passes.liveness import Liveness, is_tracked

REMOVALS = {
    "a store that nothing reads": ("a = 1; a = 2; putint(a); a = 3;", "a = 2; OUTPUT putint, a"),
    "a dead statement's operands are not read": ("a = b + 1; c = a * p[a];", ""),
    "globals and arrays are never dead": (
        "int own[1]; g = 1; g = 2; own[0] = a;",
        "g = 1; g = 2; own[0] = a",
    ),
    "a local that hides a global can be dead": ("g = 1; { int g = 2; }", "g = 1"),
    "a call stays and loses its result": (
        "a = b + 1; c = two(a, a);",
        "a = b + 1; PARAM a; PARAM a; CALL two",
    ),
    "an input stays and loses its result": (
        "a = getint(); b = getarray(p);",
        "INPUT getint; INPUT getarray, p",
    ),
    "a value lives across a call": ("a = 1; call(); putint(a);", "a = 1; CALL call; OUTPUT putint, a"),
    "a join is an or": (
        "b = 1; c = 1; if (a) b = 2; c = 2; putint(b + c);",
        "b = 1; BEZ a, endif.2; then.1:; b = 2; endif.2:; c = 2; %1 = b + c; OUTPUT putint, %1",
    ),
    "a variable that only feeds itself": (
        "while (a) b = b + 1;",
        "while.1:; BEZ a, endwhile.3; body.2:; JMP while.1; endwhile.3:",
    ),
    "values that go round a loop twice": (
        "while (g) { g = a; a = b; b = c; c = 1; }",
        "while.1:; BEZ g, endwhile.3; body.2:; g = a; a = b; b = c; c = 1; JMP while.1; endwhile.3:",
    ),
    "a loop with no exit": (
        "a = 0; b = 0; while (1) { putint(a); a = a + 1; }",
        "a = 0; while.1:; body.2:; OUTPUT putint, a; a = a + 1; JMP while.1; endwhile.3:",
    ),
    "PUSH and POP keep a live outer variable": (
        "a = 1; { int a = 2; } putint(a);",
        "a = 1; PUSH a, slot 0; POP a, slot 0; OUTPUT putint, a",
    ),
    "and go with a dead one": ("a = 1; { int a = 2; putint(a); }", "a = 2; OUTPUT putint, a"),
    "an undefined inner variable does not keep the outer": (
        "a = 1; { int a; putint(a); }",
        "OUTPUT putint, a",
    ),
    "a dead frame between live ones leaves no hole": (
        "{ int b = 0; } { int a = 1; { int a = 2; { int a = 3; } putint(a); } } putint(a);",
        "PUSH a, slot 0; a = 2; PUSH a, slot 1; POP a, slot 1; OUTPUT putint, a; "
        "POP a, slot 0; OUTPUT putint, a",
    ),
    "return pops nothing": ("a = 1; { int a = 2; return; } putint(a);", "RET; OUTPUT putint, a"),
    "only the POP of the break is needed": (
        "while (g) { a = 1; { int a = 2; if (h) break; } a = 3; } putint(a);",
        "while.1:; BEZ g, endwhile.3; body.2:; a = 1; PUSH a, slot 0; BEZ h, endif.5; then.4:; "
        "POP a, slot 0; JMP endwhile.3; endif.5:; a = 3; JMP while.1; endwhile.3:; OUTPUT putint, a",
    ),
    "only the POP of the continue is needed": (
        "while (a) { { int a = 2; if (h) continue; } a = 0; }",
        "while.1:; BEZ a, endwhile.3; body.2:; PUSH a, slot 0; BEZ h, endif.5; then.4:; POP a, slot 0; "
        "JMP while.1; endif.5:; a = 0; JMP while.1; endwhile.3:",
    ),
}


@pytest.mark.parametrize(("body", "expected"), REMOVALS.values(), ids=REMOVALS)
def test_removal(body, expected):
    assert code_of(stages_of_body(body).pruned["f"]) == expected


def test_a_store_is_live_as_written_and_removed_after_the_dag():
    stages = stages_of_body("int tmp = 10; putch(tmp);")
    store = stages.written["f"].blocks[0].quads[1]
    assert store in Liveness(stages.written["f"], every_read_counts=True).needed
    assert code_of(stages.optimised["f"]) == "OUTPUT putch, 10"


def test_a_hidden_variable_survives_break_and_continue():
    stages = stages_of("""
        int main() {
            int x = 7, i = 0;
            while (1) {
                i = i + 1;
                putint(x);
                float x = i;
                if (x < 2) continue;
                { int x = i * 10; putint(x); if (i == 3) break; }
                putfloat(x);
            }
            return x;
        }
    """)
    behaviour = stages.run(stages.optimised)
    assert [value for _, value in behaviour.events] == [7, 7, 20, (2.0).hex(), 7, 30]
    assert behaviour.result == 7


def step_back(quad, state, every_read_counts):
    """The rules on lists of bits, innermost last, as a reference. Returns whether the result is live."""
    is_live = False
    if quad.op is Op.POP:
        is_live = state[quad.dest][-1]
        state[quad.dest] += (False,)
    elif quad.op is Op.PUSH:
        state[quad.dest] = state[quad.dest][:-1]
        is_live = state[quad.dest][-1]
    else:
        if quad.dest in state:
            is_live = state[quad.dest][-1]
            state[quad.dest] = (*state[quad.dest][:-1], False)
        if is_live or every_read_counts or quad.dest not in state or quad.op in (Op.CALL, Op.INPUT):
            state.update({a: (*state[a][:-1], True) for a in quad.args if isinstance(a, Var) and a in state})
    return is_live


def needed_by_reference(graph, every_read_counts):
    base = {variable: (False,) for variable in graph.function.variables if is_tracked(variable)}
    live_in, before = {}, None
    while live_in != before:
        before, needed = dict(live_in), set()
        for block in reversed(graph.blocks):
            known = [base] if block.is_exit else [live_in[n] for n in block.successors if n in live_in]
            if known:
                state = {v: tuple(map(any, zip(*[each[v] for each in known], strict=True))) for v in base}
                needed.update(q for q in reversed(block.quads) if step_back(q, state, every_read_counts))
                live_in[block.number] = state
    return needed


@pytest.mark.parametrize("every_read_counts", [False, True])
def test_agrees_with_lists_of_bits(every_read_counts, monkeypatch):
    monkeypatch.setattr(bit_set, "PAGE_SIZE", 4)  # So that small functions need several pages.
    for seed in range(15):
        graph = stages_of(dense_program(seed)).written["f"]
        found = Liveness(graph, every_read_counts=every_read_counts).needed
        assert found == needed_by_reference(graph, every_read_counts), seed
