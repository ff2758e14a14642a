"""Every diagnostic rule, by its code. Rules are gathered from the files that define them."""

from importlib import import_module
from pkgutil import iter_modules

from sysy_compiler import diagnostics, lint, semantics, syntax
from sysy_compiler.diagnostics.diagnostic import Rule, Severity
from sysy_compiler.diagnostics.message import Message

MODULES = [
    import_module(module.name)
    for package in (diagnostics, syntax, semantics, lint)
    for module in iter_modules(package.__path__, f"{package.__name__}.")
]
RULES: dict[str, Rule] = {
    rule.code: rule for module in MODULES for rule in vars(module).values() if isinstance(rule, Rule)
}


def why_not_ignorable(code: str) -> Message | None:
    """None for the code of a warning."""
    if code not in RULES:
        codes = ", ".join(sorted(rule.code for rule in RULES.values() if rule.severity is Severity.WARNING))
        return Message("there is no warning '{code}'; choose from {codes}", code=code, codes=codes)
    if RULES[code].severity is Severity.ERROR:
        return Message("'{code}' is an error, and only warnings can be switched off", code=code)
    return None
