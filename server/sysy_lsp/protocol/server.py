"""What the server knows: the open documents, and what follows when one changes."""

import asyncio
from contextlib import AbstractContextManager
from functools import cached_property, partial
from importlib.metadata import version
from typing import Any

from lsprotocol import types
from psutil import pid_exists
from pygls.capabilities import get_capability  # type: ignore[attr-defined]
from pygls.exceptions import FeatureRequestError, JsonRpcException, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer

from sysy_compiler.diagnostics.checks import DEFAULT_CHECKS, Checks
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.options import Level
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_lsp.language import choose_language, current_language
from sysy_lsp.protocol.documents.assembly_files import AssemblyFiles, file_name
from sysy_lsp.protocol.documents.charts import Charts
from sysy_lsp.protocol.documents.compilation import BuiltView, Compilation, describe_error
from sysy_lsp.protocol.documents.diagnostics import to_diagnostics
from sysy_lsp.protocol.documents.dialects import Dialects
from sysy_lsp.protocol.documents.document import Document
from sysy_lsp.protocol.documents.pacer import Pacer
from sysy_lsp.protocol.documents.saved import SavedText
from sysy_lsp.protocol.wire.connection import Connection
from sysy_lsp.protocol.wire.enumerations import tolerant_converter
from sysy_lsp.protocol.wire.positions import Columns
from sysy_lsp.protocol.wire.progress import Measure, progress

_REMEMBERED_COMPLAINTS = 100


