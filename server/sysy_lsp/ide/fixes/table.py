"""Which fix answers which diagnostic. A new one is a function and a row."""

from collections.abc import Callable
from functools import partial

from sysy_compiler.diagnostics.diagnostic import Diagnostic
from sysy_compiler.semantics.program import Program
from sysy_compiler.syntax.steps import Job, Steps
from sysy_lsp.ide.edits import Edit
from sysy_lsp.ide.fixes import directives, loops, removal, updates, words
from sysy_lsp.ide.fixes.site import Fix, Site

MOST_TRIED = 20
"""For one request: a selection may hold thousands of diagnostics."""

FIXES: dict[str, Callable[[Site], Fix | None]] = {
    "missing-semicolon": words.add_semicolon,
    "unknown-name": words.respell,
    "misspelt-keyword": words.respell,
    "look-alike-punctuation": words.plain_punctuation,
    "look-alike-space": words.plain_space,
    "character-literal": words.character_code,
    "number-suffix": words.drop_suffix,
    "void-parameter": words.drop_void,
    "c-library": words.runtime_twin,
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
    item, make = program.item_at(diagnostic.start), FIXES.get(diagnostic.rule.code)
    if item is None or make is None:
        return None
    if diagnostic.rule.code == "dead-store" and diagnostic.related:
        return None  # Code that a constant switches off needs the store when it is switched on again.
    base = item.start
    fix = make(Site(program, item, diagnostic.start - base, diagnostic.end - base, diagnostic.message))
    if fix is None:
        return None
    return Fix(fix.title, [Edit(base + start, base + end, text) for start, end, text in sorted(fix.edits)])


def fixes_at(
    program: Program, diagnostics: list[Diagnostic], start: int, end: int
) -> Steps[list[tuple[Diagnostic, Fix]]]:
    """For the diagnostics that touch the span, or if none does, for those that begin on its first line."""
    fixable = [each for each in diagnostics if each.rule.code in FIXES]
    near = [each for each in fixable if each.start <= end and start <= each.end]
    if not near:
        line = program.lines.line_of(start)
        low = program.lines.starts[line]
        high = low + len(program.lines.line_text(line))
        near = [each for each in fixable if low <= each.start <= high]
    found = []
    for diagnostic in near[:MOST_TRIED]:
        item = program.item_at(diagnostic.start)
        size = len(item.checked.parsed.text) if item else 0
        if fix := (yield from Job(partial(fix_for, program, diagnostic), size).steps()):
            found.append((diagnostic, fix))
    return found
