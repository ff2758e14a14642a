"""Programs that outgrow an instruction's fields, the registers, or a naive compiler; gcc is the oracle."""

from functools import cache

import pytest

from support.running import both_levels, run_oracle, run_program

STDIN = "3 0x1.8p0"


def main(body, before=""):
    return f"{before}\nint main() {{\nint n = getint(); float x = getfloat();\n{body}\nreturn n;\n}}\n"


def each(template, count, separator="\n"):
    return separator.join(template.format(i=i, next=(i + 1) % count) for i in range(count))


def large_frames():
    """Arrays, spills and stack arguments all lie beyond 12 bits from the stack pointer."""
    inner = f"""
    int inner(int depth, int up[], {each("int p{i}", 10, ", ")}) {{
        int a[3000] = {{1}}, b[600] = {{2}}; a[2999] = p9; b[depth] = p8; a[512] = up[2047];
        {each("int v{i} = a[{i}] + p9 * {i} + depth;", 30)}
        if (depth) a[2047] = inner(depth - 1, a, {each("v{i}", 10, ", ")});
        return a[2999] + a[2047] + a[512] + b[depth] + up[2999] + {each("v{i} * v{next}", 30, " + ")};
    }}"""
    body = f"int a[3000] = {{}}; a[2047] = n; a[2999] = 5; putint(inner(n, a, {each('n + {i}', 10, ', ')}));"
    return main(body, inner)


def frames_at_the_edge():
    sizes = range(496, 520, 2)
    functions = "\n".join(
        f"int f{s}(int n) {{ int a[{s}] = {{n}}; a[{s - 1}] = n + 1;"
        f" putarray(1, a); return a[{s + 2} - n]; }}"
        for s in sizes
    )
    return main("".join(f"putint(f{s}(n));" for s in sizes), functions)


def far_elements():
    body = "a[511] = n; a[512] = n + 1; a[n + 600] = 7; m[n][70000] = 9; m[2][n] = 4; putint(f(a, m, n));"
    reader = (
        "int f(int p[], int q[][70001], int n) { return p[511] * p[512] + p[603] + q[n][70000] + q[2][3]; }"
    )
    return main(body, f"int a[1000], m[4][70001];\n{reader}")


def far_branches():
    """Each branch crosses more than the 4 KiB that its offset can hold."""
    calls = each("putint(n * i + {i}); putch(32);", 300)
    return main(f"int i = 0; while (i < n) {{ i = i + 1; if (i == 2) continue; if (x > i) {{ {calls} }} }}")


def stack_arguments():
    """Floats overflow into integer registers, and then with the ints and arrays onto the stack."""
    functions = f"""
    void floats({each("float f{i}", 20, ", ")}) {{ {each("putfloat(f{i});", 20)} }}
    float mixed(int depth, {each("float f{i}, int i{i}", 12, ", ")}, int a[]) {{
        {each("putfloat(f{i}); putint(i{i});", 12)}
        if (depth == 0) return f11 + a[1];
        floats({each("f{i}", 12, ", ")}, {each("i{i}", 8, ", ")});
        return mixed(depth - 1, {each("f{next}, i{next}", 12, ", ")}, a);
    }}"""
    return main(
        f"int a[2] = {{4, -5}}; putfloat(mixed(n, {each('x * {i}, n - {i}', 12, ', ')}, a));", functions
    )


def permuted_arguments():
    functions = """
    int spin(int n, int a, int b, int c, float x, float y) {
        if (n == 0) { putf("%d %d %d %a %a\\n", a, b, c, x, y); return a; }
        return spin(n - 1, b, c, a, y, x) * 3 - spin(n - 1, c, b, a, y, y);
    }"""
    return main("putint(spin(n, 1, 2, n, x, -x));", functions)


def values_live_across_calls():
    body = f"""{each("int v{i} = n * {i} + 1; float w{i} = x * {i};", 40)}
    int i = 0;
    while (i < n) {{
        {each("v{i} = v{i} * 3 + v{next}; w{i} = w{i} - w{next};", 40)}
        putint(v7); i = i + 1;
    }}
    {each("putint(v{i}); putfloat(w{i});", 40)}"""
    return main(body)


def large_sparse_arrays():
    arrays = "int g[3000][3000] = {{1}, {}, {0, 2}}; float h[5000000] = {0.5};"
    arrays += "const int c[4000000] = {1, 2, 3, 4};"
    body = """int a[1000000] = {1, n}; g[2999][2999] = n; h[4999999] = x; a[999996 + n] = 6;
    putint(g[n - 1][1] + g[2999][2996 + n] + c[n] + c[n * 1000000] + a[n - 2] + a[n * 1000] + a[999999]);
    putfloat(h[n - 3] + h[4999996 + n]);"""
    return main(body, arrays)


def long_function():
    return main(
        "int a[7] = {};" + each("n = n * 3 + {i}; a[{i} % 7] = a[{next} % 7] + n;", 750) + "putarray(7, a);"
    )


def long_expression():
    return main("putint(" + each("n - {i} + n", 4000, " + ") + ");")


def nested_blocks():
    return main(each("{{ int m = n + {i}; int n = m * 3;", 200) + "n = n + 1; putint(n); }" * 200)


def many_parameters():
    function = f"int f({each('int p{i}', 1000, ', ')}) {{ return {each('p{i}', 1000, ' - ')}; }}"
    return main(f"putint(f({each('n + {i}', 1000, ', ')}));", function)


def many_dimensions():
    function = f"int f(int p[]{'[2]' * 17}) {{ return p{'[1]' * 18} + p{'[0]' * 18}; }}"
    body = f"a{'[n - 2]' * 19} = 7; putint(f(a[0]) * 10 + f(a[1]));"
    return main(body, f"int a{'[2]' * 19} = {{5}};\n{function}")


def long_names():
    name = "long" * 525
    return main(
        f"{name}g = n; putint({name}f(2));",
        f"int {name}g; int {name}f(int {name}) {{ return {name} + {name}g; }}",
    )


def long_line():
    return main("putarray(12000, a);", f"int a[12000] = {{{each('1{i}', 12000, ', ')}}};")


def long_constant_table():
    table = f"const int t[1500] = {{{each('1{i}', 1500, ', ')}}}; const int k = t[1499] % 7 + 1;"
    return main("int a[k] = {t[2]}; putint(a[0] + t[1400] + t[n] + k);", table)


PROGRAMS = [
    large_frames,
    frames_at_the_edge,
    far_elements,
    far_branches,
    stack_arguments,
    permuted_arguments,
    values_live_across_calls,
    large_sparse_arrays,
    long_function,
    long_expression,
    nested_blocks,
    many_parameters,
    many_dimensions,
    long_names,
    long_line,
    long_constant_table,
]


@cache
def expected(program):
    return run_oracle(program(), STDIN)


@both_levels
@pytest.mark.parametrize("program", PROGRAMS)
def test_agrees_with_gcc(program, options):
    assert run_program(program(), STDIN, options) == expected(program)
