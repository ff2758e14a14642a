"""Show Uops as text, before and after allocation."""

import re
from collections.abc import Callable

from sysy_compiler.backend.data import INDENT, instruction_line
from sysy_compiler.backend.ir import FIRST_VREG, Block, Function, Uop
from sysy_compiler.syntax.positions import Listing
from sysy_compiler.target.instructions import Form, Op
from sysy_compiler.target.registers import NAMES

_WORD = re.compile(r"[A-Za-z]+")


def block_names(function: Function) -> dict[Block, str]:
    """Each block's purpose and place. LLVM's suffixes, one for each pass, tell a reader little."""
    names = {}
    for index, block in enumerate(function.blocks):
        words = _WORD.findall(block.name) or ["block"]
        names[block] = f"{'preheader' if 'preheader' in words else words[0]}.{index}"
    return names


def operands_of(uop: Uop, name: Callable[[int], str], label: str = "", slot: str = "") -> str:
    form, sources, immediate = uop.op.form, uop.sources, uop.immediate
    if form is Form.CALL:
        return uop.symbol
    return form.template.format(
        d=name(uop.dest),
        a=name(sources[0]) if sources else "",
        b=name(sources[-1]) if sources else "",
        i=f"{slot}{immediate:+}".removesuffix("+0") if slot else uop.symbol or immediate,
        symbol=f"{uop.symbol}{immediate:+}" if immediate else uop.symbol,
        label=label,
    )


def show_uops(function: Function) -> Listing:
    listing, names = Listing(), block_names(function)

    def name(register: int) -> str:
        if register < FIRST_VREG:
            return NAMES[register]
        return f"{'fv' if function.floats[register] else 'v'}{register - FIRST_VREG}"

    listing.add(f"{function.name}:", function.site[0] if function.site else None)
    for slot in function.slots:
        listing.add(f"{INDENT}# slot {slot.name}: {slot.size} bytes")
    for block in function.blocks:
        listing.add(f"  {names[block]}:")
        for phi in block.phis:
            sources = ", ".join(f"[{name(source)}, {names[edge]}]" for edge, source in phi.sources.items())
            listing.add(instruction_line("phi", f"{name(phi.dest)}, {sources}"))
        label = " else ".join(names[successor] for successor in block.successors)
        for uop in block.uops:
            if uop.op in (Op.MV, Op.FMV) and uop.dest == uop.sources[0]:
                continue
            line = instruction_line(
                uop.op.mnemonic, operands_of(uop, name, label, uop.slot.name if uop.slot else "")
            )
            if mentions := function.mentions.get(uop.values[0] if uop.values else uop.dest):
                line = f"{line:44} # {', '.join(dict.fromkeys(mention.name for mention in mentions))}"
            listing.add(line, *uop.site)
    listing.add("")
    return listing
