"""The text of an instrumented program as it grows: its lines, temporaries, checks and constants.

Every function takes `depth`, the number of calls under way, and `free`, its first cell in `stamps`.
"""

import math
from dataclasses import dataclass

from sysy_compiler.checked.effects import Effects
from sysy_compiler.checked.sites import VALUES, Kind, Site
from sysy_compiler.semantics.program import Item
from sysy_compiler.semantics.values import Const
from sysy_compiler.semantics.wording import quote
from sysy_compiler.syntax.tree import FunctionDefinition, Node, Scalar

LEAST = "(-2147483647 - 1)"
READ_ONLY = "-1"
"""The shadow of a `const` array, whose elements are all defined and so need no cells."""
_INFINITY = "(0x1p127 * 0x1p127)"


@dataclass(frozen=True, slots=True)
class Array:
    """An array or a row of one. Storage has one dimension. Each field is an expression."""

    storage: str
    offset: str
    extent: str
    """The size of the first dimension."""
    shadow: str = "0"
    """The cell in `stamps` of the storage's first element."""
    stamp: str = "0"
    """What a defined element's cell holds, or 0 if all are defined."""


def literal(constant: Const) -> str:
    value = constant.value
    if isinstance(value, int):
        return LEAST if value == -(1 << 31) else str(value) if value >= 0 else f"({value})"
    if math.isfinite(value):
        return f"({value.hex()})"
    magnitude = _INFINITY if math.isinf(value) else f"({_INFINITY} - {_INFINITY})"
    return f"(-{magnitude})" if constant.bits < 0 else magnitude


class Shared:
    """What the functions of one program have in common."""

    def __init__(self) -> None:
        self.sites: list[Site] = []
        self.effects = Effects()
        self.routines: set[str] = set()
        self.may_return_nothing: set[str] = set()


class Writer:
    """One function."""

    def __init__(self, shared: Shared, item: Item, function: FunctionDefinition) -> None:
        self.shared = shared
        self.item = item.checked
        self.function = function
        self.lines: list[str] = []
        self.cells = 0
        """How many cells of `stamps` the arrays declared so far take."""
        self._start = item.start
        self._temporaries = 0
        self._leave = "return;" if function.result is Scalar.VOID else "return 0;"

    def fresh(self) -> str:
        self._temporaries += 1
        return f"t{self._temporaries}"

    def hold(self, text: str, base: Scalar = Scalar.INT) -> str:
        name = self.fresh()
        self.lines.append(f"{base.value} {name} = {text};")
        return name

    def atom(self, text: str, base: Scalar = Scalar.INT) -> str:
        """The same value, in a form that is cheap to repeat."""
        return text if text.isalnum() else self.hold(text, base)

    def quote(self, node: Node) -> str:
        """The user's text, fit to stand in a site's message."""
        return quote(self.item, node).replace("{", "{{").replace("}", "}}")

    def site(
        self,
        node: Node,
        kind: Kind | None = None,
        message: str = "",
        shape: tuple[int | None, ...] = (),
        operands: tuple[str, ...] = (),
    ) -> int:
        start, end = self._start + node.start, self._start + node.end
        self.shared.sites.append(Site(start, end, self.function.name, kind, message, shape, operands))
        return len(self.shared.sites) - 1

    def stop_if(self, condition: str, site: int, *values: str) -> None:
        # `stop` never returns. The `return` keeps the optimiser from reasoning back from the fault.
        numbers = ", ".join([*values, *["0"] * (VALUES - len(values))])
        self.lines.append(f"if ({condition}) {{ stop({site}, depth, {numbers}); {self._leave} }}")
