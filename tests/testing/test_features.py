import pytest

from sysy_compiler.diagnostics.checks import Checks
from sysy_compiler.diagnostics.diagnostic import Severity
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.syntax import tree
from sysy_compiler.testing.generator import Feature, generate


def features_of(program):
    found = Feature(0)
    for item in program.items:
        parsed = item.checked.parsed
        if isinstance(parsed.tree, tree.Declaration):
            found |= Feature.GLOBALS
        elif item.key != "main":
            found |= Feature.CALLS
        for node in parsed.nodes:
            if isinstance(node, tree.FloatLiteral) or getattr(node, "base", None) is tree.Scalar.FLOAT:
                found |= Feature.FLOATS
            if isinstance(node, tree.Declarator) and node.dimensions:
                found |= Feature.ARRAYS
            if isinstance(node, tree.While):
                found |= Feature.LOOPS
    return found


@pytest.mark.parametrize("bits", [1, 2, 4, 8, 16, 12, 18, 20, 24, 31])
def test_a_program_is_strict_and_lacks_what_is_left_out(bits):
    snapshot = snapshot_of(generate(bits, without=Feature(bits)).source)
    assert not features_of(snapshot.program) & Feature(bits)
    diagnostics = snapshot.diagnostics(Checks(True, frozenset()))
    assert [each for each in diagnostics if each.rule.severity is Severity.ERROR] == []


@pytest.mark.parametrize("without", [Feature.FLOATS, Feature.ARRAYS, Feature.GLOBALS, Feature.LOOPS])
def test_the_other_features_stay(without):
    programs = (snapshot_of(generate(seed, without=without).source).program for seed in range(20))
    assert any(features_of(program) == ~without for program in programs)
