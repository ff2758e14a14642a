"""A final Ctrl-Z is no part of the program, in the editor as on the command line."""

import pytest

from sysy_compiler.semantics.analyser import Analyser, analyse
from sysy_compiler.syntax.steps import finish
from sysy_lsp.ide.formatting.edits import apply_edits
from sysy_lsp.ide.formatting.formatter import format_edits

PROGRAM = "int main(){return 0;}"


@pytest.mark.parametrize("end", ["\x1a", "\x1a\x1a", "\x1a\r\n"])
@pytest.mark.parametrize("line_end", ["", "\n"])
def test_it_is_passed_over_and_formatting_keeps_it(line_end, end):
    text = PROGRAM + line_end + end
    assert analyse(text).diagnostics == []
    assert apply_edits(text, format_edits(text)) == "int main() {\n    return 0;\n}\n" + end


def test_it_is_stray_only_while_text_follows_it():
    analyser = Analyser()
    for rest, codes in ("", []), ("\nint a;", ["stray-character"]), ("\n", []):
        program = finish(analyser.update(f"{PROGRAM}\n\x1a{rest}"))
        assert [each.rule.code for each in program.diagnostics] == codes
