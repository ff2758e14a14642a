"""Find the public test programs, which live beside the project in `../shared/suites`."""

import lzma

import pytest

from support.toolchain import ROOT

SUITES = ROOT.parent / "shared" / "suites"


def suite_programs(*names):
    """The `.sy` files of the named suites, in order. Call it inside a test: it may skip."""
    for name in names:
        if not (SUITES / name).is_dir():
            pytest.skip(f"needs ../shared/suites/{name}")
    return [path for name in names for path in sorted((SUITES / name).glob("*.sy"))]


def read_beside(source, suffix):
    """The text of a program's `.in` or `.out` file, which may be packed or absent."""
    plain, packed = source.with_suffix(suffix), source.with_suffix(suffix + ".xz")
    if packed.exists():
        return lzma.decompress(packed.read_bytes()).decode()
    return plain.read_bytes().decode() if plain.exists() else ""


def as_out_file(stdout, code):
    """A run as an `.out` file records it: the output, ended by a newline, then the exit code."""
    gap = "\n" if stdout and not stdout.endswith("\n") else ""
    return f"{stdout}{gap}{code}\n"
