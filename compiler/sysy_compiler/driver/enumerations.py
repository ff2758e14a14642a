"""A process of our own may tune Python's enumerations, which the compiler uses everywhere."""

import enum


def speed_up_enumerations() -> None:
    """Drop a hook that makes each `Op.ADD` five times as slow. Members do not need it, and 3.12 lacks it."""
    if "__getattr__" in vars(enum.EnumType):
        delattr(enum.EnumType, "__getattr__")
