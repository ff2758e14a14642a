import json

from support.toolchain import ROOT
from sysy_compiler.diagnostics.diagnostic import Severity
from sysy_compiler.lint.registry import RULES


def test_the_extension_offers_every_warning():
    manifest = json.loads((ROOT / "vscode-extension" / "package.json").read_text("utf-8"))
    offered = manifest["contributes"]["configuration"]["properties"]["sysy.ignore"]["items"]["enum"]
    assert offered == sorted(code for code, rule in RULES.items() if rule.severity is Severity.WARNING)
