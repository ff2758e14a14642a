"""Every float comparison that LLVM can leave, as a value and as a branch, with NaN among the operands."""

import math
import operator
import struct

from support.llvm_programs import assemble, define
from support.running import run_assembly

VALUES = [0.0, -0.0, 1.5, -2.0, math.inf, math.nan]
ORDERS = {name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")}
PREDICATES = [f"{kind}{name}" for kind in "ou" for name in ORDERS] + ["ord", "uno"]


def holds(predicate, a, b):
    if math.isnan(a) or math.isnan(b):
        return predicate[0] == "u"
    return ORDERS[predicate[1:]](a, b) if predicate[1:] in ORDERS else predicate == "ord"


def test_comparisons():
    body = []
    for p in PREDICATES:
        body += [f"%{p} = fcmp {p} float %a, %b", f"%{p}.value = zext i1 %{p} to i32"]
        body += [f"%{p}.chosen = select i1 %{p}, i32 1, i32 0"]
        body += [f"call void @putint(i32 %{p}.{way})" for way in ("value", "chosen")]
    spelt = [f"float 0x{struct.pack('>d', value).hex()}" for value in VALUES]
    calls = [f"call void @fn.compare({a}, {b})" for a in spelt for b in spelt]
    modules = [
        define("void @fn.compare(float %a, float %b)", *body, "ret void"),
        define("i32 @fn.main()", *calls, "ret i32 0"),
    ]
    expected = "".join(f"{holds(p, a, b):d}" * 2 for a in VALUES for b in VALUES for p in PREDICATES)
    assert run_assembly(assemble(modules)).stdout == expected
