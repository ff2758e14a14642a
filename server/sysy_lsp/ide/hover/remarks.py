"""Say what the optimiser did to a call or a loop, and what it could not do."""

from sysy_compiler.backend.report import Report
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.incremental.snapshot import Snapshot
from sysy_compiler.driver.remarks.function import FunctionRemarks
from sysy_compiler.semantics.program import Item
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.positions import Position
from sysy_compiler.tuples.remarks import Quotation, with_quotations
from sysy_lsp.ide.hover.card import code, sentence
from sysy_lsp.ide.hover.quoting import Quoter


def remarks_on(
    report: Report, snapshot: Snapshot, item: Item, subject: tree.Call | tree.Loop
) -> list[Message]:
    """Return every remark on the subject, refusals too. One that is repeated is told once."""

    def quote(position: Position) -> Quotation:
        quoter = Quoter(snapshot.program, snapshot.program.by_key[position.item])
        return Quotation(code(quoter.text(quoter.parsed.nodes[position.node])), quoter.line(position.node))

    remarks = FunctionRemarks(snapshot, report).on(Position(item.key, subject.id))
    return [sentence(message) for message in dict.fromkeys(with_quotations(each, quote) for each in remarks)]
