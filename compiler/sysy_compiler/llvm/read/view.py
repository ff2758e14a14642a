"""Show a module without its metadata, each line tied to its source."""

import re

from sysy_compiler.llvm.ir import Constant, Function, Symbol, Value
from sysy_compiler.llvm.read.debug_info import DebugRecords
from sysy_compiler.syntax.positions import Listing

_LOCATION = re.compile(r"!dbg !(\d+)")
_ATTACHMENT = re.compile(r",? ![\w.]+ !\d+")
_HIDDEN = ("!", "#dbg", "; ModuleID", "source_filename", "target ")


def show_module(text: str) -> Listing:
    debug, listing = DebugRecords(text), Listing()
    for line in text.split("\n"):
        if line.lstrip().startswith(_HIDDEN) or not (line or (listing.lines and listing.lines[-1])):
            continue
        location = _LOCATION.search(line)
        site = debug.site(location[1]) if location else ()
        listing.add(line if line.startswith("@") else _ATTACHMENT.sub("", line), *site)
    return listing


def show_function(function: Function) -> Listing:
    """A function as it was read back, in a shorter spelling than LLVM's."""
    listing = Listing()
    numbers: dict[Value, int] = {}

    def name(value: Value) -> str:
        if isinstance(value, Constant | Symbol):
            return str(value.value) if isinstance(value, Constant) else f"@{value.name}"
        return f"%{numbers.setdefault(value, len(numbers))}"

    listing.add(f"{function.name}({', '.join(map(name, function.parameters))}):")
    for block in function.blocks:
        listing.add(f"  {block.name}:")
        for each in block.instructions:
            result = f"{name(each)} = " if each.type else ""
            action = [each.kind.value, *([] if each.text.startswith("%") else each.text.split())]
            operands = [*map(name, each.args), *(target.name for target in each.blocks)]
            listing.add(f"    {result}{' '.join(action)} {', '.join(operands)}", *each.site)
    return listing
