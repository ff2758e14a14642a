"""Source text with `$` just before the character under the cursor."""

from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.syntax.steps import finish
from sysy_lsp.ide.hover.dispatch import hover_steps


def hover_at(marked):
    before, after = marked.split("$")
    return hover(snapshot_of(before + after), len(before))


def hover_lines(marked):
    return hover_at(marked).plain.split("\n")


def hover(snapshot, offset, reports=None):
    return finish(hover_steps(snapshot, offset, reports))
