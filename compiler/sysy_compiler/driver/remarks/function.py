"""All the remarks on one function: what the finished code shows, and then what our own passes said."""

from collections import defaultdict

from sysy_compiler.backend.report import Report
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.incremental.joiner import one_line
from sysy_compiler.driver.incremental.snapshot import Snapshot
from sysy_compiler.driver.remarks.calls import explain_call
from sysy_compiler.driver.remarks.loops import explain_loop
from sysy_compiler.driver.remarks.origins import Origins
from sysy_compiler.semantics.program import Item
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.positions import Listing, Position
from sysy_compiler.syntax.walk import descendants
from sysy_compiler.tuples.remarks import Quotation, with_quotations


class FunctionRemarks:
    def __init__(self, snapshot: Snapshot, report: Report) -> None:
        self._snapshot = snapshot
        self._origins = origins = Origins(snapshot.program, report.survey)
        self.of_passes: dict[Position, list[Message]] = defaultdict(list)
        """By subject: a call, else the innermost loop around the remark's position, else that position."""
        for remark in report.remarks:
            is_on_call = isinstance(origins.node(remark.position), tree.Call)
            loops = () if is_on_call else origins.path((remark.position,))
            self.of_passes[loops[-1] if loops else remark.position].append(remark.message)

    def on(self, subject: Position) -> list[Message]:
        """A loop or a call always has at least one. Their arguments may be positions, still to be quoted."""
        match self._origins.node(subject):
            case tree.While() | tree.For():
                said = explain_loop(self._origins, subject)
            case tree.Call():
                said = explain_call(self._snapshot, self._origins, subject)
            case _:
                said = []
        return list(dict.fromkeys([*said, *self.of_passes.get(subject, ())]))


def show_remarks(snapshot: Snapshot, item: Item, report: Report) -> Listing:
    """The stage `remarks`. Unlike other listings, it holds line numbers, and so is made for each version."""
    program, parsed, remarks = snapshot.program, item.checked.parsed, FunctionRemarks(snapshot, report)

    def quote(position: Position) -> Quotation:
        holder = program.by_key[position.item]
        node = holder.checked.parsed.nodes[position.node]
        end = node.body.start if isinstance(node, tree.Loop) else node.end
        text = one_line(" ".join(holder.checked.parsed.text[node.start : end].split()).rstrip(";"))
        return Quotation(f"`{text}`", program.lines.line_of(holder.start + node.start) + 1)

    assert parsed.tree is not None
    nodes = [node for node in descendants(parsed.tree) if isinstance(node, tree.Loop | tree.Call)]
    subjects = {Position(item.key, node.id) for node in nodes} | remarks.of_passes.keys()
    listing = Listing()
    listing.add(f"{item.key}:", Position(item.key, parsed.tree.id))
    for subject in sorted(subjects, key=lambda each: (parsed.nodes[each.node].start, each.node)):
        text, line = quote(subject)
        listing.add(f"  line {line}: {text}", subject)
        for message in dict.fromkeys(with_quotations(each, quote) for each in remarks.on(subject)):
            listing.add(f"    {message.in_english()}", subject)
    return listing
