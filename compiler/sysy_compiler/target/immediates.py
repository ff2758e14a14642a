"""Numbers as instructions hold them."""


def signed(value: int, width: int) -> int:
    """The low `width` bits, read in two's complement."""
    half = 1 << (width - 1)
    return (value + half) % (half * 2) - half


def fits(value: int) -> bool:
    """Whether it can be the 12-bit immediate of an instruction."""
    return -2048 <= value < 2048
