"""The two machines that assembly may be written for."""

from enum import Enum


class Target(Enum):
    """The value is the name that `--target` takes. Both pass floats in float registers."""

    RV64 = "rv64"
    RV32 = "rv32"

    @property
    def bits(self) -> int:
        """The width of an integer register and of an address, which RISC-V calls XLEN."""
        return 64 if self is Target.RV64 else 32

    @property
    def bytes(self) -> int:
        return self.bits // 8
