"""What a request about a document works on: the text as it was when the request came."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from lsprotocol import types

from sysy_compiler.driver.incremental.snapshot import Snapshot
from sysy_compiler.syntax.steps import Job
from sysy_lsp.ide.formatting.edits import Edit
from sysy_lsp.protocol.server import Server

T = TypeVar("T")


class Request:
    """Its methods translate between the client's positions and the offsets of this snapshot."""

    def __init__(self, server: Server, uri: str, version: int, snapshot: Snapshot) -> None:
        self.server, self.pacer = server, server.pacer
        self.uri, self.version, self.cache = uri, version, server.documents[uri].cache
        self.snapshot, self.program, self.lines = snapshot, snapshot.program, snapshot.program.lines

    def offset(self, position: types.Position) -> int:
        return self.server.columns.offset(self.lines, position)

    def span(self, where: types.Range) -> tuple[int, int]:
        return self.server.columns.span(self.lines, where)

    def range(self, start: int, end: int) -> types.Range:
        return self.server.columns.range(self.lines, start, end)

    def json_position(self, offset: int) -> dict[str, int]:
        position = self.server.columns.position(self.lines, offset)
        return {"line": position.line, "character": position.character}

    def json_range(self, start: int, end: int) -> dict[str, object]:
        return {"start": self.json_position(start), "end": self.json_position(end)}

    def text_edits(self, edits: Iterable[Edit]) -> list[types.TextEdit]:
        return [types.TextEdit(self.range(edit.start, edit.end), edit.text) for edit in edits]

    async def within_item(self, position: types.Position, work: Callable[[int], T]) -> T:
        """Call `work` with the position's offset. In a long item, it must hold up no other reply."""
        offset = self.offset(position)
        item = self.program.item_at(offset)
        job = Job(lambda: work(offset), len(item.checked.parsed.text) if item else 0)
        return await self.pacer.reply(job.steps())


async def request_on(server: Server, uri: str) -> Request | None:
    """Wait for the analysis of the present text. Return None if it fails, or the document is not open."""
    if (document := server.documents.get(uri)) is None:
        return None
    version, snapshot = document.version, await document.snapshot()
    return None if snapshot is None else Request(server, uri, version, snapshot)
