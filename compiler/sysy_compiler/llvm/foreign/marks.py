"""Mark each instruction with its line. LLVM forgets lines as it parses, but it keeps metadata.

    %sum = add i32 %a, %b    →    %sum = add i32 %a, %b, !line.12 !{}

The verifier quotes an instruction with its mark. For the code generator, the marks become debug locations,
which it turns into `.loc` directives.
"""

import re

MARK = re.compile(r", !line\.(\d+) !\d+")
"""As LLVM prints it."""

_STRING_OR_COMMENT = re.compile(r'"[^"]*"|;.*')
_OPENS_INSTRUCTION = re.compile(r"  [%a-z]")
_LOCATION = re.compile(r"\s*\.loc\s+\d+\s+(\d+)")
_DEBUG_DIRECTIVE = re.compile(r"\s*\.(loc|file)\s")


def mark_lines(text: str) -> str:
    """An instruction that shares its line with a later one gets no mark."""
    lines = text.split("\n")
    depth, first, in_function = 0, 0, False
    for index, line in enumerate(lines):
        code = _STRING_OR_COMMENT.sub(_blank_out, line).rstrip()
        if not code:
            continue
        if depth == 0 and not code.lstrip().startswith("{"):
            in_function = code.lstrip().startswith("define")
        if depth <= 1:  # Deeper, this line goes on with an instruction, such as a `switch`.
            first = index
        depth += sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
        if in_function and depth == 1 and code[-1] not in "{,:=" and not code.lstrip().startswith("#dbg"):
            lines[index] = f"{line[: len(code)]}, !line.{first + 1} !{{}}"
    return "\n".join(lines)


def _blank_out(found: re.Match[str]) -> str:
    """A comment goes. A string keeps only its length, since it may hold brackets."""
    return "_" * len(found[0]) if found[0].startswith('"') else ""


def marks_to_locations(printed: str) -> str:
    """The text is as LLVM prints a module, with no debug information and no module flags."""
    unit = max(map(int, re.findall(r"^!(\d+) = ", printed, re.MULTILINE)), default=0) + 1
    file = '!DIFile(filename: "program.ll", directory: "")'
    nodes = [
        f"!llvm.dbg.cu = !{{!{unit}}}",
        f"!llvm.module.flags = !{{!{unit + 1}}}",
        f"!{unit} = distinct !DICompileUnit(language: DW_LANG_C, file: {file}, "
        "emissionKind: DebugDirectivesOnly)",
        f'!{unit + 1} = !{{i32 2, !"Debug Info Version", i32 3}}',
    ]
    lines, scope = printed.split("\n"), unit + 1
    for index, line in enumerate(lines):
        if line.startswith("define "):
            scope += 1
            lines[index] = f"{line.removesuffix('{')}!dbg !{scope} {{"
            nodes.append(
                f"!{scope} = distinct !DISubprogram(file: {file}, type: !DISubroutineType(types: !{{}}), "
                f"spFlags: DISPFlagDefinition, unit: !{unit})"
            )
        elif (mark := MARK.search(line)) or (_OPENS_INSTRUCTION.match(line) and not line.endswith("[")):
            number = mark[1] if mark else 0  # Line 0 stands for no line.
            lines[index] = f"{MARK.sub('', line)}, !dbg !DILocation(line: {number}, scope: !{scope})"
    return "\n".join([*lines, *nodes])


def split_locations(assembly: str) -> tuple[str, list[int | None]]:
    """The assembly without its `.loc` directives, and for each of its lines what they said."""
    kept: list[str] = []
    origins: list[int | None] = []
    current = None
    for line in assembly.split("\n"):
        if location := _LOCATION.match(line):
            current = int(location[1]) or None
        elif line.startswith(".Lfunc_end"):
            current = None
        if not _DEBUG_DIRECTIVE.match(line):
            kept.append(line)
            origins.append(current)
    return "\n".join(kept), origins
