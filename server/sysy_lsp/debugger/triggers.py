"""What a breakpoint does when it is reached: test its condition, count the hit, and stop or log."""

import operator
import re
from array import array
from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.debugger.inspection.inspector import Inspector
from sysy_lsp.debugger.inspection.parsing import parse_expression, parse_log_message
from sysy_lsp.debugger.inspection.values import InspectionError
from sysy_lsp.debugger.wire import Arguments

_HIT_CONDITION = re.compile(r"(==|>=|<=|>|<|%|)\s*([1-9][0-9]{0,17})")
_TESTS: dict[str, Callable[[int, int], bool]] = {
    "": operator.eq,
    "==": operator.eq,
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "%": lambda hit, period: hit % period == 0,
}


class Terms(NamedTuple):
    """As the user wrote them. Each may be empty."""

    condition: str
    hit_condition: str
    log_message: str

    @staticmethod
    def read(wanted: Arguments) -> "Terms":
        names = "condition", "hitCondition", "logMessage"
        return Terms(*[(wanted.optional(name, str) or "").strip() for name in names])


class Trigger:
    def __init__(self, terms: Terms, say: Callable[[Message | str], None]) -> None:
        """Raises `InspectionError` if a term cannot be read."""
        self._terms, self._say = terms, say
        self._condition = parse_expression(terms.condition) if terms.condition else None
        self._log_message = parse_log_message(terms.log_message) if terms.log_message else None
        self._hit_condition = _HIT_CONDITION.fullmatch(terms.hit_condition)
        if terms.hit_condition and not self._hit_condition:
            raise InspectionError(Message("write a hit count as `5`, `>= 5`, `< 5` or `% 5`"))
        self._moments = array("q")
        """Of the hits so far, in rising order. So a hit keeps its number when the run is repeated."""

    def stops(self, moment: int, is_forward: bool, inspect: Callable[[], Inspector]) -> bool:
        try:
            if self._condition and not inspect().holds(self._condition):
                return False
        except InspectionError as error:
            text, reason = self._terms.condition, error.message
            self._say(Message("Stopped, as `{text}` cannot be tested: {reason}", text=text, reason=reason))
            return True
        if self._hit_condition:
            test, count = self._hit_condition.groups()
            number = self._number_of(moment, is_forward)
            if number is None or not _TESTS[test](number, int(count)):
                return False
        if self._log_message and is_forward:
            self._say(inspect().fill(self._log_message))
        return not self._log_message

    def _number_of(self, moment: int, is_forward: bool) -> int | None:
        """From 1. A hit that only a backward run has met has no number."""
        index = bisect_left(self._moments, moment)
        if moment not in self._moments[index : index + 1]:
            if not is_forward:
                return None
            self._moments.insert(index, moment)
        return index + 1
