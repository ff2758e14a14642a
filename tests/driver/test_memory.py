"""What a file's caches keep alive as it is edited. The cycle collector is off, as it nearly is in typing."""

import gc
import weakref

import pytest

from sysy_compiler.diagnostics.checks import Checks
from sysy_compiler.driver.incremental.build import Builder
from sysy_compiler.driver.incremental.snapshot import History
from sysy_compiler.driver.options import Options
from sysy_compiler.syntax.driver import Driver
from sysy_compiler.syntax.steps import finish

LARGE = " " * 30_000


@pytest.fixture(autouse=True)
def no_collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def program(name="f", value=1, size=1, padding=LARGE):
    body = f"int x = {value}; while (x < N) {{ x = x + getint(); }} {padding} return x;"
    return f"const int N = {size};\nint {name}() {{ {body} }}\nint main() {{ return 0; }}\n"


def survivors(texts, stages=()):
    """How many trees and how many checked forms of the second item outlive these versions."""
    history, trees, checked = History(), weakref.WeakSet(), weakref.WeakSet()
    builders = [Builder(stage, Options()) for stage in stages]
    for index, text in enumerate(texts):
        snapshot = finish(history.update(text))
        snapshot.diagnostics(Checks(True, frozenset()))
        snapshot.summaries()
        for builder in builders[index : index + 1]:
            finish(builder.join(finish(builder.begin(snapshot))))
        trees.add(snapshot.program.items[1].checked.parsed)
        checked.add(snapshot.program.items[1].checked)
    return len(trees), len(checked)


@pytest.mark.parametrize(
    "edit",
    [
        lambda n: program(value=n),
        lambda n: program(value=f"{n} +"),
        lambda n: program(name=f"f{n}"),
        lambda n: program(size=n),
    ],
    ids=["body", "error", "name", "lookup"],
)
def test_a_large_function_is_kept_in_one_version(edit):
    assert survivors(map(edit, range(4))) == (1, 1)


def test_a_stage_that_was_viewed_once_keeps_no_tree():
    assert survivors([program(value=n) for n in range(3)], ["ast", "tuples"]) == (1, 1)


def test_small_functions_are_kept_while_they_fit():
    trees, _ = survivors(program(value=n, padding=" " * 2500) for n in range(30))
    assert 5 < trees <= 11


@pytest.mark.parametrize("value", ["1", "(1 +", "1; for (;;) x++", "@ " * 2000], ids=range(4))
def test_a_parse_leaves_no_parser_behind(value):
    finish(History().update(program(value=value, padding="")))
    assert not [each for each in gc.get_objects() if issubclass(type(each), Driver)]


def test_dropping_a_history_frees_its_trees():
    snapshot = finish(History().update(program()))
    snapshot.diagnostics()
    tree = weakref.ref(snapshot.program.items[1].checked.parsed)
    del snapshot
    assert tree() is None
