import codecs
import random

import pytest

from sysy_compiler.diagnostics.source import SourceError, read_source

CHINESE = "// 求和\r\nint main() { return 0; }\r\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[(CHINESE, each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030")],
        ("// café\nint a;", "latin-1"),
        ("int a;\f\x1a", "utf-8"),
        ("", "utf-8"),
    ],
)
def test_text_is_read_however_it_was_saved(tmp_path, text, encoding):
    path = tmp_path / "a.sy"
    path.write_bytes(text.encode(encoding))
    source = read_source(path)
    assert (source.text, source.encoding) == (text, encoding)


def test_a_big_endian_mark(tmp_path):
    path = tmp_path / "a.sy"
    path.write_bytes(codecs.BOM_UTF16_BE + CHINESE.encode("utf-16-be"))
    assert read_source(path).text == CHINESE


def test_latin_1_at_the_end_of_a_comment_does_not_swallow_its_close(tmp_path):
    path = tmp_path / "a.sy"
    path.write_bytes("/* café*/ int a;".encode("latin-1"))
    assert read_source(path).text.endswith("*/ int a;")


@pytest.mark.parametrize(
    "data",
    [b"\x7fELF\x02\x01\x01" + bytes(9), bytes(500), random.Random(1).randbytes(9_000)],
    ids=["elf", "zeros", "noise"],
)
def test_binary_files_are_refused(tmp_path, data):
    path = tmp_path / "a.sy"
    path.write_bytes(data)
    with pytest.raises(SourceError, match=r"a\.sy: it is a binary file"):
        read_source(path)


def test_missing_files_and_folders_get_one_line(tmp_path):
    with pytest.raises(SourceError, match=r"^cannot read .*none\.sy: no such file.*$"):
        read_source(tmp_path / "none.sy")
    with pytest.raises(SourceError, match="it is a folder"):
        read_source(tmp_path)
