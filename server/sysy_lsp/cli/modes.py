"""The table of the command's modes, grouped by what a user wants to do."""

from typing import Literal, NamedTuple

from sysy_compiler.diagnostics.message import Message


class Mode(NamedTuple):
    flag: str
    operands: Literal["", "[FILE]", "FILE", "FILE...", "DIR", "DIR..."]
    module: str
    """In this package, imported only when chosen. Its `run(arguments)` returns the exit code."""
    help: Message
    options: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    """What follows the flag in each. They work in a checkout, where `mycc` is the user's compiler."""


_RUNNING = ("--input", "--timeout", "-O", "--disable", "--ignore", "--dialect", "--fault-report")
_FOREIGN = ("--target", "--check-abi")
_JUDGING = ("--compiler", *_FOREIGN, "--compare", "--runner", "--private")
_RECORDING = ("--list", "--bless", "--keep", "--output-format")
_YOUR_COMPILER = "--compiler './mycc -S -o {asm} {src}'"

CHECK = Mode(
    "--check",
    "FILE...",
    "check",
    Message("report the errors and warnings of each FILE, or a folder"),
    options=("--strict", "--ignore", "--dialect", "--output-format"),
    examples=("examples/gcd.sy examples/sort.sy --strict",),
)
FORMAT = Mode(
    "--fmt",
    "FILE...",
    "fmt",
    Message("format each FILE in place"),
    options=("--diff", "--dialect"),
    examples=("examples/gcd.sy --diff",),
)
COMPILE = Mode(
    "--compile",
    "FILE...",
    "compile",
    Message("compile each FILE, or a folder, to RV64GC assembly"),
    options=("-o", "-O", "--emit", "--disable", "--strict", "--ignore", "--dialect", "-j", "-S"),
    examples=("examples/gcd.sy -Og -o gcd.s", "examples/gcd.sy --emit liveness", "examples"),
)
RUN = Mode(
    "--run",
    "FILE",
    "run",
    Message("run a SysY, assembly (.s) or LLVM (.ll) file on an emulator"),
    options=("--checked", *_RUNNING, *_FOREIGN),
    examples=("examples/gcd.sy --input examples/gcd.in",),
)
PROFILE = Mode(
    "--profile",
    "FILE",
    "profile",
    Message("run FILE, and count its instructions by function and by line"),
    options=("-o", "--output-format", *_RUNNING, *_FOREIGN),
    examples=("examples/sort.sy --input examples/sort.in",),
)
TEST = Mode(
    "--test",
    "DIR...",
    "suite.command",
    Message("run each program in DIR against its .out file"),
    options=(*_JUDGING, "--timeout", "--checked", "-O", "--dialect", "-j", *_RECORDING),
    examples=("examples", f"examples {_YOUR_COMPILER}"),
)
GENERATE = Mode(
    "--generate",
    "DIR",
    "suite.generate",
    Message("write random tests, with their .in and .out files"),
    options=("--seed", "--count", "--without", "--dialect"),
    examples=("random --count 5 --without floats",),
)
REDUCE = Mode(
    "--reduce",
    "FILE",
    "reduce.command",
    Message("shrink FILE for as long as your compiler still fails on it"),
    options=("--compiler", "--runner", "--target", "--input", "--timeout", "-o", "--dialect"),
    examples=(f"examples/sort.sy {_YOUR_COMPILER}",),
)
SERVE = Mode(
    "--stdio",
    "",
    "serve",
    Message("run the language server (the default)"),
    options=("--clientProcessId",),
    examples=("--lang zh",),
)
DEBUG = Mode("--dap", "", "debug", Message("run the debug adapter, for an editor"), examples=("--lang zh",))
VERSION = Mode("--version", "", "version", Message("print the version"))

GROUPS = {
    Message("Write a program"): (CHECK, FORMAT),
    Message("Compile and run it"): (COMPILE, RUN, PROFILE),
    Message("Test your own compiler"): (TEST, GENERATE, REDUCE),
    Message("Set up an editor"): (SERVE, DEBUG),
    Message("Check your installation"): (VERSION,),
}
MODES = tuple(mode for group in GROUPS.values() for mode in group)
