"""Download the wheels that another machine would install.

pip picks wheels for `--platform`, but evaluates markers for the machine that it runs on. So markers are
evaluated here, those inside the wheels too, and pip gets bare requirements.
"""

import shutil
from collections.abc import Iterable
from email import message_from_bytes
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.utils import NormalizedName, canonicalize_name, parse_wheel_filename

from run_pip import pip
from targets import Target


def applies(requirement: Requirement, target: Target, extras: Iterable[str] = ()) -> bool:
    marker = requirement.marker
    return not marker or any(marker.evaluate({**target.environment, "extra": name}) for name in ("", *extras))


def without_marker(requirement: Requirement) -> str:
    return str(requirement).partition(";")[0].strip()


def download(dependencies: Iterable[str], target: Target, folder: Path) -> None:
    """Adds to `folder` all that `dependencies` need on `target`, or raises PipError."""
    wanted = [each for each in map(Requirement, dependencies) if applies(each, target)]
    while wanted:
        with TemporaryDirectory() as scratch:
            pip("download", "--dest", scratch, *target.pip_flags, *map(without_marker, wanted))
            wheels = {parse_wheel_filename(path.name)[0]: path for path in Path(scratch).iterdir()}
            overlooked = _overlooked(wanted, wheels, target)
            if not overlooked:
                for wheel in wheels.values():
                    shutil.move(wheel, folder / wheel.name)
                return
        wanted += overlooked


def _overlooked(
    wanted: list[Requirement], wheels: dict[NormalizedName, Path], target: Target
) -> list[Requirement]:
    """What the wheels need on the target under a marker, and pip has not been told."""
    reached = list(wanted)
    overlooked: list[Requirement] = []
    for requirement in reached:
        for need in _needs(wheels[canonicalize_name(requirement.name)]):
            if need not in reached and applies(need, target, requirement.extras):
                (overlooked if need.marker else reached).append(need)
    return overlooked


def _needs(wheel: Path) -> list[Requirement]:
    with ZipFile(wheel) as archive:
        name = min((name for name in archive.namelist() if name.endswith(".dist-info/METADATA")), key=len)
        return list(map(Requirement, message_from_bytes(archive.read(name)).get_all("Requires-Dist", [])))
