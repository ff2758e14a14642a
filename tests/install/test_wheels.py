"""Downloading for another machine, from a folder of made-up wheels."""

import os
from zipfile import ZipFile

import pytest

from check_wheels import faults
from download import download
from targets import Target

WHEELS = {
    "top-1-py3-none-any": ["middle", "unwanted; extra == 'more'"],
    "middle-1-py3-none-any": ["native<2; platform_machine == 'ARM64'"],
    "native-1-cp312-cp312-win_arm64": [],
    "native-2-cp312-cp312-win_arm64": [],
}


@pytest.fixture(autouse=True)
def index(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("index")
    for stem, needs in WHEELS.items():
        name, version, tag = stem.split("-", 2)
        fields = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
        fields += [f"Requires-Dist: {need}" for need in needs]
        with ZipFile(folder / f"{stem}.whl", "w") as wheel:
            wheel.writestr(f"{name}-{version}.dist-info/METADATA", "\n".join(fields))
            wheel.writestr(f"{name}-{version}.dist-info/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}\n")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", folder.as_uri())


def test_markers_inside_wheels_are_evaluated_for_the_target(tmp_path):
    download(["top", "absent; sys_platform == 'linux'"], Target("windows-arm64", "3.12"), tmp_path)
    assert {wheel.stem for wheel in tmp_path.iterdir()} == set(list(WHEELS)[:3])


def test_a_missing_wheel_is_found_however_deep():
    [fault] = faults(["top"], Target("windows-arm64", "3.13"))
    assert "No matching distribution found for native" in fault


def test_a_marker_may_leave_out_only_what_has_no_wheel():
    dependencies = ["native; sys_platform == 'linux'"]
    assert faults(dependencies, Target("windows-x64", "3.12")) == []
    [fault] = faults(dependencies, Target("windows-arm64", "3.12"))
    assert "native has a wheel" in fault
