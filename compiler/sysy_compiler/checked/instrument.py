"""Translate a program without errors into a SysY program that does the same and checks itself."""

from dataclasses import dataclass

from sysy_compiler.checked.expressions import name_of
from sysy_compiler.checked.prelude import FINISHED, prelude
from sysy_compiler.checked.runtime_calls import TIMER_MARK
from sysy_compiler.checked.sites import Kind, Site
from sysy_compiler.checked.statements import instrument_function
from sysy_compiler.checked.writer import Shared, Writer, literal
from sysy_compiler.lint.truncations import constants_beyond_int
from sysy_compiler.semantics.program import Program
from sysy_compiler.semantics.symbols import GlobalSymbol
from sysy_compiler.semantics.values import Const, element_count
from sysy_compiler.syntax.tree import Call, FunctionDefinition

MOST_CELLS = 1 << 27
"""Local arrays beyond this many elements, all calls together, count as defined."""


@dataclass(frozen=True, slots=True)
class Instrumented:
    text: str
    sites: list[Site]
    timers: dict[int, int]
    """For each line of `text` that calls a timer, the source's line. Both count from 1."""


def instrument(program: Program) -> Instrumented:
    shared = Shared()
    lines: list[str] = []
    setup: list[str] = []
    cells = 0
    for item in program.items:
        parsed = item.checked.parsed
        if isinstance(function := parsed.tree, FunctionDefinition):
            shared.effects.add_function(function.name, item.checked)
            out = Writer(shared, item, function)
            instrument_function(out)
            lines += out.lines
            recurs = any(isinstance(node, Call) and node.name == function.name for node in parsed.nodes)
            cells += MOST_CELLS if recurs and out.cells else out.cells
        else:
            for fault in constants_beyond_int(item.checked):
                setup.append(f"stop({len(shared.sites)}, 0, 0, 0, 0, 0);")
                span = item.start + fault.start, item.start + fault.end
                message = fault.message.replace("{", "{{").replace("}", "}}")
                shared.sites.append(Site(*span, "a global's initialiser", Kind.FLOAT_OUT_OF_RANGE, message))
        for symbol in item.checked.exports:
            if isinstance(symbol, GlobalSymbol):
                shared.effects.add_global(symbol)
                lines.append(_declare(symbol, setup))
    lines += ["int main() {", "getarray(settings);", *setup, "int code = f_main(0, 0);"]
    lines.append(f"stop({FINISHED}, 0, choices, code, 0, 0); return code; }}")
    text = "\n".join([prelude(min(cells, MOST_CELLS), shared.routines), *lines, ""])
    timers = {
        number + 1: program.lines.line_of(shared.sites[int(line.removeprefix(TIMER_MARK))].start) + 1
        for number, line in enumerate(text.split("\n"), 1)
        if line.startswith(TIMER_MARK)
    }
    return Instrumented(text, shared.sites, timers)


def _declare(symbol: GlobalSymbol, setup: list[str]) -> str:
    """A sparse array is filled by statements, which are added to `setup`."""
    name, base = name_of(symbol), symbol.type.base
    elements = {index: literal(Const(base, bits)) for index, bits in symbol.contents}
    if not symbol.type.dimensions:
        return f"{base.value} {name} = {elements.get(0, '0')};"
    head = f"{base.value} {name}[{max(1, element_count(symbol.type.dimensions))}]"
    length = max(elements, default=-1) + 1
    if length > 8 * len(elements):
        setup += [f"{name}[{index}] = {text};" for index, text in elements.items()]
        length = 0
    return f"{head} = {{{', '.join(elements.get(index, '0') for index in range(length))}}};"
