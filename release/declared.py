"""What pyproject.toml declares. As a script, it prints one such fact for CI."""

import argparse
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
_PYTHON = "Programming Language :: Python :: "

DEPENDENCIES: list[str] = _PROJECT["dependencies"]
PYTHONS: list[str] = [line.removeprefix(_PYTHON) for line in _PROJECT["classifiers"] if _PYTHON in line]


def lowest(requirement: str) -> str:
    """`a>=1.2,<2; marker` gives `a==1.2`, a constraint for pip."""
    name, versions = requirement.partition(";")[0].split(">=")
    return f"{name}=={versions.partition(',')[0]}"


if __name__ == "__main__":
    facts = {
        "oldest-python": PYTHONS[0],
        "newest-python": PYTHONS[-1],
        "lowest-versions": "\n".join(map(lowest, DEPENDENCIES + _PROJECT["optional-dependencies"]["test"])),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fact", choices=facts)
    print(facts[parser.parse_args().fact])
