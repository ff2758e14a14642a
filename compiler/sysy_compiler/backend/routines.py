"""The loops that fill and copy arrays. A program carries those that it calls, and needs no C library."""

from sysy_compiler.target.registers import NUMBERS, mask_of

FILL, COPY, MOVE = "sysy.fill", "sysy.copy", "sysy.move"
CLOBBERS = mask_of(NUMBERS[name] for name in ("ra", "a0", "a1", "a2", "t0", "t1", "t2", "t3", "t4", "t6"))


def _loop(label: str, size: int, body: list[str], pointers: tuple[str, ...]) -> list[str]:
    """Run `body` while `size` bytes are left between a0 and the end in a2."""
    return [
        f"addi t0, a2, -{size}",
        f"bltu t0, a0, {label}.end",
        f"{label}:",
        *body,
        *(f"addi {pointer}, {pointer}, {size}" for pointer in pointers),
        f"bgeu t0, a0, {label}",
        f"{label}.end:",
    ]


def _fill() -> list[str]:
    """Fill a2 bytes at a0 with the pattern in a1."""
    label = f".L{FILL}"
    return [
        "add a2, a0, a2",
        "andi t0, a0, 4",
        f"beq t0, zero, {label}.aligned",
        f"beq a0, a2, {label}.aligned",
        "sw a1, 0(a0)",
        "addi a0, a0, 4",
        f"{label}.aligned:",
        *_loop(f"{label}.bulk", 128, [f"sd a1, {at}(a0)" for at in range(0, 128, 8)], ("a0",)),
        *_loop(f"{label}.pairs", 16, ["sd a1, 0(a0)", "sd a1, 8(a0)"], ("a0",)),
        *_loop(f"{label}.words", 4, ["sw a1, 0(a0)"], ("a0",)),
        "ret",
    ]


def _transfer(load: str, store: str, size: int) -> list[str]:
    return [
        f"{op} t{n + 1}, {(group + n) * size}({pointer})"
        for group in (0, 4)
        for op, pointer in ((load, "a1"), (store, "a0"))
        for n in range(4)
    ]


def _copy(name: str = COPY) -> list[str]:
    """Copy a2 bytes from a1 to a0, lowest first."""
    label, both = f".L{name}", ("a0", "a1")
    return [
        "add a2, a0, a2",
        "or t0, a0, a1",
        "andi t0, t0, 4",
        f"bne t0, zero, {label}.aligned.end",
        *_loop(f"{label}.aligned", 64, _transfer("ld", "sd", 8), both),
        *_loop(f"{label}.bulk", 32, _transfer("lw", "sw", 4), both),
        *_loop(f"{label}.words", 4, ["lw t1, 0(a1)", "sw t1, 0(a0)"], both),
        "ret",
    ]


def _move() -> list[str]:
    """Copy a2 bytes from a1 to a0, which may overlap."""
    return [
        "sub t0, a0, a1",
        f"bltu t0, a2, .L{MOVE}.backward",
        *_copy(MOVE),
        f".L{MOVE}.backward:",
        "addi a2, a2, -4",
        "add t0, a1, a2",
        "lw t1, 0(t0)",
        "add t0, a0, a2",
        "sw t1, 0(t0)",
        f"bne a2, zero, .L{MOVE}.backward",
        "ret",
    ]


ROUTINES = {FILL: _fill, COPY: _copy, MOVE: _move}
