from pathlib import Path

import pytest

from sysy_compiler.driver.atomic import replace_file


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, failure):
    def fail(*_):
        raise failure

    path = tmp_path / "out.s"
    path.write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", fail)
    with pytest.raises(type(failure)):
        replace_file(path, b"new")
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(path, b"old")]


@pytest.fixture
def held_open(tmp_path, monkeypatch):
    """A file that cannot be replaced, as on Windows while another program reads it."""

    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "replace", refuse)
    path = tmp_path / "out.s"
    path.write_bytes(b"the old text")
    return path


def test_a_file_that_cannot_be_replaced_is_written_in_place(held_open):
    replace_file(held_open, b"new")
    assert [each.read_bytes() for each in held_open.parent.iterdir()] == [b"new"]


def test_a_full_disk_puts_back_what_was_being_written_in_place(held_open, monkeypatch):
    resource = pytest.importorskip("resource")
    usual, replace = resource.getrlimit(resource.RLIMIT_FSIZE), Path.replace

    def fill_the_disk(*arguments):
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, usual[1]))
        replace(*arguments)

    monkeypatch.setattr(Path, "replace", fill_the_disk)
    try:
        with pytest.raises(OSError, match="too large"):
            replace_file(held_open, b"new" * 100)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert held_open.read_bytes() == b"the old text"
