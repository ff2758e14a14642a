import json
from pathlib import Path

import pytest

from sysy_lsp.cli.main import main


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Fills the working folder, which starts empty."""
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, data in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(data.encode() if isinstance(data, str) else data)

    return write


@pytest.fixture
def run(write, monkeypatch, capfd):
    monkeypatch.setattr("gc.set_threshold", lambda *_: None)  # it would outlast the test
    return lambda *words: (main(["--test", *words]), *capfd.readouterr())


@pytest.fixture
def judge(run):
    """Each test's record by its file, once the counts and the exit code are seen to agree with them."""

    def judge(*words):
        code, out, err = run("--output-format", "json", *words)
        assert err == ""
        report = json.loads(out)
        failures = [test for test in report["tests"] if test["verdict"] not in ("passed", "blessed")]
        assert report["failed"] == len(failures)
        assert report["passed"] + report["blessed"] + report["failed"] == len(report["tests"])
        assert code == bool(failures)
        return {Path(test["file"]).as_posix(): test for test in report["tests"]}

    return judge
