import pytest

from sysy_lsp.cli.main import main


@pytest.fixture
def command(tmp_path, monkeypatch, capfd):
    """Runs the command in this process, in an empty folder. Gives its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)
    for name in "set_threshold", "freeze":  # the collector's settings would outlast the test
        monkeypatch.setattr(f"gc.{name}", lambda *_: None)
    return lambda *words: (main(list(words)), *capfd.readouterr())
