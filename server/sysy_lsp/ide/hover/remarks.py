"""Say what the optimiser did to a call or a loop, and what it could not do."""

from sysy_compiler.backend.labels import user_label
from sysy_compiler.backend.report import Report
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.program import Item, Program
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.positions import Position
from sysy_compiler.syntax.walk import path_to
from sysy_compiler.tuples.remarks import Quotation, Remark, with_quotations
from sysy_lsp.ide.hover.card import code, sentence
from sysy_lsp.ide.hover.quoting import Quoter


def _loops_around(parsed: tree.ParsedItem, node: tree.Node) -> list[tree.While]:
    return [each for each in path_to(parsed, node.start) if isinstance(each, tree.While)]


def _is_about(remark: Remark, parsed: tree.ParsedItem, subject: tree.Call | tree.While) -> bool:
    node = parsed.nodes[remark.position.node]
    if isinstance(node, tree.Call) or isinstance(subject, tree.Call):
        return node is subject
    return subject.start <= node.start < subject.end and _loops_around(parsed, node)[-1] is subject


def remarks_on(
    report: Report, program: Program, item: Item, subject: tree.Call | tree.While
) -> list[Message]:
    """Return every remark on the subject, refusals too. One that is repeated is told once."""

    def quote(position: Position) -> Quotation:
        quoter = Quoter(program, program.by_key[position.item])
        return Quotation(code(quoter.text(quoter.parsed.nodes[position.node])), quoter.line(position.node))

    parsed = item.checked.parsed
    remarks = [remark for remark in report.remarks if _is_about(remark, parsed, subject)]
    found = [with_quotations(remark.message, quote) for remark in remarks]
    is_inlined = any(remark.name == "inline" and not remark.is_refusal for remark in remarks)
    if isinstance(subject, tree.Call) and not is_inlined:
        depth = report.call_depths.get(user_label(subject.name))
        if depth is not None and depth < len(_loops_around(parsed, subject)):
            why = Message("fewer loops surround it than in the source: it was hoisted, or a loop is gone")
            found.append(why)
    return [sentence(message) for message in dict.fromkeys(found)]
