"""What a candidate should print, if it is a fair test at all."""

from sysy_compiler.diagnostics.checks import Checks
from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.driver.checked import run_with_checks
from sysy_compiler.driver.incremental.build import Builder
from sysy_compiler.driver.incremental.snapshot import History
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.syntax.steps import finish
from sysy_lsp.cli.suite.verdicts import Ending

_HARMLESS = ("dead-store", "unreachable-code", "unused-function", "unused-parameter", "unused-variable")
_CHECKS = Checks(True, frozenset(_HARMLESS))


class Reference:
    """Candidates differ little, so it compiles them as the editor does: only the functions that changed."""

    def __init__(self, original: str, dialect: Dialect, stdin: bytes, distributor: Distributor) -> None:
        self.stdin = stdin
        self._distributor = distributor
        self._history = History(dialect)
        self._builder = Builder("asm", Options(Level.O0, checked=True))
        self._original_codes = self._codes(original)

    def _codes(self, text: str) -> set[str]:
        return {each.rule.code for each in finish(self._history.update(text)).diagnostics(_CHECKS)}

    def is_well_formed(self, text: str) -> bool:
        """A new kind of error or warning, such as a missing `return`, could give a different failure."""
        return self._codes(text) <= self._original_codes

    def run(self, text: str, seconds: float) -> Ending | None:
        """None if the program is invalid or does not end in time."""
        snapshot = finish(self._history.update(text))
        if snapshot.program.has_errors:
            return None
        run = run_with_checks(snapshot, self.stdin, True, seconds, self._distributor, self._builder)
        if run.failure or run.outcome.fault or run.outcome.timed_out:
            return None
        return Ending(run.outcome.stdout, run.outcome.code)
