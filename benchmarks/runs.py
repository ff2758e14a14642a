"""Time programs on our machine and on QEMU, which must give the same output and exit code."""

import lzma
import subprocess
import time
from statistics import median

from processes import HERE

from sysy_compiler.machine import launch

CROSS_GCC = ("riscv64-linux-gnu-gcc", "-march=rv64gc", "-mabi=lp64d")
QEMU = ("qemu-riscv64", "-s", str(1 << 28))
REPEATS = 9
SHORT_INPUT = b"100\n"
SHORT_PROGRAM = """\
int main() {
    int n = getint();
    int sum = 0;
    while (n > 0) {
        sum = sum + n * n;
        n = n - 1;
    }
    putint(sum);
    return 0;
}
"""


def build_runtime(folder):
    """Compiled beforehand, as a course's library is."""
    runtime = folder / "runtime.o"
    subprocess.run([*CROSS_GCC, "-O2", "-c", HERE / "runtime.c", "-o", runtime], check=True)
    return runtime


def link(assembly, runtime):
    program = assembly.with_suffix("")
    subprocess.run([*CROSS_GCC, "-static", assembly, runtime, "-o", program], check=True)
    return program


def execute(command, stdin):
    done = subprocess.run(command, input=stdin, capture_output=True)
    return done.stdout, done.returncode


def input_of(source):
    plain, packed = source.with_suffix(".in"), source.with_suffix(".in.xz")
    if plain.exists():
        return plain.read_bytes()
    return lzma.decompress(packed.read_bytes()) if packed.exists() else b""


def race(name, ours, peer):
    """The milliseconds that each of two runs takes."""
    times, results = [], []
    for run in (ours, peer):
        started = time.perf_counter()
        results.append(run())
        times.append((time.perf_counter() - started) * 1000)
    if results[0] != results[1]:
        raise SystemExit(f"{name} gives another output or exit code on our machine than on QEMU")
    return times


def same_assembly_ms(source, runtime):
    """Our time includes encoding the assembly; QEMU's leaves out GNU as and ld."""
    assembly = runtime.with_name("program.s")
    compiled = subprocess.run(["sysy-lsp", "--compile", source, "-o", assembly], capture_output=True)
    if compiled.returncode:
        raise SystemExit(compiled.stderr.decode())
    text, program, stdin = assembly.read_text(encoding="utf-8"), link(assembly, runtime), input_of(source)

    def on_our_machine():
        outcome = launch.run(text, stdin, capture=True)
        return outcome.stdout, outcome.code

    return race(source.name, on_our_machine, lambda: execute([*QEMU, program], stdin))


def short_program_ms(runtime):
    """From source to output: `--run` against cross gcc, the link and QEMU."""
    source, assembly = runtime.with_name("short.sy"), runtime.with_name("short.s")
    source.write_text(SHORT_PROGRAM, encoding="utf-8")

    def with_sysy_lsp():
        return execute(["sysy-lsp", "--run", source], SHORT_INPUT)

    def with_cross_tools():
        subprocess.run([HERE / "as-c", "gcc", source, assembly], check=True)
        return execute([*QEMU, link(assembly, runtime)], SHORT_INPUT)

    races = [race(source.name, with_sysy_lsp, with_cross_tools) for _ in range(REPEATS)]
    return [median(times) for times in zip(*races, strict=True)]
