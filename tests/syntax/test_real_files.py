from support.suites import suite_programs
from sysy_compiler.diagnostics.source import read_source
from sysy_compiler.syntax.items import ItemParser
from sysy_compiler.syntax.steps import finish


def test_the_public_suites_parse():
    parser = ItemParser()
    for path in suite_programs("functional", "hidden_functional", "community", "performance"):
        found = finish(parser.update(read_source(path).text))
        codes = {each.rule.code for _, item in found for each in item.diagnostics}
        # A few community programs use `+=` and its like.
        assert codes <= ({"compound-assignment"} if path.parent.name == "community" else set()), path.name
