"""Where pip leaves a library out. release/check_wheels.py holds the same markers against the index."""

import pytest
from packaging.requirements import Requirement

from check_wheels import left_out
from declared import DEPENDENCIES, PYTHONS, lowest
from targets import PLATFORMS, Target

BOTH = ["llvmlite", "unicorn"]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_documented_gaps_are_the_only_ones(platform):
    gaps = {
        "macos-x64": {python: ["llvmlite"] for python in PYTHONS},
        "windows-arm64": {python: BOTH if python in ("3.11", "3.15") else ["unicorn"] for python in PYTHONS},
    }
    for python in PYTHONS:
        found = [gap.name for gap in left_out(DEPENDENCIES, Target(platform, python))]
        assert found == gaps.get(platform, {}).get(python, []), python


@pytest.mark.parametrize(
    ("differences", "gaps"),
    [
        ({"python_version": f"3.{int(PYTHONS[-1][2:]) + 1}"}, ["llvmlite"]),
        ({"platform_machine": "i686"}, ["llvmlite"]),
        ({"sys_platform": "win32", "platform_machine": "x86"}, ["llvmlite"]),
        ({"platform_machine": "armv7l"}, BOTH),
        ({"platform_machine": "riscv64"}, BOTH),
        ({"platform_machine": "loongarch64"}, BOTH),
        ({"sys_platform": "freebsd14", "platform_machine": "amd64"}, BOTH),
        ({"sys_platform": "cygwin"}, BOTH),
        ({"implementation_name": "pypy"}, BOTH),
    ],
)
def test_other_machines_build_nothing(differences, gaps):
    environment = Target("linux-x64", PYTHONS[0]).environment | differences
    marked = [each for each in map(Requirement, DEPENDENCIES) if each.marker]
    assert [each.name for each in marked if not each.marker.evaluate(environment)] == gaps


@pytest.mark.parametrize(
    ("requirement", "constraint"),
    [("a>=1", "a==1"), ("a-b>=1.2,<2", "a-b==1.2"), ("a>=0.5; python_version >= '3.12'", "a==0.5")],
)
def test_the_lowest_version(requirement, constraint):
    assert lowest(requirement) == constraint
