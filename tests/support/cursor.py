"""Source text with `$` just before the character under the cursor."""

from sysy_compiler.driver.snapshot import snapshot_of
from sysy_lsp.ide.hover import hover


def hover_at(marked):
    before, after = marked.split("$")
    return hover(snapshot_of(before + after), len(before))


def hover_lines(marked):
    return hover_at(marked).plain.split("\n")
