import json
from pathlib import Path

import pytest

from support.tuple_samples import dense_program
from sysy_compiler.semantics.analyser import analyse
from sysy_compiler.semantics.runtime import RUNTIME
from sysy_lsp.ide.completion.candidates import MOST_NAMES, complete
from sysy_lsp.ide.completion.signature_help import open_call
from sysy_lsp.ide.completion.signatures import runtime_signature

BEFORE = "const int N = 2; int g;\nint add(int x, float y[]) { return x; }\n"


def at(feature, marked):
    return feature(analyse(marked.replace("$", "")), marked.index("$"))


def labels(marked):
    return [each.label for each in at(complete, marked).suggestions]


@pytest.mark.parametrize(
    ("marked", "offered", "withheld"),
    [
        (
            "int f(int p) { int a; { int b; } $ int c; }\nint z;",
            "p a g N f add putint if int",
            "b c z x else break",
        ),
        ("int f() { int a; { int b; a = $", "a b getint", "putint if int"),
        ("int f() { int a; { int b; }\n  $", "a return", "b void"),
        ("int f() {\n  int a;\n  while (a) {\n    int b;\n    br$\n  }\n}", "break continue b", "else"),
        ("int f() { while (g) { } $ }", "while", "break"),
        ("int f() { while (g) $ }", "break", "int"),
        ("int f() { if (g) { } el$ }", "else", "break"),
        ("int f() { if (g) { } else { } $ }", "if", "else"),
        ("int f() { if (g < $", "g", "if"),
        ("int f() {\n  int a = 1\n  $\n}", "a if", "void"),
        ("int f() { int a = 1, b[$", "N", "g add"),
        ("int f() { int a[2] = {1, $}; }", "g add", "if"),
        ("int f() { /* c */ return $; }", "g", "if"),
        ("$", "int void const main", "g if"),
        ("int main() { }\nv$", "void", "main g"),
        ("int h = $;\nconst int M = 1;", "N", "g add M"),
        ("int f(int a, $", "int float", "g void"),
        ("const $", "int", "void N"),
    ],
)
def test_scope_and_place(marked, offered, withheld):
    found = set(labels(BEFORE + marked))
    assert set(offered.split()) <= found and not found & set(withheld.split())


@pytest.mark.parametrize(
    "typed",
    [
        "// a$\n",
        "/* a\n $ */",
        "/* $",
        'putf("a $");',
        'putf("a$\n',
        "int $",
        "int a, b$",
        "g = 1$",
        "g = 1.$",
    ],
)
def test_nothing_fits(typed):
    assert labels(f"{BEFORE}int f() {{ {typed} }}") == []


def test_a_local_hides_a_variable_but_no_function():
    found = at(complete, BEFORE + "int f() { float g, add; return $").suggestions
    details = [each.detail for each in found if each.label in ("g", "add")]
    assert details == ["float add", "float g", "int add(int x, float y[])"]


def test_no_name_of_a_long_list_is_out_of_reach():
    found = at(complete, "".join(f"int v{n};" for n in range(2000)) + "int f() { return v1$")
    assert found.is_partial and len(found.suggestions) == MOST_NAMES and found.suggestions[0].label == "v1"


@pytest.mark.parametrize(
    ("typed", "call"),
    [
        ("add($", ("add", 0)),
        ("add(getint(), $);", ("add", 1)),
        ("putarray(1, add((g + $", ("add", 0)),
        ("putarray(add(1, g) /* , */,\n $", ("putarray", 1)),
        ('putf("(,$", 1);', ("putf", 0)),
        ('putf("", 1, 2, $', ("putf", 1)),
        ("add(1, 2)$;", None),
        ("add(1,\n g = $", None),
        ("if ($", None),
        ("putint(unknown($", None),
        ("add( // $", None),
    ],
)
def test_open_call(typed, call):
    found = at(open_call, f"{BEFORE}int f() {{\n{typed}\n}}")
    assert (found and (found.signature.name, found.argument)) == call


def test_the_library_is_described_as_the_checker_knows_it():
    for name, symbol in RUNTIME.items():
        described = [
            each.split()[0] + "[]" * ("[" in each) for each in runtime_signature(RUNTIME[name]).parameters
        ]
        assert symbol.parameters is None or described == list(map(str, symbol.parameters))


def test_every_cut_of_a_program_offers_only_what_was_typed_or_is_built_in():
    source = " ".join(dense_program(3).split())
    for end in range(0, min(len(source), 900), 7):
        program = analyse(source[:end])
        call = open_call(program, end)
        assert call is None or call.signature.name in source[:end]
        for each in complete(program, end).suggestions:
            assert not each.detail or each.snippet or each.label in source[:end]


@pytest.mark.parametrize("marked", ["$", "int main() { while (1) { if (1) { } $ } }"])
def test_each_thing_is_offered_once_even_beside_the_snippets_of_vs_code(marked):
    snippets = Path(__file__).parents[3] / "vscode-extension" / "languages" / "sysy.snippets.json"
    offered = labels(marked) + [each["prefix"] for each in json.loads(snippets.read_text()).values()]
    assert sorted(offered) == sorted(set(offered))


@pytest.mark.parametrize(("rest", "has_outline"), [("", True), (" (1) { }", False)])
def test_a_keyword_brings_its_outline_unless_the_condition_is_there(rest, has_outline):
    found = {each.label: each for each in at(complete, f"int main() {{ whi${rest} }}").suggestions}
    assert (found["while"].snippet is not None) == has_outline
