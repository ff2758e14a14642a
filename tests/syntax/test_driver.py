"""The driver never guesses: a choice that it does not know is made by ANTLR, or is an error."""

import pytest
from antlr4 import RecognitionException

from sysy_compiler.syntax import driver
from sysy_compiler.syntax.builders import BUILDERS, TRANSPARENT
from sysy_compiler.syntax.parser import parse_item
from sysy_compiler.syntax.recovery import Recovery
from sysy_compiler.syntax.reports import Reports
from sysy_compiler.syntax.tokens import Kind, tokenise
from sysy_compiler.syntax.view import show_tree


def run_item_rule(text):
    """The rule `item` needs three tokens to choose, and the driver knows nothing about it."""
    parser = Recovery(Reports(tokenise(text)))
    parser.item()
    assert parser.mistakes == 0
    return Kind.ruleNames[parser.stack[0].rule]


@pytest.mark.parametrize(("text", "rule"), [("int f() {}", "functionDefinition"), ("int f;", "declaration")])
def test_a_choice_that_the_driver_does_not_know_goes_to_antlr(text, rule):
    assert run_item_rule(text) == rule


@pytest.mark.parametrize("text", ["int f )", "int f"])
def test_such_a_choice_is_refused_if_nothing_fits(text):
    with pytest.raises(RecognitionException):
        run_item_rule(text)


def test_a_refused_choice_is_a_syntax_error_and_leaves_no_tree(monkeypatch):
    monkeypatch.setattr(driver.Generated, "whileStatement", driver.Generated.item)
    parsed = parse_item("void f() { while (1) ; }", {})
    assert [each.rule.code for each in parsed.diagnostics] == ["unexpected-token"]
    assert parsed.tree is None
    assert "f" in parsed.uncertain_names


@pytest.mark.parametrize(
    "body", ["if (a) ;", "if (a) if (b) ; else x = 1;", "if (a) if (b) ; else if (c) ; else ; else x = 1;"]
)
def test_antlr_settles_the_dangling_else_as_the_driver_does(monkeypatch, body):
    text = f"void f() {{ {body} }}"
    ours = show_tree("f", parse_item(text, {}))
    assert len(driver.DANGLING_ELSE) == 2
    monkeypatch.setattr(driver, "DANGLING_ELSE", {})
    assert show_tree("f", parse_item(text, {})) == ours


def test_every_rule_has_a_builder():
    lacking = [name for rule, name in enumerate(Kind.ruleNames) if rule not in {*BUILDERS, *TRANSPARENT}]
    assert lacking == ["program"]  # Items are found by the scanner, and parsed one at a time.


def test_no_rule_uses_what_the_driver_cannot_run():
    """Left recursion, predicates and actions all need the contexts of ANTLR's own runtime."""
    edges = [edge for state in Kind.atn.states if state for edge in state.transitions]
    assert not [
        each for each in edges if each.serializationType in (each.PRECEDENCE, each.PREDICATE, each.ACTION)
    ]


def test_a_missing_token_without_a_fixed_spelling_is_named(monkeypatch):
    monkeypatch.setattr(driver.Generated, "condition", lambda parser: parser.match(Kind.STRING))
    parser = Recovery(Reports(tokenise("while ;")))
    parser.whileStatement()
    assert [str(each.message) for each in parser.reports.diagnostics] == ["expected a string, found `;`"]
