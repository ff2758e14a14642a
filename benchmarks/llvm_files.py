"""Run LLVM IR on our machine, for each test in some folders: clang's, and our own `llvm-module`.

With `--fuzz N`, damage that IR at random instead. Each try must give assembly or an error.
"""

import argparse
import random
import re
import subprocess
import sys
from collections import Counter
from functools import lru_cache
from pathlib import Path

from sysy_compiler.driver.foreign_ir import IRError, translate_ir
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.llvm.foreign.codegen import generate_code
from sysy_compiler.machine.launch import run
from sysy_lsp.cli.inputs import read_program
from sysy_lsp.cli.suite.comparison import mismatch
from sysy_lsp.cli.suite.verdicts import Ending

OURS = "llvm-module"
WRITERS = [OURS, *(f"{target}-O{level}" for target in ("x86_64", "riscv64") for level in "023")]
# C++, because SysY sizes arrays with constants. Float literals stay single, and nothing is fused.
CLANG = [
    *["clang", "-x", "c++", "-S", "-emit-llvm", "-o", "-", "-w", "-ffp-contract=off", "-fno-operator-names"],
    *["-Wno-c++11-narrowing", "-Xclang", "-cl-single-precision-constant"],
    *["-include", str(Path(__file__).with_name("sylib.h"))],
    *(f"-D{word}={word}_" for word in ("delete", "new", "class", "this")),
]


def write_ir(writer: str, program: Path) -> str:
    if writer == OURS:
        return compile_text(read_program(program).text, stage=OURS, jobs=0)
    target, level = writer.split("-")
    command = [*CLANG, f"--target={target}-linux-gnu", f"-{level}", str(program)]
    return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


@lru_cache(len(WRITERS))
def find_fault(assembly: str, program: Path) -> object:
    """None if the test passes. Two levels often give the same assembly, which then runs only once."""
    given = program.with_suffix(".in")
    outcome = run(assembly, given.read_bytes() if given.exists() else b"", capture=True, timeout=60)
    ending = Ending(outcome.stdout, outcome.code)
    return outcome.finding or mismatch(program.with_suffix(".out").read_bytes(), ending)


def run_tests(programs: list[Path], writers: list[str]) -> bool:
    passed: Counter[str] = Counter()
    for program in programs:
        for writer in writers:
            try:
                fault = find_fault(generate_code(write_ir(writer, program)).assembly, program)
            except (IRError, subprocess.CalledProcessError) as error:
                fault = error
            passed[writer] += fault is None
            print(f"{program} {writer}: {fault or 'passed'}", flush=True)
    for writer in writers:
        print(f"{writer}: {passed[writer]} of {len(programs)} passed")
    return passed.total() == len(programs) * len(writers)


def damage(text: str, rng: random.Random) -> str:
    """Drop, repeat or replace a line or a word, or cut the text short."""
    parts = rng.choice([text.splitlines(keepends=True), re.findall(r"[\w.%@]+|\W", text)])
    at, other = rng.randrange(len(parts)), rng.choice(parts)
    junk = rng.choice(["9" * 30, "i8388608", "\0", '"', "é", "{", "undef", "\r", "!0"])
    if rng.random() < 0.05:
        return "".join(parts[:at])
    parts[at] = rng.choice(["", "", other, other, parts[at] + other, junk])
    return "".join(parts)


def fuzz(programs: list[Path], writers: list[str], count: int, seed: int) -> None:
    """Any exception but `IRError` ends the campaign."""
    rng = random.Random(seed)
    results: Counter[str] = Counter()
    for _ in range(count):
        try:
            translate_ir(damage(write_ir(rng.choice(writers), rng.choice(programs)), rng))
            results["compiled"] += 1
        except IRError as error:
            results[error.message.template + (" (no line)" if error.line is None else "")] += 1
    for result, times in results.most_common():
        print(f"{times:5}  {result}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--writer", action="append", choices=WRITERS, help="default: all")
    parser.add_argument("--fuzz", type=int, metavar="N")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    sys.setrecursionlimit(1_000_000)
    programs = [program for folder in arguments.folders for program in sorted(folder.glob("*.sy"))]
    if arguments.fuzz:
        fuzz(programs, arguments.writer or WRITERS, arguments.fuzz, arguments.seed)
        return 0
    return 0 if run_tests(programs, arguments.writer or WRITERS) else 1


if __name__ == "__main__":
    sys.exit(main())
