"""Find out whether LLVM can be used here. Without it, programs still compile, but run slower."""

from functools import cache
from importlib import import_module

from sysy_compiler.diagnostics.message import Message

LLVMLITE_VERSION = "0.50"


@cache
def why_no_llvm() -> Message | None:
    """Load LLVM, and return nothing; or return a message for the user. Only workers call this."""
    try:
        version = import_module("llvmlite").__version__
        if version.split(".")[:2] == LLVMLITE_VERSION.split("."):
            import_module("sysy_compiler.llvm.optimise")
            return None
        cause = Message("llvmlite is at version {version}", version=version)
    except (ImportError, OSError, AttributeError) as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "llvmlite":
            cause = Message("llvmlite is not installed")
        else:
            cause = Message("llvmlite does not load ({error})", error=str(error).partition("\n")[0])
    return Message(
        "compiled without LLVM's passes, because {cause}. The code is right, but slower. "
        "Install llvmlite {version} with pip or, on an Intel Mac, from conda-forge",
        cause=cause,
        version=LLVMLITE_VERSION,
    )


def run_llvm(text: str) -> str:
    """The import is here so that the server can read the table without loading LLVM."""
    from sysy_compiler.llvm.optimise import optimise_module

    return optimise_module(text)
