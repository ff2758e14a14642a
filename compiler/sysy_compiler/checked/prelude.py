"""The SysY text that every instrumented program starts with.

The program's own array input and output are done here, element by element. That frees three runtime
functions to be the checker's link with the machine: see `hooks.py`.
"""

from sysy_compiler.checked.sites import FRAMES, VALUES
from sysy_compiler.checked.writer import READ_ONLY

FINISHED = -1
"""In place of a site: `main` returned. The first value counts the choices of order that were made."""
DEEPEST = 1 << 24
"""Calls deeper than this are not recorded."""

_CORE = f"""
int callers[{DEEPEST}];
int words[{2 + VALUES + FRAMES}];
int settings[2];
float unused[1];
int generation;
int no_result;
int choices;

void stop(int site, int depth, int a, int b, int c, int d) {{
    words[0] = site; words[1] = depth; words[2] = a; words[3] = b; words[4] = c; words[5] = d;
    int n = 0;
    while (n < depth && n < {FRAMES} && depth <= {DEEPEST}) {{
        words[{2 + VALUES} + n] = callers[depth - 1 - n];
        n = n + 1;
    }}
    putarray({2 + VALUES} + n, words);
}}
"""

_AT_END = """
int at_end() { return getfarray(unused) < 0; }

int no_number_left() {
    int next = getfarray(unused);
    while (next == 32 || next >= 9 && next <= 13) {
        getch();
        next = getfarray(unused);
    }
    return next < 0;
}
"""

# `site` is the first of a run: the count is too large; an element is undefined or missing; no count is left;
# the array is `const`.
_READ = """
int read_{base}s(int site, int depth, {base} a[], int at, int room, int shadow, int stamp) {{
    if (no_number_left()) {{ stop(site + 2, depth, 0, 0, 0, 0); return 0; }}
    int n = getint(), i = 0;
    if (n > 0 && shadow == {read_only}) {{ stop(site + 3, depth, 0, 0, 0, 0); return 0; }}
    if (n > room) {{ stop(site, depth, n, room, 0, 0); return 0; }}
    while (i < n) {{
        if (no_number_left()) {{ stop(site + 1, depth, i, n, 0, 0); return 0; }}
        a[at + i] = get{base}();
        if (stamp) stamps[shadow + at + i] = stamp;
        i = i + 1;
    }}
    return n;
}}
"""

_WRITE = """
void write_{base}s(int site, int depth, int n, {base} a[], int at, int room, int shadow, int stamp) {{
    if (n > room) {{ stop(site, depth, n, room, 0, 0); return; }}
    int i = 0;
    while (stamp && i < n) {{
        if (stamps[shadow + at + i] != stamp) {{ stop(site + 1, depth, i, 0, 0, 0); return; }}
        i = i + 1;
    }}
    putint(n);
    putch(58);
    i = 0;
    while (i < n) {{ putch(32); put{base}(a[at + i]); i = i + 1; }}
    putch(10);
}}
"""

ROUTINES = {"at_end": _AT_END} | {
    f"{verb}_{base}s": text.format(base=base, read_only=READ_ONLY)
    for verb, text in (("read", _READ), ("write", _WRITE))
    for base in ("int", "float")
}


def prelude(cells: int, used: set[str]) -> str:
    """`cells` is the room for stamps, and `used` names the `ROUTINES` that the program needs."""
    head = f"const int CELLS = {cells};\nint stamps[CELLS + 1];"
    return "".join([head, _CORE, *(text for name, text in ROUTINES.items() if name in used)])
