"""A file's diagnostics, for people and for programs."""

from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.diagnostics.render import render
from sysy_compiler.semantics.program import Program
from sysy_lsp.ide.problems import shown_diagnostics


def as_text(filename: str, program: Program) -> str:
    return "".join(render(each, filename, program.lines) + "\n" for each in shown_diagnostics(program))


def as_records(filename: str, program: Program) -> list[dict[str, object]]:
    return [
        {
            "file": filename,
            **_span(program.lines, each.start, each.end),
            "severity": each.rule.severity.value,
            "code": each.rule.code,
            "message": each.message,
            "related": [{**_span(program.lines, r.start, r.end), "message": r.message} for r in each.related],
        }
        for each in shown_diagnostics(program)
    ]


def _span(lines: LineIndex, start: int, end: int) -> dict[str, int]:
    first, last = lines.line_of(start), lines.line_of(end)
    return {
        "line": first + 1,
        "column": start - lines.starts[first] + 1,
        "end_line": last + 1,
        "end_column": end - lines.starts[last] + 1,
    }
