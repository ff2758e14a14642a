"""Find the fix for a diagnostic.

A fix that only replaces the marked text comes with the diagnostic, as its suggestion. A larger rewrite is
worked out here, and only when the editor asks. A new one is a function and a row.
"""

from collections.abc import Callable
from functools import partial

from sysy_compiler.diagnostics.diagnostic import Diagnostic
from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.semantics.program import Program
from sysy_compiler.syntax.steps import Job, Steps
from sysy_lsp.ide.fixes import c_calls, directives, loops, removal, semicolons, updates
from sysy_lsp.ide.fixes.site import Fix, Site
from sysy_lsp.ide.formatting.edits import Edit

MOST_TRIED = 20
"""For one request: a selection may hold thousands of diagnostics."""

FIXES: dict[str, Callable[[Site], Fix | None]] = {
    "missing-semicolon": semicolons.add_semicolon,
    "c-library": c_calls.runtime_call,
    "c-keyword": c_calls.array_length,
    "increment": updates.write_out,
    "compound-assignment": updates.write_out,
    "for-loop": loops.for_to_while,
    "include": directives.remove_include,
    "define": directives.define_constant,
    "dead-store": removal.remove_store,
    "unused-variable": removal.remove_variable,
}


def fix_for(program: Program, diagnostic: Diagnostic) -> Fix | None:
    """Its edits are in order, at the file's offsets."""
    if suggestion := diagnostic.suggestion:
        return Fix(suggestion.title, [Edit(diagnostic.start, diagnostic.end, suggestion.replacement)])
    item, make = program.item_at(diagnostic.start), FIXES.get(diagnostic.rule.code)
    if item is None or make is None:
        return None
    if diagnostic.rule.code == "dead-store" and diagnostic.related:
        return None  # Code that a constant switches off needs the store when it is switched on again.
    base = item.start
    fix = make(Site(program, item, diagnostic.start - base, diagnostic.end - base))
    if fix is None:
        return None
    return Fix(fix.title, [Edit(base + start, base + end, text) for start, end, text in sorted(fix.edits)])


def _near(program: Program, diagnostics: list[Diagnostic], start: int, end: int) -> list[Diagnostic]:
    """Those that touch the span, or if none does, those that begin on its first line."""
    line = program.lines.line_of(start)
    low = program.lines.starts[line]
    high = low + len(program.lines.line_text(line))
    touching = [each for each in diagnostics if each.start <= end and start <= each.end]
    return touching or [each for each in diagnostics if low <= each.start <= high]


def dialects_at(
    program: Program, diagnostics: list[Diagnostic], start: int, end: int
) -> dict[Dialect, Diagnostic]:
    """Each dialect that would accept a mistake near the span, with that mistake."""
    near = _near(program, [each for each in diagnostics if each.dialect], start, end)
    return {each.dialect: each for each in near if each.dialect}


def fixes_at(
    program: Program, diagnostics: list[Diagnostic], start: int, end: int
) -> Steps[list[tuple[Diagnostic, Fix]]]:
    fixable = [each for each in diagnostics if each.suggestion or each.rule.code in FIXES]
    found = []
    for diagnostic in _near(program, fixable, start, end)[:MOST_TRIED]:
        item = program.item_at(diagnostic.start)
        size = len(item.checked.parsed.text) if item else 0
        if fix := (yield from Job(partial(fix_for, program, diagnostic), size).steps()):
            found.append((diagnostic, fix))
    return found
