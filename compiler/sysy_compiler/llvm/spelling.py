"""How LLVM's text spells our types, constants and names."""

import struct

from sysy_compiler.semantics.values import Contents, Type, element_count
from sysy_compiler.syntax.tree import Scalar

TRIPLE = "riscv64-unknown-linux-gnu"
DATA_LAYOUT = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"

MAX_NAME = 64
"""LLVM refuses long local names, so only this much of the user's goes before the number."""

INT, FLOAT = "i32", "float"


def scalar_type(scalar: Scalar) -> str:
    return INT if scalar is Scalar.INT else FLOAT if scalar is Scalar.FLOAT else "void"


def result_type(scalar: Scalar) -> str:
    return "signext i32" if scalar is Scalar.INT else scalar_type(scalar)


def parameter_type(parameter: Type) -> str:
    if parameter.dimensions:
        return "ptr"
    return "i32 signext" if parameter.base is Scalar.INT else FLOAT


def row_type(array: Type) -> str:
    """Of `array[i]`."""
    sizes = array.dimensions[1:]
    return "".join(f"[{size} x " for size in sizes) + scalar_type(array.base) + "]" * len(sizes)


def storage_type(variable: Type) -> str:
    """Arrays are stored flat."""
    element = scalar_type(variable.base)
    return f"[{element_count(variable.dimensions)} x {element}]" if variable.dimensions else element


def literal(scalar: Scalar, bits: int) -> str:
    if scalar is Scalar.INT:
        return str(bits)
    # LLVM writes a float as the bits of the double of the same value.
    (number,) = struct.unpack("<f", struct.pack("<i", bits))
    return "0x" + struct.pack(">d", number).hex().upper()


def initialiser(array: Type, contents: Contents) -> str:
    if not contents:
        return "zeroinitializer"
    element = scalar_type(array.base)
    values = [f"{element} {literal(array.base, 0)}"] * element_count(array.dimensions)
    for index, bits in contents:
        values[index] = f"{element} {literal(array.base, bits)}"
    return f"[{', '.join(values)}]"


def quoted(text: bytes) -> str:
    plain = (chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:02X}" for byte in text)
    return f'"{"".join(plain)}"'


def owner_of_slot(name: str) -> str:
    """The variable that an `alloca` such as `%sum.addr.3` is for."""
    return name[1:].partition(".addr")[0]
