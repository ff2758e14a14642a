"""Say what the optimiser did to a call or a loop."""

from sysy_compiler.backend.labels import user_label
from sysy_compiler.backend.report import Report
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.walk import path_to
from sysy_compiler.tuples.remarks import Remark


def _loops_around(parsed: tree.ParsedItem, node: tree.Node) -> list[tree.While]:
    return [each for each in path_to(parsed, node.start) if isinstance(each, tree.While)]


def _is_about(remark: Remark, parsed: tree.ParsedItem, subject: tree.Call | tree.While) -> bool:
    node = parsed.nodes[remark.position.node]
    if isinstance(node, tree.Call) or isinstance(subject, tree.Call):
        return node is subject
    return subject.start <= node.start < subject.end and _loops_around(parsed, node)[-1] is subject


def remarks_on(report: Report, parsed: tree.ParsedItem, subject: tree.Call | tree.While) -> list[str]:
    found = {remark.name: remark.text for remark in report.remarks if _is_about(remark, parsed, subject)}
    if isinstance(subject, tree.Call) and "inline" not in found:
        depth = report.call_depths.get(user_label(subject.name))
        if depth is not None and depth < len(_loops_around(parsed, subject)):
            found["hoist"] = "fewer loops surround it than in the source: it was hoisted, or a loop is gone"
    return [f"{text.rstrip('.')}." for text in found.values()]
