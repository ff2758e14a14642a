"""The registers of RV64GC and their roles in the LP64D ABI. Float registers are numbered from 32."""

from collections.abc import Iterable

from sysy_compiler.diagnostics.message import Message

NAMES = (
    *("zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1"),
    *(f"a{n}" for n in range(8)),
    *(f"s{n}" for n in range(2, 12)),
    *(f"t{n}" for n in range(3, 7)),
    *(f"ft{n}" for n in range(8)),
    *("fs0", "fs1"),
    *(f"fa{n}" for n in range(8)),
    *(f"fs{n}" for n in range(2, 12)),
    *(f"ft{n}" for n in range(8, 12)),
)
NUMBERS = {name: number for number, name in enumerate(NAMES)}
FIRST_FLOAT = 32
COUNT = 64

ZERO, RA, SP = 0, 1, 2
A0, FA0 = NUMBERS["a0"], NUMBERS["fa0"]

SCRATCH, FLOAT_SCRATCH = NUMBERS["t6"], NUMBERS["ft11"]
"""Never allocated: far offsets, far jumps and moves between stack slots need them afterwards."""

STACK_ALIGNMENT = 16


def _named(prefix: str) -> tuple[int, ...]:
    return tuple(n for n, name in enumerate(NAMES) if name.rstrip("0123456789") == prefix)


def mask_of(registers: Iterable[int]) -> int:
    return sum(1 << register for register in set(registers))


INT_ARGUMENTS, FLOAT_ARGUMENTS = _named("a"), _named("fa")
CALLEE_SAVED = _named("s") + _named("fs")
CALL_CLOBBERS = mask_of((RA, *_named("t"), *_named("ft"), *INT_ARGUMENTS, *FLOAT_ARGUMENTS))

# Cheapest first. Arguments come late and backwards, to stay free for the values that want them.
INT_ORDER = (*_named("t")[:-1], *INT_ARGUMENTS[::-1], *_named("s"), RA)
FLOAT_ORDER = (*_named("ft")[:-1], *FLOAT_ARGUMENTS[::-1], *_named("fs"))


def role_of(register: int) -> Message:
    if register in CALLEE_SAVED:
        return Message("saved: it keeps its value across calls, so a function that uses it must restore it")
    if register in INT_ARGUMENTS[1:]:
        return Message("integer or pointer argument {n}; a call may change it", n=register - A0 + 1)
    if register in FLOAT_ARGUMENTS[1:]:
        return Message("float argument {n}; a call may change it", n=register - FA0 + 1)
    return {
        ZERO: Message("always zero"),
        RA: Message("return address; a call changes it"),
        SP: Message("stack pointer"),
        NUMBERS["gp"]: Message("global pointer"),
        NUMBERS["tp"]: Message("thread pointer"),
        A0: Message("integer or pointer argument 1, and the result; a call may change it"),
        FA0: Message("float argument 1, and the result; a call may change it"),
    }.get(register, Message("temporary; a call may change it"))


def place_arguments(floats: Iterable[bool]) -> list[int]:
    """Give each argument a register, or `~offset` in the stack's argument area.

    A float that finds no float register travels as an integer would.
    """
    integers, reals = list(INT_ARGUMENTS[::-1]), list(FLOAT_ARGUMENTS[::-1])
    places, offset = [], 0
    for is_float in floats:
        if is_float and reals:
            places.append(reals.pop())
        elif integers:
            places.append(integers.pop())
        else:
            places.append(~offset)
            offset += 8
    return places
