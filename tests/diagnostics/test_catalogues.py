"""Each catalogue translates exactly the messages that its package has."""

import pytest

from catalogues import FOLDERS, catalogue_of, placeholders, used_templates
from sysy_compiler.diagnostics.catalogue import read_catalogue

pytestmark = pytest.mark.parametrize("package", FOLDERS)


@pytest.fixture(scope="module")
def used():
    return used_templates()


def test_each_message_is_translated(used, package):
    missing = used[package].keys() - read_catalogue(catalogue_of(package))
    assert not missing, f"see: python translations/catalogues.py missing {package}"


def test_each_translation_is_used(used, package):
    unused = read_catalogue(catalogue_of(package)).keys() - used[package]
    assert not unused, f"run, with no input: python translations/catalogues.py merge {package}"


def test_each_translation_keeps_the_placeholders(package):
    for template, translation in read_catalogue(catalogue_of(package)).items():
        assert placeholders(translation) == placeholders(template), template


def test_a_message_of_one_line_stays_one_line(package):
    for template, translation in read_catalogue(catalogue_of(package)).items():
        assert "\n" in template or "\n" not in translation, template
