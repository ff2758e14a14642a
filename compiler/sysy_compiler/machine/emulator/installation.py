"""Find Unicorn's library, without loading it."""

import os
import sys
from importlib.util import find_spec

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.channel import MachineError

_FILES = {"win32": "unicorn.dll", "darwin": "libunicorn.2.dylib"}


def find_unicorn() -> str:
    """Raises `MachineError`, which says what to do, if it is not installed."""
    package = find_spec("unicorn")
    if package is None or not package.submodule_search_locations:
        raise MachineError(
            Message(
                'the Python package `unicorn` is not installed; `pip install "unicorn==2.1.*"` gets it. '
                "Windows on ARM has none, so there, use WSL or the x64 build of Python"
            )
        )
    parts = package.submodule_search_locations[0], "lib", _FILES.get(sys.platform, "libunicorn.so.2")
    path = os.path.join(*parts)  # noqa: PTH118 - pathlib would slow every start
    # A system's package keeps the library with the system's others.
    return path if os.access(path, os.F_OK) else parts[-1]
