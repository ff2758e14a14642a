"""Compare this compiler with gcc on random programs.

    python benchmarks/differential.py --seed 0 --count 300
    python benchmarks/differential.py --level 2 --disable coalesce
    python benchmarks/differential.py --level 2 --quick --count 2000
    python benchmarks/differential.py --in-turn --count 3400
    python benchmarks/differential.py --dialect buaa --level 0 --level g --level 2 --quick --count 500

Each program runs once as gcc compiles it for this machine, and under QEMU for each level that we
compile it at, with every register allocation checked. Programs of odd seeds use conditions as values.
One that fails is kept as SEED.sy, with its input in SEED.in and gcc's result in SEED.out, so that
`judge check` can run it again; one in Beihang's dialect needs `sysy-lsp --test --dialect buaa`.
The last lines say in how many programs each optional pass fired,
and in how many it refused a loop.
"""

import argparse
import gc
import multiprocessing
import os
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import zip_longest
from multiprocessing.connection import Connection
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support import toolchain
from support.allocation_checker import check_every_allocation
from support.fired_passes import watch_passes
from support.size_rules import RULES, lower_thresholds
from support.suites import as_out_file
from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.driver.runner import VERIFY
from sysy_compiler.driver.table import OPTIONAL_PASSES
from sysy_compiler.machine import launch
from sysy_compiler.testing.generator import GeneratedProgram, generate
from sysy_compiler.testing.generator.program import NESTS_EVERY

Runner = Callable[[str, str], toolchain.Outcome]
GCC_FLAGS = {Dialect.SYSY: (), Dialect.BUAA: toolchain.BEIHANG_FLAGS}


def prepare_worker(checks_allocations: bool, size_rule: str | None, dialect: Dialect) -> None:
    sys.setrecursionlimit(100_000)
    if size_rule:
        lower_thresholds(size_rule, setattr)
    if checks_allocations:
        check_every_allocation()
        os.environ[VERIFY] = "1"
    # Each fork then finds LLVM loaded, and the parser's tables filled.
    for seed in range(3):
        source = generate(seed, beihang=dialect is Dialect.BUAA).source
        compile_text(source, stage="ast", jobs=0, dialect=dialect)
    compile_text("int main() { return 0; }", jobs=0)


def send_assembly(source: str, dialect: Dialect, options: Options, pipe: Connection) -> None:
    gc.disable()  # The fork is short-lived, and a collection would copy its parent's pages.
    fired = watch_passes()
    try:
        pipe.send((compile_text(source, options, jobs=0, dialect=dialect), fired, None))
    except Exception as error:  # Whatever goes wrong is a finding, and the other programs still run.
        pipe.send((None, fired, f"{type(error).__name__}: {error}"))


def compile_apart(source: str, dialect: Dialect, options: Options, fired: set[str]) -> str:
    """Compile in a fork of this process, so that an abort in LLVM or a hang costs only one program."""
    forks = multiprocessing.get_context("fork")
    receiver, sender = forks.Pipe(duplex=False)
    child = forks.Process(target=send_assembly, args=(source, dialect, options, sender))
    child.start()
    sender.close()
    try:
        if not receiver.poll(toolchain.SECONDS):
            raise toolchain.ToolError(f"the compiler did not end in {toolchain.SECONDS} s")
        assembly, names, error = receiver.recv()
    except EOFError:
        raise toolchain.ToolError("the compiler's process died") from None
    finally:
        child.kill()
        child.join()
    fired |= names
    if error:
        raise toolchain.ToolError(error)
    return assembly


def run_on_machine(assembly: str, stdin: str) -> toolchain.Outcome:
    try:
        outcome = launch.run(assembly, stdin.encode(), capture=True, timeout=toolchain.SECONDS)
    except launch.MachineError as error:
        raise toolchain.ToolError(f"the emulator failed: {error}") from None
    if outcome.fault or outcome.timed_out:
        raise toolchain.ToolError(str(outcome.fault.message) if outcome.fault else "the program did not end")
    return toolchain.Outcome(outcome.stdout.decode(errors="replace"), outcome.code, "")


def difference(
    program: GeneratedProgram, dialect: Dialect, run: Runner, options: Options, expected: str, fired: set[str]
) -> str | None:
    try:
        outcome = run(compile_apart(program.source, dialect, options, fired), program.input)
    except toolchain.ToolError as error:
        return str(error).strip()[:300]
    pairs = zip_longest(as_out_file(outcome.stdout, outcome.code).splitlines(), expected.splitlines())
    for number, (ours, theirs) in enumerate(pairs, 1):
        if ours != theirs:
            return f"line {number} is {ours!r:.80}, but gcc's is {theirs!r:.80}"
    return None


