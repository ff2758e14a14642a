"""The courses' dialects. Each is a row of features that it adds to SysY 2022, over the one grammar."""

import re
from enum import Enum, auto
from pathlib import PurePath


class Feature(Enum):
    FOR = auto()
    PRINTF = auto()
    STATIC = auto()
    CHAR = auto()
    """The type, its literals, strings as initialisers, and `getchar`."""
    DIRECTIVES = auto()
    """`#include <sysy/sylib.h>` and `#define NAME number`."""


class Dialect(Enum):
    """The values are the names that users write."""

    SYSY = "sysy2022"
    BUAA = "buaa"
    SYSU = "sysu"

    __hash__ = object.__hash__  # Enum's own is a Python call, and the parser looks a dialect up for each item

    def has(self, feature: Feature) -> bool:
        return feature in _FEATURES[self]


_FEATURES: dict[Dialect, tuple[Feature, ...]] = {
    Dialect.SYSY: (),
    Dialect.BUAA: (Feature.FOR, Feature.PRINTF, Feature.STATIC, Feature.CHAR),
    Dialect.SYSU: (Feature.DIRECTIVES,),
}

_FILE_NAMES = {Dialect.BUAA: r"testfile\d*\.txt", Dialect.SYSU: r".+\.sysu\.c"}


def dialect_of(path: PurePath | str) -> Dialect:
    """The dialect of the course that names its programs in this way, or else SysY 2022."""
    name = PurePath(path).name
    return next((each for each, form in _FILE_NAMES.items() if re.fullmatch(form, name)), Dialect.SYSY)


def dialect_with(feature: Feature) -> Dialect:
    return next(each for each in Dialect if each.has(feature))
