"""Every diagnostic rule, by its code."""

from sysy_compiler.diagnostics import habit_rules, lint_rules, semantic_rules, syntax_rules
from sysy_compiler.diagnostics.diagnostic import Rule

MODULES = (syntax_rules, habit_rules, semantic_rules, lint_rules)

RULES: dict[str, Rule] = {
    rule.code: rule for module in MODULES for rule in vars(module).values() if isinstance(rule, Rule)
}
