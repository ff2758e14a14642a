"""The instructions of Zba and Zbb, which Unicorn lacks, written with those of the base set.

    sh2add a0, a1, a0    →    slli X, a1, 2
                              add  a0, X, a0

In an expansion, `d` is the result, `a` and `b` are the sources, `i` is the immediate, and `X` and `Y` are
borrowed registers. `d` may be `a` or `b`, so nothing writes it until both have been read.
"""

from array import array
from functools import cache

from sysy_compiler.target.encodings import encodings
from sysy_compiler.target.machines import Target

_TELLING_BITS = 0xFC00707F
"""These bits are enough to tell each of the instructions from all of the base set."""
_LOW_HALF = "slli X X 32; srli X X 32"
_BELOW_LOWEST_ONE = "addi X a -1; xori Y a -1; and X X Y"
_COUNT_ONES = "addi Y zero 0; beq X zero 20; addi d X -1; and X X d; addi Y Y 1; jal zero -16; addi d Y 0"


def _count_shifts(start: int, step: int) -> str:
    """Add `step` to `start` once for each bit of X up to its highest one."""
    return f"addi Y zero {start}; beq X zero 16; srli X X 1; addi Y Y {step}; jal zero -12; addi d Y 0"


def _choose(comparison: str) -> str:
    """Take `a` if the comparison holds, and else `b`."""
    return f"{comparison}; sub X zero X; xor Y a b; and X X Y; xor d b X"


def _rotate(toward: str, away: str, amount: str) -> str:
    return f"sub X zero {amount}; {away} X a X; {toward} Y a {amount}; or d X Y"


def _by_byte(step: str, bits: int) -> str:
    """Build Y from its top, out of the byte of X at each shift. `step` leaves the next byte in `d`."""
    steps = (
        f"{step.format(up=up, down=bits - 8 - up)}; andi d d 255; slli Y Y 8; or Y Y d"
        for up in range(0, bits, 8)
    )
    return f"addi X a 0; {'; '.join(steps)}; addi d Y 0"


@cache
def expansions(target: Target) -> dict[str, str]:
    """By mnemonic."""
    bits = target.bits
    table = {
        **{f"sh{n}add": f"slli X a {n}; add d X b" for n in (1, 2, 3)},
        **{f"sh{n}add.uw": f"slli X a 32; srli X X {32 - n}; add d X b" for n in (1, 2, 3)},
        "add.uw": "slli X a 32; srli X X 32; add d X b",
        "slli.uw": "slli X a 32; srli X X 32; slli d X i",
        "andn": "xori X b -1; and d a X",
        "orn": "xori X b -1; or d a X",
        "xnor": "xori X b -1; xor d a X",
        "min": _choose("slt X a b"),
        "minu": _choose("sltu X a b"),
        "max": _choose("slt X b a"),
        "maxu": _choose("sltu X b a"),
        "sext.b": f"slli X a {bits - 8}; srai d X {bits - 8}",
        "sext.h": f"slli X a {bits - 16}; srai d X {bits - 16}",
        "zext.h": f"slli X a {bits - 16}; srli d X {bits - 16}",
        "rol": _rotate("sll", "srl", "b"),
        "ror": _rotate("srl", "sll", "b"),
        "rolw": _rotate("sllw", "srlw", "b"),
        "rorw": _rotate("srlw", "sllw", "b"),
        "rori": f"addi Y zero i; {_rotate('srl', 'sll', 'Y')}",
        "roriw": f"addi Y zero i; {_rotate('srlw', 'sllw', 'Y')}",
        "clz": f"addi X a 0; {_count_shifts(bits, -1)}",
        "clzw": f"addi X a 0; {_LOW_HALF}; {_count_shifts(32, -1)}",
        "ctz": f"{_BELOW_LOWEST_ONE}; {_count_shifts(0, 1)}",
        "ctzw": f"{_BELOW_LOWEST_ONE}; {_LOW_HALF}; {_count_shifts(0, 1)}",
        "cpop": f"addi X a 0; {_COUNT_ONES}",
        "cpopw": f"addi X a 0; {_LOW_HALF}; {_COUNT_ONES}",
        "rev8": _by_byte("srli d X {up}", bits),
        "orc.b": _by_byte("srli d X {down}; andi d d 255; sltu d zero d; sub d zero d", bits),
    }
    return {mnemonic: text for mnemonic, text in table.items() if mnemonic in encodings(target)}


def may_need_expansion(text: bytes, target: Target) -> bool:
    """A quick test that decodes nothing. After a compressed instruction, a word may lie at any even place."""
    wanted = {encodings(target)[mnemonic].bits & _TELLING_BITS for mnemonic in expansions(target)}
    words = {*array("I", text[: len(text) & ~3]), *array("I", text[2:][: len(text) - 2 & ~3])}
    return any(word & _TELLING_BITS in wanted for word in words)
