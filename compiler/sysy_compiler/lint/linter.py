"""Gather a file's diagnostics, analysing each checked item once."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakKeyDictionary

from sysy_compiler.diagnostics.bugs import blaming
from sysy_compiler.diagnostics.checks import Checks
from sysy_compiler.diagnostics.diagnostic import Diagnostic, Severity, WarningRule
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.lint.const_arrays import ArrayUses, ArrayWrites, find_array_uses
from sysy_compiler.lint.flow import with_flow_warnings
from sysy_compiler.lint.formats import format_mismatches
from sysy_compiler.lint.ranges import out_of_range
from sysy_compiler.lint.strict import NOT_STANDARD, extensions
from sysy_compiler.lint.truncations import constants_beyond_int
from sysy_compiler.lint.usage import UNUSED_VARIABLE, find_usage
from sysy_compiler.semantics.program import Item, Program
from sysy_compiler.semantics.symbols import CheckedItem, GlobalSymbol
from sysy_compiler.syntax.compound import COMPOUND_ASSIGNMENT
from sysy_compiler.syntax.steps import Job, Steps
from sysy_compiler.syntax.tree import FunctionDefinition
from sysy_compiler.tuples.ir import Function

UNUSED_FUNCTION = WarningRule(
    "unused-function",
    what="No other function calls this one.",
    why="One file is the whole program, so it never runs.",
    example="int one() { return 1; }\nint main() { return 1; }\n",
    fixed="int one() { return 1; }\nint main() { return one(); }\n",
    marks_dead_code=True,
)

MOST_FLOW_NODES = 20_000
"""A function with more syntax nodes gets no warnings that need its control flow."""
_WORD = re.compile(r"[A-Za-z_]\w*", re.ASCII)


@dataclass(slots=True)
class _Findings:
    """Of one item, at its own offsets."""

    is_sound: bool
    uses: set[str]
    warnings: list[Diagnostic]
    arrays: ArrayUses = field(default_factory=ArrayUses)
    extensions: list[Diagnostic] | None = None
    """Found when strict mode first asks."""


class Linter:
    def __init__(self, lowering: Callable[[Item], Job[Function]]) -> None:
        self.linted_count = 0
        self._lowering = lowering
        self._findings: WeakKeyDictionary[CheckedItem, _Findings] = WeakKeyDictionary()
        """An entry goes when its item does, so findings must not refer to the item."""

    def diagnostics(self, program: Program, checks: Checks) -> Steps[list[Diagnostic]]:
        """The program's own and ours, in the file's order."""
        found: list[Diagnostic] = []
        used = {"main"}
        sound = []
        writes = ArrayWrites()
        for item in program.items:
            checked = item.checked
            findings = self._findings.get(checked)
            if findings is None:
                examine = blaming("warnings", item.key)(self._examine)
                findings = yield from Job(partial(examine, item), len(checked.parsed.text)).steps()
                self._findings[checked] = findings
                self.linted_count += 1
            used |= findings.uses
            if not findings.is_sound:
                continue
            sound.append(item)
            found += [each.shifted(item.start) for each in (*findings.warnings, *writes.add(findings.arrays))]
            if checks.strict:
                if findings.extensions is None:
                    job = Job(partial(extensions, checked), len(checked.parsed.text))
                    findings.extensions = yield from job.steps()
                found += [each.shifted(item.start) for each in findings.extensions]
        if "main" in program.by_key:  # without it, the file is still being written
            found += _unused(program, sound, used)
        promoted = {each.start for each in found if each.rule is NOT_STANDARD}
        found += [
            d for d in program.diagnostics if d.rule is not COMPOUND_ASSIGNMENT or d.start not in promoted
        ]
        found = [d for d in found if d.rule.code not in checks.ignored or d.rule.severity is Severity.ERROR]
        return sorted(found, key=lambda each: (each.start, each.end))

    def _examine(self, item: Item) -> _Findings:
        checked = item.checked
        parsed = checked.parsed
        if _is_half_understood(checked):
            # Any word of it may be meant as a use.
            return _Findings(False, set(_WORD.findall(parsed.text)), [])
        usage = find_usage(checked)
        warnings = usage.warnings + out_of_range(checked)
        warnings += [*format_mismatches(checked), *constants_beyond_int(checked)]
        if isinstance(parsed.tree, FunctionDefinition) and len(parsed.nodes) <= MOST_FLOW_NODES:
            warnings = with_flow_warnings(checked, self._lowering(item).result(), usage.unread, warnings)
        return _Findings(True, usage.top_level, warnings, find_array_uses(checked))


def _is_half_understood(item: CheckedItem) -> bool:
    """Because of its own errors, or those in the declaration of a global or function that it uses."""
    return (
        item.parsed.tree is None
        or item.has_errors
        or bool(item.faulty_calls)
        or any(isinstance(each, GlobalSymbol) and not each.is_known for each in item.lookups.values())
    )


def _unused(program: Program, items: list[Item], used: set[str]) -> list[Diagnostic]:
    found = []
    redefined = {each.start for each in program.diagnostics}
    for item in items:
        for index, symbol in enumerate(item.checked.exports):
            if symbol.name in used:
                continue
            rule, message = UNUSED_VARIABLE, Message("`{name}` is never used", name=symbol.name)
            if not isinstance(symbol, GlobalSymbol):
                rule = UNUSED_FUNCTION
                message = Message("`{name}` is never called by another function", name=symbol.name)
            span = item.checked.export_span(index)
            if item.start + span[0] not in redefined:
                found.append(Diagnostic(rule, *span, message).shifted(item.start))
    return found
