import random

import pytest

from sysy_compiler.driver.build import Builder, ProgramError, compile_snapshot, compile_text
from sysy_compiler.driver.distributor import Distributor
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.snapshot import History
from sysy_compiler.driver.stages import STAGES
from sysy_compiler.syntax.steps import finish

ITEMS = [
    "const int N = 7;\n",
    "int table[8] = {1, 2}, count;\n",
    "int tiny(int x) {\n    return x + N;\n}\n",
    "void alone() {\n    starttime();\n    putint(4321);\n}\n",
    "int main() {\n    while (getint()) count = tiny(table[count]);\n    return count;\n}\n",
]
SOURCE = "".join(ITEMS)


class Editing:
    def __init__(self, stage="asm"):
        self.history, self.builder, self.distributor = History(), Builder(stage, Options()), Distributor(0)

    def compile(self, text):
        return compile_snapshot(finish(self.history.update(text)), self.builder, self.distributor)


@pytest.mark.parametrize(
    ("edited", "compiled"),
    [
        ("\n// a line at the top\n" + SOURCE, 0),
        (SOURCE.replace("putint(", "putint( /* why */ "), 0),
        (SOURCE.replace("4321", "1234"), 1),
        (SOURCE.replace("x + N", "x - N"), 2),
        (SOURCE.replace("N = 7", "N = 8"), 2),
    ],
)
def test_an_edit_compiles_only_what_it_reaches_and_its_undo_nothing(edited, compiled):
    editing = Editing()
    original = editing.compile(SOURCE)
    before = editing.distributor.compiled_count
    assert editing.compile(edited).text == compile_text(edited, jobs=0)
    assert editing.compile(SOURCE) == original
    assert editing.distributor.compiled_count - before == compiled


def test_only_an_edited_function_is_lowered_again():
    editing = Editing("tuples")
    editing.compile(SOURCE)
    editing.compile("\n" + SOURCE.replace("4321", "1234"))
    assert editing.history.lowered_count == 3 + 1


@pytest.mark.parametrize("stage", STAGES)
def test_each_stage_maps_its_lines_to_the_source(stage):
    view = Editing(stage).compile(SOURCE)
    rows = view.text.splitlines()
    assert len(rows) == len(view.lines)
    assert SOURCE.splitlines().index("    putint(4321);") in view.lines
    assert view.starts["tiny"] < view.starts["alone"] < view.starts["main"]


def test_the_bytes_do_not_depend_on_the_workers():
    assert compile_text(SOURCE, jobs=2) == compile_text(SOURCE, jobs=0)


def test_the_bytes_do_not_depend_on_the_edit_history():
    chance, editing, items = random.Random(1), Editing(), list(ITEMS)
    changes = [
        ("\n", "\n\n"),
        ("\n", " "),
        (";", "; /* c */"),
        ("2", "3"),
        ("3", "2"),
        ("+", "*"),
        ("*", "+"),
    ]
    for _ in range(15):
        index = chance.randrange(len(items))
        items[index] = items[index].replace(*chance.choice(changes), 1)
        items[2:4] = chance.sample(items[2:4], 2)
        text = "".join(items)
        finish(editing.history.update(text[: chance.randrange(len(text))]))
        assert editing.compile(text) == Editing().compile(text)


def test_a_program_with_errors_is_not_compiled():
    with pytest.raises(ProgramError, match="oops"):
        compile_text("int main() { return oops; }", jobs=0)
