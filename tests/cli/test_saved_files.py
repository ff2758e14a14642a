"""However a file was saved, it works as a clean one does. `benchmarks/saved_files.py` tries many."""

from pathlib import Path

import pytest

from support.libraries import needs_llvm
from support.saving import WAYS, differences

WARNS = 'int main() {\n    int idle;\n\n    putf("%d\\n", getint());\n    return 0;\n}\n'
WRONG = "int main() {\n    int a = 1\n\n    return oops;\n}\n"
READS = 'int main() { putint(getint()); putint(getch()); putf("\\n和\\n"); return getch() + getch(); }'
DATA = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "mixed": lambda text: (text[:-1].replace("\n", "\r\n", 1) + "\r").encode(),
    "mark": lambda text: text.encode("utf-8-sig"),
    "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "GB18030": lambda text: text.encode("gb18030"),
    "Ctrl-Z": lambda text: text.encode() + b"\x1a",
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("program", [WARNS, WRONG], ids=["warns", "wrong"])
def test_each_way_gives_what_the_clean_file_does(command, way, program):
    assert differences(command, program, WAYS[way]) == []


@pytest.mark.parametrize("way", ["UTF-16 LE", "GB18030"])
def test_the_assembly_is_the_same(command, way):
    assert differences(command, WARNS, WAYS[way], "asm") == []


def test_the_comparison_sees_a_moved_column(command):
    way = WAYS["CRLF"]._replace(edit=lambda text: text.replace("int idle", " int idle"))
    assert differences(command, WARNS, way) == ["diagnostics as text", "diagnostics as JSON"]


@pytest.mark.parametrize("mode", ["--compile", "--check", "--fmt", "--run", "--profile", "--test"])
@pytest.mark.parametrize("string", ["和".encode("gb18030"), b"caf\xe9\\n", b'\xe9\\"'])
def test_a_string_in_an_unknown_encoding_is_refused(command, mode, string):
    Path("a.sy").write_bytes(data := b'int main() {\nputf("%s"); return 0; }' % string)
    Path("a.out").write_text("0")
    code, out, err = command(mode, "a.sy")
    assert code == (1 if mode == "--test" else 2)
    assert "the string on line 2" in out + err and "save the file as UTF-8" in out + err
    assert Path("a.sy").read_bytes() == data


@needs_llvm
def test_in_and_out_files(command):
    for name, save in DATA.items():
        Path(f"{name}.sy").write_text(READS, encoding="utf-8")
        Path(f"{name}.in").write_bytes(save("7\n\n"))
        Path(f"{name}.out").write_bytes(save("710\n和\n9\n"))
    assert command("--test", ".", "-j", "1") == (0, f"{len(DATA)} passed, 0 failed\n", "")


def test_input_as_powershell_writes_it(command):
    Path("a.sy").write_text(READS, encoding="utf-8")
    Path("a.in").write_bytes(data := DATA["PowerShell"]("7\n\n"))
    assert command("--run", "a.sy", "--input", "a.in")[:2] == (9, "710\n和\n")
    Path("a.in").write_bytes(data[:-1])
    for words in ["--run", "a.sy", "--input", "a.in"], ["--test", "a.sy"]:
        assert "UTF-16 that is cut short" in "".join(command(*words)[1:])
