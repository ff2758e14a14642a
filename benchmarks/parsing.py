"""Compare our parser with ANTLR's own runtime in SLL mode, in CPU time and in one process.

python benchmarks/parsing.py [--rounds N] FILE…
"""

import argparse
import gc
import sys
import time
from pathlib import Path
from statistics import median
from unittest.mock import patch

from antlr4 import CommonTokenStream, InputStream, PredictionMode

from sysy_compiler.syntax.generated.SysYLexer import SysYLexer
from sysy_compiler.syntax.generated.SysYParser import SysYParser
from sysy_compiler.syntax.items import ItemParser
from sysy_compiler.syntax.steps import finish


def cpu_ms(work, *arguments):
    gc.collect()
    started = time.process_time()
    work(*arguments)
    return (time.process_time() - started) * 1000


def measure(text):
    """The milliseconds of ours, of ours without the phrase cache, of ANTLR's lexer and of its parser."""
    ours = cpu_ms(finish, ItemParser().update(text))
    with patch("sysy_compiler.syntax.parser.LONGEST_PHRASE", 0):
        uncached = cpu_ms(finish, ItemParser().update(text))
    tokens = CommonTokenStream(SysYLexer(InputStream(text)))
    lexing = cpu_ms(tokens.fill)
    parser = SysYParser(tokens)
    parser._interp.predictionMode = PredictionMode.SLL
    return ours, uncached, lexing, cpu_ms(parser.program)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--rounds", type=int, default=9)
    arguments = parser.parse_args()
    gc.disable()
    sys.setrecursionlimit(100_000)
    texts = [path.read_text(encoding="utf-8") for path in arguments.files]
    rounds = [[*map(sum, zip(*map(measure, texts), strict=True))] for _ in range(arguments.rounds)]
    times = [median(column) for column in zip(*rounds, strict=True)]
    names = "ours", "ours without the phrase cache", "ANTLR's lexer", "ANTLR's parser"
    for name, each in zip(names, times, strict=True):
        print(f"{name}: {each / times[0]:.1f} ({each:,.0f} ms)")


if __name__ == "__main__":
    main()
