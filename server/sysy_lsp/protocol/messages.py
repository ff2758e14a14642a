"""The types of our additions to LSP. All of these are public."""

import attrs
from cattrs import Converter
from lsprotocol import types
from pygls.protocol import default_converter

SHOW_ASM = "sysy.showAsm"
VIEW = "sysy/view"


@attrs.define
class ShowAsmArgument:
    uri: str
    range: types.Range | None = None


@attrs.define
class ViewParams:
    text_document: types.TextDocumentIdentifier
    stage: str


@attrs.define
class ViewRequest:
    id: int | str
    params: ViewParams
    method: str
    jsonrpc: str


@attrs.define
class ViewResult:
    uri: str
    version: int
    text: str
    lines: list[int | None]


@attrs.define
class ShowAsmResult(ViewResult):
    path: str


REQUEST_TYPES: dict[str, type] = {VIEW: ViewRequest}


def make_converter() -> Converter:
    converter: Converter = default_converter()  # type: ignore[no-untyped-call]
    # `lines` is long and already JSON; cattrs would visit every element.
    converter.register_unstructure_hook(ViewResult, lambda result: attrs.asdict(result, recurse=False))
    return converter
