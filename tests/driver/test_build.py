import re

import pytest

from support.editing import Editing
from sysy_compiler.driver.incremental.build import ProgramError, compile_text
from sysy_compiler.driver.table import STAGES
from sysy_lsp.language import choose_language

SOURCE = """\
const int N = 7;
int table[8] = {1, 2}, count;
int tiny(int x) {
    return x + N;
}
void alone() {
    starttime();
    putint(4321 * getint());
}
int main() {
    while (getint()) count = tiny(table[count]);
    return count;
}
"""


@pytest.mark.parametrize("stage", STAGES)
def test_each_stage_maps_its_lines_to_the_source_and_is_not_translated(stage):
    choose_language("zh")
    view = Editing(stage).compile(SOURCE)
    assert not re.search("[\u3000-\u9fff\uff00-\uffef]", view.text)  # Chinese, and its punctuation
    rows = view.text.splitlines()
    assert len(rows) == len(view.lines)
    assert SOURCE.splitlines().index("    putint(4321 * getint());") in view.lines
    assert view.starts["tiny"] < view.starts["alone"] < view.starts["main"]


# `passes` is cached as `asm` is, and would start a process for each function of each version.
@pytest.mark.parametrize("stage", [stage for stage in STAGES if stage != "passes"])
def test_each_stage_follows_edits_as_a_fresh_compile_does(stage):
    editing, text = Editing(stage), SOURCE
    editing.compile(text)
    for edit in ("const", "\nconst"), ("x + N", "x\n+ N"), ("N = 7", "N = 8"), ("2}, count", "3}, count"):
        text = text.replace(*edit)
        assert editing.compile(text) == Editing(stage).compile(text)


def test_a_program_with_errors_is_not_compiled():
    with pytest.raises(ProgramError, match="oops"):
        compile_text("int main() { return oops; }", jobs=0)
