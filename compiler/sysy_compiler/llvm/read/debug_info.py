"""Read positions and variables back from a module's debug records."""

import re

from sysy_compiler.llvm.ir import Mention, Moved, Site
from sysy_compiler.syntax.positions import Position

_NODE = re.compile(r"^!(\d+) = (?:distinct )?!DI(.*)$", re.MULTILINE)
_LINE = re.compile(r"\bline: (\d+)")
_SCOPE = re.compile(r"\bscope: !(\d+)")
_NAME = re.compile(r'\bname: "([^"]*)"')
_INLINED = re.compile(r"inlinedAt: !(\d+)")


def _field(pattern: re.Pattern[str], node: str) -> str:
    found = pattern.search(node)
    return found[1] if found else ""


class DebugRecords:
    def __init__(self, text: str) -> None:
        self._nodes: dict[str, str] = dict(_NODE.findall(text))
        self._sites: dict[str, Site] = {"": ()}
        self._items: dict[str, str] = {}

    def site(self, number: str) -> Site:
        """Code that LLVM merged from several places has line 0, and stands at its call if it has one."""
        site = self._sites.get(number)
        if site is None:
            node = self._nodes[number]
            position, outer = self._position(node), self.site(_field(_INLINED, node))
            site = (position, *outer) if position else outer
            site = self._sites[number] = Moved(site) if "column: " in node else site
        return site

    def mention(self, variable: str, location: str) -> Mention | None:
        node = self._nodes[variable]
        name, position = _field(_NAME, node), self._position(node)
        call = _field(_INLINED, self._nodes[location])
        return position and Mention(
            name.rstrip("="), position, name.endswith("="), bool(call), self.site(call)
        )

    def _position(self, node: str) -> Position | None:
        line = int(_field(_LINE, node) or 0)
        return Position(self._item(_field(_SCOPE, node)), line - 1) if line else None

    def _item(self, scope: str) -> str:
        if scope not in self._items:
            node = self._nodes[scope]
            is_function = node.startswith("Subprogram")
            self._items[scope] = _field(_NAME, node) if is_function else self._item(_field(_SCOPE, node))
        return self._items[scope]
