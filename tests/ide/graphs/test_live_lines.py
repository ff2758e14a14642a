import pytest

from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_lsp.ide.graphs.live_lines import live_lines


def lines_at(marked):
    before, after = marked.split("$")
    return live_lines(snapshot_of(before + after), len(before))


@pytest.mark.parametrize(
    "marked",
    [
        # Lines end at `|`, and the variable is live on those with `//`.
        "void f() {|int $a = 1; //|//|putint(a); //|putint(0);|a = 2; //|putint(a); //|}",
        "void f() {|int a$ = 1;|putint(0);|}",
        "void f(int $a) { //|while (getint()) { //|putint(a); //|putch(1); //|} //|putch(2);|}",
        "void f(int $a) { //|if (getint()) { //|putch(1);|} else {|putint(a); //|}|}",
        "void f(int $a) { //|{ //|int a = 1; //|putint(a); //|} //|putint(a); //|}",
        "void f(int a) {|{|int $a = 1; //|putint(a); //|}|putint(a);|}",
        "void f(int $a) { //|putint(a); //|{|int a = 1;|putint(a);|}|}",
        "void f(int a) {|{|int $a = 1; //|{ int a = 2; //|g = a; } //|g = a; //|}|g = a;|}",
        "void f(int a) {|while (g) {|int $a = 1; //|if (g) //|break;|g = a; //|}|g = a;|}",
        "void f(int $a) { //|while (g) { //|int a = 1; //|if (g) //|break; //|g = a; //|} //|g = a; //|}",
        "void f() {|int $a = 1; //|missing(a); //|putch(1);|}",
    ],
)
def test_live_lines(marked):
    rows = f"int g;|{marked}".split("|")
    assert lines_at("\n".join(rows)) == ("a", [number for number, row in enumerate(rows) if "//" in row])


@pytest.mark.parametrize(
    "marked",
    [
        "$",
        "int $g;",
        "int g; int f() { return $g; }",
        "int f(int $v[]) { return v[0]; }",
        "int f() { const int $n = 1; return n; }",
        "int f() { return $missing; }",
        "int f(int a) { $return a; }",
    ],
)
def test_only_local_scalars_have_them(marked):
    assert lines_at(marked) is None
