import re
from xml.etree import ElementTree

import pytest

from support.lowering import lowered
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.tuples.as_written import AsWritten
from sysy_compiler.tuples.views.cfg_dot import draw_cfg
from sysy_compiler.tuples.views.dag_dot import show_dags


def graph_of(statements):
    return AsWritten(lowered(statements)[0])


def cells(dot):
    """The text of each cell, by its id or else its index. Every table must be well formed."""
    tables = map(ElementTree.fromstring, re.findall(r"<table.*?</table>", dot, re.DOTALL))
    found = [td for table in tables for td in table.iter("td")]
    return {td.get("id", index): "".join(td.itertext()).strip() for index, td in enumerate(found)}


def test_the_AsWritten_a_loop():
    dot = draw_cfg(graph_of("while (a) a = a - b; putint(b);")).text
    assert re.findall(r"(\w+) -> (\w+)", dot) == [
        ("entrance0", "B0"),
        ("B0", "B1"),
        ("B1", "B2"),
        ("B1", "B3"),
        ("B2", "B1"),
        ("B3", "exit3"),
    ]
    assert re.search(r'B1 -> B3 .*" zero "', dot) and 'B2 -> B1 [class="back"' in dot
    shown = cells(dot)
    assert "a = a - b" in shown.values()
    assert (shown["live-out-1"], shown["live-in-3"], shown["live-out-3"]) == (
        "out {a, b}",
        "in {b}",
        "out {}",
    )


def test_a_long_edge_ends_at_the_name_of_its_target():
    dot = draw_cfg(graph_of(f"while (a) {{ {'if (b) continue;' * 40} }}")).text
    assert "B3 -> B1 " in dot and "B81 -> B1 " not in dot
    assert "B81 -> far81 " in dot and 'far81 [class="far", label="to B1"' in dot


@pytest.mark.parametrize(
    ("statements", "arrow"),
    [
        ("b = a + 1;", ("0", "2", "data")),
        ("b = a + 1; a = 2;", ("2", "4", "old-value")),
        ("a = 1; a = 2;", ("1", "3", "overwrite")),
        ("putint(a); putint(b);", ("1", "3", "effect")),
    ],
)
def test_kinds_of_edge(statements, arrow):
    dot = "\n".join(show_dags(graph_of(statements)).lines)
    assert arrow in re.findall(r'n(\d+) -> n(\d+) \[class="([\w-]+)"', dot)
    assert cells(dot)[f"caption-{arrow[2]}"] == arrow[2].replace("-", " ")


def test_delegates():
    dot = "\n".join(show_dags(graph_of("int x = a + b, y = b + a;")).lines)
    assert cells(dot)["delegates-2"] == "x, y"


@pytest.mark.parametrize("stage", ["cfg-dot", "dag-dot"])
def test_users_text_stays_text(stage):
    dot = compile_text('int main() { putf("</td>]]>&lt;@LINE@\\n"); return 0; }', stage=stage, jobs=0)
    # Graphviz reads two backslashes as one.
    assert 'OUTPUT putf, "</td>]]>&lt;@LINE@\\\\n"' in cells(dot).values()
