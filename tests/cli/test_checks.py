import pytest

from sysy_lsp.cli.main import main


@pytest.mark.parametrize("mode", ["--check", "--compile --emit tuples"])
@pytest.mark.parametrize(
    ("flags", "code", "said"),
    [
        ("", 0, "warning[unused-variable]"),
        ("--ignore unused-variable", 0, ""),
        ("--strict", 1, "error[not-standard]"),
        ("--ignore unused", 2, "there is no warning 'unused'"),
        ("--ignore unknown-name", 2, "'unknown-name' is an error"),
    ],
)
def test_flags(tmp_path, capfd, mode, flags, code, said):
    source = tmp_path / "a.sy"
    source.write_text("int main() { int x; return 1 < 2; }")
    assert main([*mode.split(), str(source), *flags.split()]) == code
    printed = "".join(capfd.readouterr())
    assert said in printed if said else "warning" not in printed
