"""The output that the manual shows is the real output for the program on its page."""

import re
from pathlib import Path

import pytest

from support.cursor import hover_at
from support.tuple_programs import stages_of
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.tuples.views.text import show_blocks

DOCS = Path(__file__).parents[2] / "docs"


def fenced_blocks(page):
    """The page's program, and each block as (what follows its opening fence, its text)."""
    text = (DOCS / page).read_text(encoding="utf-8")
    blocks = re.findall(r"^```([^\n]+)\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)
    (source,) = [text for kind, text in blocks if kind.split()[0] == "c"]
    return source, blocks


@pytest.mark.parametrize(("page", "count"), [("exercise.md", 2), ("editors.md", 1)])
def test_hovers(page, count):
    source, blocks = fenced_blocks(page)
    hovers = [(kind, shown) for kind, shown in blocks if kind.startswith("hover")]
    assert len(hovers) == count
    for kind, shown in hovers:
        line, column = map(int, kind.split()[1].split(":"))
        offset = LineIndex(source).starts[line - 1] + column - 1
        assert hover_at(f"{source[:offset]}${source[offset:]}").plain + "\n" == shown


def test_the_optimised_block_of_the_exercise():
    source, blocks = fenced_blocks("exercise.md")
    listing = show_blocks(stages_of(source).optimised["f"])
    assert dict(blocks)["optimised"] in "\n".join([*listing.lines, ""])
