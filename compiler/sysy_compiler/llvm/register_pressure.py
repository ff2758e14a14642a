"""Tell a function with so many variables in use at once that they had better stay in memory.

As values, each would be live over much of the function, and allocating registers would take quadratic time.
"""

from sysy_compiler.tuples.ir import Function, Operand

MOST_IN_USE = 1000


def is_crowded(function: Function) -> bool:
    """A variable is in use from its first mention to its last. The count is the mean over the tuples."""
    if len(function.variables) <= MOST_IN_USE:
        return False
    first: dict[Operand | None, int] = dict.fromkeys(function.parameters, 0)
    last: dict[Operand | None, int] = {}
    for index, quad in enumerate(function.quads):
        for operand in quad.dest, *quad.args:
            first.setdefault(operand, index)
            last[operand] = index
    spans = sum(last[variable] - first[variable] for variable in function.variables if variable in last)
    return spans > MOST_IN_USE * len(function.quads)
