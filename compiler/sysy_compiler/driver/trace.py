"""What each pass did to a function: LLVM's share of that story, and the whole as one listing."""

import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from sysy_compiler.driver.output import Change
from sysy_compiler.llvm.pass_summaries import describe_pass
from sysy_compiler.llvm.read.view import show_module
from sysy_compiler.machine.children import start_child
from sysy_compiler.syntax.positions import Listing

MAX_TRACED = 300_000
"""Characters of LLVM IR. LLVM prints the whole module around every pass, so a larger one is not traced."""

_BANNER = re.compile(r"^\*\*\* IR Dump After (\w+).* \*\*\*$", re.MULTILINE)
_CONTEXT_LINES = 2


def trace_llvm(text: str) -> Iterator[Change]:
    """Run LLVM's passes again in a process of their own, since its option to print them cannot be unset."""
    if len(text) > MAX_TRACED:
        return
    with start_child([sys.executable, "-P", "-m", "sysy_compiler.llvm.traced"], subprocess.PIPE) as child:
        first, dumps = (out.decode().replace("\r\n", "\n") for out in child.communicate(text.encode()))
    if child.returncode:
        raise RuntimeError(f"LLVM's passes could not be traced: {dumps[-200:].strip()}")
    before = show_module(first)
    parts = _BANNER.split(dumps)
    for class_name, module in zip(parts[1::2], parts[2::2], strict=True):
        after = show_module(module)
        if after.lines != before.lines:
            name, summary = describe_pass(class_name)
            yield Change(f"llvm/{name}", summary.in_english(), before, after)
        before = after


def show_changes(function: str, changes: Sequence[Change]) -> Listing:
    """Each pass's name and summary, and then its diff."""
    listing = Listing()
    for change in changes:
        listing.add(f"=== {function}: {change.name} === {change.summary}")
        matcher = SequenceMatcher(None, change.old.lines, change.new.lines)
        for hunk in matcher.get_grouped_opcodes(_CONTEXT_LINES):
            listing.add("@@")
            for kind, old_start, old_end, new_start, new_end in hunk:
                if kind != "equal":
                    _copy_lines(listing, "-", change.old, range(old_start, old_end))
                _copy_lines(listing, " " if kind == "equal" else "+", change.new, range(new_start, new_end))
        listing.add("")
    return listing


def _copy_lines(listing: Listing, sign: str, source: Listing, lines: range) -> None:
    for line in lines:
        listing.add(
            (sign + source.lines[line]).rstrip(), source.positions[line], *source.callers.get(line, ())
        )
