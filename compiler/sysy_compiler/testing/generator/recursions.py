"""Recursions with early returns and accumulators, calls that a loop repeats, and near misses of each.

Each shape has its own globals, and a function without parameters that runs it and returns a checksum.
"""

from sysy_compiler.testing.generator.draft import Callee, Draft
from sysy_compiler.testing.generator.terms import stored


def recursion_shape(draft: Draft) -> None:
    name = draft.fresh("shape")
    definitions, statement = draft.random.choice((_chain, _search, _repeated))(draft, name)
    change = draft.random.choice(("", "{0}_g = {0}_g % 50 + 3;", "{0}_a[i % 8] = i;")).format(name)
    draft.lines += [
        f"int {name}_g = 30, {name}_a[8] = {{3, 1, 4, 1, 5}};",
        definitions,
        f"int {name}() {{",
        "    int i = 0, s = 0;",
        "    while (i < 40) {",
        f"        {statement}",
        f"        if (i % 16 == 9) {{ {change} }}",
        "        i = i + 1;",
        "    }",
        f"    return s + {name}_g + {name}_a[1] + {name}_a[5];",
        "}\n",
    ]
    draft.callees.append(Callee(name, stored("", False), (), 5000, pure=False))


def _chain(draft: Draft, name: str) -> tuple[str, str]:
    """The key falls on every path, so the recursion ends."""
    pick, f = draft.random.choice, f"{name}_f"

    def call(key: str) -> str:
        passed = pick(("c", "c + 1", "c + n", "k + c", "c - 2", "c + 1", "c + 3", "n - c", "4"))
        return pick(("", "", "", "1 + ", "n + ")) + f"{f}({key}, {passed}, k)" + pick(("", "", " + k"))

    ends = ("c", "c + n", "7", "k", f"c - {name}_g", "c + k", "c", "c * 2", f"c + {name}_a[1]")
    definition = f"""int {f}(int n, int c, int k) {{
    if (n < 2) return {pick(ends)};
    {pick(("", "c = c + 2;", "{ int n = k; c = c + n; }", "", "if (c > 20) return 1;"))}
    if (n % 7 == {pick(("3", "k", f"{name}_g % 7"))}) return {pick(ends)};
    if (n % 2) return {call("n * 2 / 3")};
    return {call(pick(("n / 2", "n - 3")))};
}}"""
    arguments = pick(("i", "i * 7 % 40 - 3", "40 - i")), pick(("0", "i", "s % 9")), pick(("2", "i / 15"))
    return definition, f"s = (s * 3 + {f}({', '.join(arguments)})) % 10007;"


def _search(draft: Draft, name: str) -> tuple[str, str]:
    pick, f, g = draft.random.choice, f"{name}_f", f"{name}_g"
    count = f"{g} = ({g} * 3 + x + a[n + 2]) % 101;"
    before = ("", "", count, "x = x + 1;", "int t[2] = {x, n};", "int t[2] = {x}; if (t[0] == 3) return;")
    calls = (
        f"{f}(n - 1, x + 1, a, b);",
        f"{f}(n - 2, n, b, a);",
        f"if ({g} % 2) {f}(n - 1, {g}, a, b);",
        f"{{ int x = 0; while (x < 2) {{ {f}(n - 2, x, a, b); x = x + 1; }} }}",
    )
    definition = f"""void {f}(int n, int x, int a[], int b[]) {{
    {pick(before)}
    if (n <= 0{pick(("", " || a[n] == x", f" || {g} % 5 == 0"))}) {{ {pick(("", count))} return; }}
    {pick(calls)}
    {pick(("", count, "b[n] = x % 5;"))}
    {pick(calls)}
    {pick(("", "", count))}
}}"""
    other = pick(("own", f"{name}_a"))
    return (
        definition,
        f"int own[8] = {{i}}; {f}(i % 5, s % 4, {name}_a, {other}); s = s % 999 + own[2] + {g};",
    )


def _repeated(draft: Draft, name: str) -> tuple[str, str]:
    pick, f = draft.random.choice, f"{name}_f"
    term = pick(("a[n]", f"{name}_g", f"{name}_a[1]", "n"))
    definition = f"""int {f}(int a[], int n) {{
    if (n < 1) return 2;
    return ({f}(a, n - 1) * 3 + {term}) % 1009;
}}"""
    argument = pick(("5", f"{name}_g % 7", f"{name}_a[1] % 7", "i % 6", "s % 6"))
    call = f"if (i % 3) s = (s + {f}({name}_a, {argument})) % 10007;"
    return definition, pick((call, f"int j = 0; while (j < 2) {{ {call} j = j + 1; }}"))
