import json
import runpy

from support.toolchain import ROOT
from sysy_compiler.diagnostics.diagnostic import Severity
from sysy_compiler.lint.registry import RULES


def test_the_page_is_current():
    script = runpy.run_path(str(ROOT / "docs" / "generate-diagnostics.py"))
    assert script["PAGE"].read_text("utf-8") == script["page"](), "run docs/generate-diagnostics.py"


def test_the_extension_offers_every_warning():
    manifest = json.loads((ROOT / "vscode-extension" / "package.json").read_text("utf-8"))
    offered = manifest["contributes"]["configuration"]["properties"]["sysy.ignore"]["items"]["enum"]
    assert offered == sorted(code for code, rule in RULES.items() if rule.severity is Severity.WARNING)
