"""Fill a folder from which sysy-lsp installs with no network, on every platform and supported Python."""

import argparse
import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from declared import DEPENDENCIES, PYTHONS, ROOT
from run_pip import PipError, pip
from targets import PLATFORMS, Target


def gather(targets: list[Target], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as borrowed:
        # So that a bare Python can run this, and is left as it was.
        pip("install", "--no-user", "--target", borrowed, "packaging>=24.2")
        sys.path.insert(0, borrowed)
        from download import download

        pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
        for number, target in enumerate(targets, 1):
            print(f"{number} of {len(targets)}: {target}", flush=True)
            download(DEPENDENCIES, target, folder)
    sizes = [wheel.stat().st_size for wheel in folder.glob("*.whl")]
    print(f"The folder has {len(sizes)} wheels, {sum(sizes) / 1e6:,.0f} MB.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--platform", action="append", choices=PLATFORMS, help="only this; may be repeated")
    parser.add_argument("--python", action="append", choices=PYTHONS, help="only this; may be repeated")
    arguments = parser.parse_args()
    pairs = product(arguments.platform or PLATFORMS, arguments.python or PYTHONS)
    try:
        gather([Target(*pair) for pair in pairs], arguments.folder)
    except (PipError, OSError) as error:
        sys.exit(f"{error}\nThe folder is not complete.")
    except KeyboardInterrupt:
        sys.exit("Stopped. The folder is not complete.")


if __name__ == "__main__":
    main()
