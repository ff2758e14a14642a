"""The entry of each error and warning, from the registry of rules."""

from difflib import ndiff

from sysy_compiler.diagnostics.diagnostic import Rule, Severity
from sysy_compiler.lint.linter import MOST_FLOW_NODES
from sysy_compiler.lint.registry import RULES


def entries() -> str:
    parts = [
        f"A function of over {MOST_FLOW_NODES:,} syntax nodes gets no `dead-store`, `endless-loop`, "
        "`maybe-uninitialised` or `unreachable-code`."
    ]
    for heading, severity in ("Warnings", Severity.WARNING), ("Errors", Severity.ERROR):
        parts.append(f"## {heading}")
        parts += [_entry(RULES[code]) for code in sorted(RULES) if RULES[code].severity is severity]
    return "\n\n".join(parts)


def _entry(rule: Rule) -> str:
    heading = f"### `{rule.code}`\n\n{rule.what} {rule.why}"
    if not rule.example:
        return f"{heading} See the [limits](language.md#limits)."
    lines = ndiff(rule.example.splitlines(), rule.fixed.splitlines())
    diff = "\n".join(line.rstrip() for line in lines if not line.startswith("?"))
    return f"{heading}\n\n```diff\n{diff}\n```"
