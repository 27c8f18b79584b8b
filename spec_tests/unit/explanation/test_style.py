"""How numbers are spelt."""

from fractions import Fraction as F

import pytest

from refimpl import exp, log2, sqrt
from refimpl.explanation.calculator import misses
from refimpl.explanation.document import chain, name, plain
from refimpl.explanation.style import Style
from refimpl.explanation.values import number_json


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        (0, 6, "0"),
        (1200, 6, "1200"),
        (F(-1, 8), 6, "-1/8 = -0.125"),
        (F(1, 8), 2, "1/8 ≈ 0.13"),
        (F(5, 8), 1, "5/8 ≈ 0.63"),
        (F(13, 8), 1, "13/8 ≈ 1.6"),
        (F(1, 10**4), 6, "1/10000 = 0.0001"),
        (F(1, 10**5), 6, "1/100000 = 1e-5"),
        (F(1, 30000), 4, "1/30000 ≈ 3.333e-5"),
        (F(10**15, 3), 2, "1000000000000000/3 ≈ 333333333333333.33"),
        (F(10**16, 3), 2, "10000000000000000/3 ≈ 3.3e+15"),
        (F(10**10, 10**11 + 1), 6, "10000000000/100000000001 ≈ 0.100000"),
        (F(10**11, 10**11 + 1), 6, "1.000000"),
        (F(10**11, 10**11 + 1), 7, "100000000000/100000000001 ≈ 1.0000000"),
        (F(1, 1000) ** 13000, 6, "1e-39000"),
        (log2(8) / 9, 2, "1/3 ≈ 0.33"),
        (log2(6) - log2(3), 2, "1"),
        (log2(3) - log2(3), 2, "0"),
        (sqrt(2) * sqrt(8), 2, "4"),
        (1 - exp(-100), 2, "1.00"),
        (exp(-1000), 3, "5.08e-435"),
        (exp(1000), 3, "1.97e+434"),
        (exp(-(10**20)), 3, "<1e-100000000000000000"),
    ],
    ids=lambda value: "",
)
def test_a_fraction_stands_beside_its_decimal_while_it_is_short(value, digits, text):
    assert Style(digits).both(value).text == text


def test_measurements_are_never_rounded_while_they_are_short():
    texts = [Style(2).measure(x) for x in (F("0.12345"), F(1, 3), F(1, 3**60))]
    assert texts == ["0.12345", "1/3", "2.4e-29"]


def test_a_closed_form_is_given_while_it_is_short():
    long = sum(log2(p) / 7 for p in (3, 5, 7, 11, 13))
    assert [Style().closed_form(x) for x in (log2(F(1, 3)), long, exp(1))] == ["−log₂(3)", None, None]


def test_the_sign_says_where_a_number_was_rounded():
    style = Style(2)
    equation = style.equation("x", F(1, 2), "a", f"{style.rounded(F(1, 3))} · 3/2")
    assert plain(" ".join(chain(equation.sides))) == "x = a ≈ 0.33 · 3/2 ≈ 1/2 = 0.5"


def test_brackets_go_only_where_they_are_needed():
    numbers = dict(zip("abcdefg", [-1, -2, F(1, 3), 1e-7, -3, -4, 0.5], strict=True))
    filled = Style().fill("{a} − {b} · {c} / {d} + ({e} + {f}^{g})", **numbers)
    assert filled == "−1 − (−2) · (1/3) / (1e-7) + (−3 + (−4)^0.5)"


def test_empty_sums_and_products():
    assert Style().fill("⟨{xs} + …⟩, ⟨{xs} · …⟩", xs=[]) == "0, 1"


def test_a_repeated_term_takes_each_lists_entries_and_is_cut_at_the_limit():
    filled = Style(limit=3).fill("1/{#xs} · (⟨{xs} · {k:/} + …⟩)", xs=[-1, -2, 3, 4, 0.5], k=0.5)
    assert filled == "1/5 · (−1 · 1/2 + (−2) · 1/2 + … + 0.5 · 1/2)"


def test_a_name_is_never_read_as_a_template():
    assert plain(Style().fill("H({x})", x=name("{x} ⟨{x} + …⟩"))) == "H({x} ⟨{x} + …⟩)"


@pytest.mark.parametrize(
    ("side", "right", "wrong"),
    [
        ("1 − 2 − 3 · 4 / 8", "-2.50", "-2.52"),
        ("−3² + 2^(1/2)", "-7.586", "-7.584"),
        ("exp(−½ · 2) / √(2π · 1)", "0.14676", "0.14678"),
        ("(1 − 3)(2 − 5) + |−0.5| + 0^0", "7.5", "7.7"),
        ("log₂(8) · ln(1e-3)", "-2.072e+1", "-2.070e+1"),
        ("K(3) / 2", "4.50", "4.52"),
    ],
)
def test_the_calculator_allows_one_in_the_last_place(side, right, wrong):
    assert [misses(side, result, {"K": lambda x: x * x}) for result in (right, wrong)] == [False, True]


def test_a_divisor_that_is_rounded_to_zero_gets_more_digits():
    equation = Style(2).decimals().equation("x", 3000, "1 / (1 − {a})", a=F(2999, 3000))
    assert plain(equation.sides[1]) == "1 / (1 − 0.999666667)"


def test_json_never_has_an_infinity_or_an_endless_fraction():
    assert number_json(10**400) == {"exact": str(10**400), "decimal": "1e+400", "double": None}
    assert number_json(F(1, 10**39000)) == {"exact": None, "decimal": "1e-39000", "double": 0.0}
    assert number_json(log2(3))["exact"] == "log2(3)"
    assert number_json(sqrt(2)) == {"exact": None, "decimal": "1.414213562373095", "double": 2**0.5}
