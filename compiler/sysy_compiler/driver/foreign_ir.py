"""From another compiler's LLVM IR to RV64 assembly, in a process of its own: LLVM may abort, or hang."""

import pickle
import re
import subprocess
import sys

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.llvm.foreign.results import IRError as IRError
from sysy_compiler.llvm.foreign.results import Translation as Translation
from sysy_compiler.machine.channel import MachineError
from sysy_compiler.machine.children import start_child

MOST_SECONDS = 120.0

_COMMAND = (sys.executable, "-P", "-m", "sysy_compiler.llvm.foreign.process")
_LAST_WORDS = re.compile(r"(?:LLVM ERROR|error): (.{1,200})")


def translate_ir(text: str, seconds: float = MOST_SECONDS) -> Translation:
    """Raises `IRError` if the IR is at fault, and `MachineError` if LLVM is not installed."""
    # In a session of its own, Ctrl-C is ours to handle.
    with start_child([*_COMMAND, str(seconds)], subprocess.PIPE, new_session=True) as child:
        try:
            reply, said = child.communicate(text.encode(errors="surrogateescape"), seconds)
        except subprocess.TimeoutExpired:
            late = Message("LLVM did not finish compiling this module in {seconds:g} s", seconds=seconds)
            raise IRError(late) from None
        finally:
            child.kill()
    if child.returncode:
        if words := _LAST_WORDS.search(said.decode(errors="replace")):
            raise IRError(Message("LLVM cannot compile this module: {reason}", reason=words[1].strip()))
        raise IRError(Message("LLVM crashed on this module, with status {status}", status=child.returncode))
    match pickle.loads(reply):
        case Translation() as translation:
            return translation
        case IRError() as error:
            raise error
        case missing:
            raise MachineError(missing)
