"""Test-case reduction: make a program smaller for as long as it stays interesting.

The reducer only proposes programs. Many are not valid, and it is the caller's test that rejects those.
"""

from sysy_compiler.testing.reducer.search import reduce_program

__all__ = ["reduce_program"]
