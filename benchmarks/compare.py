"""Run sysy-lsp and its peers side by side, and print the tables of docs/performance.md.

Needs Linux, with sysy-lsp, clang, clangd, QEMU and the RISC-V cross g++ on PATH. Run it on an idle machine.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean, median

from edits import HARD_EDITS, KEYS, memory_over_edits, memory_over_keys, probe, time_edit
from processes import HERE, peak_megabytes
from runs import build_runtime, same_assembly_ms, short_program_ms

SIZES = (1000, 10000)
OURS, CLANGD = "sysy-lsp", "clangd"


def compile_command(compiler, source):
    target = str(source.with_name("out.s"))
    if compiler == OURS:
        return [OURS, "--compile", str(source), "-o", target]
    return [str(HERE / "as-c"), compiler, str(source), target]


def compile_ms(compiler, text, folder, repeats=1):
    source = folder / "program.sy"
    source.write_text(text, encoding="utf-8")
    return 1000 * median(seconds_of(compile_command(compiler, source)) for _ in range(repeats))


def import_ms(module):
    """The whole life of a process that only imports the module."""
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", f"import {module}"], check=True)
    return (time.perf_counter() - started) * 1000


def table(*headings):
    print(f"\n| {' | '.join(headings)} |\n{'|---' * len(headings)}|")


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def versus(ours, peer, unit="ms"):
    shown = [f"{value:,.1f}" if value < 100 else f"{value:,.0f}" for value in (ours, peer)]
    return f"**{ours / peer:.3f}** ({' / '.join(shown)} {unit})"


def probe_table(folder, _):
    """The probe's edit, and a compile from cold."""
    columns = []
    for lines in SIZES:
        text = probe.program(lines)
        ours = probe.measure(OURS, text, False, 15, folder)
        clangd = probe.measure(CLANGD, text, True, 15, folder)
        cold, gcc = (compile_ms(compiler, text, folder, 3) for compiler in (OURS, "gcc"))
        columns.append(
            (
                versus(ours["edit_to_diagnostics"], clangd["edit_to_diagnostics"]),
                versus(ours["hover"], clangd["hover"]),
                versus(ours["edit_to_asm"], compile_ms("clang", text, folder)),
                versus(cold, gcc),
            )
        )
    table("Measure", "Peer", *(f"{lines:,} lines" for lines in SIZES))
    names = ("Edit to diagnostics", "Hover", "Edit to assembly", "`--compile` from cold")
    for cells in zip(names, (CLANGD, CLANGD, "clang", "gcc"), *columns, strict=True):
        row(*cells)


def real_table(folder, arguments):
    """The probe's edit in real programs, each in its longest function."""
    if (suite := arguments.performance) is None:
        return
    times = defaultdict(list)
    for source in sorted(suite.glob("*.sy")):
        text = probe.with_edit_site(source.read_text(encoding="utf-8"))
        ours = probe.measure(OURS, text, False, 3, folder)
        clangd = probe.measure(CLANGD, text, True, 3, folder)
        times["Edit to diagnostics", CLANGD].append(
            (ours["edit_to_diagnostics"], clangd["edit_to_diagnostics"])
        )
        times["Hover", CLANGD].append((ours["hover"], clangd["hover"]))
        clang = compile_ms("clang", text, folder, 3)
        times["Edit to assembly", "clang"].append((ours["edit_to_asm"], clang))
        readable = probe.measure(OURS, text, False, 3, folder, level="g")
        times["Edit to assembly at `-Og`", "clang"].append((readable["edit_to_asm"], clang))
        times["Start to first diagnostics", "Importing `pygls.lsp.server`"].append(
            (ours["start_to_diagnostics"], import_ms("pygls.lsp.server"))
        )
    table("Measure", "Peer", "Geometric mean", "Median", "Worst")
    for names, pairs in times.items():
        means = (geometric_mean(column) for column in zip(*pairs, strict=True))
        ratios = [ours / peer for ours, peer in pairs]
        row(*names, versus(*means), f"{median(ratios):.2f}", f"{max(ratios):.2f}")
    compile_rows(folder, arguments)


def seconds_of(command):
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def compile_each_seconds(suite, folder):
    """Our time and gcc's, with one process for each program. They take turns, so they meet the same load."""
    ours = gcc = 0
    for source in sorted(suite.glob("*.sy")):
        copy = shutil.copyfile(source, folder / "program.sy")
        ours += seconds_of(compile_command(OURS, copy))
        gcc += seconds_of(compile_command("gcc", copy))
    return ours, gcc


