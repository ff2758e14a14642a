import pytest

from sysy_compiler.driver.incremental.joiner import Joiner, one_line
from sysy_compiler.driver.incremental.snapshot import History
from sysy_compiler.syntax.positions import LINE_MARK, Listing, Position
from sysy_compiler.syntax.steps import finish

SOURCE = "int f() {\n  return 1;\n}\nint main() {\n  putint(2);\n  return 3;\n}\n"


def statement(program, key, index):
    return Position(key, program.by_key[key].checked.parsed.tree.body.statements[index].id)


class Joining:
    """`main`, with `f` inlined."""

    def __init__(self, commented=True):
        self.history, self.joiner = History(), Joiner(commented)
        program = finish(self.history.update(SOURCE)).program
        main, f = Listing(), Listing()
        f.add("    ret", statement(program, "f", 0))
        f.add("")
        main.add("")
        main.add("main:")
        main.add(f"    li a0, {LINE_MARK}", statement(program, "main", 0))
        main.add("    nop")
        main.add(f'    .string "{LINE_MARK}"', statement(program, "main", 0))
        main.add("    li a1, 1", statement(program, "f", 0))
        self.listings = [("f", f), ("empty", Listing()), ("main", main)]

    def join(self, text):
        return finish(self.joiner.join(finish(self.history.update(text)).program, self.listings))


def test_a_comment_quotes_each_change_of_source_line():
    view = Joining().join(SOURCE)
    assert list(zip(view.text.splitlines(), view.lines, strict=True)) == [
        ("    # // line 2: return 1;", 1),
        ("    ret", 1),
        ("", None),
        ("main:", None),
        ("    # // line 5: putint(2);", 4),
        ("    li a0, 5", 4),
        ("    nop", None),
        (f'    .string "{LINE_MARK}"', 4),
        ("    # // line 2: return 1;", 1),
        ("    li a1, 1", 1),
    ]
    assert view.starts == {"f": 0, "main": 3}


def test_other_stages_get_lines_but_no_comments():
    view = Joining(commented=False).join(SOURCE)
    assert "#" not in view.text
    assert view.lines == [1, None, None, 4, None, 4, 1]


@pytest.mark.parametrize(
    ("edited", "redone"),
    [
        (SOURCE + "// the end\n", 0),
        (SOURCE.replace("putint(2);", "putint(2); // why"), 1),
        (SOURCE.replace("return 1;", "return 1; // why"), 2),
        (SOURCE.replace("}\nint main", "}\n\nint main"), 1),
        ("\n" + SOURCE, 2),
        (SOURCE.replace("\n", "\r\n"), 2),
        (SOURCE.replace("\n", " "), 2),
    ],
)
def test_an_edit_redoes_only_what_it_touched_and_matches_a_fresh_join(edited, redone):
    joining = Joining()
    joining.join(SOURCE)
    before = joining.joiner.placed_count
    assert joining.join(edited) == Joining().join(edited)
    assert joining.joiner.placed_count - before == redone


def test_a_quote_follows_text_that_shares_the_items_line():
    joining, flat = Joining(), SOURCE.replace("\n", " ")
    joining.join(flat)
    assert "// note" in joining.join(flat + "// note").text


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("a\x0cb\u2028c\x00d\x1b[2J\ud800", "a b c d [2J"),
        ("x = 1; // 中文 \\ ", "x = 1; // 中文"),
        ("x" * 500, "x" * 97 + "..."),
    ],
)
def test_quotes_are_short_and_harmless(text, quoted):
    assert one_line(text) == quoted
