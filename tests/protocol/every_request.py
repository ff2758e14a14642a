"""Parameters for every request in the server's own table. A new field that is not known here raises."""

import attrs
from lsprotocol import types

from sysy_compiler.driver.table import STAGES
from sysy_lsp.ide.graphs.kinds import GraphKind
from sysy_lsp.protocol.handlers.commands import COMMANDS
from sysy_lsp.protocol.handlers.table import FEATURES
from sysy_lsp.protocol.wire.messages import REQUEST_TYPES

_NEW_NAMES = ["fresh_name", "fresh_name", "fresh_name", "i", "main", "getint", "while", "", "9", "中", "a b"]


def _message_type(method):
    return REQUEST_TYPES.get(method) or types.METHOD_TO_TYPES[method][0]


REQUESTS = [
    feature.method
    for feature in FEATURES
    if hasattr(_message_type(feature.method), "id") and feature.method != types.INITIALIZE
]


def parameters(method, uri, start, end, rng):
    """At the position `start`, or for the range from there to `end`."""
    span = {"start": start, "end": end}
    values = {
        "textDocument": {"uri": uri},
        "position": start,
        "range": span,
        "context": {"diagnostics": [], "includeDeclaration": rng.random() < 0.5},
        "options": {"tabSize": rng.choice([0, 2, 4, 99]), "insertSpaces": rng.random() < 0.8},
        "text": rng.choice(["int main() { return 1; }", "int main( {", ""]),
        "newName": rng.choice(_NEW_NAMES),
        "stage": rng.choice(list(STAGES)),
        "kind": rng.choice(list(GraphKind)).value,
        "command": rng.choice(list(COMMANDS)),
    }
    argument = {"uri": uri, "range": span, "dialect": "sysu"}
    found = {"arguments": [argument]} if method == types.WORKSPACE_EXECUTE_COMMAND else {}
    for field in attrs.fields(attrs.fields(attrs.resolve_types(_message_type(method))).params.type):
        if field.default is attrs.NOTHING:
            first, *rest = field.name.split("_")
            name = first + "".join(map(str.title, rest))
            found[name] = values[name]
    return found
