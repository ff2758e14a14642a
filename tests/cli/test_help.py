"""`--help` gives an overview, and each mode has a page of its own."""

import re
import shlex

import pytest

from sysy_lsp.cli.arguments import parse_arguments
from sysy_lsp.cli.modes import MODES, VERSION
from sysy_lsp.cli.options import OPTIONS
from sysy_lsp.language import choose_language


@pytest.fixture
def help_for(command, capfd):
    def printed(*words):
        with pytest.raises(SystemExit, match="0"):
            command(*words)
        return capfd.readouterr().out

    yield printed
    choose_language("en")


def listed(page):
    return set(re.findall(r"^  (-[\w-]+)", page, re.MULTILINE)) - {"--lang", "-h"}


def test_the_overview_lists_the_modes_and_none_of_their_options(help_for):
    assert listed(help_for("--help")) == {mode.flag for mode in MODES}


@pytest.mark.parametrize("mode", MODES, ids=lambda mode: mode.flag)
def test_a_mode_shows_its_own_options_and_examples_that_it_accepts(help_for, mode):
    page = help_for(mode.flag, "--help")
    assert listed(page) == set(mode.options)
    examples = re.findall(r"^  sysy-lsp (.*)", page, re.MULTILINE)
    assert examples or mode is VERSION
    for example in examples:
        assert parse_arguments(shlex.split(example))[0] is mode


def test_each_option_belongs_to_a_mode():
    assert {flag for mode in MODES for flag in mode.options} == set(OPTIONS)


def test_the_mode_and_the_language_may_follow_the_flag(help_for):
    page = help_for("-h", "--lang", "zh", "--fmt")
    assert "--diff" in page and "就地格式化" in page
