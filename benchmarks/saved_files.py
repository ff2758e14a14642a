"""Save each program of some folders in every way that people do, and compare it with the clean file.

    python benchmarks/saved_files.py ../shared/suites/functional
    python benchmarks/saved_files.py --stage asm examples

The stage's text, the diagnostics with their lines and columns, and what `--fmt` writes must all agree.
"""

import argparse
import gc
import os
import sys
from collections import Counter
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support.saving import WAYS, differences
from sysy_compiler.diagnostics.source import read_source
from sysy_lsp.cli.main import main as sysy_lsp


def command(*words: str) -> tuple[int, str, str]:
    """The exit code, output and errors of the command, run in this process."""
    kept = os.dup(1), os.dup(2)
    with TemporaryFile() as output, TemporaryFile() as errors:
        os.dup2(output.fileno(), 1)
        os.dup2(errors.fileno(), 2)
        try:
            code = sysy_lsp(list(words))
        finally:
            gc.unfreeze()
            for descriptor, original in enumerate(kept, 1):
                os.dup2(original, descriptor)
                os.close(original)
        output.seek(0)
        errors.seek(0)
        return code, output.read().decode(), errors.read().decode()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--stage", default="tuples", help="what to compare (default: tuples)")
    arguments = parser.parse_args()
    programs = [path.resolve() for folder in arguments.folders for path in sorted(folder.rglob("*.sy"))]
    failed: Counter[str] = Counter()
    with TemporaryDirectory() as scratch, chdir(scratch):
        for path in programs:
            program = read_source(path).text.replace("\r\n", "\n").replace("\r", "\n")
            program = program.encode("ascii", "replace").decode()  # not every encoding has its comments
            for name, way in WAYS.items():
                if found := differences(command, program, way, arguments.stage):
                    failed[name] += 1
                    print(f"{path}, {name}: {', '.join(found)}", flush=True)
    files = len(programs) * len(WAYS)
    print(f"{len(programs)} programs in {len(WAYS)} ways: {files:,} files, {failed.total()} differ")
    return 1 if failed or not programs else 0


if __name__ == "__main__":
    sys.exit(main())
