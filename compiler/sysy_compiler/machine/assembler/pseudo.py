"""Pseudo-instructions: other ways to write one or more real instructions.

beqz a0, end    →    beq a0, zero, end
"""

from functools import cache

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.assembler.errors import StatementError
from sysy_compiler.machine.assembler.expressions import parse
from sysy_compiler.machine.assembler.objects import ObjectFile
from sysy_compiler.machine.assembler.operands import REGISTERS, split_address
from sysy_compiler.target.immediates import signed
from sysy_compiler.target.machines import Target

Written = tuple[str, list[str]]
"""A mnemonic and its operands."""

# By mnemonic and number of operands. `{0}` is the first operand.
TEMPLATES = {
    ("nop", 0): "addi zero zero 0",
    ("unimp", 0): "csrrw zero cycle zero",
    ("mv", 2): "addi {0} {1} 0",
    ("move", 2): "addi {0} {1} 0",
    ("not", 2): "xori {0} {1} -1",
    ("neg", 2): "sub {0} zero {1}",
    ("negw", 2): "subw {0} zero {1}",
    ("sext.w", 2): "addiw {0} {1} 0",
    ("zext.b", 2): "andi {0} {1} 255",
    ("zext.w", 2): "add.uw {0} {1} zero",
    ("seqz", 2): "sltiu {0} {1} 1",
    ("snez", 2): "sltu {0} zero {1}",
    ("sltz", 2): "slt {0} {1} zero",
    ("sgtz", 2): "slt {0} zero {1}",
    ("sgt", 3): "slt {0} {2} {1}",
    ("sgtu", 3): "sltu {0} {2} {1}",
    ("beqz", 2): "beq {0} zero {1}",
    ("bnez", 2): "bne {0} zero {1}",
    ("blez", 2): "bge zero {0} {1}",
    ("bgez", 2): "bge {0} zero {1}",
    ("bltz", 2): "blt {0} zero {1}",
    ("bgtz", 2): "blt zero {0} {1}",
    ("bgt", 3): "blt {1} {0} {2}",
    ("ble", 3): "bge {1} {0} {2}",
    ("bgtu", 3): "bltu {1} {0} {2}",
    ("bleu", 3): "bgeu {1} {0} {2}",
    ("j", 1): "jal zero {0}",
    ("jal", 1): "jal ra {0}",
    ("ret", 0): "jalr zero 0(ra)",
    ("call", 1): "auipc ra %pcrel_hi({0}); jalr ra %paired_lo({0})(ra)",
    ("call", 2): "auipc t1 %pcrel_hi({1}); jalr {0} %paired_lo({1})(t1)",
    ("tail", 1): "auipc t1 %pcrel_hi({0}); jalr zero %paired_lo({0})(t1)",
    ("jump", 2): "auipc {1} %pcrel_hi({0}); jalr zero %paired_lo({0})({1})",
    **{(name, 2): "auipc {0} %pcrel_hi({1}); addi {0} {0} %paired_lo({1})" for name in ("la", "lla", "lga")},
    ("fmv.x.s", 2): "fmv.x.w {0} {1}",
    ("fmv.s.x", 2): "fmv.w.x {0} {1}",
    **{(f"fmv.{size}", 2): f"fsgnj.{size} {{0}} {{1}} {{1}}" for size in "sd"},
    **{(f"fneg.{size}", 2): f"fsgnjn.{size} {{0}} {{1}} {{1}}" for size in "sd"},
    **{(f"fabs.{size}", 2): f"fsgnjx.{size} {{0}} {{1}} {{1}}" for size in "sd"},
    **{(f"fgt.{size}", 3): f"flt.{size} {{0}} {{2}} {{1}}" for size in "sd"},
    **{(f"fge.{size}", 3): f"fle.{size} {{0}} {{2}} {{1}}" for size in "sd"},
    ("fence", 0): "fence iorw iorw",
    ("scall", 0): "ecall",
    ("sbreak", 0): "ebreak",
    ("csrr", 2): "csrrs {0} {1} zero",
    **{(f"csr{how}", 2): f"csrr{how} zero {{0}} {{1}}" for how in ("w", "s", "c", "wi", "si", "ci")},
    **{(f"rd{csr}", 1): f"csrrs {{0}} {csr} zero" for csr in ("cycle", "time", "instret")},
    **{(f"rd{csr}h", 1): f"csrrs {{0}} {csr}h zero" for csr in ("cycle", "time", "instret")},
}
for _name, _csr in (("csr", "fcsr"), ("rm", "frm"), ("flags", "fflags")):
    TEMPLATES[f"fr{_name}", 1] = f"csrrs {{0}} {_csr} zero"
    for _suffix in ("",) if _csr == "fcsr" else ("", "i"):
        TEMPLATES[f"fs{_name}{_suffix}", 1] = f"csrrw{_suffix} zero {_csr} {{0}}"
        TEMPLATES[f"fs{_name}{_suffix}", 2] = f"csrrw{_suffix} {{0}} {_csr} {{1}}"

