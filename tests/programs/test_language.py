"""What the language means, and what its runtime library does, shown by running small programs."""

from dataclasses import dataclass

import pytest

from support.running import both_levels, run_assembly, run_program
from sysy_compiler.driver.incremental.build import compile_text

SHOW = """
void i_(int x) { putint(x); putch(32); }
void f_(float x) { putfloat(x); putch(32); }
"""


@dataclass
class Case:
    """A program, which may use `i_` and `f_` to print an int or a float and a space."""

    source: str
    stdout: str
    stdin: str = ""
    code: int = 0


MEANING = {
    "exit code is the low byte of main's result": Case("int main() { return 300; }", "", code=44),
    "the end of a function returns zero": Case(
        """int f(int x) { if (x) return 5; } float g(int x) { if (x) return 5; }
        int main() { int z = getint(); i_(f(z)); f_(g(z)); }""",
        "0 0x0p+0 ",
        stdin="0",
    ),
    "literals": Case(
        """int main() { i_(017); i_(0x1F); i_(0xffffffff); i_(2147483648); i_(-2147483648);
            f_(.5); f_(5.); f_(1e-6); f_(03.14); f_(0x1.921fb6p+1); f_(0x.AP-3); return 0; }""",
        "15 31 -1 -2147483648 -2147483648 0x1p-1 0x1.4p+2 0x1.0c6f7ap-20 0x1.91eb86p+1 0x1.921fb6p+1 "
        "0x1.4p-4 ",
    ),
    "precedence, grouping and the dangling else": Case(
        """int main() { int a = getint(), b = getint();
            i_(a - b - 1); i_(a / b * b); i_(- -a % b); i_(a > b > 1); i_(a < b == 0); i_(1 || 0 && 0);
            i_(!a + !!b); if (a) if (!b) i_(1); else i_(2); return 0; }""",
        "4 6 1 0 1 1 1 2 ",
        stdin="7 2",
    ),
    "a local never hides a function": Case(
        """int f(int f) { if (f == 0) return 0; return f + f(f - 1); }
        int main() { int main = 3, putint = 4; putint(f(main + putint)); return 0; }""",
        "28",
    ),
    "a name is hidden from its declarator on, perhaps by another type": Case(
        """int x = 1;
        int main() { i_(x); int y = x + 1, x = y + 1; i_(x);
            { float x = 2.5; f_(x); { int x[2] = {7, 8}; i_(x[1]); { const int x = 9; i_(x); } } f_(x); }
            i_(x); return 0; }""",
        "1 3 0x1.4p+1 8 9 0x1.4p+1 3 ",
    ),
    "break and continue restore hidden variables": Case(
        """int main() { int x = 100, i = 0;
            while (i < 9) { i = i + 1; x = x + 1; int x = i * 2;
                { float x = 0.5; if (i == 1) continue; }
                if (i == 3) { int x = 5; if (x) break; }
                int y = x; { int x = y + 1; i_(x); } }
            i_(x); return 0; }""",
        "5 103 ",
    ),
    "constant expressions": Case(
        """const int N = 2, T[2][N] = {{1, 2}, {3}}; const float H = 7 / 2 + 0.5; const int W = H * 2;
        int a[T[1][0] + T[1][1]] = {T[0][1] * N, W}; float z; int none[0];
        int main() { const int L[3] = {4, 5, W}; int b[L[0]] = {L[2]}, k = getint();
            putarray(3, a); putarray(4, b); f_(z); i_(L[k]); i_(T[k][0]); return 0; }""",
        "3: 4 7 0\n4: 7 0 0 0\n0x0p+0 5 3 ",
        stdin="1",
    ),
    "initialiser lists": Case(
        """int a[3][2] = {1, 2, {3}, 5}; int b[2][2][2] = {1, 2, {3}, {4, {5}}};
        int main() { int n = getint(); int c[3][2] = {1, {n}, {3}, n + 1}; float d[2][2] = {{}, {n}};
            putarray(6, a); putarray(8, b); putarray(6, c); putfarray(4, d); return 0; }""",
        "6: 1 2 3 0 5 0\n8: 1 2 3 0 4 5 0 0\n6: 1 8 3 0 9 0\n4: 0x0p+0 0x0p+0 0x1p+3 0x0p+0\n",
        stdin="8",
    ),
    "an initialiser runs each time it is reached": Case(
        """int main() { int i = 0;
            while (i < 3) { int x = 1, a[40] = {i}; x = x + i; a[39] = a[39] + x;
                i_(a[0] + a[39]); i = i + 1; }
            return 0; }""",
        "1 3 5 ",
    ),
    "array parameters alias each other, rows and globals": Case(
        """int g[2][2];
        int f(int a[], int b[], int m[][2]) { a[0] = 1; b[0] = 2; int x = a[0];
            g[1][0] = 3; int y = a[0]; m[1][0] = 4; return x * 100 + y * 10 + b[0]; }
        int main() { int own[2][2] = {}; i_(f(g[1], g[1], g)); i_(f(own[0], own[1], own));
            i_(f(g[0], g[1], own)); return 0; }""",
        "234 114 113 ",
    ),
    "int and float convert implicitly": Case(
        """int down(float x) { return x; } float up(int x) { return x; }
        int main() { float f = getfloat(); int n = getint(), a = f, b = -f; float c = n / 2, d = n / 2.0;
            i_(a); i_(b); f_(c); f_(d); i_(down(n)); f_(up(f)); f_(16777216 + n % 2);
            i_(16777216.0 == 16777216 + n % 2); return 0; }""",
        "2 -2 0x1.8p+1 0x1.cp+1 7 0x1p+1 0x1p+24 1 ",
        stdin="2.75 7",
    ),
    "a float is true when it is not zero": Case(
        """int main() { float h = getfloat(), z = -getfloat(); if (h) i_(1); if (z) i_(2);
            i_(!h); i_(!z); i_(h && 0.1); i_(z || 0.0); f_(z); f_(-0.0); f_(z + 0.0); f_(0.0 - (h - h));
            return 0; }""",
        "1 0 1 1 0 -0x0p+0 -0x0p+0 0x0p+0 0x0p+0 ",
        stdin="0.25 0",
    ),
    "floats are single, and never reassociated or fused": Case(
        """int main() { float big = getfloat(), x = getfloat();
            f_(big + 1 + 1); f_(16777216.0 + 1 + 1); f_(1 + 1 + big); f_(x * x - 0x1.002p0);
            f_(0x1.001p0 * 0x1.001p0 - 0x1.002p0); f_(0.1 + 0.2); f_(5 * big / 3); return 0; }""",
        "0x1p+24 0x1p+24 0x1.000002p+24 0x0p+0 0x0p+0 0x1.333334p-2 0x1.aaaaaap+24 ",
        stdin="16777216 0x1.001p0",
    ),
    "a NaN is unordered, and true": Case(
        """int main() { float big = getfloat(), huge = big * big, n = huge - huge;
            i_(n < 1); i_(n <= 1); i_(n > 1); i_(n >= 1); i_(n == n); i_(n != n); i_(!(n < 1)); i_(!n);
            if (n < 1) i_(7); else if (n >= 1) i_(8); else if (n) i_(9);
            float m = 2; if (n < m) m = n; f_(m); i_(huge > big); return 0; }""",
        "0 0 0 0 0 1 1 0 9 0x1p+1 1 ",
        stdin="1e30",
    ),
    "ints wrap": Case(
        """int main() { int most = getint(), least = most + 1, turns = 0;
            i_(least); i_(least > most); i_(-least); i_(most * 2 / 2); i_(65536 * 65536); f_(most + most);
            int i = most - 2; while (i > 0) { i = i + 1; turns = turns + 1; } i_(turns);
            int a[3] = {5, 6, 7}; i_(a[(most + most + 4) % 3]); return 0; }""",
        "-2147483648 0 -2147483648 -1 0 -0x1p+1 3 7 ",
        stdin="2147483647",
    ),
    "division truncates toward zero": Case(
        """int main() { int n = getint(), d = getint(), least = getint();
            i_(n / d); i_(n % d); i_(n / 2); i_(n % 2); i_(n / -4); i_(n % -4); i_(-n % -3); i_(n / -1);
            i_(-7 / 2); i_(-7 % 2); i_(least / 7); i_(least % 7); i_(least / -2147483648); return 0; }""",
        "-3 -1 -3 -1 1 -3 1 7 -3 -1 -306783378 -2 1 ",
        stdin="-7 2 -2147483648",
    ),
    "operands and arguments go left to right": Case(
        """int g, a[4]; int next() { g = g + 1; a[0] = a[0] + 10; return g; }
        int digits(int x, int y, int z) { return x * 100 + y * 10 + z; }
        int main() { i_(g + next()); i_(next() - g * next()); i_(digits(g, next(), g)); i_(a[0] + next());
            int b[3] = {g, next(), g}; putarray(3, b); i_(getint() - getint()); return 0; }""",
        "1 -4 344 45 3: 5 6 6\n7 ",
        stdin="9 2",
    ),
    "an assignment's value comes before its subscripts": Case(
        """int g, a[5], m[5][5]; int next() { g = g + 1; return g; }
        int main() { a[next()] = g + 7; a[g] = next(); m[g][next()] = 9; putarray(5, a); i_(m[2][3]);
            return 0; }""",
        "5: 0 7 2 0 0\n9 ",
    ),
    "logic stops early, in conditions and in values": Case(
        """int say(int x) { i_(x); return x; }
        int main() { int z = getint(); if (say(0) && say(1) || say(2) || say(3)) i_(say(4) && say(0));
            int v = z && 1 / z; i_(v + (say(5) || say(6))); while (say(z) && say(7)); return 0; }""",
        "0 2 4 0 0 5 1 0 ",
        stdin="0",
    ),
    "a division by zero that never runs does no harm": Case(
        "int main() { int z = getint(); if (z) { i_(1 / 0); i_(z % 0); i_(-2147483648 / -1); } return 3; }",
        "",
        stdin="0",
        code=3,
    ),
    "main can call itself": Case(
        "int n; int main() { n = n + 1; if (n < 4) i_(main()); return n; }", "4 4 4 ", code=4
    ),
}

