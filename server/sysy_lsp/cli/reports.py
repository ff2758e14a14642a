"""A file's diagnostics, for people and for programs."""

from sysy_compiler.diagnostics.diagnostic import Diagnostic, Severity
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.diagnostics.message import plural
from sysy_compiler.diagnostics.render import render
from sysy_compiler.diagnostics.shown import shown_diagnostics

_MOST_WARNINGS = 20


def has_errors(found: list[Diagnostic]) -> bool:
    return any(each.rule.severity is Severity.ERROR for each in found)


def as_text(filename: str, lines: LineIndex, found: list[Diagnostic]) -> str:
    return "".join(render(each, filename, lines) + "\n" for each in shown_diagnostics(found))


def as_brief_text(filename: str, lines: LineIndex, found: list[Diagnostic]) -> str:
    """For the modes in which warnings are not what the user asked for."""
    warnings = [each for each in found if each.rule.severity is not Severity.ERROR]
    left_out = set(map(id, warnings[_MOST_WARNINGS:]))
    text = as_text(filename, lines, [each for each in found if id(each) not in left_out])
    if left_out:
        rest = plural(
            "and {count:,} more warning; --check lists them",
            "and {count:,} more warnings; --check lists them",
            len(left_out),
        )
        text += f"{rest}\n"
    return text


def as_records(filename: str, lines: LineIndex, found: list[Diagnostic]) -> list[dict[str, object]]:
    return [
        {
            "file": filename,
            **_span(lines, each.start, each.end),
            "severity": each.rule.severity.value,
            "code": each.rule.code,
            "message": str(each.message),
            "related": [{**_span(lines, r.start, r.end), "message": str(r.message)} for r in each.related],
        }
        for each in shown_diagnostics(found)
    ]


def _span(lines: LineIndex, start: int, end: int) -> dict[str, int]:
    first, last = lines.line_of(start), lines.line_of(end)
    return {
        "line": first + 1,
        "column": start - lines.starts[first] + 1,
        "end_line": last + 1,
        "end_column": end - lines.starts[last] + 1,
    }
