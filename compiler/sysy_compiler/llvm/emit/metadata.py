"""A module's numbered metadata: positions, variables, loops and alias classes."""

from sysy_compiler.llvm.spelling import FLOAT, quoted


class Metadata:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._shared: dict[str, str] = {}
        self._file = self.node('!DIFile(filename: "program.sy", directory: "")')
        self._unit = self._add(
            f"distinct !DICompileUnit(language: DW_LANG_C99, file: {self._file}, emissionKind: FullDebug)"
        )
        self._version = self.node('!{i32 2, !"Debug Info Version", i32 3}')

    def _add(self, text: str) -> str:
        name = f"!{len(self._lines)}"
        self._lines.append(f"{name} = {text}")
        return name

    def node(self, text: str) -> str:
        name = self._shared.get(text)
        if name is None:
            name = self._shared[text] = self._add(text)
        return name

    def subprogram(self, key: str) -> str:
        signature = self.node(f"!DISubroutineType(types: {self.node('!{}')})")
        return self._add(
            f"distinct !DISubprogram(name: {quoted(key.encode())}, scope: {self._file}, file: {self._file}, "
            f"type: {signature}, spFlags: DISPFlagDefinition, unit: {self._unit})"
        )

    def location(self, subprogram: str, node: int, call: str, moved: bool) -> str:
        """`call` is the location that it was inlined at, if any. Only moved code has a column."""
        place = f"line: {node + 1}{', column: 1' * moved}"
        return self._add(f"!DILocation({place}, scope: {subprogram}{call and f', inlinedAt: {call}'})")

    def mention(self, subprogram: str, name: str, node: int, scalar: str) -> str:
        kind, encoding = ("float", "DW_ATE_float") if scalar == FLOAT else ("int", "DW_ATE_signed")
        basic = self.node(f'!DIBasicType(name: "{kind}", size: 32, encoding: {encoding})')
        return self.node(
            f'!DILocalVariable(name: "{name}", scope: {subprogram}, line: {node + 1}, type: {basic})'
        )

    def loop(self, is_finite: bool, may_unroll: bool, is_rolled: bool) -> str:
        """Unless it `is_rolled`, LLVM may unroll a loop of a constant count, whatever `may_unroll` says."""
        words = ["mustprogress"] * is_finite + ["unroll.runtime.disable"] * (not may_unroll)
        words += ["unroll.disable"] * is_rolled
        properties = [self.node(f'!{{!"llvm.loop.{word}"}}') for word in words]
        itself = f"!{len(self._lines)}"
        return self._add(f"distinct !{{{', '.join([itself, *properties])}}}")

    def access_tag(self, group: int) -> str:
        """Type-based alias analysis, with a type for each alias class."""
        root = self.node('!{!"sysy"}')
        kind = self.node(f'!{{!"class {group}", {root}, i64 0}}')
        return self.node(f"!{{{kind}, {kind}, i64 0}}")

    def scopes(self, groups: list[int]) -> str:
        """Scopes are named by strings because the inliner would give each copy its own of any other kind."""
        domain = self.node('!{!"sysy scopes"}')
        scopes = [self.node(f'!{{!"scope {group}", {domain}}}') for group in groups]
        return self.node(f"!{{{', '.join(scopes)}}}")

    def lines(self) -> list[str]:
        return [
            f"!llvm.dbg.cu = !{{{self._unit}}}",
            f"!llvm.module.flags = !{{{self._version}}}",
            "",
            *self._lines,
        ]
