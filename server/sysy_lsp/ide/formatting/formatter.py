"""Format a file, or some of its lines, and prove that nothing but white space changed."""

from collections.abc import Iterable

from sysy_compiler.diagnostics.bugs import CompilerBug, blaming
from sysy_compiler.diagnostics.diagnostic import Diagnostic, Severity
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.syntax.scan import before_ctrl_z
from sysy_compiler.syntax.tokens import COMMENTS, Tokens, tokenise
from sysy_compiler.syntax.tree import ParsedItem
from sysy_lsp.ide.formatting.edits import Edit, apply_edits
from sysy_lsp.ide.formatting.spacing import spacing_edits

DEFAULT_INDENT = "    "


def first_syntax_error(items: Iterable[tuple[int, ParsedItem]]) -> Diagnostic | None:
    for start, item in items:
        if errors := [each for each in item.diagnostics if each.rule.severity is Severity.ERROR]:
            return min(errors, key=lambda each: each.start).shifted(start)
    return None


@blaming("formatter")
def format_edits(text: str, indent: str = DEFAULT_INDENT, span: tuple[int, int] | None = None) -> list[Edit]:
    """`text` must have no syntax error. With a span, only the lines that it touches change."""
    if text.startswith("\ufeff"):
        shifted = span and (max(span[0] - 1, 0), max(span[1] - 1, 0))
        return [Edit(start + 1, end + 1, new) for start, end, new in format_edits(text[1:], indent, shifted)]
    text = before_ctrl_z(text)
    tokens = tokenise(text)
    edits = spacing_edits(tokens, indent)
    if span is not None:
        edits = _on_lines(edits, LineIndex(text), *span)
    if edits and _contents(tokenise(apply_edits(text, edits))) != _contents(tokens):
        detail = "formatting would change a token or a comment, so the file is left alone"
        raise CompilerBug("", "formatter", detail)
    return edits


def _on_lines(edits: list[Edit], lines: LineIndex, start: int, end: int) -> list[Edit]:
    """A span that ends at the start of a line does not touch that line."""
    low, after = lines.starts[lines.line_of(start)], lines.line_of(max(start, end - 1)) + 1
    high = lines.starts[after] if after < len(lines.starts) else len(lines.text) + 1
    return [edit for edit in edits if low <= edit.start < high and edit.end <= high]


def _contents(tokens: Tokens) -> list[str]:
    """Return every token and comment, in order."""
    found, source, position = [], tokens.source, 0
    for text, start, end in zip(tokens.texts, tokens.starts, tokens.ends, strict=True):
        if start - position > 1:
            found += COMMENTS.findall(source, position, start)
        found.append(text)
        position = end
    return found
