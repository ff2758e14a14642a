"""Link and run programs with the system's tools: ours under QEMU, and gcc's as the oracle."""

import atexit
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
CROSS_GCC = ("riscv64-linux-gnu-gcc", "-march=rv64gc", "-mabi=lp64d")
QEMU = ("qemu-riscv64", "-s", str(1 << 28))
HOST_GCC = ("gcc",)
# SysY sizes arrays with constants, so it reads as C++ and not as C.
AS_CPP = (
    *("g++", "-x", "c++", "-O0", "-w", "-fwrapv", "-fpermissive", "-Wno-narrowing", "-ffp-contract=off"),
    *("-fsingle-precision-constant", "-include", str(ROOT / "benchmarks" / "sylib.h")),
)
BEIHANG_FLAGS = ("-funsigned-char", "-include", "stdio.h")
"""What gcc needs besides, to read a program in Beihang's dialect."""
RISCV_TOOLS = (CROSS_GCC[0], QEMU[0])
ORACLE_TOOLS = (HOST_GCC[0], AS_CPP[0])
SECONDS = 60


class ToolError(Exception):
    """A program did not assemble or link, crashed, or did not end."""


class Outcome(NamedTuple):
    stdout: str
    code: int
    stderr: str


def missing(tools):
    return [tool for tool in tools if shutil.which(tool) is None]


def execute(command, stdin=""):
    name = Path(command[0]).name
    try:
        done = subprocess.run(command, input=stdin.encode(), capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        raise ToolError(f"{name} did not end in {SECONDS} s") from None
    stderr = done.stderr.decode(errors="replace")
    if done.returncode < 0:
        raise ToolError(f"{name} died of signal {-done.returncode}: {stderr[:500]}")
    return Outcome(done.stdout.decode(errors="replace"), done.returncode, stderr)


def _build(command):
    outcome = execute(command)
    if outcome.code:
        raise ToolError(f"{command[0]} failed: {outcome.stderr[:1000]}")


@cache
def runtime_object(compiler):
    """Compile the runtime library, once in each process for each compiler."""
    handle, name = tempfile.mkstemp(prefix="sysy-runtime-", suffix=".o")
    os.close(handle)
    atexit.register(Path(name).unlink, missing_ok=True)
    _build([*compiler, "-O1", "-c", Path(__file__).with_name("strict_runtime.c"), "-o", name])
    return name


def run_on_qemu(assembly, stdin=""):
    with tempfile.TemporaryDirectory() as scratch:
        source, program = Path(scratch, "a.s"), Path(scratch, "a.out")
        source.write_text(assembly, encoding="utf-8")
        _build([*CROSS_GCC, "-static", source, runtime_object(CROSS_GCC), "-o", program])
        return execute([*QEMU, program], stdin)


def run_with_gcc(text, stdin="", flags=()):
    """Run SysY as C++ on this machine. It must not depend on the order of evaluation."""
    with tempfile.TemporaryDirectory() as scratch:
        source, assembly, program = (Path(scratch, name) for name in ("a.sy", "a.s", "a.out"))
        source.write_text(text, encoding="utf-8")
        _build([*AS_CPP, *flags, "-S", source, "-o", assembly])
        _build([*HOST_GCC, assembly, runtime_object(HOST_GCC), "-o", program])
        return execute([program], stdin)