RUNTIME = {
    "scalars in and out": Case(
        """int main() { putint(getint()); putch(getch()); putch(getch()); putfloat(getfloat());
            putfloat(getfloat()); getint(); putint(getint()); return 0; }""",
        "-12 x0x1.8p+1-0x1p-13",
        stdin="-12 x 0x1.8p1 -0.5 2 3",
    ),
    "arrays in and out, of several dimensions": Case(
        """int a[2][3]; float f[2][2];
        int main() { int before = a[1][0]; i_(getarray(a)); i_(a[1][0] - before); i_(getfarray(f[1]));
            putarray(6, a); a[0][0] = 9; putarray(1, a[0]); putarray(0, a); putfarray(4, f); return 0; }""",
        "4 8 1 6: 5 6 7 8 0 0\n1: 9\n0:\n4: 0x0p+0 0x0p+0 0x1.8p+0 0x0p+0\n",
        stdin="4 5 6 7 8 1 1.5",
    ),
    "putf's escapes and arguments": Case(
        r"""int main() { int n = getint(); putf(""); putf("a\tb\\\"\101\x42%% # // ; /* é\n");
            putf("%d %.2f %c\n", n, getfloat(), 65); return 0; }""",
        'a\tb\\"AB% # // ; /* é\n3 1.50 A\n',
        stdin="3 1.5",
    ),
    "putf with more floats than registers": Case(
        r"""int main() { float x = getfloat(); int n = getint();
            putf("%g %d %g %g %g %g %g %g %d %g %g %g\n", x, n, x + 1, x + 2, x + 3, x + 4, 0.25, x + 6,
                n - 1, x + 7, -x, x + 9); return 0; }""",
        "0.5 -4 1.5 2.5 3.5 4.5 0.25 6.5 -5 7.5 -0.5 9.5\n",
        stdin="0.5 -4",
    ),
    "names of registers and of the assembler's words": Case(
        """int a0 = 1, sp[2] = {2, 3}, zero = 4, x1 = 5; float fa0 = 6;
        int ra(int t1) { if (t1) return ra(t1 - 1) + a0; return zero; }
        int ret(int call) { return call + x1; } int L0() { return sp[1]; }
        int main() { a0 = getint(); i_(ra(a0)); i_(ret(L0())); i_(fa0); return 0; }""",
        "13 8 6 ",
        stdin="3",
    ),
    "names from the C library": Case(
        """int stdout = 1, errno = 2, _start = 3;
        int memset(int a[], int v, int n) { putch(33); return 0; }
        void memcpy(int a[], int b[], int n) { putch(63); }
        float sqrt(float x) { return x + 1; } int abs(int x) { return x - 1; } int printf(int x) { return x; }
        void exit(int code) { i_(code); } void _sysy_starttime(int line) { putch(35); }
        int main() { int n = getint(), a[300] = {}, b[300] = {1}, i = 0; a[n] = n;
            while (i < 300) { b[i] = a[i]; i = i + 1; }
            starttime(); memset(a, 1, 8); memcpy(a, b, 8); _sysy_starttime(0); putarray(5, b);
            f_(sqrt(4)); i_(abs(-n)); exit(printf(stdout + errno + _start)); return 7; }""",
        "!?#5: 0 0 0 3 0\n0x1.4p+2 -4 6 ",
        stdin="3",
        code=7,
    ),
}

CASES = MEANING | RUNTIME


@both_levels
@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_program(case, options):
    assert run_program(SHOW + case.source, case.stdin, options) == (case.stdout, case.code)


@both_levels
def test_timers_pass_their_own_line_even_when_inlined(options):
    source = (
        "\nvoid stop() {\n  stoptime();\n}\n\nint main() {\n  starttime();\n  stop();\n\n  starttime();\n"
        "  stoptime();\n}"
    )
    stdout, code, stderr = run_assembly(compile_text(source, options, jobs=0))
    timers = [line.partition(":")[0] for line in stderr.splitlines()]
    assert (stdout, code, timers) == ("", 0, ["Timer@0007-0003", "Timer@0010-0011", "TOTAL"])
