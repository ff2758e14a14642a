import codecs
import random

import pytest

from sysy_compiler.diagnostics.limits import FILE_CHARACTERS
from sysy_compiler.diagnostics.source import SourceError, decode, read_source

CHINESE = "// 求和\r\nint main() { return 0; }\r\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[(CHINESE, each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030")],
        ("// café\nint a;", "latin-1"),
        ("/* Größe für Ações */", "latin-1"),
        ("// 乗\n", "gb18030"),
        ("/* 求a的b */", "gb18030"),
        ("int a;\f", "utf-8"),
        ("", "utf-8"),
    ],
)
def test_text_is_read_however_it_was_saved(tmp_path, text, encoding):
    path = tmp_path / "a.sy"
    path.write_bytes(text.encode(encoding))
    source = read_source(path)
    assert (source.text, source.encode(text)) == (text, path.read_bytes())


def test_a_big_endian_mark(tmp_path):
    path = tmp_path / "a.sy"
    path.write_bytes(codecs.BOM_UTF16_BE + CHINESE.encode("utf-16-be"))
    assert read_source(path).text == CHINESE


def test_no_bytes_in_a_comment_swallow_what_follows():
    randomly = random.Random(8)
    alphabet = [*range(0x80, 0x100), *b"\\09az" * 8]
    for _ in range(3000):
        junk = bytes(randomly.choices(alphabet, k=randomly.randint(1, 5)))
        for opening, closing in ("/*", "*/"), ("//", "\n"), ("//", "\r"):
            data = opening.encode() + junk + f"{closing}int a;".encode()
            source = decode(data)
            assert source.text.startswith(opening) and source.text.endswith(f"{closing}int a;")
            assert source.encode(source.text) == data


@pytest.mark.parametrize("end", ["\x1a", "\x1a\x1a", "\x1a\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_final_ctrl_z_is_kept(end, encoding):
    source = decode(data := (CHINESE + end).encode(encoding))
    assert (source.text, source.encode(source.text)) == (CHINESE + end, data)


@pytest.mark.parametrize("data", [CHINESE.encode("utf-16")[:-1], "//😀".encode("utf-16")[:-2]])
def test_damaged_utf_16_is_named(tmp_path, data):
    path = tmp_path / "a.sy"
    path.write_bytes(data)
    with pytest.raises(SourceError, match="UTF-16 that is cut short or damaged"):
        read_source(path)


def test_the_limit_counts_characters(tmp_path):
    path = tmp_path / "a.sy"
    path.write_bytes(b"\xc3\xa9" * FILE_CHARACTERS)
    assert len(read_source(path).text) == FILE_CHARACTERS
    path.write_bytes(b" " * (FILE_CHARACTERS + 1))
    with pytest.raises(SourceError, match=f"longer than the limit of {FILE_CHARACTERS:,} characters"):
        read_source(path)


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
