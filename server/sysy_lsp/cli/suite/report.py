"""Tell the results: as text while they arrive, or as one JSON object at the end."""

import json
from collections import Counter
from textwrap import indent

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.cli.suite.excerpts import printable
from sysy_lsp.cli.suite.verdicts import Result, Verdict

_WORDS = {
    Verdict.BLESSED: Message("blessed"),
    Verdict.WRONG_OUTPUT: Message("wrong output"),
    Verdict.COMPILE_FAILED: Message("compile failed"),
    Verdict.LINK_FAILED: Message("link failed"),
    Verdict.CRASHED: Message("crashed"),
    Verdict.TIMED_OUT: Message("timed out"),
    Verdict.INVALID: Message("invalid"),
    Verdict.MISSING_OUT: Message("missing .out"),
    Verdict.FILE_ERROR: Message("file error"),
}


def _detail(result: Result) -> str:
    return "\n".join(str(part) for part in result.detail if part)


def as_text(result: Result) -> str:
    """Nothing for a pass."""
    if result.verdict is Verdict.PASSED:
        return ""
    label = Message("FAIL {file}", file=result.file) if result.verdict.is_failure else result.file
    heading = printable(f"{label}: {_WORDS[result.verdict]}: {result.message}")
    return f"{heading}\n{indent(_detail(result), '    ')}\n" if _detail(result) else f"{heading}\n"


def count_failures(results: list[Result]) -> int:
    return sum(result.verdict.is_failure for result in results)


def summary(results: list[Result]) -> str:
    counts = Counter(result.verdict for result in results)
    totals = {"passed": counts[Verdict.PASSED], "failed": count_failures(results)}
    kinds = ", ".join(f"{counts[v]} {_WORDS[v]}" for v in Verdict if v.is_failure and counts[v])
    line = Message("{passed} passed, {failed} failed", **totals)
    if blessed := counts[Verdict.BLESSED]:
        line = Message("{passed} passed, {blessed} blessed, {failed} failed", blessed=blessed, **totals)
    return f"{line} ({kinds})\n" if kinds else f"{line}\n"


def as_json(results: list[Result]) -> str:
    counts = Counter(result.verdict for result in results)
    report = {
        "passed": counts[Verdict.PASSED],
        "blessed": counts[Verdict.BLESSED],
        "failed": count_failures(results),
        "tests": [
            {"file": r.file, "verdict": r.verdict.value, "message": str(r.message), "detail": _detail(r)}
            for r in results
        ],
    }
    return json.dumps(report, indent=2, ensure_ascii=False) + "\n"
