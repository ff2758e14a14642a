"""The process that translates one module. It reads the text, and writes a pickled result or error."""

import faulthandler
import os
import pickle
import sys

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.llvm.foreign.results import IRError, Translation
from sysy_compiler.llvm.loading import LLVMLITE_VERSION, why_no_llvm


def _as_text(data: bytes) -> str:
    """A byte that is not UTF-8 is written as LLVM's strings escape it, so a string keeps its bytes."""
    text = data.decode(errors="surrogateescape")
    return text.translate({0xDC00 + byte: f"\\{byte:02X}" for byte in range(128, 256)})


def _translate(text: str) -> Translation | IRError | Message:
    """A bare message says that LLVM is missing, which is no fault of the IR."""
    if why_no_llvm():
        return Message("running LLVM IR needs llvmlite {version}; install it", version=LLVMLITE_VERSION)
    from sysy_compiler.llvm.foreign.codegen import generate_code

    try:
        return generate_code(text)
    except IRError as error:
        return error
    except (RuntimeError, UnicodeError) as error:
        reason = str(error).strip().split("\n")[:2]
        return IRError(Message("LLVM cannot compile this module: {reason}", reason=": ".join(reason)))


def main() -> None:
    # The parent stops this process sooner, unless the parent itself has been killed.
    faulthandler.dump_traceback_later(2 * float(sys.argv[1]), exit=True)
    with os.fdopen(os.dup(1), "wb") as reply:
        os.dup2(2, 1)  # Whatever LLVM prints stays out of the reply.
        pickle.dump(_translate(_as_text(sys.stdin.buffer.read())), reply)


if __name__ == "__main__":
    main()
