"""The command's words follow `--lang` or else the locale, and nothing else does."""

import json
from pathlib import Path

import pytest

from sysy_lsp.language import language_of_environment, language_of_locale

MISTAKE = "int main() { /* 中文 */ return oops; }\n"


@pytest.fixture
def set_locale(monkeypatch):
    def set_variables(**variables):
        for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
            monkeypatch.setenv(name, variables.get(name, ""))

    return set_variables


def test_the_locales_of_simplified_chinese():
    chinese = ["zh", "zh-cn", "zh-CN", "zh_CN.GB18030", "zh_SG", "zh-Hans-HK"]
    others = ["en", "de_DE.UTF-8", "zh-tw", "zh-Hant", "zha", ""]
    assert [each for each in chinese + others if language_of_locale(each) == "zh"] == chinese


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({}, "en"),
        ({"LANG": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "zh_CN.UTF-8", "LC_MESSAGES": "en_GB"}, "en"),
        ({"LC_MESSAGES": "en_GB", "LC_ALL": "zh_CN"}, "zh"),
        ({"LANG": "en_GB", "LANGUAGE": "fr:zh_CN:en"}, "zh"),
        ({"LANG": "zh_CN", "LANGUAGE": "en:zh_CN"}, "en"),
        ({"LC_ALL": "C", "LANGUAGE": "zh_CN"}, "en"),
    ],
)
def test_the_order_of_the_variables(set_locale, variables, language):
    set_locale(**variables)
    assert language_of_environment() == language


def test_a_diagnostic_follows_the_locale_unless_the_flag_is_given(command, set_locale):
    set_locale(LANG="zh_CN.UTF-8")
    Path("a.sy").write_text(MISTAKE, "utf-8")
    assert "".join(command("--check", "a.sy")[1:]).splitlines()[:3] == [
        "a.sy:1:30: error[unknown-name]: 这里没有名为 `oops` 的变量；请先声明再使用",
        "   1 | int main() { /* 中文 */ return oops; }",
        "     | " + " " * 31 + "^^^^",
    ]
    assert "there is no variable named" in "".join(command("--check", "a.sy", "--lang", "en")[1:])


def test_in_json_only_the_message_changes(command):
    Path("a.sy").write_text(MISTAKE, "utf-8")
    (english,), (chinese,) = (
        json.loads(command("--check", "a.sy", "--output-format", "json", "--lang", language)[1])
        for language in ("en", "zh")
    )
    assert [key for key in english | chinese if english[key] != chinese[key]] == ["message"]


def test_a_fault_from_the_process_of_the_machine_is_translated(command):
    Path("a.s").write_text(".globl main\nmain:\n  lw a0, 0(zero)\n  ret\n")
    Path("empty").touch()
    assert "非法地址：无法读取 0x0" in command("--run", "a.s", "--input", "empty", "--lang", "zh")[2]
