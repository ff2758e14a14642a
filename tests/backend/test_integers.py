"""Every integer operation that LLVM can leave, at usual and odd widths, against Python's integers."""

import operator
import random

import pytest

from support.llvm_programs import assemble, define
from support.running import run_assembly
from sysy_compiler.target.immediates import signed

EDGES = [0, 1, -1, 2, 7, -8, 127, -128, 255, 2**31 - 1, -(2**31), 2**32 - 1, 2**32, 2**63 - 1, -(2**63)]
_random = random.Random(1)
PAIRS = [(a, b) for a in EDGES for b in EDGES]
PAIRS += [(signed(_random.getrandbits(64), 64), _random.randrange(-70, 70)) for _ in range(60)]


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def clamp(value, low, high):
    return max(low, min(value, high))


def models(w):
    """What each operation gives for signed a, b and unsigned x, y; None where it is undefined."""
    half, order = 1 << w - 1, {"lt": operator.lt, "le": operator.le, "gt": operator.gt, "ge": operator.ge}
    return {
        "add": lambda a, b, x, y: a + b,
        "sub": lambda a, b, x, y: a - b,
        "mul": lambda a, b, x, y: a * b,
        "and": lambda a, b, x, y: a & b,
        "or": lambda a, b, x, y: a | b,
        "xor": lambda a, b, x, y: a ^ b,
        "shl": lambda a, b, x, y: a << y if y < w else None,
        "lshr": lambda a, b, x, y: x >> y if y < w else None,
        "ashr": lambda a, b, x, y: a >> y if y < w else None,
        "sdiv": lambda a, b, x, y: quotient(a, b) if b and (a, b) != (-half, -1) else None,
        "srem": lambda a, b, x, y: a - quotient(a, b) * b if b and (a, b) != (-half, -1) else None,
        "udiv": lambda a, b, x, y: x // y if y else None,
        "urem": lambda a, b, x, y: x % y if y else None,
        "icmp eq": lambda a, b, x, y: a == b,
        "icmp ne": lambda a, b, x, y: a != b,
        **{f"icmp s{name}": lambda a, b, x, y, f=f: f(a, b) for name, f in order.items()},
        **{f"icmp u{name}": lambda a, b, x, y, f=f: f(x, y) for name, f in order.items()},
        "@smax": lambda a, b, x, y: max(a, b),
        "@smin": lambda a, b, x, y: min(a, b),
        "@umax": lambda a, b, x, y: max(x, y),
        "@umin": lambda a, b, x, y: min(x, y),
        "@abs": lambda a, b, x, y: abs(a),
        "@scmp": lambda a, b, x, y: (a > b) - (a < b),
        "@ucmp": lambda a, b, x, y: (x > y) - (x < y),
        "@sadd.sat": lambda a, b, x, y: clamp(a + b, -half, half - 1),
        "@ssub.sat": lambda a, b, x, y: clamp(a - b, -half, half - 1),
        "@uadd.sat": lambda a, b, x, y: clamp(x + y, 0, 2 * half - 1),
        "@usub.sat": lambda a, b, x, y: max(x - y, 0),
        "@ctpop": lambda a, b, x, y: x.bit_count(),
        "@ctlz": lambda a, b, x, y: w - x.bit_length(),
        "@cttz": lambda a, b, x, y: (x & -x).bit_length() - 1 if x else w,
        "@bitreverse": lambda a, b, x, y: int(f"{x:0{w}b}"[::-1], 2),
        "@bswap": lambda a, b, x, y: None if w % 16 else int.from_bytes(x.to_bytes(w // 8), "little"),
        "@fshl": lambda a, b, x, y: (x << w | y) << y % w >> w,
        "@fshr": lambda a, b, x, y: (x << w | y) >> y % w,
        "@umul.with.overflow": lambda a, b, x, y: x * y >= 2 * half,
        "@smul.with.overflow": lambda a, b, x, y: not -half <= a * b < half,
        "@sadd.with.overflow": lambda a, b, x, y: not -half <= a + b < half,
    }


def resize(name, value, source, target):
    word = "bitcast" if source == target else "sext" if source < target else "trunc"
    return f"{name} = {word} i{source} {value} to i{target}"


def operation(name, width, constant):
    """Lines that leave the result, cut or widened to 64 bits, in %r."""
    t, second = f"i{width}", "%y" if constant is None else signed(constant, width)
    lines = [resize("%x", "%a", 64, width), resize("%y", "%b", 64, width)]
    if "overflow" in name:
        lines += [f"%p = call {{ {t}, i1 }} @llvm.{name[1:]}.{t}({t} %x, {t} {second})"]
        return [*lines, f"%v = extractvalue {{ {t}, i1 }} %p, 1", "%r = zext i1 %v to i64"]
    if name[0] == "@":
        operands = ", ".join([f"{t} %x", *[f"{t} {second}"] * (1 + name.startswith("@fsh"))])
        lines += [f"%v = call {t} @llvm.{name[1:]}.{t}({operands})"]
    else:
        lines += [f"%v = {name} {t} %x, {second}"]
    if name.startswith("icmp"):
        return [*lines, "%r = zext i1 %v to i64"]
    if width > 64:
        return [*lines, f"%h = ashr {t} %v, {width - 64}", resize("%r", "%h", width, 64)]
    return [*lines, resize("%r", "%v", width, 64)]


def check(width, cases):
    """Each case is an operation and its constant second operand, if it has one."""
    show = "call void (ptr, ...) @putf(ptr @format, i64 %r)"
    format = '@format = private constant [5 x i8] c"%ld\\0A\\00"\n'
    modules = [
        format
        + define(f"void @fn.case{n}(i64 %a, i64 %b)", *operation(name, width, constant), show, "ret void")
        for n, (name, constant) in enumerate(cases)
    ]
    calls = [f"call void @fn.case{n}(i64 %a, i64 %b)" for n in range(len(cases))]
    modules.append(define("void @fn.all(i64 %a, i64 %b)", *calls, "ret void"))
    calls = [f"call void @fn.all(i64 {a}, i64 {b})" for a, b in PAIRS]
    modules.append(define("i32 @fn.main()", *calls, "ret i32 0"))
    printed, model = iter(run_assembly(assemble(modules)).stdout.split()), models(width)
    for first, second in PAIRS:
        for name, constant in cases:
            a, b = signed(first, width), signed(second if constant is None else constant, width)
            wanted, got = model[name](a, b, a % (1 << width), b % (1 << width)), int(next(printed))
            if wanted is not None:
                if not isinstance(wanted, bool):
                    wanted = signed(wanted, width) >> max(width - 64, 0)
                assert got == wanted, (name, a, b)


@pytest.mark.parametrize("width", [8, 16, 31, 32, 33, 64])
def test_operations_on_registers_and_constants(width):
    check(width, [(name, constant) for name in models(width) for constant in (None, 1, -1, 5, 2048)])


@pytest.mark.parametrize("width", [65, 67, 128])
def test_integers_wider_than_a_register(width):
    names = ["add", "sub", "mul", "and", "xor", "icmp eq", "icmp slt", "icmp uge", "@smax"]
    shifts = [(name, by) for name in ("shl", "lshr", "ashr") for by in (1, 63, 64)]
    check(width, [(name, constant) for name in names for constant in (None, -3)] + shifts)


@pytest.mark.parametrize("width", [16, 32])
def test_division_and_multiplication_by_constants(width):
    sizes = [2, 3, 4, 6, 7, 9, 10, 15, 641, 4096, 65535, 10007, 998244353, 2**30, 2**31 - 1, 2**31]
    constants = [sign * size for size in sizes for sign in (1, -1)]
    check(width, [(name, c) for name in ("sdiv", "srem", "udiv", "urem", "mul") for c in constants])


def test_an_overflow_check_whose_result_is_passed_on_whole():
    pair = "{ i32, i1 }"
    product = define(
        "i32 @fn.product(i32 %a, i32 %b)",
        f"%first = call {pair} @llvm.smul.with.overflow.i32(i32 %a, i32 %b)",
        "br label %next",
        "next:",
        f"%joined = phi {pair} [ %first, %entry ]",
        f"%frozen = freeze {pair} %joined",
        f"%value = extractvalue {pair} %frozen, 0",
        f"%wrapped = extractvalue {pair} %frozen, 1",
        "%result = select i1 %wrapped, i32 1, i32 %value",
        "ret i32 %result",
    )
    calls = ["%x = call i32 @fn.product(i32 6, i32 7)", "%y = call i32 @fn.product(i32 65536, i32 65536)"]
    main = define("i32 @fn.main()", *calls, "%sum = add i32 %x, %y", "ret i32 %sum")
    assert run_assembly(assemble([product, main])).code == 43
