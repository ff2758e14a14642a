"""Long lists as JSON, written in steps. The library's converter is slower, and cannot pause."""

import json
from collections.abc import Iterable
from itertools import islice

from sysy_compiler.syntax.steps import Steps
from sysy_lsp.protocol.wire.messages import Encoded

_ELEMENTS_PER_STEP = 32


def json_inside(value: object) -> bytes:
    """Return the JSON of a string, list or object, without the marks at its two ends."""
    return json.dumps(value, separators=(",", ":"))[1:-1].encode()


def json_list(elements: Iterable[object]) -> Steps[Encoded]:
    remaining, parts = iter(elements), []
    while batch := list(islice(remaining, _ELEMENTS_PER_STEP)):
        parts.append(json_inside(batch))
        yield
    return Encoded([b"[", b",".join(parts), b"]"])
