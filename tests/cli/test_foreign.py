"""`--run` and `--profile` of a .s file."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from support.libraries import needs_unicorn

pytestmark = needs_unicorn
STORE = """\
store:
    addi sp, sp, -16
    sw s0, 12(sp)
    addi s0, sp, 16
store_body:
    sw a0, -4(a0)
    lw s0, 12(sp)
    addi sp, sp, 16
    ret
main:
    li t0, 4096
    sub sp, sp, t0
    sw ra, 12(sp)
    call getint
    call store
"""
COUNTDOWN = """\
less: addi a0, a0, -1
    ret
main: mv t3, ra
    li a0, 3
again: call less
    bnez a0, again
    jr t3
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def call(text, *words, encoding="utf-8", name="a.s"):
    Path(name).write_bytes(text.encode(encoding))
    command = [sys.executable, "-P", "-m", "sysy_lsp.cli", *words, name]
    return subprocess.run(command, input="20", capture_output=True, text=True, timeout=120)


def test_a_crash_names_the_instruction_its_address_and_the_calls():
    done = call(STORE.replace("\n", "\r\n"), "--run", "--target", "rv32", encoding="utf-16")
    assert done.returncode == 139
    assert done.stderr.splitlines() == [
        "a.s:6: error: bad address: cannot write to 0x10",
        "   6 | sw a0, -4(a0)",
        "  the address is `a0` - 4, and `a0` holds 0x14",
        "  in store, line 6",
        "  in main, line 15",
    ]


def test_a_crash_is_repeated_under_watch_on_the_same_input():
    text = "f: mv s0, a0\n ret\nmain: call getint\n beqz a0, main\n mv s0, sp\n call f\n lw a0, 0(s0)\n"
    done = call(text, "--run", "--fault-report", "fault.json")
    assert done.returncode == 139
    assert "cannot read from 0x14" in done.stderr
    assert "`f` returned with `s0` changed (written on line 1), and line 7 then read it" in done.stderr
    assert json.loads(Path("fault.json").read_text())["code"] == "saved-register-read"


def test_a_mistake_in_the_text_is_an_error_at_its_line():
    done = call("main:\n  addi a0, a0, 4096\n", "--profile")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("a.s:2: error: 4096 does not fit")


def test_a_profile_is_by_function_and_line():
    report = json.loads(call(COUNTDOWN, "--profile", "--output-format", "json").stdout)
    assert report["functions"] == [{"name": "main", "count": 9}, {"name": "less", "count": 6}]
    assert {row["line"]: row["count"] for row in report["lines"]} == {
        1: 3,
        2: 3,
        3: 1,
        4: 1,
        5: 3,
        6: 3,
        7: 1,
    }


@pytest.mark.parametrize(("name", "flag"), [("a.s", "--checked"), ("a.sy", "--check-abi")])
def test_a_flag_for_the_other_kind_of_file_is_refused(name, flag):
    done = call("", "--run", flag, name=name)
    assert done.returncode == 2
    assert f"{flag} is for" in done.stderr
