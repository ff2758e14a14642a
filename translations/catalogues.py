"""Keep the Chinese catalogues in step with the source.

    python translations/catalogues.py missing sysy_lsp         print the templates that lack a translation
    python translations/catalogues.py merge sysy_lsp < FILE    add translations, and drop unused ones

Both use lines of a number, a space and a text, in which `\\n` stands for a line break. The number is a hash
of the template, so it stays the same when other messages come and go.
"""

import argparse
import ast
import json
import sys
import zlib
from pathlib import Path
from string import Formatter

from sysy_compiler.diagnostics.catalogue import read_catalogue

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = {"sysy_compiler": ROOT / "compiler/sysy_compiler", "sysy_lsp": ROOT / "server/sysy_lsp"}
TEMPLATES = {"Message": 1, "plural": 2, "CallError": 1, "FileError": 1}
"""The calls that make a message, and how many templates each takes."""
_HEADER = r"""# Simplified Chinese, written by a language model. See translations/catalogues.py.
msgid ""
msgstr ""
"Language: zh_CN\n"
"Content-Type: text/plain; charset=UTF-8\n"
"""


def templates_in(path: Path) -> list[str]:
    text = path.read_text("utf-8")
    if not any(f"{name}(" in text for name in TEMPLATES):
        return []
    calls = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call)]
    return [
        argument.value
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset))
        for argument in call.args[: TEMPLATES.get(getattr(call.func, "id", ""), 0)]
        if isinstance(argument, ast.Constant) and isinstance(argument.value, str)
    ]


def used_templates() -> dict[str, dict[str, str]]:
    """Each package's templates, with the first file that has each. One that both use is the compiler's."""
    used: dict[str, dict[str, str]] = {package: {} for package in FOLDERS}
    for package, folder in FOLDERS.items():
        for file in sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.py")):
            for template in templates_in(folder / file):
                if not any(template in templates for templates in used.values()):
                    used[package][template] = file
    return used


def catalogue_of(package: str) -> Path:
    return FOLDERS[package] / "zh.po"


def placeholders(template: str) -> set[tuple[str, str | None, str | None]]:
    """The name, format and conversion of each field."""
    return {(name, spec, how) for _, name, spec, how in Formatter().parse(template) if name is not None}


def number_of(template: str) -> str:
    return f"{zlib.crc32(template.encode()) % 10**6:06}"


def print_missing(templates: dict[str, str], known: dict[str, str]) -> None:
    last_file = None
    for template, file in templates.items():
        if template not in known:
            if file != last_file:
                print("#", last_file := file)
            print(number_of(template), template.replace("\n", r"\n"))


def read_translations(lines: list[str], templates: list[str]) -> dict[str, str]:
    """A line that fits no template is reported and left out."""
    found: dict[str, str] = {}
    for line in lines:
        if line and not line.startswith("#"):
            number, _, text = line.partition(" ")
            fitting = [
                template
                for template in templates
                if number_of(template) == number and placeholders(template) == placeholders(text)
            ]
            if len(fitting) == 1:
                # In a template of one line, `\n` is part of some code that it quotes.
                found[fitting[0]] = text.replace(r"\n", "\n") if "\n" in fitting[0] else text
            else:
                print(f"no single template has this number and these placeholders: {line}", file=sys.stderr)
    return found


def write_catalogue(path: Path, templates: dict[str, str], known: dict[str, str]) -> None:
    entries = [_HEADER]
    for template, file in templates.items():
        if template in known:
            source, target = (json.dumps(text, ensure_ascii=False) for text in (template, known[template]))
            entries.append(f"#: {file}\nmsgid {source}\nmsgstr {target}\n")
    path.write_text("\n".join(entries), "utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=("missing", "merge"))
    parser.add_argument("package", choices=FOLDERS)
    arguments = parser.parse_args()
    templates = used_templates()[arguments.package]
    known: dict[str, str] = {}
    for package in FOLDERS:  # A message keeps its translation when it moves to the other package.
        known |= read_catalogue(catalogue_of(package))
    if arguments.action == "missing":
        print_missing(templates, known)
    else:
        known |= read_translations(sys.stdin.buffer.read().decode("utf-8-sig").splitlines(), list(templates))
        write_catalogue(catalogue_of(arguments.package), templates, known)


if __name__ == "__main__":
    main()
