"""Run a SysY program in a test, which is skipped if a tool is missing."""

import sys

import pytest

from support import toolchain
from sysy_compiler.driver.options import Options

FULL = Options()
O0 = Options(optimise=False)
both_levels = pytest.mark.parametrize("options", [O0, FULL], ids=["O0", "O2"])


def require(*tools):
    if absent := toolchain.missing(tools):
        pytest.skip(f"needs {' and '.join(absent)} on PATH")


def run_assembly(assembly, stdin=""):
    """Link with GNU tools and run under QEMU; gives standard output, exit code and standard error."""
    require(*toolchain.RISCV_TOOLS)
    return toolchain.run_on_qemu(assembly, stdin)


def run_program(source, stdin="", options=FULL):
    """Compile with our compiler, in this process, and run; gives standard output and exit code."""
    from sysy_compiler.driver.build import compile_text

    return run_assembly(compile_text(source, options, jobs=0), stdin)[:2]


def run_oracle(source, stdin=""):
    """What `run_program` must give, according to gcc."""
    if sys.platform != "linux":
        pytest.skip("needs GNU g++ and glibc, as on Linux")
    require(*toolchain.ORACLE_TOOLS)
    return toolchain.run_with_gcc(source, stdin)[:2]
