import re

import pytest

from sysy_compiler.diagnostics.checks import Checks
from sysy_compiler.diagnostics.diagnostic import Rule, Severity
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.lint.registry import MODULES, RULES


def test_codes_are_distinct_and_kebab_case():
    rules = {id(rule) for module in MODULES for rule in vars(module).values() if isinstance(rule, Rule)}
    assert len(rules) == len(RULES)
    assert all(re.fullmatch("[a-z]+(-[a-z]+)*", code) for code in RULES)


@pytest.mark.parametrize("code", [code for code, rule in RULES.items() if rule.example])
def test_the_example_raises_its_rule_and_the_fix_mends_it(code):
    def raised(text):
        rules = (each.rule for each in snapshot_of(text).diagnostics(Checks(code == "not-standard")))
        return {rule.code for rule in rules if rule.severity is Severity.ERROR or rule.code == code}

    assert raised(RULES[code].example) == {code}
    assert raised(RULES[code].fixed) == set()
