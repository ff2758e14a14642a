import os
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from sysy_compiler.driver.options import Level
from sysy_lsp.protocol.documents.assembly_files import AssemblyFiles
from sysy_lsp.protocol.documents.private_folder import remove_abandoned_folders

needs_modes = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes and links")


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    files = AssemblyFiles()
    yield files
    files.remove_all()


@pytest.mark.parametrize(
    ("uri", "name"),
    [
        ("file:///c%3A/%E4%BD%9C%E4%B8%9A%201.sy", "作业_1.s"),
        ("untitled:Untitled-1", "Untitled-1.s"),
        ("file:///a/..%2F..%2F%24(x)%00.sy", "__x__.s"),
        ("file:///a/", "program.s"),
        ("file:///a/Aux.sy", "_Aux.s"),
        ("file:///a/com1.old.sy", "_com1.old.s"),
        ("file:///a/const.sy", "const.s"),
    ],
)
def test_a_file_is_named_after_its_source(files, uri, name):
    assert files.write(uri, "text").name == name


def test_a_file_comes_back_after_the_system_cleared_it_away(files):
    files.write("test:a", "old")
    files.remove_all()
    assert files.write("test:a", "new").read_text() == "new"


def test_a_file_is_known_however_its_uri_is_spelled(files):
    uri = files.write("test:作业.sy", "text").as_uri()
    for spelled in uri, uri.replace("%E4%BD%9C", "作"), uri.replace("%E4", "%e4").replace("-", "%2D"):
        assert files.source_of(spelled) == ("test:作业.sy", Level.O2)
    for other in uri.replace("/1/", "/2/"), uri.replace("/1/", "/%00/"), uri.replace("file://", "file://["):
        assert files.source_of(other) is None


def test_a_file_that_cannot_be_replaced_is_rewritten(files, monkeypatch):
    def refuse(*_):
        raise PermissionError("another program holds it open")

    path = files.write("test:a", "old")
    monkeypatch.setattr(Path, "replace", refuse)
    files.write("test:a", "new")
    assert [each.read_text() for each in path.parent.iterdir()] == ["new"]


@needs_modes
def test_only_the_user_can_read_a_file(files):
    before = os.umask(0)
    try:
        files.write("test:a", "old")
        path = files.write("test:a", "new")
    finally:
        os.umask(before)
    assert [stat.S_IMODE(each.stat().st_mode) for each in (path, *path.parents[:2])] == [0o600, 0o700, 0o700]


@needs_modes
@pytest.mark.parametrize("height", range(3))
def test_a_planted_link_is_not_followed(files, tmp_path, height):
    path = files.write("test:a", "old")
    link = [path, *path.parents][height]
    elsewhere = link.rename(tmp_path / "elsewhere")
    link.symlink_to(elsewhere)
    assert files.write("test:a", "new").read_text() == "new"
    files.remove_all()
    assert (elsewhere / path.relative_to(link)).read_text() == "old"


@needs_modes
def test_a_folder_that_others_can_enter_is_given_up(files):
    path = files.write("test:a", "old")
    path.parents[1].chmod(0o777)
    assert files.write("test:a", "new") != path and path.read_text() == "old"


@needs_modes
def test_only_this_users_abandoned_folders_are_removed(files, tmp_path, monkeypatch):
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        pass
    living = files.write("test:a", "text")
    abandoned, unrelated = tmp_path / f"sysy-lsp-{ended.pid}-a", tmp_path / "sysy-lsp-0.1.0"
    for folder in abandoned, unrelated:
        folder.mkdir(0o700)
        (folder / "file").touch()
    (tmp_path / f"sysy-lsp-{ended.pid}-link").symlink_to(unrelated)
    with monkeypatch.context() as another_user:
        another_user.setattr(os, "getuid", lambda: abandoned.stat().st_uid + 1)
        remove_abandoned_folders()
    assert abandoned.exists()
    remove_abandoned_folders()
    assert not abandoned.exists() and living.exists() and (unrelated / "file").exists()
