"""Rewrite the parts of the manual that come from the source: tables, and the output of commands.

A table stands between `<!-- generated: NAME -->` and `<!-- end -->`. For outputs, see generators/outputs.py.
"""

import argparse
import re
import sys
from pathlib import Path

from generators import diagnostics, limits, passes
from generators.outputs import with_outputs

TABLES = {
    "diagnostics": diagnostics.entries,
    "passes": passes.table,
    "language-limits": lambda: limits.filled(limits.LANGUAGE),
    "command-limits": lambda: limits.filled(limits.COMMAND),
    "editor-limits": lambda: limits.filled(limits.EDITOR),
    "thresholds": lambda: limits.filled(limits.OPTIMISER),
}
REGION = re.compile(r"^(<!-- generated: (\S+) -->\n).*?^(?=<!-- end -->)", re.DOTALL | re.MULTILINE)


def regenerated(text: str) -> str:
    return with_outputs(REGION.sub(lambda region: f"{region[1]}\n{TABLES[region[2]]()}\n\n", text))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if a page is stale")
    parser.add_argument("pages", nargs="*", type=Path, default=sorted(Path(__file__).parent.glob("*.md")))
    arguments = parser.parse_args()
    is_stale = False
    for page in arguments.pages:
        old = page.read_text(encoding="utf-8")
        if (new := regenerated(old)) == old:
            continue
        if arguments.check:
            print(f"{page.name} is stale: run `python docs/generate.py`")
            is_stale = True
        else:
            page.write_text(new, encoding="utf-8", newline="\n")
            print(f"wrote {page.name}")
    return int(is_stale)


if __name__ == "__main__":
    sys.exit(main())
