"""Check, against the package index, that the markers in pyproject.toml are exact.

On each platform, with the oldest and the newest Python, all that pip would install must have a wheel, and
what a marker leaves out must have none.
"""

import sys
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement

from declared import DEPENDENCIES, PYTHONS
from download import applies, download, without_marker
from run_pip import PipError
from targets import PLATFORMS, Target


def left_out(dependencies: Sequence[str], target: Target) -> list[Requirement]:
    return [each for each in map(Requirement, dependencies) if not applies(each, target)]


def faults(dependencies: Sequence[str], target: Target) -> list[str]:
    found = []
    with TemporaryDirectory() as folder:
        try:
            download(dependencies, target, Path(folder))
        except PipError as error:
            return [str(error)]
        for gap in left_out(dependencies, target):
            try:
                download([without_marker(gap)], target, Path(folder))
                found.append(f"{gap.name} has a wheel, so its marker should admit this target")
            except PipError as error:
                if f"No matching distribution found for {gap.name}" not in str(error):
                    found.append(str(error))
    return found


def main() -> int:
    failed = False
    for platform, python in product(PLATFORMS, (PYTHONS[0], PYTHONS[-1])):
        target = Target(platform, python)
        gaps = " and ".join(gap.name for gap in left_out(DEPENDENCIES, target))
        found = faults(DEPENDENCIES, target)
        print(f"{target}:", "\n".join(found) or (f"all but {gaps}" if gaps else "all"), flush=True)
        failed |= bool(found)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
