"""Put a table of results in front of a tree recursion.

    f(n) = body(n)    →    f(n) = body(n)                    if the table has not paid its way
                                  table[hash(n)].result      if that entry is n's
                                  body(n), which is stored   otherwise

The lookup has no debug information, so the body keeps its own positions when LLVM inlines it.
"""

from sysy_compiler.llvm.emit import attributes
from sysy_compiler.llvm.emit.module import Module
from sysy_compiler.llvm.spelling import INT, parameter_type, result_type, scalar_type
from sysy_compiler.summaries.recursion import Memo, is_self_call
from sysy_compiler.summaries.unit import Unit
from sysy_compiler.syntax.positions import Position
from sysy_compiler.tuples.ir import Function
from sysy_compiler.tuples.remarks import Remark

NAME = "memoise"
INDEX_BITS = 15
MAX_INLINED_TUPLES = 200
MAX_DEBT = 50_000
HIT_WORTH = 32
"""A miss adds one to the debt and a hit takes this off. Past the limit, the table is never used again."""

_GOLDEN_RATIO = 0x9E3779B97F4A7C15 - 2**64
"""The top bits of a product with it depend on all of a key's, so a float's low zeros do no harm."""


def remark_on_calls(function: Function) -> list[Remark]:
    text = "memoised: a result for the same arguments is taken from a table"
    calls = [quad for quad in function.quads if is_self_call(function, quad)]
    return [Remark(NAME, Position(function.key, quad.node), text) for quad in calls]


def has_outer_copy(unit: Unit) -> bool:
    """Whether the path without the table runs two levels in a call, to make up for the larger frame."""
    function = unit.function
    calls = sum(is_self_call(function, quad) for quad in function.quads)
    size = sum(len(body.quads) for body in (function, *unit.imports))
    return calls * size <= MAX_INLINED_TUPLES


def write_lookup(module: Module, unit: Unit, memo: Memo) -> list[str]:
    """An entry is a 64-bit stamp, the result and the keys. It counts only if its stamp is the current one."""
    function = unit.function
    scalar, result = scalar_type(function.symbol.result), result_type(function.symbol.result)
    parameters = ", ".join(f"{parameter_type(p.type)} %arg.{i}" for i, p in enumerate(function.parameters))
    call = f"call {result} @body.{function.key}({parameters})"
    plain = f"call {result} @outer.{function.key}({parameters})" if has_outer_copy(unit) else call
    debt = module.private_zeros("debt", "i64")
    stamp, enter, leave = _stamping(module) if memo.expires else ("1", [], [])
    blocks = {
        "entry": [
            f"%debt = load i64, ptr {debt}, align 8",
            f"%useless = icmp sgt i64 %debt, {MAX_DEBT}",
            "br i1 %useless, label %plain, label %lookup",
        ],
        "plain": [f"%direct = {plain}", f"ret {scalar} %direct"],
        "lookup": [
            *enter,
            *_find_entry(module, function, memo),
            "%result.at = getelementptr inbounds i32, ptr %slot, i64 2",
            "%stamped = load i64, ptr %slot, align 8",
            f"%current = icmp eq i64 %stamped, {stamp}",
            "br i1 %current, label %compare.0, label %miss",
        ],
    }
    store = [f"store i64 {stamp}, ptr %slot, align 8", f"store {scalar} %computed, ptr %result.at, align 4"]
    for n in range(len(memo.keys)):
        following = f"compare.{n + 1}" if n + 1 < len(memo.keys) else "hit"
        address = f"getelementptr inbounds i32, ptr %slot, i64 {3 + n}"
        blocks[f"compare.{n}"] = [
            f"%held.at.{n} = {address}",
            f"%held.{n} = load i32, ptr %held.at.{n}, align 4",
            f"%same.{n} = icmp eq i32 %held.{n}, %key.{n}",
            f"br i1 %same.{n}, label %{following}, label %miss",
        ]
        store += (f"%key.at.{n} = {address}", f"store i32 %key.{n}, ptr %key.at.{n}, align 4")
    blocks["hit"] = [
        f"%repaid = sub i64 %debt, {HIT_WORTH}",
        f"store i64 %repaid, ptr {debt}, align 8",
        f"%known = load {scalar}, ptr %result.at, align 4",
        f"ret {scalar} %known",
    ]
    # A base case leaves the debt as it was. It is not stored, since a hit on it would save nothing.
    blocks["miss"] = [
        "%owed = add i64 %debt, 1",
        f"store i64 %owed, ptr {debt}, align 8",
        f"%computed = {call}",
        *leave,
        f"%owed.after = load i64, ptr {debt}, align 8",
        "%is.base = icmp eq i64 %owed.after, %owed",
        "br i1 %is.base, label %done, label %remember",
    ]
    blocks["remember"] = [*store, "br label %done"]
    blocks["done"] = [f"ret {scalar} %computed"]
    group = module.attribute_group(attributes.DEFINITION)
    lines = [f"define dso_local {result} @fn.{function.key}({parameters}) {group} {{"]
    for label, instructions in blocks.items():
        lines += (f"{label}:", *(f"  {instruction}" for instruction in instructions))
    return [*lines, "}"]


def _stamping(module: Module) -> tuple[str, list[str], list[str]]:
    """A stamp for each outermost call, and the code before the lookup and after the body that keeps it.

    The epoch is even between outermost calls and odd within one, which always misses. It has too many
    bits ever to wrap.
    """
    epoch = module.private_zeros("epoch", "i64")
    enter = [
        f"%epoch = load i64, ptr {epoch}, align 8",
        "%stamp = or i64 %epoch, 1",
        f"store i64 %stamp, ptr {epoch}, align 8",
    ]
    leave = [
        "%outermost = sub i64 %stamp, %epoch",
        "%epoch.next = add i64 %stamp, %outermost",
        f"store i64 %epoch.next, ptr {epoch}, align 8",
    ]
    return "%stamp", enter, leave


def _find_entry(module: Module, function: Function, memo: Memo) -> list[str]:
    """Defines `%slot`, and each key's bits as `%key.N`."""
    code: list[str] = []
    mixed = "0"
    for n, index in enumerate(memo.keys):
        bits = f"%arg.{index}"
        if scalar_type(function.parameters[index].type.base) != INT:
            code.append(f"%bits.{n} = bitcast float {bits} to i32")
            bits = f"%bits.{n}"
        code += (
            f"%key.{n} = freeze i32 {bits}",
            f"%wide.{n} = sext i32 %key.{n} to i64",
            f"%sum.{n} = add i64 {mixed}, %wide.{n}",
            f"%hash.{n} = mul i64 %sum.{n}, {_GOLDEN_RATIO}",
        )
        mixed = f"%hash.{n}"
    words = 2 + len(memo.keys) // 2
    table = module.private_zeros("table", f"[{words << INDEX_BITS} x i64]")
    return [
        *code,
        f"%index = lshr i64 {mixed}, {64 - INDEX_BITS}",
        f"%slot = getelementptr inbounds [{words} x i64], ptr {table}, i64 %index",
    ]
