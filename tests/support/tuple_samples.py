"""Random programs that press on the tuple passes: long blocks over very few names.

So nearly every statement repeats an expression, overwrites an operand, hides a name or stores
through an alias. They rely on left-to-right evaluation, and so are no use against a C compiler.
"""

import random

INPUTS = [1 + number * number % 7 % 3 for number in range(5000)]
"""Each is a valid count for `getarray`."""

ARRAYS = ["p", "q", "ga", "gb", "own"]


def dense_program(seed):
    body = _Writer(random.Random(seed)).statements(25, depth=0, in_loop=False)
    return f"""
int g = 1, h = 2, ga[4] = {{1, 2, 3, 4}}, gb[4];
int touch(int x, int y) {{ g = g + x; ga[1] = y; return g - y; }}
int f(int a, int b, int c, int p[], int q[]) {{
    int own[4] = {{5, 6}};
    {body}
    putf("%d %d %d", a, g, h); putarray(4, own);
    return b;
}}
int main() {{
    int z[4] = {{7, 8, 9}};
    putint(f(1, 2, 3, ga, ga)); putint(f(4, 5, 6, z, z)); putint(f(7, 8, 9, gb, ga));
    putarray(4, ga); putarray(4, gb); putarray(4, z);
    return g;
}}
"""


class _Writer:
    def __init__(self, chooser):
        self.pick = chooser.choice
        self.floats = set()

    def name(self):
        return self.pick("aabbcgh")

    def element(self):
        return f"{self.pick(ARRAYS)}[{self.pick('01')}]"

    def operand(self, avoid=""):
        name = self.name()
        if name == avoid:
            return "2"
        value = f"({name} < 3)" if name in self.floats else name
        return self.pick([value, value, value, self.element(), self.pick("123")])

    def value(self, avoid=""):
        left, right = self.operand(avoid), self.operand(avoid)
        return self.pick([left, f"{left} + {right}", f"{left} {self.pick(['*', '-', '==', '<'])} {right}"])

    def statements(self, count, depth, in_loop):
        return "\n".join(self.statement(depth, in_loop) for _ in range(count))

    def statement(self, depth, in_loop):
        kind = self.pick(["scalar"] * 7 + ["element"] * 3 + ["effect"] * 3 + ["nested"] * 2 * (depth < 3))
        if kind == "scalar":
            return f"{self.name()} = {self.value()};"
        if kind == "element":
            return f"{self.element()} = {self.value()};"
        if kind == "nested":
            return self.nested(depth + 1, in_loop)
        leaves = [f"if ({self.value()}) {self.pick(['break', 'continue'])};"] * 3 * in_loop
        return self.pick(
            [
                f"putint({self.value()});",
                f'putf("%d %d", {self.value()}, {self.value()});',
                f"putarray(2, {self.pick(ARRAYS)});",
                f"{self.name()} = getint();",
                f"{self.name()} = getarray({self.pick(ARRAYS)});",
                f"{self.name()} = {self.operand()} + touch({self.value()}, {self.value()});",
                *leaves,
            ]
        )

    def nested(self, depth, in_loop):
        form = self.pick(["block", "block", "if", "while"])
        condition = f"{self.value()} {self.pick(['&&', '||'])} {self.value()}"
        name, type_ = self.name(), self.pick(["int", "int", "float"])
        declaration = f"{type_} {name} = {self.value(avoid=name)};"
        outer = self.floats
        self.floats = outer | {name} if type_ == "float" else outer - {name}
        body = self.statements(5, depth, in_loop or form == "while")
        self.floats = outer
        if form == "while":
            return f"{{ int i = 0; while (i < 2) {{ i = i + 1; {declaration} {body} }} }}"
        return f"{f'if ({condition}) ' if form == 'if' else ''}{{ {declaration} {body} }}"
