"""The server loads only what its first diagnostics need."""

import subprocess
import sys

LOADED_LATER = {
    "sysy_compiler.driver.table",
    "sysy_lsp.ide.fixes.table",
    "sysy_lsp.ide.formatting.formatter",
    "sysy_lsp.ide.graphs.pictures",
    "sysy_lsp.ide.hover.dispatch",
}


def test_the_passes_and_the_large_features_are_not_loaded_at_the_start():
    script = "import sys, sysy_lsp.protocol.main; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "sysy_compiler.lint.linter" in loaded
    assert not loaded & LOADED_LATER
