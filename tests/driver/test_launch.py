"""The worker that gets a head start."""

import pytest

from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.driver.workers import launch


@pytest.mark.parametrize("is_claimed", [True, False])
def test_it_is_the_only_process_and_it_ends(monkeypatch, is_claimed):
    children, start = [], launch.start_child
    monkeypatch.setattr(launch, "start_child", lambda *how: children.append(start(*how)) or children[-1])
    with launch.head_start():
        assert len(children) == 1
        if is_claimed:
            assert "main:" in compile_text("int main() { return 0; }", Options(Level.O0), jobs=1)
    assert [child.returncode is not None for child in children] == [True]
