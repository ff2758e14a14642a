"""The parts of SysY that a program can do without, for a compiler that is only half built."""

from enum import Flag, auto


class Feature(Flag):
    FLOATS = auto()
    ARRAYS = auto()
    CALLS = auto()
    """Functions other than `main`. Every program calls the runtime library, to read and to print."""
    GLOBALS = auto()
    LOOPS = auto()


ALL_FEATURES = ~Feature(0)
INTEGER_FEATURES = ~Feature.FLOATS
