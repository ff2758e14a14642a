"""Compare our assembler with GNU as and ld, on what gcc and clang make of SysY programs.

    python benchmarks/encoding.py [--keep DIR] FOLDER…

Each program is compiled twelve ways: by both compilers, at -O0, -O2 and -O3, for RV64 and RV32.
"""

import argparse
import subprocess
import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "tests"))

from support.gnu_assembler import difference  # noqa: E402
from sysy_compiler.machine.assembler.errors import AssemblyError  # noqa: E402
from sysy_compiler.target.machines import Target  # noqa: E402

RV32_FLAGS = {
    "gcc": ["-march=rv32gc", "-mabi=ilp32d"],
    "clang": ["-march=rv32gc", "-mabi=ilp32d", "--target=riscv32-linux-gnu", "-mtune=sifive-e76"],
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--keep", type=Path, help="keep the assembly here, and use what is already there")
    arguments = parser.parse_args()
    sources = [source for folder in arguments.folders for source in sorted(folder.glob("*.sy"))]
    failures = 0
    with TemporaryDirectory() as scratch:
        for compiler, level, target in product(RV32_FLAGS, ("O0", "O2", "O3"), Target):
            folder = (arguments.keep or Path(scratch)) / f"{compiler}-{level}-{target.value}"
            folder.mkdir(parents=True, exist_ok=True)
            flags = [f"-{level}", *(RV32_FLAGS[compiler] if target is Target.RV32 else [])]
            equal = 0
            for source in sources:
                assembly = folder / f"{source.stem}.s"
                if not (arguments.keep and assembly.exists()):
                    subprocess.run([HERE / "as-c", compiler, source, assembly, *flags], check=True)
                try:
                    found = difference(assembly.read_text(encoding="utf-8"), target, Path(scratch))
                except (AssemblyError, AssertionError) as error:
                    found = error
                if found:
                    print(f"{assembly}: {found}")
                equal += not found
            print(f"{folder.name}: {equal} of {len(sources)} are equal", flush=True)
            failures += len(sources) - equal
    return 1 if failures or not sources else 0


if __name__ == "__main__":
    sys.exit(main())
