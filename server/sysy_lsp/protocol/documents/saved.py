"""A document's text as it was saved, and its assembly, to which the unsaved edits are compared."""

from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.driver.options import Level
from sysy_lsp.protocol.documents.compilation import ASSEMBLY, BuiltView, Compilation, Host
from sysy_lsp.protocol.documents.document import Document


class SavedText:
    def __init__(self, uri: str, text: str, dialect: Dialect) -> None:
        self.uri, self.text, self.dialect = uri, text, dialect
        self.assemblies: dict[Level, BuiltView] = {}

    def offer(self, built: BuiltView) -> None:
        """Keep the document's own assembly if it is of this text, so that a comparison costs no compiling."""
        if built.source == self.text:
            self.assemblies[built.level] = built

    async def assembly(self, level: Level, host: Host) -> BuiltView | None:
        """Return None if the text has errors."""
        if level not in self.assemblies:
            document = Document(self.uri, host.pacer, lambda *_: compilation.refresh())
            compilation = Compilation(document, host, self.offer, level)
            document.dialect = self.dialect
            document.update(0, LineIndex(self.text))
            try:
                await compilation.view(ASSEMBLY, level)
            finally:
                document.close()
                compilation.refresh()
        return self.assemblies.get(level)
