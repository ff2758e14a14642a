from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sysy_compiler.semantics.analyser import analyse
from sysy_compiler.semantics.arithmetic import fold_binary, format_const, make_float, make_int
from sysy_compiler.semantics.literals import read_float, read_int
from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.tree import Operator, Scalar

INFINITY, NAN = 0x7F800000, 0x7FC00000


def bits_of(declaration):
    program = analyse(f"{declaration}; int main() {{ return 0; }}")
    assert program.diagnostics == []
    return dict(program.items[0].checked.exports[0].contents).get(0, 0)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("2147483647 + 1", -(2**31)),
        ("-2147483648", -(2**31)),
        ("2147483648", -(2**31)),
        ("0xffffffff", -1),
        ("037777777777", -1),
        ("0X1f + 017 + 0", 46),
        ("65536 * 65537", 65536),
        ("-7 / 2", -3),
        ("7 / -2", -3),
        ("-7 % 2", -1),
        ("7 % -2", 1),
        ("-2147483648 / -1", -(2**31)),
        ("-2147483648 % -1", 0),
        ("-2.9", -2),
        ("1 / 2 * 2.0", 0),
        ("1 / 2.0 * 2", 1),
        ("1e10", 2**31 - 1),
        ("-1e10", -(2**31)),
        ("1e39 - 1e39", 2**31 - 1),
        ("16777217 == 16777216.0", 1),
        ("0.1 + 0.2 == 0.3", 1),
        ("1e39 - 1e39 != 1e39 - 1e39", 1),
        ("1e39 - 1e39 >= 0", 0),
        ("!(1e39 - 1e39)", 0),
        ("!-0.0 + !0.5 * 2", 1),
        ("3 > 2 > 1", 0),
        ("0.5 && 2", 1),
        ("0 || -0.0", 0),
        ("0 && 1 / 0", 0),
        ("2 || 1 % 0", 1),
    ],
)
def test_int_constants(expression, expected):
    assert bits_of(f"const int x = {expression}") == expected


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("-0.0", 0x80000000),
        ("-0", 0),
        ("0.0 * -1", 0x80000000),
        ("16777217", 0x4B800000),
        ("16777216.0 + 1 + 1", 0x4B800000),
        ("3e38 * 2", INFINITY),
        ("-3e38 * 2", 0xFF800000),
        ("-1e39 * 0", NAN),
        ("-(1e39 * 0)", 0xFFC00000),
        ("1e-45 / 2", 0),
    ],
)
def test_float_constants(expression, expected):
    assert bits_of(f"const float x = {expression}") & 0xFFFFFFFF == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (".5", 0x3F000000),
        ("5.", 0x40A00000),
        ("03.14", 0x4048F5C3),
        ("0x1.921fb6p+1", 0x40490FDB),
        ("0x.AP-3", 0x3DA00000),
        # On, above and below the tie between 1 and the next float. All three are one double.
        ("1.000000059604644775390625", 0x3F800000),
        ("1.000000059604644775390625000001", 0x3F800001),
        ("1.000000059604644775390624999999", 0x3F800000),
        ("0x1.000001p0", 0x3F800000),
        ("0x1.00000100000000000001p0", 0x3F800001),
        ("0x1.000003p0", 0x3F800002),
        ("0x1.000002ffffffffffffffp0", 0x3F800001),
        ("0x1.fffffeffffffffffffffp127", INFINITY - 1),
        ("0x1.ffffffp127", INFINITY),
        ("0x1p-150", 0),
        ("0x1.00000000000000000001p-150", 1),
        ("1e999999999999", INFINITY),
        ("0x1p999999999999", INFINITY),
        ("1e-999999999999", 0),
        pytest.param("1.000000059604644775390625" + "0" * 5000 + "1", 0x3F800001, id="5000 digits"),
    ],
)
def test_a_float_literal_is_rounded_once(text, expected):
    assert read_float(text) == Const(Scalar.FLOAT, expected)


@pytest.mark.parametrize("text", ["4294967296", "0x100000000", "040000000000", "9" * 5000], ids=len)
def test_an_int_literal_has_at_most_32_bits(text):
    assert read_int(text) is None
    assert read_int("0" * 5000 + "7") == make_int(7)


EXACT = {
    Operator.PLUS: Fraction.__add__,
    Operator.MINUS: Fraction.__sub__,
    Operator.TIMES: Fraction.__mul__,
    Operator.DIVIDE: Fraction.__truediv__,
}
floats = st.builds(
    lambda sign, fraction, exponent: make_float(sign * (1 + fraction / 2**23) * 2.0**exponent),
    st.sampled_from([1, -1]),
    st.integers(0, 2**23 - 1),
    st.integers(-30, 20),
)


@settings(max_examples=300)
@given(floats, floats)
def test_each_float_operation_gives_the_nearest_float(a, b):
    for operator, compute in EXACT.items():
        wanted = compute(Fraction(a.value), Fraction(b.value))
        bits = fold_binary(operator, a, b).bits
        near = (bits, bits - 1, bits + 1) if wanted else (bits, 0)
        error = [abs(Fraction(Const(Scalar.FLOAT, each).value) - wanted) for each in near]
        assert error[0] == min(error)


@pytest.mark.parametrize(
    ("a", "b", "expected"), [(1.0, 0.0, "inf"), (1.0, -0.0, "-inf"), (-2.0, 0.0, "-inf"), (0.0, 0.0, "nan")]
)
def test_a_float_divided_by_zero_follows_ieee(a, b, expected):
    assert format_const(fold_binary(Operator.DIVIDE, make_float(a), make_float(b))) == expected


def test_constants_print_shortly():
    shown = [format_const(c) for c in (make_int(-3), make_float(3), make_float(0.1), make_float(-0.0))]
    assert shown == ["-3", "3.0", "0.1", "-0.0"]


@settings(max_examples=300)
@given(st.integers(0, 254), st.integers(0, 2**23 - 1))
def test_a_printed_float_reads_back(exponent, fraction):
    constant = Const(Scalar.FLOAT, exponent << 23 | fraction)
    assert read_float(format_const(constant)) == constant