class Server(LanguageServer):
    protocol: Connection

    def __init__(self, distributor: Distributor) -> None:
        super().__init__(
            "sysy-lsp", version("sysy-lsp"), protocol_cls=Connection, converter_factory=tolerant_converter
        )
        self.distributor = distributor
        self.charts = Charts(distributor)
        self.converter = self.protocol._converter
        self.pacer = Pacer()
        self.documents: dict[str, Document] = {}
        self.compilations: dict[str, Compilation] = {}
        self.assembly_files = AssemblyFiles()
        self.saved: dict[str, SavedText] = {}
        self.checks = DEFAULT_CHECKS
        self.level = Level.O2
        self.editor_language = current_language()
        self.dialects = Dialects()
        self.initial_settings: dict[str, Any] = {}
        self.editor_processes: tuple[int, ...] = ()
        self._complaints: set[Message | str] = set()
        self._openings: set[asyncio.Task[None]] = set()

    @cached_property
    def columns(self) -> Columns:
        return Columns(self.server_capabilities.position_encoding or "utf-16")

    def declared(self, capability: str) -> Any:
        """Return one of the client's capabilities, by its dotted path, or None."""
        return get_capability(self.client_capabilities, capability)

    def watch_editor(self, process: int | None) -> None:
        """Exit when this process ends. From a container or over SSH we cannot see it, so we ignore it."""
        if process is not None and 0 < process < 2**31 and pid_exists(process):
            self.editor_processes += (process,)

    def open(self, uri: str, version: int, text: str) -> None:
        self.close(uri)
        document = self.documents[uri] = Document(uri, self.pacer, self._analysed)
        self.compilations[uri] = Compilation(document, self, partial(self._assembled, uri), self.level)
        self.compilations[uri].levels_in_files = self.assembly_files.levels_of(uri)
        document.checks, document.dialect = self.checks, self.dialects.of(uri)
        document.update(version, LineIndex(text))
        self.distributor.prepare(len(text))
        opening = asyncio.create_task(self._watch_opening(document))
        self._openings.add(opening)
        opening.add_done_callback(self._openings.remove)

    def configure(self, checks: Checks) -> None:
        if checks != self.checks:
            self.checks = checks
            for document in self.documents.values():
                document.configure(checks)

    def apply_dialects(self) -> None:
        """Analyse again each document whose dialect has changed."""
        changed = [each for each in self.documents.values() if each.dialect is not self.dialects.of(each.uri)]
        for document in changed:
            document.read_as(self.dialects.of(document.uri))
            if saved := self.saved.get(document.uri):
                self.saved[document.uri] = SavedText(document.uri, saved.text, document.dialect)
        if changed:
            self.refresh_lenses()
            if self.declared("workspace.semantic_tokens.refresh_support"):
                self.workspace_semantic_tokens_refresh(None)
            if self.declared("workspace.inlay_hint.refresh_support"):
                self.workspace_inlay_hint_refresh(None)

    def choose_level(self, level: Level) -> None:
        if level is not self.level:
            self.level = level
            for compilation in self.compilations.values():
                compilation.level = level
                compilation.refresh()
            if self.compilations:
                self.refresh_lenses()

    def choose_language(self, language: str) -> None:
        """The editor keeps diagnostics and lenses as text, so it gets them again."""
        if language != current_language():
            choose_language(language)
            for document in self.documents.values():
                document.configure(self.checks)
            if self.documents:
                self.refresh_lenses()

    def refresh_lenses(self) -> None:
        if self.declared("workspace.code_lens.refresh_support"):
            self.workspace_code_lens_refresh(None)

    def close(self, uri: str) -> None:
        if uri in self.documents:
            self.documents.pop(uri).close()
            self.compilations.pop(uri).refresh()
            self.saved.pop(uri, None)

    def document(self, uri: str) -> Document:
        if uri not in self.documents:
            raise JsonRpcInvalidParams(f"{uri} is not open")
        return self.documents[uri]

    def newest_assembly(self, uri: str) -> BuiltView | None:
        return self.compilations[uri].newest_assembly if uri in self.compilations else None

    def report_server_error(self, error: Exception, source: object) -> None:
        if source is not FeatureRequestError:  # which its response names
            self.report_fault(error)

    def report_fault(self, error: BaseException) -> None:
        named = error.message if isinstance(error, JsonRpcException) else describe_error(error)
        self.tell_once(Message("bug in the server, which carries on: {error}", error=named))

    def complain(self, uri: str, message: Message) -> None:
        """Tell the user of a fault of ours, once, though each keystroke may meet it again."""
        self.tell_once(Message("{file}: {message}", file=file_name(uri), message=message))

    def tell_once(self, message: Message | str, kind: types.MessageType = types.MessageType.Error) -> None:
        if message not in self._complaints:
            if len(self._complaints) >= _REMEMBERED_COMPLAINTS:
                self._complaints.clear()
            self._complaints.add(message)
            self.tell(Message("sysy-lsp: {message}", message=message), kind)

    def tell(self, message: Message, kind: types.MessageType = types.MessageType.Info) -> None:
        self.window_show_message(types.ShowMessageParams(kind, str(message)))

    def log(self, message: Message) -> None:
        self.window_log_message(types.LogMessageParams(types.MessageType.Warning, str(message)))

    def working(self, title: Message, measure: Measure) -> AbstractContextManager[None]:
        return progress(self, title, measure)

    async def _watch_opening(self, document: Document) -> None:
        with self.working(Message("Checking {file}", file=file_name(document.uri)), lambda: (0, 0)):
            await document.settle()

    def _analysed(self, document: Document, failure: Exception | None) -> None:
        self.compilations[document.uri].refresh()
        found = []
        if document.latest is not None:
            every, lines = document.latest.snapshot.diagnostics(document.checks), document.lines
            takes_related = bool(self.declared("text_document.publish_diagnostics.related_information"))
            tags = self.declared("text_document.publish_diagnostics.tag_support.value_set")
            fades = types.DiagnosticTag.Unnecessary in (tags or ())
            found = to_diagnostics(every, lines, document.uri, self.columns, takes_related, fades)
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(document.uri, found, version=document.version)
        )
        if failure is not None:
            bug = Message("compiler bug while checking: {error}", error=describe_error(failure))
            self.complain(document.uri, bug)

    def _assembled(self, uri: str, built: BuiltView) -> None:
        view = built.view
        if view.shortfall:
            self.tell_once(view.shortfall, types.MessageType.Warning)
        if uri in self.saved:
            self.saved[uri].offer(built)
        if built.level is self.level:
            self.refresh_lenses()
        try:
            self.assembly_files.keep_current(uri, view, built.level)
        except OSError as error:
            self.complain(uri, Message("cannot update the assembly file: {why}", why=error.strerror))
