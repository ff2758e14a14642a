import subprocess
import sys

from sysy_compiler.machine.children import start_child


def test_the_child_is_the_interpreter_itself_and_in_our_environment():
    script = "import os, sys; print(os.getpid(), ascii(sys.prefix))"
    child = start_child([sys.executable, "-c", script], subprocess.DEVNULL)
    assert child.communicate(timeout=60)[0].decode().strip() == f"{child.pid} {sys.prefix!a}"
