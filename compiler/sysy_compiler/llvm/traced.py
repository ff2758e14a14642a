"""A program that optimises the module on its standard input, and tells what each of LLVM's passes made of it.

It writes the module as LLVM spells it to standard output. LLVM writes the rest to standard error.
"""

import sys

from sysy_compiler.llvm.optimise import optimise_module, print_after_each_pass, respell_module


def main() -> None:
    text = sys.stdin.buffer.read().decode()
    sys.stdout.buffer.write(respell_module(text).encode())
    print_after_each_pass()
    optimise_module(text)


if __name__ == "__main__":
    main()
