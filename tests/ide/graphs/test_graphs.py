import re

import pytest

from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_lsp.ide.graphs.kinds import GraphKind
from sysy_lsp.ide.graphs.pictures import AS_WRITTEN, graph_at

SOURCE = """\
const int N = 3;
int main() {
    int a = getint(), v[N] = {};

    while (a < N) {
        int a = v[1] * 2 + 5;
        if (a && v[0]) break; else v[a] = 7;
    }
    return a;
}
"""
kinds = pytest.mark.parametrize("kind", AS_WRITTEN)


def picture(text, part, kind):
    return graph_at(snapshot_of(text), text.index(part), kind)


@pytest.mark.parametrize("kind", [GraphKind.CFG, GraphKind.DAG, GraphKind.SSA])
@pytest.mark.parametrize(
    ("cursor", "source"),
    [
        ("getint", "getint()"),
        ("* 2", "v[1] * 2"),
        ("+ 5", "v[1] * 2 + 5"),
        ("while", "a < N"),
        ("\n    while", "a < N"),
        ("= 7", "v[a] = 7;"),
        ("return", "return a;"),
    ],
)
def test_the_current_element_leads_back_to_the_cursor(kind, cursor, source):
    found = picture(SOURCE, cursor, kind)
    assert SOURCE[slice(*found.spans[found.current])] == source


@pytest.mark.parametrize(("kind", "stage"), [(GraphKind.CFG, "cfg-dot"), (GraphKind.DAG, "dag-dot")])
def test_the_command_line_prints_the_same_graphs(kind, stage):
    snapshot, printed = snapshot_of(SOURCE), compile_text(SOURCE, stage=stage, jobs=0)
    for offset in range(SOURCE.index("int main"), len(SOURCE) - 1):
        found = graph_at(snapshot, offset, kind)
        assert found.dot in printed
        assert all(f'id="{element}"' in found.dot for element in found.spans)
        assert found.current is None or found.current in found.spans


@pytest.mark.parametrize("kind", [GraphKind.DOMINATORS, GraphKind.SSA])
def test_the_cursor_marks_its_block_under_the_number_that_the_control_flow_graph_gives(kind):
    def block_of(found):
        return re.findall(r'id="block-(\d+)"', found.dot[: found.dot.index(f'id="{found.current}"') + 20])[-1]

    snapshot = snapshot_of(SOURCE)
    for offset in range(SOURCE.index("int main"), len(SOURCE) - 1, 3):
        found = graph_at(snapshot, offset, kind)
        assert found.current in found.spans
        assert block_of(found) == block_of(graph_at(snapshot, offset, GraphKind.CFG))


@kinds
def test_outside_a_function(kind):
    assert picture(SOURCE, "N = 3", kind) is None


@kinds
def test_a_half_typed_function_is_drawn(kind):
    for end in range(SOURCE.index("{") + 1, len(SOURCE)):
        text = SOURCE[:end].rstrip()
        assert graph_at(snapshot_of(text), len(text) - 1, kind).dot


@pytest.mark.parametrize(
    ("kind", "statement", "things"),
    [
        (GraphKind.CFG, "if (a) a = 1;", "blocks"),
        (GraphKind.CFG, "a = a * a + a * 3 - a / 2 + 1;", "tuples"),
        (GraphKind.DOMINATORS, "if (a) a = 1;", "stage 'dominators'"),
        (GraphKind.SSA, "if (a) a = 1;", "stage 'ssa'"),
        (GraphKind.DAG, "a = a + 1;", "nodes"),
    ],
)
def test_a_large_graph_gets_a_message(kind, statement, things):
    found = picture(f"void f(int a) {{ {statement * 200} }}", statement, kind)
    assert found.dot is None and "too large" in str(found.message) and things in str(found.message)


@kinds
@pytest.mark.parametrize(
    ("body", "note"),
    [("return missing;", "UNKNOWN stands"), ("break; return 0;", "has errors"), ("return 0;", None)],
)
def test_a_function_with_errors_gets_a_note(kind, body, note):
    dot = picture(f"int main() {{ {body} }}", "return", kind).dot.replace("<br/>", " ")
    assert note in dot if note else "note" not in dot
