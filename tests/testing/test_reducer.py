"""The search alone. A program is interesting here if it has no error and still holds some text."""

import pytest

from sysy_compiler.semantics.analyser import analyse
from sysy_compiler.testing.generator import generate
from sysy_compiler.testing.reducer import reduce_program
from sysy_compiler.testing.reducer.parts import parse_parts


def reduced(text, *needed):
    """The result without its blanks, and how many valid programs were tried."""
    tried = []

    def is_interesting(candidate):
        if analyse(candidate).has_errors:
            return False
        tried.append(candidate)
        return all(each in candidate for each in needed)

    result = reduce_program(text, is_interesting)
    assert len(tried) == len(set(tried))
    return "".join(result.split()), len(tried)


@pytest.mark.parametrize(
    "text",
    [generate(1).source, "// a\r\nint a[2][3] /* b */ = {{}, 1};\r\nint main() { a[0][1] += 2;; }\n\n"],
)
def test_the_tree_gives_the_text_back(text):
    assert parse_parts(text).text() == text


@pytest.mark.parametrize(
    ("text", "smallest"),
    [
        ("int main() { putint(1); putch(77); putint(2); }", "int main() { 77; }"),
        (
            "int main() { while (getch()) { if (getch()) putch(1); else { return 77; } } }",
            "int main() { return 77; }",
        ),
        ("int main() { if (getch() < 77) putch(1); else putch(2); }", "int main() { if (77) {} }"),
        ("int main() { return (3 + -77) * getint(); }", "int main() { return 77; }"),
        ("int a, b = 77, c; int main() { return a + c; }", "int b = 77; int main() {}"),
        ("int a[4] = {1, 77, 3}; int main() {}", "int a[1] = {77}; int main() {}"),
        (
            "int f(int n) { return f(n); } int g() { return f(1); } int main() { return 77; }",
            "int main() { return 77; }",
        ),
    ],
)
def test_what_is_not_needed_goes(text, smallest):
    assert reduced(text, "77")[0] == "".join(smallest.split())


def test_a_parameter_goes_with_its_arguments():
    text = "void f(int a, int b, int c) { putint(a + c); } int main() { f(1, 77, 3); f(4, 5, 6); }"
    assert reduced(text, "77", "{ f(")[0] == "voidf(intb){}intmain(){f(77);}"


def test_a_variable_that_is_used_once_is_replaced_by_its_value():
    def returns_x(text):
        return "7 + 8" in text and text.count("x") != 1 and "return" in text and not analyse(text).has_errors

    assert (
        reduce_program("int main() { int x = 7 + 8; return x; }", returns_x) == "int main() { return 7 + 8; }"
    )


def test_the_trials_grow_with_the_logarithm_of_a_list():
    calls = "".join(f"putint({number});" for number in range(1000, 1512))
    result, trials = reduced(f"int main() {{ {calls} }}", "putint(1300)")
    assert result == "intmain(){putint(1300);}"
    assert trials < 30
