"""Add a missing `;`, after the `++` or `--` that the parser did not see."""

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.ide.fixes.site import Fix, Site
from sysy_lsp.ide.formatting.edits import Edit


def add_semicolon(site: Site) -> Fix | None:
    tokens, after = site.tokens, site.token_from(site.end)
    if tokens.texts[after : after + 2] in (["+", "+"], ["-", "-"]) and not tokens.begins_line(after):
        after += 2
    if tokens.texts[after] == "{" and tokens.texts[after - 1] == ")":
        return None  # This is more likely a function's header than a call.
    end = tokens.ends[after - 1]
    return Fix(Message("Add `;`"), [Edit(end, end, ";")])