COUNTS = (*TEMPLATES, ("li", 2), ("jr", 1))
"""Each pseudo-instruction, with a number of operands that it takes."""

# `add a0, a0, 1` means `addi a0, a0, 1`.
_WITH_NUMBER = {name: f"{name}i" for name in ("add", "and", "or", "xor", "sll", "srl", "sra", "slt", "ror")}
_WITH_NUMBER |= {f"{name}w": f"{name}iw" for name in ("add", "sll", "srl", "sra", "ror")}
_WITH_NUMBER |= {"sltu": "sltiu", "csrrw": "csrrwi", "csrrs": "csrrsi", "csrrc": "csrrci"}
_LOADS = frozenset(("lb", "lbu", "lh", "lhu", "lw", "lwu", "ld"))
_ACCESSES = _LOADS | {"flw", "fld", "sb", "sh", "sw", "sd", "fsw", "fsd"}


def expand(mnemonic: str, operands: list[str], file: ObjectFile) -> list[Written]:
    """The real instructions. What is no pseudo-instruction is given back as it is."""
    count = len(operands)
    if template := TEMPLATES.get((mnemonic, count)):
        if mnemonic in ("la", "lla") and isinstance(value := parse(operands[1], file), int):
            return _load_constant(operands[0], value, file.target)
        return _fill(template, operands, file)
    if count == 2 and mnemonic == "li":
        value = parse(operands[1], file)
        if isinstance(value, int):
            return _load_constant(operands[0], value, file.target)
        raise StatementError(Message("`li` takes a number: use `mv` for a register, or `la` for an address"))
    if mnemonic in ("jr", "jalr"):
        return [_jump_through_register(mnemonic, operands)]
    if mnemonic in _ACCESSES and count > 1 and operands[1][-1:] != ")":
        # A load of an integer can build the address in the register that it loads.
        scratch = "{2}" if count == 3 else "{0}" if count == 2 and mnemonic in _LOADS else None
        if scratch and not isinstance(parse(operands[1], file), int):
            template = f"auipc {scratch} %pcrel_hi({{1}}); {mnemonic} {{0}} %paired_lo({{1}})({scratch})"
            return _fill(template, operands, file)
    return [_with_number(mnemonic, operands, file)]


def _fill(template: str, operands: list[str], file: ObjectFile) -> list[Written]:
    return [
        _with_number(mnemonic, [each.format(*operands) for each in fields], file)
        for mnemonic, fields in _split(template)
    ]


@cache
def _split(template: str) -> list[Written]:
    return [(mnemonic, fields) for mnemonic, *fields in map(str.split, template.split(";"))]


def _with_number(mnemonic: str, operands: list[str], file: ObjectFile) -> Written:
    if mnemonic in _WITH_NUMBER and len(operands) == 3 and (last := operands[2]) not in REGISTERS:
        is_number = last.startswith("%") or isinstance(parse(last, file), int)
        return _WITH_NUMBER[mnemonic] if is_number else mnemonic, operands
    return mnemonic, operands


def _jump_through_register(mnemonic: str, operands: list[str]) -> Written:
    """The link register and the offset may be left out, and the offset may also come last."""
    link = "zero" if mnemonic == "jr" else "ra"
    place = operands
    if mnemonic == "jalr" and len(operands) > 1 and (operands[1] in REGISTERS or split_address(operands[1])):
        link, *place = operands
    match place:
        case [base]:
            return "jalr", [link, base if split_address(base) else f"({base})"]
        case [base, offset]:
            return "jalr", [link, f"{offset}({base})"]
    return mnemonic, operands


def _load_constant(rd: str, value: int, target: Target) -> list[Written]:
    if target is Target.RV32:
        if not -(1 << 31) <= value < 1 << 32:
            raise StatementError(Message("{value} does not fit in {bits} bits", value=value, bits=32))
        value = signed(value, 32)
    if value == signed(value, 12):
        return [("addi", [rd, "zero", str(value)])]
    return _build(rd, value, "addiw" if target is Target.RV64 else "addi")


def _build(rd: str, value: int, add: str) -> list[Written]:
    """The steps of GNU as: build the upper bits, shift them into place, and add the low twelve."""
    low = signed(value, 12)
    upper = signed(value - low, 64)
    if upper == 0:
        return [(add, [rd, "zero", str(low)])]
    if value == signed(value, 32):
        steps = [("lui", [rd, str(upper >> 12 & 0xFFFFF)])]
    else:
        zeros = (upper & -upper).bit_length() - 1
        steps, add = [*_build(rd, upper >> zeros, add), ("slli", [rd, rd, str(zeros)])], "addi"
    return [*steps, (add, [rd, rd, str(low)])] if low else steps
