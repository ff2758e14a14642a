"""What only a real process shows: streams, signals, the locale and imports."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX devices and signals")
COMMAND = [sys.executable, "-P", "-m", "sysy_lsp.cli"]
TREE = ["--compile", "程序 1.sy", "--emit", "ast"]
DEADLINE = 120


@pytest.fixture(autouse=True)
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("程序 1.sy").write_text("int main() {\n    return getint(); // 中文\n}\n", encoding="utf-8")


def run(*words, stdout=subprocess.PIPE, **options):
    return subprocess.run(
        [*COMMAND, *words], stdout=stdout, stderr=subprocess.PIPE, timeout=DEADLINE, **options
    )


def test_output_is_utf8_in_any_locale_and_any_folder():
    for shadowed in "pickle", "queue", "llvmlite", "sysy_compiler":
        Path(f"{shadowed}.py").write_text("raise SystemExit('shadowed')")
    done = run("--compile", "程序 1.sy", "-o", "-", env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, b"")
    assert "// 中文".encode() in done.stdout


@pytest.mark.parametrize(
    ("script", "absent"),
    [
        ("from sysy_lsp.cli.main import main; main(['--compile', '程序 1.sy'])", "pygls lsprotocol llvmlite"),
        ("import sysy_lsp.protocol.main", "llvmlite"),
        ("from sysy_compiler.driver import worker; worker._preload()", "pygls antlr4"),
    ],
)
def test_each_process_loads_only_what_it_needs(script, absent):
    command = [sys.executable, "-c", f"{script}; import sys; print(*sys.modules)"]
    loaded = subprocess.run(
        command, capture_output=True, text=True, check=True, timeout=DEADLINE
    ).stdout.split()
    assert "sysy_compiler" in loaded
    assert set(absent.split()).isdisjoint(loaded)


@posix
def test_devices_are_written_to_and_not_replaced():
    assert run(*TREE, "-o", os.devnull).returncode == 0
    assert Path(os.devnull).is_char_device()
    Path("log").write_text("earlier\n")
    with Path("log").open("ab") as log:
        assert run(*TREE, "-o", "/dev/stdout", stdout=log).returncode == 0
    assert Path("log").read_bytes() == b"earlier\n" + run(*TREE).stdout


@posix
def test_a_link_is_followed_and_permissions_are_kept():
    Path("real").touch(0o600)
    Path("link").symlink_to("real")
    assert run(*TREE, "-o", "link").returncode == 0
    assert Path("link").is_symlink() and "main" in Path("real").read_text()
    assert Path("real").stat().st_mode & 0o777 == 0o600


@posix
def test_a_full_disk_leaves_the_earlier_output():
    import resource

    Path("out").write_text("earlier")
    done = run(*TREE, "-o", "out", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8, 8)))
    assert (done.returncode, done.stderr) == (2, b"sysy-lsp: cannot write out: File too large\n")
    assert Path("out").read_text() == "earlier" and len(list(Path().iterdir())) == 2


@posix
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = run(*TREE, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (2, b"")


@posix
def test_a_terminal_shows_progress_and_ctrl_c_is_quiet():
    import pty
    import select

    body = "int i = getint(); while (i > 0) { putint(i * i % 7); i = i - getint(); }"
    functions = "".join(f"void f{n}() {{ {body} }}\n" for n in range(1000))
    Path("long.sy").write_text(functions + "int main() { return 0; }")
    screen, terminal = pty.openpty()
    command = [*COMMAND, "--compile", "long.sy", "--ignore", "unused-function", "-j", "1"]
    with subprocess.Popen(command, stderr=terminal, start_new_session=True) as process:
        assert select.select([screen], [], [], DEADLINE)[0]
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(DEADLINE) == 130
    shown = os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)
    assert b"of 1001 functions" in shown and b"\n" not in shown
    assert not Path("long.s").exists()
