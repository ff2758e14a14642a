"""Write diagnostics.md, beside this script, from the registry."""

from pathlib import Path

from sysy_compiler.diagnostics.diagnostic import Rule, Severity
from sysy_compiler.lint.linter import MOST_FLOW_NODES
from sysy_compiler.lint.registry import RULES

PAGE = Path(__file__).with_name("diagnostics.md")
INTRODUCTION = f"""\
<!-- Made from the registry by `python docs/generate-diagnostics.py`. Do not edit. -->
# Diagnostics

Every error and warning has a code that never changes.

| To | Command line | Setting |
|---|---|---|
| Switch a warning off | `--ignore CODE`, repeated | `sysy.ignore`, a list of codes |
| Refuse [what SysY 2022 lacks](language.md#accepted-beyond-the-definition) | `--strict` | `sysy.strict` |

A function or declaration with errors gets no warnings about unused names, ranges or control flow, and no
errors of strict mode. A function of over {MOST_FLOW_NODES:,} syntax nodes gets no `dead-store`,
`endless-loop`, `maybe-uninitialised` or `unreachable-code`.
"""


def entry(rule: Rule) -> str:
    heading = f"### `{rule.code}`\n\n{rule.what} {rule.why}"
    if not rule.example:
        return f"{heading} See the [limits](language.md#limits).\n"
    example, fixed = (f"```c\n{text.rstrip()}\n```" for text in (rule.example, rule.fixed))
    return f"{heading}\n\n{example}\n\nFixed:\n\n{fixed}\n"


def page() -> str:
    parts = [INTRODUCTION]
    for heading, severity in ("Warnings", Severity.WARNING), ("Errors", Severity.ERROR):
        parts.append(f"## {heading}\n")
        parts += [entry(RULES[code]) for code in sorted(RULES) if RULES[code].severity is severity]
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