def compile_rows(folder, arguments):
    """The rows of the table `real` for `--compile`. Each is the total time of a folder."""
    if suite := arguments.functional:
        ours, gcc = compile_each_seconds(suite, folder)
        together = seconds_of([OURS, "--compile", *sorted(suite.glob("*.sy")), "-o", folder / "assembly"])
        row(f"`--compile`, one process for each of `{suite.name}`", "gcc", versus(ours, gcc, "s"), "", "")
        row("The same folder in one call", "gcc", versus(together, gcc, "s"), "", "")
    if suite := arguments.large:
        times = compile_each_seconds(suite, folder)
        row(f"`--compile`, one process for each of `{suite.name}`", "gcc", versus(*times, "s"), "", "")


def edits_table(folder, _):
    """Edits that are hard for an incremental compiler."""
    table("Edit", "Lines", "To diagnostics, against clangd", "To assembly, against clang")
    for lines in SIZES:
        clang = {}
        for edit in HARD_EDITS:
            text = edit.program(lines)
            if text not in clang:
                clang[text] = compile_ms("clang", text, folder)
            diagnostics, assembly = time_edit(OURS, edit, text, folder)
            clangd, _ = time_edit(CLANGD, edit, text, folder)
            row(edit.name, f"{lines:,}", versus(diagnostics, clangd), versus(assembly, clang[text]))


def growth_table(folder, _):
    """Time and memory as the program grows, and memory as the edits go on."""
    times, peaks = [], []
    for lines in SIZES:
        times.append(compile_ms(OURS, probe.program(lines), folder))
        peaks.append(peak_megabytes(compile_command(OURS, folder / "program.sy")))
    early, late = memory_over_edits(OURS, 5000, folder)
    table("Measure", "Ratio")
    row("Cold time, 10,000 lines against 1,000", versus(*reversed(times)))
    row("Peak memory, 10,000 lines against 1,000", versus(*reversed(peaks), unit="MB"))
    row("Peak memory of the server, edits 2,501 to 5,000 against 1 to 2,500", versus(late, early, "MB"))


def large_table(folder, arguments):
    """The competition's largest programs."""
    suite = arguments.large
    if suite is None:
        return
    texts = [source.read_text(encoding="utf-8") for source in sorted(suite.glob("*.sy"))]
    ours = gcc = peak = 0
    for text in texts:
        gcc += compile_ms("gcc", text, folder)
        ours += compile_ms(OURS, text, folder)
        peak = max(peak, peak_megabytes(compile_command(OURS, folder / "program.sy")))
    table("Programs", "Total time, against gcc", "Peak memory")
    row(f"{len(texts)} in `{suite.name}`", versus(ours, gcc), f"{peak:,.0f} MB")


def typing_table(folder, arguments):
    """The server's memory as the user types. The ratio may be at most 2."""
    suites = [suite for suite in (arguments.large, arguments.performance) if suite is not None]
    table("Program", f"Most during {KEYS} keys, against after the first compile")
    for source in arguments.typed or [source for suite in suites for source in sorted(suite.glob("*.sy"))]:
        first, most = memory_over_keys(OURS, source.read_text(encoding="utf-8"), folder)
        row(f"`{source.stem}`", versus(most, first, "MB"))


def run_table(folder, arguments):
    """Our machine against QEMU."""
    runtime = build_runtime(folder)
    table("Measure", "Peer", "Time")
    row("`--run` on a ten-line program", "Cross gcc, link and QEMU", versus(*short_program_ms(runtime)))
    if (suite := arguments.performance) is None:
        return
    times = {source.stem: same_assembly_ms(source, runtime) for source in sorted(suite.glob("*.sy"))}
    means = (geometric_mean(column) for column in zip(*times.values(), strict=True))
    worst = max(times, key=lambda name: times[name][0] / times[name][1])
    row(f"Geometric mean of {len(times)} in `{suite.name}`", "QEMU", versus(*means))
    row(f"The worst of them, `{worst}`", "QEMU", versus(*times[worst]))


def programs_folder(name):
    if not any(Path(name).glob("*.sy")):
        raise argparse.ArgumentTypeError(f"there is no .sy file in '{name}'")
    return Path(name)


TABLES = {
    "real": real_table,
    "probe": probe_table,
    "edits": edits_table,
    "growth": growth_table,
    "large": large_table,
    "typing": typing_table,
    "run": run_table,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", action="append", choices=TABLES, help="may be repeated; default: all")
    parser.add_argument(
        "--large", type=programs_folder, metavar="FOLDER", help="programs for the tables `real` and `large`"
    )
    parser.add_argument(
        "--functional", type=programs_folder, metavar="FOLDER", help="programs that the table `real` compiles"
    )
    parser.add_argument(
        "--performance",
        type=programs_folder,
        metavar="FOLDER",
        help="programs for the tables `real` and `run`",
    )
    parser.add_argument(
        "--typed", type=Path, nargs="+", metavar="FILE", help="for the table `typing`; default: both folders"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.table or TABLES:
            TABLES[name](Path(scratch), arguments)
