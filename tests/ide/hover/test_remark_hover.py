from sysy_compiler.backend.report import Report
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.positions import Position
from sysy_compiler.syntax.steps import finish
from sysy_compiler.tuples.remarks import Remark
from sysy_lsp.ide.hover.dispatch import hover_steps

SOURCE = """int a[9];
int get(int i) { return a[i  -  1]; }
int main() {
  int i = 1;
  while (i < 9) { a[i] = get(i); i = i + 1; }
  return 0;
}"""


def test_a_loop_shows_each_of_its_remarks_once_with_the_source_that_it_names():
    snapshot = snapshot_of(SOURCE)

    def first(kind, item):
        nodes = snapshot.program.by_key[item].checked.parsed.nodes
        return Position(item, min((n for n in nodes if isinstance(n, kind)), key=lambda n: n.start).id)

    loop = first(tree.While, "main")
    why = Message("{read} on line {read:line} needs the last store", read=first(tree.Access, "get"))
    done = Remark("toy", loop, Message("split"))
    refused = Remark("toy", loop, Message("not reversed: {why}", why=why), is_refusal=True)
    report = Report(0, 0, 0, {}, {}, [done, refused, done])
    shown = finish(hover_steps(snapshot, SOURCE.index("while"), lambda _: report))
    assert shown.plain.splitlines()[1:] == [
        "In the assembly:",
        "- removed: its work is not needed, or its result is found without it.",
        "- split.",
        "- not reversed: `a[i - 1]` on line 2 needs the last store.",
    ]
