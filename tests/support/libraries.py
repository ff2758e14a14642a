"""Marks for what needs a library that some platforms lack: see docs/getting-started.md."""

from importlib.util import find_spec

import pytest

HAS_LLVM, HAS_UNICORN = bool(find_spec("llvmlite")), bool(find_spec("unicorn"))
NO_UNICORN = "needs the Python package unicorn"
needs_llvm = pytest.mark.skipif(not HAS_LLVM, reason="needs the Python package llvmlite")
needs_unicorn = pytest.mark.skipif(not HAS_UNICORN, reason=NO_UNICORN)
