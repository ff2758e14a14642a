"""Tell the results: as text while they arrive, or as one JSON object at the end."""

import json
from collections import Counter
from textwrap import indent

from sysy_lsp.cli.suite.excerpts import printable
from sysy_lsp.cli.suite.verdicts import Result, Verdict


def _words(verdict: Verdict) -> str:
    return "missing .out" if verdict is Verdict.MISSING_OUT else verdict.value.replace("-", " ")


def as_text(result: Result) -> str:
    """Nothing for a pass."""
    if result.verdict is Verdict.PASSED:
        return ""
    label = f"FAIL {result.file}" if result.verdict.is_failure else result.file
    heading = printable(f"{label}: {_words(result.verdict)}: {result.message}")
    return f"{heading}\n{indent(result.detail, '    ')}\n" if result.detail else f"{heading}\n"


def count_failures(results: list[Result]) -> int:
    return sum(result.verdict.is_failure for result in results)


def summary(results: list[Result]) -> str:
    counts = Counter(result.verdict for result in results)
    blessed = f", {counts[Verdict.BLESSED]} blessed" if counts[Verdict.BLESSED] else ""
    kinds = ", ".join(f"{counts[v]} {_words(v)}" for v in Verdict if v.is_failure and counts[v])
    line = f"{counts[Verdict.PASSED]} passed{blessed}, {count_failures(results)} failed"
    return f"{line} ({kinds})\n" if kinds else f"{line}\n"


def as_json(results: list[Result]) -> str:
    counts = Counter(result.verdict for result in results)
    report = {
        "passed": counts[Verdict.PASSED],
        "blessed": counts[Verdict.BLESSED],
        "failed": count_failures(results),
        "tests": [
            {"file": r.file, "verdict": r.verdict.value, "message": r.message, "detail": r.detail}
            for r in results
        ],
    }
    return json.dumps(report, indent=2, ensure_ascii=False) + "\n"