def ways_to_compile(seed: int, levels: list[str], disabled: frozenset[str], in_turn: bool) -> list[Options]:
    ways = [Options(Level(level), disabled) for level in levels]
    if in_turn:
        ways.append(Options(disabled=disabled | {OPTIONAL_PASSES[seed % len(OPTIONAL_PASSES)]}))
    return ways


def as_flags(options: Options) -> str:
    return " --disable ".join([f"-O{options.level.value}", *sorted(options.disabled)])


def try_seed(
    seed: int, ways: list[Options], run: Runner, keep: Path, dialect: Dialect
) -> tuple[list[str], set[str]]:
    """The failures, and the passes that fired."""
    fired: set[str] = set()
    program = generate(seed, extended=seed % 2 == 1, beihang=dialect is Dialect.BUAA)
    oracle = toolchain.run_with_gcc(program.source, program.input, GCC_FLAGS[dialect])
    expected = as_out_file(oracle.stdout, oracle.code)
    failures = [
        f"FAIL seed {seed} at {as_flags(options)}: {found}"
        for options in ways
        if (found := difference(program, dialect, run, options, expected, fired))
    ]
    if failures:
        keep.mkdir(parents=True, exist_ok=True)
        for suffix, text in ((".sy", program.source), (".in", program.input), (".out", expected)):
            (keep / f"{seed}{suffix}").write_text(text, encoding="utf-8")
    return failures, fired


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seed", type=int, default=0, help="the first seed (default: %(default)s)")
    parser.add_argument("--count", type=int, default=100, help="default: %(default)s")
    parser.add_argument("--dialect", choices=[each.value for each in GCC_FLAGS], default=Dialect.SYSY.value)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--level", choices=("0", "g", "2"), action="append", help="default: 0 and 2")
    parser.add_argument("--disable", choices=OPTIONAL_PASSES, action="append", default=[])
    parser.add_argument("--in-turn", action="store_true", help="also run each without one pass, in rotation")
    parser.add_argument("--as-if-huge", choices=RULES, help="take a path that is meant for huge functions")
    parser.add_argument("--nests", action="store_true", help="only the programs of loop nests")
    parser.add_argument("--keep", type=Path, default=Path("failures"), help="default: %(default)s")
    parser.add_argument("--quick", action="store_true", help="use our own emulator, and check no allocation")
    args = parser.parse_args()
    if absent := toolchain.missing(toolchain.ORACLE_TOOLS + (() if args.quick else toolchain.RISCV_TOOLS)):
        parser.error(f"needs {' and '.join(absent)} on PATH")
    if args.count < 1 or args.jobs < 1:
        parser.error("--count and --jobs must be at least 1")
    dialect = Dialect(args.dialect)
    if args.nests and dialect is not Dialect.SYSY:
        parser.error("the programs of loop nests are in SysY 2022 only")

    seeds = range(args.seed, args.seed + args.count)
    if args.nests:
        seeds = range(seeds.start * NESTS_EVERY + NESTS_EVERY - 1, seeds.stop * NESTS_EVERY, NESTS_EVERY)
    ways = [
        ways_to_compile(n, args.level or ["0", "2"], frozenset(args.disable), args.in_turn) for n in seeds
    ]
    run = run_on_machine if args.quick else toolchain.run_on_qemu
    work = partial(try_seed, run=run, keep=args.keep, dialect=dialect)
    failed, firings = 0, Counter[str]()
    prepare = partial(prepare_worker, not args.quick, args.as_if_huge, dialect)
    with ProcessPoolExecutor(args.jobs, initializer=prepare) as pool:
        for failures, fired in pool.map(work, seeds, ways):
            firings.update(fired)
            failed += bool(failures)
            for failure in failures:
                print(failure, flush=True)
    print("Programs in which each pass fired, and refused:")
    for name in OPTIONAL_PASSES:
        print(f"  {name:<16}{firings[name]:>8}{firings[f'{name} refused'] or '':>8}")
    runs = Counter(as_flags(options) for row in ways for options in row)
    print("Runs:", *(f"  {flags:<28}{count:>8}" for flags, count in runs.items()), sep="\n")
    print(f"In {runs.total()} runs, {args.count - failed} programs agree with gcc; {failed} do not")
    if failed:
        print(f"They are in {args.keep}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
