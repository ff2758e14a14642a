import pytest

from sysy_lsp.protocol.assembly_files import AssemblyFiles


@pytest.fixture
def files():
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
    ],
)
def test_a_file_is_named_after_its_source(files, uri, name):
    assert files.write(uri, "text").name == name


def test_a_file_comes_back_after_the_system_cleared_it_away(files):
    files.write("test:a", "old")
    files.remove_all()
    assert files.write("test:a", "new").read_text() == "new"
