"""A catalogue of the editor's words can be made from the source, without running it."""

import ast
from pathlib import Path
from string import Formatter

import sysy_lsp

TEMPLATES = {"Message": 1, "plural": 2}


def calls():
    for folder in "ide", "protocol":
        for path in sorted((Path(sysy_lsp.__file__).parent / folder).rglob("*.py")):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Call) and getattr(node.func, "id", None) in TEMPLATES:
                    yield f"{path.name}:{node.lineno}", node


def test_each_template_is_a_literal_whose_fields_are_its_arguments():
    checked = 0
    for place, call in calls():
        for template in call.args[: TEMPLATES[call.func.id]]:
            if isinstance(template, ast.Attribute) and template.attr == "template":
                continue  # It is another message's, and gets its arguments here.
            assert isinstance(template, ast.Constant), place
            fields = {field for _, field, _, _ in Formatter().parse(template.value) if field}
            given = {keyword.arg for keyword in call.keywords}
            if None not in given:
                assert fields - {"count"} == given - {"count"}, place
                assert "count" not in fields - given or call.func.id == "plural", place
            checked += 1
    assert checked > 200
