"""Show a module without its metadata, each line tied to its source."""

import re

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
