"""Compile programs of many shapes at one and ten times a size, and print how time and memory grow.

Needs Linux, with sysy-lsp on PATH. Time is the CPU time of the command and its worker, and memory is
their peak. Both are given less what an empty program takes, so that start-up hides no growth.
"""

import argparse
import ctypes
import os
import resource
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from processes import megabytes

SECONDS = 120
REPEATS = 3
PR_SET_CHILD_SUBREAPER = 36


def each(count, line, between="\n"):
    """In the line, `@` is its number, `$` is the next one, and `~` is a scattered one below the count."""
    return between.join(
        line.replace("@", str(n)).replace("$", str((n + 1) % count)).replace("~", str(n * 7919 % count))
        for n in range(count)
    )


def program(body, before=""):
    start = "int x = getint(), y = getint(), s = getint(); getarray(a);"
    return f"int a[100000];\n{before}\nint main() {{\n{start}\n{body}\nputarray(x, a);\nreturn s;\n}}\n"


def live(count, between):
    return program(each(count, "int v@ = a[@] * x;") + between + each(count, "s = s * y + v~;"))


SHAPES = {
    "expression": (1500, lambda n: program(f"s = {each(n, 'x / a[@]', ' + ')};")),
    "and-chain": (1500, lambda n: program(f"if ({each(n, 'a[@] > x', ' && ')}) putint(y);")),
    "or-chain": (1500, lambda n: program(f"s = {each(n, 'a[@] == x', ' || ')};")),
    "parentheses": (190, lambda n: program(f"s = {each(n, '(a[@] * y -', ' ')} x{')' * n};")),
    "nested-blocks": (190, lambda n: program(each(n, "{ int y = s + a[@]; s = y * x;") + "}" * n)),
    "nested-ifs": (99, lambda n: program(each(n, "if (a[@] > s) { s = s * x + y;") + "a[y] = s; }" * n)),
    "nested-loops": (99, lambda n: program(each(n, "while (a[@] > s) { s = s * x + y;") + "a[y] = s; }" * n)),
    "else-ifs": (750, lambda n: program(each(n, "if (a[@] > x) s = y * @; else") + " s = 1;")),
    "cases": (750, lambda n: program(each(n, "if (x == @) s = y * a[~]; else") + " s = 1;")),
    "ifs": (750, lambda n: program(each(n, "if (a[@] > s) { s = s + x; a[~] = s; }"))),
    "ifs-in-loop": (
        750,
        lambda n: program(f"while (getint()) {{ {each(n, 'if (a[@] > s) { s = s + @; a[~] = s; }')} }}"),
    ),
    "loop-exits": (
        750,
        lambda n: program(f"while (getint()) {{ {each(n, 's = s * x + @; if (a[@] > s) break;')} }}"),
    ),
    "loops": (300, lambda n: program(each(n, "y = 0; while (y < x) { s = s + a[y + @]; y = y + 1; }"))),
    "live-locals": (750, lambda n: live(n, "a[y] = 1;")),
    "live-across-calls": (750, lambda n: live(n, each(n, "putint(@);"))),
    "live-across-blocks": (300, lambda n: live(n, each(n, "if (getint()) putint(@);"))),
    "changed-in-blocks": (300, lambda n: live(n, each(n, "if (getint()) v@ = v~ + getint();"))),
    "changed-in-loop": (450, lambda n: live(n, f"while (getint()) {{ {each(n, 'v@ = v~ * v$;')} }}")),
    "loads-and-stores": (750, lambda n: program(each(n, "a[x + @] = a[y + ~] + a[@];"))),
    "calls": (1500, lambda n: program(each(n, "s = f(s, @);"), "int f(int p, int q) { return a[p] + q; }")),
    "parameters": (
        750,
        lambda n: program(
            f"s = f({each(n, 'a[@]', ', ')});",
            f"int f({each(n, 'int p@', ', ')}) {{ return {each(n, 'p@ * p~', ' - ')}; }}",
        ),
    ),
    "functions": (
        150,
        lambda n: program(each(n, "s = f@(s);"), each(n, "int f@(int p) { a[@] = p; return p * a[~]; }")),
    ),
    "call-chain": (
        50,
        lambda n: program(
            f"s = f{n}(x);",
            "int f0(int p) { return p; }"
            + "".join(f"int g{k}; int f{k + 1}(int p) {{ g{k} = p; return f{k}(p + 1); }}" for k in range(n)),
        ),
    ),
    "globals": (750, lambda n: program(each(n, "g@ = g~ + getint(); s = s + g$;"), each(n, "int g@;"))),
    "local-initialiser": (
        1500,
        lambda n: program(f"int b[{n}] = {{{each(n, 'x + ~', ', ')}}}; putarray(y, b);"),
    ),
    "global-initialiser": (15000, lambda n: program("s = b[x];", f"int b[{n}] = {{{each(n, '~', ', ')}}};")),
    "table-readers": (
        150,
        lambda n: program(
            "s = f0(x);",
            f"const int t[{20 * n}] = {{{each(20 * n, '~', ', ')}}};"
            + each(n, "int f@(int p) { return t[p]; }"),
        ),
    ),
    "unclosed-comments": (5000, lambda n: program(each(n, "s = s + @; /* note"))),
}


def measure(text, flags):
    """CPU seconds and peak megabytes; infinite if it does not end in time."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "program.sy")
        source.write_text(text, encoding="utf-8")
        command = ["sysy-lsp", "--compile", str(source), "-o", f"{folder}/out.s", "-j", "1", *flags]
        before, peak, deadline = children_seconds(), 0.0, time.monotonic() + SECONDS
        with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as process:
            while process.poll() is None and time.monotonic() < deadline:
                peak = max(peak, megabytes(process.pid))
                time.sleep(0.02)
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
        with suppress(ChildProcessError):
            while True:
                os.wait()
        if process.returncode < 0:
            return float("inf"), float("inf")
        if bool(process.returncode) != ("/*" in text):
            raise subprocess.CalledProcessError(process.returncode, command)
        return children_seconds() - before, peak


def measure_short(text, flags):
    """The least time of a few runs, and the most memory, since a sample can miss a short peak."""
    seconds, peaks = zip(*(measure(text, flags) for _ in range(REPEATS)), strict=True)
    return min(seconds), max(peaks)


def children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cells(small, large, empty, least, digits):
    """No ratio is given where the small case is lost in the noise of start-up."""
    small, large = max(small - empty, 0), max(large - empty, 0)
    return f"{small:.{digits}f} | {large:.{digits}f} | {f'{large / small:.1f}' if small >= least else '-'}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=f"default: {', '.join(SHAPES)}")
    parser.add_argument("-O0", dest="flags", action="store_const", const=["-O0"], default=[])
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.shapes if name not in SHAPES]:
        parser.error(f"unknown shape: {unknown[0]}")
    # A worker that outlives its command becomes our child, so that its time is counted too.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    empty = measure_short(program(""), arguments.flags)
    print(f"An empty program takes {empty[0]:.2f} s and {empty[1]:.0f} MB.\n")
    print("| Shape | Size | CPU s | At 10 times | Growth | MB | At 10 times | Growth |\n" + "|---" * 8 + "|")
    for name in arguments.shapes or SHAPES:
        size, write = SHAPES[name]
        small = measure_short(write(size), arguments.flags)
        seconds, memory = zip(small, measure(write(10 * size), arguments.flags), strict=True)
        row = f"{cells(*seconds, empty[0], 0.05, 2)} | {cells(*memory, empty[1], 3, 0)}"
        print(f"| {name} | {size} | {row} |", flush=True)


if __name__ == "__main__":
    main()
