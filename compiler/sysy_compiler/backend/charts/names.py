"""Name values as the source does, wherever that is known."""

from collections import Counter
from collections.abc import Iterable

from sysy_compiler.backend.ir import FIRST_VREG, Function
from sysy_compiler.backend.regalloc.webs import Web
from sysy_compiler.target.instructions import Op

_MOST_NAMES = 2
_LONGEST_NAME = 24
_LARGEST_NAMED = 99_999


def variables_in(function: Function, vregs: Iterable[int]) -> tuple[str, ...]:
    """The variables whose value these VRegs hold. An inlined callee's are a last resort."""
    own: list[str] = []
    inlined: list[str] = []
    for vreg in sorted(vregs):
        if vreg in function.parameters:
            own.append(function.parameters[vreg])
        for mention in function.mentions.get(vreg, ()):
            (inlined if mention.is_inlined else own).append(mention.name)
    return tuple(dict.fromkeys(own or inlined))


def name_of(function: Function, vregs: Iterable[int]) -> str:
    """Such as `sum`, or `a/b` for the value of both. It is empty for a temporary."""
    return "/".join(variables_in(function, vregs)[:_MOST_NAMES])


def name_webs(function: Function, webs: Iterable[Web]) -> dict[Web, str]:
    """Give each web a name of its own. The second that holds `i` is `i:2`."""
    names, seen = {}, Counter[str]()
    for web in webs:
        name = name_of(function, web.vregs) or _constant(web) or _as_in_uops(web)
        if len(name) > _LONGEST_NAME:
            name = name[: _LONGEST_NAME - 3] + "..."
        seen[name] += 1
        names[web] = name if seen[name] == 1 else f"{name}:{seen[name]}"
    return names


def _constant(web: Web) -> str:
    """`=100` for a number, and `&table` for the address of a global."""
    uop = web.constant
    if uop and uop.op is Op.LI and not uop.symbol and abs(uop.immediate) <= _LARGEST_NAMED:
        return f"={uop.immediate}"
    if uop and uop.op is Op.LLA and uop.symbol.isidentifier():
        return f"&{uop.symbol}{uop.immediate:+}".removesuffix("+0")
    return ""


def _as_in_uops(web: Web) -> str:
    return f"{'fv' if web.is_float else 'v'}{min(web.vregs) - FIRST_VREG}"
