"""Run a SysY program in a test. Only the oracle needs a system tool."""

import sys

import pytest

from support import toolchain
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.machine import launch

FULL = Options()
O0 = Options(Level.O0)
both_levels = pytest.mark.parametrize("options", [O0, FULL], ids=["O0", "O2"])


def require(*tools):
    if absent := toolchain.missing(tools):
        pytest.skip(f"needs {' and '.join(absent)} on PATH")


def run_assembly(assembly, stdin=""):
    """Run on our machine; gives standard output, exit code and standard error.

    Where the cross tools are installed, GNU as must accept the text too, and QEMU must give the same
    output and exit code with the strict runtime.
    """
    ours = launch.run(assembly, stdin.encode(), capture=True, timeout=toolchain.SECONDS)
    assert not ours.timed_out, f"the program did not end in {toolchain.SECONDS} s"
    assert ours.fault is None, ours.fault
    stdout, stderr = (data.decode(errors="replace") for data in (ours.stdout, ours.stderr))
    if not toolchain.missing(toolchain.RISCV_TOOLS):
        theirs = toolchain.run_on_qemu(assembly, stdin)
        assert theirs[:2] == (stdout, ours.code), f"QEMU gives {theirs}, and our machine {ours}"
    return toolchain.Outcome(stdout, ours.code, stderr)


def run_program(source, stdin="", options=FULL):
    """Compile with our compiler, in this process, and run; gives standard output and exit code."""
    from sysy_compiler.driver.incremental.build import compile_text

    return run_assembly(compile_text(source, options, jobs=0), stdin)[:2]


def run_oracle(source, stdin=""):
    """What `run_program` must give, according to gcc."""
    if sys.platform != "linux":
        pytest.skip("needs GNU g++ and glibc, as on Linux")
    require(*toolchain.ORACLE_TOOLS)
    return toolchain.run_with_gcc(source, stdin)[:2]
