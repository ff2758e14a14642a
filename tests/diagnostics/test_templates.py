"""A catalogue can be made from the source alone, and every diagnostic can be worded."""

import ast
from string import Formatter

from catalogues import TEMPLATES
from support.toolchain import ROOT

IMPORTS = ("diagnostics.message import", "cli.exits import")


def templates(*folders):
    """Each template's place, its node, and the names of the arguments that come with it."""
    found = []
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        text = path.read_text("utf-8")
        for node in ast.walk(ast.parse(text)) if any(each in text for each in IMPORTS) else ():
            if isinstance(node, ast.Call) and (count := TEMPLATES.get(getattr(node.func, "id", None))):
                given = {each.arg for each in node.keywords} | ({"count"} if count == 2 else set())
                found += [(f"{path.name}:{node.lineno}", each, given) for each in node.args[:count]]
    assert len(found) > 100
    return found


def test_each_template_is_one_literal_or_that_of_another_message():
    others = [
        (place.partition(":")[0], ast.unparse(template))
        for place, template, _ in templates("compiler", "server")
        if not isinstance(template, ast.Constant) and getattr(template, "attr", None) != "template"
    ]
    assert others == [("exits.py", "template")]  # CallError passes on a template that is checked here.


def test_the_fields_of_diagnostics_and_fixes_are_their_arguments():
    front_end = [f"compiler/sysy_compiler/{folder}" for folder in ("syntax", "semantics", "lint")]
    for place, template, given in templates(*front_end, "server/sysy_lsp/ide/fixes"):
        fields = {name for _, name, _, _ in Formatter().parse(template.value) if name is not None}
        assert fields == given, place


def test_the_fields_of_the_command_line_are_among_their_arguments():
    for place, template, given in templates("server/sysy_lsp/cli"):
        if isinstance(template, ast.Constant) and None not in given:
            fields = {name for _, name, _, _ in Formatter().parse(template.value) if name}
            assert fields <= given or fields == {"done", "total"}, place  # A progress line fills these later.
