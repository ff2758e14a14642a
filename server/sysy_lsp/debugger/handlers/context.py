"""What each handler is given beside its arguments."""

from dataclasses import dataclass, field

from sysy_lsp.debugger.run import Run
from sysy_lsp.debugger.watchpoints import Watch


@dataclass(frozen=True, slots=True)
class Context:
    run: Run
    first_line: int
    """The editor counts lines from 0 or from 1."""
    first_column: int
    watches: dict[str, Watch] = field(default_factory=dict)
    """All that the editor has been offered to watch, by `dataId`."""
