"""LSP's enumerations grow, so a client may send a value that is newer than this server.

The specification says to ignore such a value, and to keep it unchanged in whatever is sent back.
"""

from enum import Enum
from typing import Any

from lsprotocol import types
from pygls.protocol import default_converter


def tolerant_converter() -> Any:
    """A converter between JSON and lsprotocol's types. An unknown value stays a plain string or number."""
    converter = default_converter()  # type: ignore[no-untyped-call]
    for each in vars(types).values():
        if isinstance(each, type) and issubclass(each, Enum):
            converter.register_structure_hook(each, _read)
            converter.register_unstructure_hook(each, _write)
    return converter


def _read(value: object, enumeration: type[Enum]) -> object:
    try:
        return enumeration(value)
    except ValueError:
        if isinstance(value, str | int):
            return value
        raise


def _write(value: object) -> object:
    return value.value if isinstance(value, Enum) else value
