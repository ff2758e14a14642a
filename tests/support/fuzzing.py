"""What must hold of any text at all, from the scanner to the formatter. A breach raises."""

import random
import re

from support.mutations import mutate
from support.random_edits import LEDGER
from support.toolchain import ROOT
from sysy_compiler.diagnostics.checks import Checks
from sysy_compiler.diagnostics.render import render
from sysy_compiler.diagnostics.source import read_source
from sysy_compiler.driver.incremental.snapshot import History, snapshot_of
from sysy_compiler.lint.registry import RULES
from sysy_compiler.syntax.items import ItemParser
from sysy_compiler.syntax.steps import finish
from sysy_compiler.syntax.tree import Broken
from sysy_compiler.syntax.walk import children
from sysy_compiler.testing.generator import generate
from sysy_lsp.ide.formatting.edits import apply_edits
from sysy_lsp.ide.formatting.formatter import first_syntax_error, format_edits

LONGEST_ORIGINAL = 4_000
MUTANTS_PER_SEED = 20
_LENIENT, _STRICT = Checks(), Checks(strict=True)
# Apart from the product's scanner, so that the two cannot agree on a mistake.
_PIECE = re.compile(
    r'//[^\r\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|\.?\d(?:[eEpP][-+]|[\w.])*|\w+|[-+*/%<>=!]=|&&|\|\||\S',
    re.DOTALL,
)
_HEXADECIMAL_BEFORE_SIGN = re.compile(r"(\b0[xX][0-9a-fA-F]*[eE])(?=[-+])")


def originals(generated, folders=()):
    """Groups of short programs: the examples, the manual's, generated ones, and each folder's."""

    def under(folder):
        paths = [path for path in sorted(folder.rglob("*.sy")) if path.stat().st_size <= LONGEST_ORIGINAL]
        return [read_source(path).text for path in paths]

    manual = [text for rule in RULES.values() for text in (rule.example, rule.fixed) if text]
    programs = [generate(seed, extended=seed % 2 == 1).source for seed in range(generated)]
    short = sorted(programs, key=len)[: generated // 2]
    return [
        group for group in ([LEDGER, *under(ROOT / "examples")], manual, short, *map(under, folders)) if group
    ]


def mutants(seed, groups):
    """Versions of one file. Some build on the one before, so that damage piles up."""
    rng = random.Random(seed)
    # Short programs come up more often: they meet as many faults in less time.
    (group,) = rng.choices(groups, [(len(each) / sum(map(len, each))) ** 0.5 for each in groups])
    text = original = min(rng.choices(group, k=2), key=len)
    for _ in range(MUTANTS_PER_SEED):
        text = mutate(text if rng.random() < 0.25 else original, rng)
        yield text


class Examiner:
    """Sees the versions of one file in turn, as the server does."""

    def __init__(self):
        self._history, self._formatted = History(), ItemParser()

    def examine(self, text):
        """Returns the program, and whether it could be formatted."""
        fresh, edited = snapshot_of(text), finish(self._history.update(text))
        program = fresh.program
        assert _trees(edited.program) == _trees(program), "the trees depend on the edit history"
        for checks in _LENIENT, _STRICT:
            found = fresh.diagnostics(checks)
            assert edited.diagnostics(checks) == found, "the diagnostics depend on the edit history"
            for each in found:
                _check_diagnostic(each, program)
        items = [(item.start, item.checked.parsed) for item in program.items]
        check_items(text, items)
        is_formatted = first_syntax_error(items) is None
        if is_formatted:
            _check_formatter(program, self._formatted)
        return program, is_formatted


def check_items(text, items):
    done = 0
    for start, item in items:
        assert start >= done and text.startswith(item.text, start), "an item is not where it is said to be"
        done = start + len(item.text)
        spans = [*item.diagnostics, *item.nodes]
        assert all(0 <= each.start <= each.end <= len(item.text) for each in spans), "a span leaves its item"
        if item.tree is None or any(type(node) is Broken for node in item.nodes):
            is_reported = first_syntax_error([(0, item)]) or "scanf" in item.text  # The checker reports it.
            assert is_reported, "text is unread, and nothing says so"
        reached, pending = [], [item.tree] if item.tree else []
        while pending:
            reached.append(pending.pop())
            pending += children(reached[-1])
        reached.sort(key=lambda node: node.id)
        assert list(enumerate(item.nodes)) == [(node.id, node) for node in reached], "a node is misnumbered"


def _trees(program):
    return [
        (item.key, item.start, [(type(node), node.start, node.end) for node in item.checked.parsed.nodes])
        for item in program.items
    ]


def _check_diagnostic(diagnostic, program):
    for part in diagnostic, *diagnostic.related:
        assert 0 <= part.start <= part.end <= len(program.text), "a span lies outside the text"
        assert str(part.message).splitlines() == [str(part.message)], "a message is not one line"
        assert "``" not in str(part.message) or "`" in program.text, "a message quotes nothing"
    lines = render(diagnostic, "a.sy", program.lines).split("\n")
    assert len(lines) == 3 + 3 * len(diagnostic.related), "a diagnostic is not three lines to a place"
    assert not re.search("[\0-\x1f\x7f-\x9f]", "".join(lines)), "a control character reaches the terminal"


def _pieces(text):
    return _PIECE.findall(_HEXADECIMAL_BEFORE_SIGN.sub(r"\1 ", text))


def _check_formatter(program, parser):
    text = apply_edits(program.text, format_edits(program.text))
    assert format_edits(text) == [], "formatting twice is not formatting once"
    assert _pieces(text) == _pieces(program.text), "formatting changes a token or a comment"
    assert not first_syntax_error(finish(parser.update(text))), "formatting makes a syntax error"
