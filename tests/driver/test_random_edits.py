"""Whatever the edits before it, a version gives what a fresh compile of its text does."""

import os
import random
import subprocess
import sys
from functools import cache
from itertools import islice

import pytest

from support.cursor import hover
from support.editing import Editing
from support.random_edits import LEDGER, versions
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.testing.generator import generate


def assert_same_hovers(chance, snapshot, fresh):
    length = len(fresh.program.text)
    for offset in chance.sample(range(length), min(length, 60)):
        assert hover(snapshot, offset) == hover(fresh, offset)


def check_edits(seed, source, count):
    """Return how many versions were compiled."""
    chance, editing, compiled = random.Random(seed), Editing(), 0
    editing.compile(source)
    paused, last = [], None
    for text in versions(chance, source, count):
        if chance.random() < 0.3:  # The next keystroke comes before the analysis ends.
            list(islice(editing.history.update(text), chance.randrange(4)))
            continue
        snapshot, fresh = editing.analyse(text), Editing()
        expected = fresh.analyse(text)
        assert snapshot.program.diagnostics == expected.program.diagnostics
        if chance.random() < 0.7:  # A hover fills caches too, so some versions have none.
            assert_same_hovers(chance, snapshot, expected)
        for steps in paused:  # An older version's build goes on, as it does while newer ones have errors.
            list(islice(steps, chance.randrange(30)))
        if last and chance.random() < 0.2:
            assert_same_hovers(chance, *last)
        last = snapshot, expected
        if snapshot.program.has_errors:
            continue
        paused = []
        if chance.random() < 0.3:
            paused.append(editing.builder.begin(snapshot))
            list(islice(paused[0], chance.randrange(30)))
            continue
        if chance.random() < 0.3:
            list(islice(abandonable_build(editing.builder, snapshot), chance.randrange(80)))
        view, wanted = editing.build(snapshot), fresh.build(expected)
        assert (view.text, view.lines, view.starts) == (wanted.text, wanted.lines, wanted.starts)
        compiled += 1
    return compiled


def abandonable_build(builder, snapshot):
    build = yield from builder.begin(snapshot)
    for task in build.tasks:
        builder.accept(build, task, task.perform())
        yield
    yield from builder.join(build)


@pytest.mark.parametrize("seed", range(4))
def test_edits_of_a_small_program(seed):
    assert check_edits(seed, LEDGER, 40) >= 3


def test_edits_of_a_generated_program():
    assert check_edits(1, generate(1).source, 20) >= 2


@cache
def source_and_assembly():
    source = generate(2).source
    return source, compile_text(source, jobs=0)


@pytest.mark.parametrize(("jobs", "hash_seed"), [(1, 0), (2, 1), (3, 4242)])
def test_the_bytes_depend_on_neither_the_workers_nor_the_hash_seed(tmp_path, jobs, hash_seed):
    source, assembly = source_and_assembly()
    (path := tmp_path / "a.sy").write_bytes(source.encode())
    command = [sys.executable, "-m", "sysy_lsp.cli", "--compile", path, "-o", "-", "-j", str(jobs)]
    environment = {**os.environ, "PYTHONHASHSEED": str(hash_seed)}
    done = subprocess.run(command, env=environment, capture_output=True, check=True, timeout=120)
    assert done.stdout == assembly.encode()
