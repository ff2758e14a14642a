"""Find out whether LLVM can be used here. Without it, programs still compile, but run slower."""

from functools import cache
from importlib import import_module

LLVMLITE_VERSION = "0.50"


@cache
def why_no_llvm() -> str:
    """Load LLVM, and return nothing; or return a message for the user. Only workers call this."""
    try:
        version = import_module("llvmlite").__version__
        if version.split(".")[:2] == LLVMLITE_VERSION.split("."):
            import_module("sysy_compiler.llvm.optimise")
            return ""
        cause = f"llvmlite is at version {version}"
    except (ImportError, OSError, AttributeError) as error:
        is_absent = isinstance(error, ModuleNotFoundError) and error.name == "llvmlite"
        first_line = str(error).partition("\n")[0]
        cause = "llvmlite is not installed" if is_absent else f"llvmlite does not load ({first_line})"
    return (
        f"compiled without LLVM's passes, because {cause}. The code is right, but slower. "
        f"Install llvmlite {LLVMLITE_VERSION} with pip or, on an Intel Mac, from conda-forge"
    )


def run_llvm(text: str) -> str:
    """The import is here so that the server can read the table without loading LLVM."""
    from sysy_compiler.llvm.optimise import optimise_module

    return optimise_module(text)
