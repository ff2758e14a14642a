"""The routines that other compilers call: some of C's, some of the courses', and some of libgcc's.

Like the rest of the library, they are written for RV64, keep off the stack, and leave `ra` alone.
"""

from sysy_compiler.machine.runtime import library
from sysy_compiler.machine.runtime.library import Service, trap
from sysy_compiler.target.machines import Target

_SPARE = 8 * library.SPARE
"""A doubleword of the shared page, through which RV32 moves a `double` between the kinds of register."""


def _copy_forward(label: str, size: int) -> str:
    """Copy a2 bytes from a1 to a0: by whole registers, and then by bytes."""
    return f"""
        mv t1, a0; li t3, {size}
        {label}.word:; bltu a2, t3, {label}.byte; ld t2, 0(a1); sd t2, 0(t1)
        add a1, a1, t3; add t1, t1, t3; sub a2, a2, t3; j {label}.word
        {label}.byte:; beq a2, zero, {label}.end; lb t2, 0(a1); sb t2, 0(t1)
        addi a1, a1, 1; addi t1, t1, 1; addi a2, a2, -1; j {label}.byte
        {label}.end:"""


def _memory_routines(size: int) -> dict[str, str]:
    spread = "; ".join(f"slli t2, a1, {n}; or a1, a1, t2" for n in (8, 16, 32) if n < 8 * size)
    return {
        "memset": f"""
            andi a1, a1, 255; {spread}; mv t1, a0; li t3, {size}
            .L.memset.word:; bltu a2, t3, .L.memset.byte
            sd a1, 0(t1); add t1, t1, t3; sub a2, a2, t3; j .L.memset.word
            .L.memset.byte:; beq a2, zero, .L.memset.end
            sb a1, 0(t1); addi t1, t1, 1; addi a2, a2, -1; j .L.memset.byte
            .L.memset.end:""",
        "memcpy": _copy_forward(".L.memcpy", size),
        # Going forward is safe unless the destination begins inside the source.
        "memmove": f"""
            sub t1, a0, a1; bgeu t1, a2, .L.memmove.forward
            .L.memmove.back:; beq a2, zero, .L.memmove.end; addi a2, a2, -1
            add t1, a1, a2; lb t2, 0(t1); add t1, a0, a2; sb t2, 0(t1); j .L.memmove.back
            .L.memmove.forward:; {_copy_forward(".L.memmove", size)}""",
    }


def _doubles(target: Target) -> dict[str, str]:
    """Code for a processor without the D extension keeps a `double` in integer registers. Ours has D."""
    if target is Target.RV64:
        first, second, result = "fmv.d.x ft0, a0", "fmv.d.x ft1, a1", "fmv.x.d a0, ft0"
    else:
        low, high = f"{_SPARE}(t0)", f"{_SPARE + 4}(t0)"
        first = f"{library.SHARED}; sw a0, {low}; sw a1, {high}; fld ft0, {low}"
        second = f"sw a2, {low}; sw a3, {high}; fld ft1, {low}"
        result = f"{library.SHARED}; fsd ft0, {low}; lw a0, {low}; lw a1, {high}"
    both = f"{first}; {second}"
    # A comparison gives -1, 0 or 1. With a NaN, it gives the one that makes the caller's test false.
    above = f"{both}; fle.d t1, ft0, ft1; flt.d t2, ft0, ft1; li a0, 1; sub a0, a0, t1; sub a0, a0, t2"
    below = f"{both}; fle.d t1, ft1, ft0; flt.d t2, ft1, ft0; add a0, t1, t2; addi a0, a0, -1"
    return {
        **{f"__{op}df3": f"{both}; f{op}.d ft0, ft0, ft1; {result}" for op in ("add", "sub", "mul", "div")},
        **{f"__{test}df2": above for test in ("eq", "ne", "lt", "le")},
        **{f"__{test}df2": below for test in ("gt", "ge")},
        "__unorddf2": f"{both}; feq.d t1, ft0, ft0; feq.d t2, ft1, ft1; and a0, t1, t2; xori a0, a0, 1",
        "__extendsfdf2": f"fcvt.d.s ft0, fa0; {result}",
        "__truncdfsf2": f"{first}; fcvt.s.d fa0, ft0",
        "__floatsidf": f"fcvt.d.w ft0, a0; {result}",
        "__floatunsidf": f"fcvt.d.wu ft0, a0; {result}",
        "__fixdfsi": f"{first}; fcvt.w.d a0, ft0, rtz",
        "__fixunsdfsi": f"{first}; fcvt.wu.d a0, ft0, rtz",
    }


def _integers(target: Target) -> dict[str, str]:
    """For code without the M extension, and for 64-bit numbers on RV32, each in a pair of registers."""
    operations = {"mul": "mul", "div": "div", "udiv": "divu", "mod": "rem", "umod": "remu"}
    suffix = "w" if target is Target.RV64 else ""
    routines = {f"__{name}si3": f"{op}{suffix} a0, a0, a1" for name, op in operations.items()}
    if target is Target.RV64:
        return routines | {f"__{name}di3": f"{op} a0, a0, a1" for name, op in operations.items()}
    result = f"lw a0, {8 * library.RESULT}(t0); lw a1, {8 * library.RESULT + 4}(t0)"
    return routines | {
        f"__{name}di3": f"{library.SHARED}; li a4, {index}; {trap(Service.LONG, 5)}; {result}"
        for index, name in enumerate(library.LONG_OPERATIONS)
    }


def routines(target: Target) -> dict[str, str]:
    """The body of each, by name, without its `ret`."""
    return {
        **_memory_routines(target.bytes),
        "putstr": library.PUT_STRING,
        **_doubles(target),
        **_integers(target),
    }
