"""Tell the results: as text while they arrive, or as JSON or CSV at the end."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import reduce
from textwrap import indent

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.cli.suite.excerpts import printable
from sysy_lsp.cli.suite.standings import comparison_as_record, comparisons_as_text
from sysy_lsp.cli.suite.tables import Grid, as_csv, as_table
from sysy_lsp.cli.suite.verdicts import Result, Verdict


def row_as_text(row: Sequence[Result]) -> str:
    """One program's results. Several compilers go by their numbers, as in the table."""
    if len(row) == 1:
        return _as_text(row[0])
    return "".join(f"[{number}] {text}" for number, text in enumerate(map(_as_text, row), 1) if text)


def closing_report(form: str, commands: Sequence[str | None], grid: Grid) -> str:
    """`form` is a value of `--output-format`. A command of None stands for our compiler."""
    results = [result for row in grid for result in row]
    names = [command or "sysy-lsp" for command in commands]
    if form == "json":
        return _as_json(results)
    if form == "csv":
        return as_csv(names, grid)
    parts = [comparisons_as_text(column, len(names) > 1) for column in zip(*grid, strict=True)]
    parts.append(f"\n{as_table(names, grid)}\n" if len(names) > 1 else "")
    return "".join(parts) + _summary(results)


def _detail(result: Result) -> str:
    return "\n".join(str(part) for part in result.detail if part)


def _as_text(result: Result) -> str:
    """Nothing for a pass that needs no note."""
    if result.verdict is Verdict.PASSED and not result.detail:
        return ""
    label = Message("FAIL {file}", file=result.file) if result.verdict.is_failure else result.file
    heading = ": ".join(str(part) for part in (label, result.verdict.words, result.message) if part)
    rows = [_detail(result)]
    if result.assembly and result.verdict.is_failure:
        rows.append(printable(str(Message("kept as {path}", path=result.assembly))))
    if result.repeat:
        rows.append(printable(str(Message("to repeat: {command}", command=result.repeat))))
    return f"{printable(heading)}\n" + "".join(f"{indent(row, '    ')}\n" for row in rows if row)


def count_failures(results: list[Result]) -> int:
    return sum(result.verdict.is_failure for result in results)


def _summary(results: list[Result]) -> str:
    counts = Counter(result.verdict for result in results)
    totals = {"passed": counts[Verdict.PASSED], "failed": count_failures(results)}
    failures = [verdict for verdict in Verdict if verdict.is_failure and counts[verdict]]
    kinds = [Message("{count} {verdict}", count=counts[each], verdict=each.words) for each in failures]
    line = Message("{passed} passed, {failed} failed", **totals)
    if blessed := counts[Verdict.BLESSED]:
        line = Message("{passed} passed, {blessed} blessed, {failed} failed", blessed=blessed, **totals)
    if kinds:
        listed = reduce(lambda first, last: Message("{first}, {last}", first=first, last=last), kinds)
        line = Message("{totals} ({kinds})", totals=line, kinds=listed)
    return f"{line}\n"


def _as_json(results: list[Result]) -> str:
    counts = Counter(result.verdict for result in results)
    report = {
        "passed": counts[Verdict.PASSED],
        "blessed": counts[Verdict.BLESSED],
        "failed": count_failures(results),
        "tests": [_as_record(result) for result in results],
    }
    return json.dumps(report, indent=2, ensure_ascii=False) + "\n"


def _as_record(result: Result) -> dict[str, object]:
    expected, actual = result.outputs or (None, None)
    return {
        "file": result.file,
        "verdict": result.verdict.value,
        "message": str(result.message),
        "detail": _detail(result),
        "compiler": result.compiler,
        "line": result.line,
        "assembly_line": result.assembly_line,
        "assembly": result.assembly and str(result.assembly),
        "expected": expected,
        "actual": actual,
        "repeat": result.repeat,
        "comparison": result.comparison and comparison_as_record(result.comparison),
    }
