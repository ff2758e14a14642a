"""The hover, the gutter, the graph, the warning and `--emit liveness` tell one story."""

import html
import re

import pytest

from support.cursor import hover
from support.suites import suite_programs
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.driver.table import show_local
from sysy_compiler.syntax import tree
from sysy_compiler.tuples.as_written import AsWritten
from sysy_compiler.tuples.passes.liveness import is_tracked
from sysy_compiler.tuples.views.printer import Printer
from sysy_lsp.ide.fixes.table import fix_for
from sysy_lsp.ide.graphs.kinds import GraphKind
from sysy_lsp.ide.graphs.live_lines import live_lines
from sysy_lsp.ide.graphs.pictures import graph_at

SOURCE = """\
const int TRACE = 0;
int main() {
    int last = 7;
    int twice = getint() * 2;
    int spare = getint();
    while (1) {
        last = getint();
        if (TRACE)
            putint(twice);
        if (TRACE && spare) putint(spare);
        if (last > 9) break;
    }
    return last + 1;
}
"""


def check_agreement(text):
    """Returns the number of stores that were compared."""
    snapshot, count = snapshot_of(text), 0
    warnings = snapshot.diagnostics()
    for item in snapshot.functions():
        listing = show_local("liveness", snapshot.lowered(item)).lines
        blocks = show_local("blocks", snapshot.lowered(item)).lines
        assert [row for row in listing if row[0] == "B"] == [row for row in blocks if row[0] == "B"]
        dot = graph_at(snapshot, item.start + item.checked.parsed.tree.start, GraphKind.CFG).dot
        if dot is not None:
            cells = re.findall(r'id="live-(?:in|out)-\d+".*?<font[^>]*>(.*?)</font>', dot)
            drawn = [html.unescape(each).replace("<br/>", " ").split() for each in cells]
            assert drawn == [row.split() for row in listing if row.startswith(("  in ", "  out "))]
            count += check_stores(snapshot, item, listing, warnings)
    return count


def check_stores(snapshot, item, listing, warnings):
    written, line_of = AsWritten(snapshot.lowered(item)), snapshot.program.lines.line_of
    function, count = written.function, 0
    printer, rows = Printer(function), [row for row in listing if row.startswith("    ")]
    dead = [each.end - item.start for each in warnings if each.rule.code == "dead-store"]
    explained = {each.rule.code for each in warnings} & {
        "unused-variable",
        "unused-parameter",
        "unreachable-code",
    }
    for number, (start, end) in function.statements.items():
        node = item.checked.parsed.nodes[number]
        variable = function.quads[end - 1].dest if start < end else None
        is_store = isinstance(node, tree.Assignment) or (
            isinstance(node, tree.Declarator) and node.initialiser
        )
        if not is_store or variable is None or not is_tracked(variable):
            continue
        name, offset = re.escape(printer.operand(variable)), item.start + node.start
        is_live = bool(
            re.search(rf"[{{ ]{name}(\[[01,]*1\])?[,}}]", rows[end - 1][rows[end - 1].rindex("{") :])
        )
        assert f"{'Live' if is_live else 'Dead'} after" in hover(snapshot, offset).plain
        if is_live:
            assert node.end not in dead
            assert line_of(item.start + node.end - 1) in live_lines(snapshot, offset).lines
        elif not explained and isinstance(node, tree.Assignment):
            assert node.end in dead
        count += 1
    return count


def test_constant_conditions():
    assert check_agreement(SOURCE) == 4
    snapshot = snapshot_of(SOURCE)
    last, twice, _ = snapshot.diagnostics()
    assert str(last.message) == "this value of `last` is never read"
    assert str(twice.message) == "this value of `twice` is never read by code that can run"
    assert [SOURCE[each.start : each.end] for each in twice.related] == ["putint(twice)"]
    assert fix_for(snapshot.program, last) and not fix_for(snapshot.program, twice)
    assert live_lines(snapshot, SOURCE.index("last")).lines == [6, 7, 8, 9, 10, 12]
    assert live_lines(snapshot, SOURCE.index("twice")).lines == [8]
    said = hover(snapshot, SOURCE.index("twice")).plain
    assert "Dead after" in said and "Not counted: the read on line 9, which can never run." in said
    assert "Dead after this condition" in hover(snapshot, SOURCE.index("spare) putint")).plain


def test_the_jump_of_a_constant_condition_leads_to_the_condition():
    found = graph_at(snapshot_of(SOURCE), SOURCE.index("TRACE)"), GraphKind.CFG)
    assert SOURCE[slice(*found.spans[found.current])] == "TRACE"


@pytest.mark.parametrize("suite", ["functional", "hidden_functional", "performance"])
def test_the_suites(suite):
    small = [path for path in suite_programs(suite) if path.stat().st_size < 2500]
    assert sum(check_agreement(path.read_text(encoding="utf-8")) for path in small) > 50
