"""Both sides of the boundaries inside the exact numbers."""

import decimal
import math
from decimal import Decimal
from fractions import Fraction

import pytest

from refimpl import InvalidInput, Undecided
from refimpl.exact import PI, Real, algebra, exact, exact_text, exp, ln, log2, power, rational, sqrt, total
from refimpl.exact.intervals import Arithmetic
from refimpl.exact.rounding import SMALLEST_SHOWN, to_places, to_significant
from refimpl.exact.special import SpecialFunction
from spec_tests.independent.numbers import double, mp


@pytest.mark.parametrize(
    ("compute", "name"),
    [
        (exp, "x"),
        (ln, "x"),
        (sqrt, "x"),
        (exact, "value"),
        (lambda bad: power(bad, 2), "base"),
        (lambda bad: power(2, bad), "exponent"),
    ],
)
def test_a_refusal_names_the_argument(compute, name):
    with pytest.raises(InvalidInput) as refusal:
        compute("much")
    assert str(refusal.value) == f"{name} must be a finite number, not 'much'"


def test_an_object_that_only_prints_as_a_number_is_refused():
    class Label:
        def __str__(self):
            return "1"

    with pytest.raises(InvalidInput, match="must be a finite number"):
        rational(Label())


def test_a_root_below_one_is_a_fraction_where_it_can_be():
    root = sqrt("1/4")
    assert isinstance(root, Fraction) and root == Fraction(1, 2)


def test_bits_and_nats_are_not_added_as_one():
    assert float(total([log2(3), ln(5)])) == double(mp.log(3, 2) + mp.log(5))


def test_the_weights_of_one_logarithm_are_added_up():
    assert exact_text(ln(6) + ln(15)) == "ln(2) + 2·ln(3) + ln(5)"


def test_a_real_hashes_as_the_number_that_it_equals():
    assert hash(log2(2) / 3) == hash(Fraction(1, 3))
    assert hash(PI) == hash(math.pi)


def test_a_real_equals_itself_without_any_digits():
    unknowable = Real()
    assert (unknowable == unknowable, unknowable > unknowable) == (True, False)


def test_whole_powers_of_a_real():
    assert [float(PI**k) for k in (-2, 0, 1, 3)] == [double(mp.pi**k) for k in (-2, 0, 1, 3)]
    assert log2(1) ** 0 == 1


def test_a_precision_that_is_too_low_to_divide_gives_way_to_the_next():
    gap = sqrt(10**80 + 1) - 10**40
    assert float(1 / gap) == 2e40


def test_the_logarithm_of_a_quotient_of_sums():
    value = ln((exp(5) + exp(6)) / (exp(1) + exp(3)))
    assert float(value.simplified()) == double(mp.log((mp.e**5 + mp.e**6) / (mp.e + mp.e**3)))


def test_different_roots_of_sums_are_different_symbols():
    assert float((sqrt(1 + PI) - sqrt(2 + PI)).simplified()) == double(
        mp.sqrt(1 + mp.pi) - mp.sqrt(2 + mp.pi)
    )


def test_a_root_of_a_square_is_not_taken_for_its_base():
    negative = ln(1 / PI + 1 / (1 + PI))
    assert float(sqrt(negative * negative).simplified()) == double(-mp.log(1 / mp.pi + 1 / (1 + mp.pi)))


def test_whole_powers_of_an_opaque_value_multiply_out_at_any_size():
    base = 2 * sqrt(1 + PI)
    assert base**6000 == base**2000 * base**4000


def test_exp_undoes_ln():
    assert exp(ln(12) / 2) == 2 * sqrt(3)


def test_a_constant_ratio_of_sums_is_a_fraction():
    assert ((2 + 2 * PI) / (3 + 3 * PI)).as_fraction() == Fraction(2, 3)


@pytest.mark.parametrize("most_terms", [4, 9, 16])
def test_a_product_whose_tails_are_kept_whole_keeps_its_value(monkeypatch, most_terms):
    monkeypatch.setattr(algebra, "MOST_TERMS", most_terms)
    sums = [[0, -3, -1, -4, -2], [1, -2, 2, -7, 0]]
    value = math.prod(total([exp(x) for x in exponents]) for exponents in sums)
    assert float(value.simplified()) == double(math.prod(sum(map(mp.exp, exponents)) for exponents in sums))


def test_the_greatest_terms_of_a_long_product_cancel(monkeypatch):
    """The products agree in their leading term, and differ far below any precision."""
    monkeypatch.setattr(algebra, "MOST_TERMS", 4)

    def product(first, second):
        return math.prod(exp(-k * 10**6) + exp(-9 * 10**6) + 1 + exp(-8 * 10**6) for k in (first, second))

    assert product(1, 4) > product(2, 3)


def test_an_overflow_is_raised_and_never_an_infinite_end():
    huge = Decimal("9e999999999999999999")
    for x in (huge.copy_negate(), Decimal(1)), (Decimal(1), huge):
        with pytest.raises(ArithmeticError):
            Arithmetic(3).add(x, x)


def test_significant_digits_at_the_ends_of_the_range():
    huge = Decimal("1.26e999999999999")
    assert to_significant(huge, 2) == Decimal("1.3e999999999999")
    assert to_significant(Decimal("1.26e-999999999999"), 2) == Decimal("1.3e-999999999999")
    assert to_significant(SMALLEST_SHOWN, 2) == SMALLEST_SHOWN
    assert to_significant(Decimal("9e-100000000000000001"), 2) == 0


def test_an_overflow_is_raised_whatever_the_callers_default_context(monkeypatch):
    monkeypatch.setitem(decimal.DefaultContext.traps, decimal.Overflow, False)
    test_an_overflow_is_raised_and_never_an_infinite_end()


def test_rounding_raises_nothing_whatever_the_callers_default_context(monkeypatch):
    monkeypatch.setitem(decimal.DefaultContext.traps, decimal.Inexact, True)
    assert to_significant(Fraction(1, 3), 2) == Decimal("0.33")


def test_an_enclosure_reaches_past_decimals_default_range():
    huge = Decimal("1e2000000")
    assert Arithmetic(3).add((huge, huge), (huge, huge)) == (Decimal("2e2000000"),) * 2


def test_the_zeroth_power_of_an_interval_around_zero_is_one():
    assert Arithmetic(3).power((Decimal(-1), Decimal(1)), 0) == (1, 1)


def test_the_length_of_a_power_counts_the_root_in_its_exponent():
    most = algebra.LONGEST_POWER
    assert not algebra.is_too_long(2, Fraction(3 * most - 1, 3))
    assert algebra.is_too_long(2, Fraction(3 * most + 1, 3))


def test_powers_too_long_to_write_out_keep_their_value_through_algebra():
    value = power(2, 10**7) + power(3, 10**7) * PI
    assert f"{value.simplified():.6e}" == mp.nstr(mp.mpf(2) ** 10**7 + mp.mpf(3) ** 10**7 * mp.pi, 7)


def test_an_exponential_of_an_opaque_value_keeps_its_value_through_algebra():
    assert float(exp(PI).simplified()) == double(mp.exp(mp.pi))


def test_scaling_a_sum_of_logarithms_scales_its_constant():
    assert (1 + log2(4)) * 3 == 9


def test_the_sign_changes_at_zero_and_not_at_one():
    assert float(abs(ln(2))) == float(abs(-ln(2))) == double(mp.ln2)
    assert float(ln(2) ** 1) == double(mp.ln2)


def test_different_special_functions_of_the_same_arguments_do_not_cancel():
    class Two(SpecialFunction):
        def _enclose(self, using):
            return using.ratio(2)

    class Three(SpecialFunction):
        def _enclose(self, using):
            return using.ratio(3)

    assert float((Three(Fraction(1)) - Two(Fraction(1))).simplified()) == 1


def test_what_no_precision_can_round_says_so():
    class Wide(Real):
        def _enclose(self, using):
            return Decimal(0), Decimal(1)

        def expand(self, using):
            return algebra.Quotient(using.symbol("wide", self))

    with pytest.raises(
        Undecided, match=r"^3072 digits neither separate two values nor show them to be equal$"
    ):
        float(Wide())


def test_a_whole_power_of_a_sum_multiplies_out_up_to_the_most_terms(monkeypatch):
    monkeypatch.setattr(algebra, "MOST_TERMS", 2)
    assert ((1 + PI) ** 2 - (1 + PI) * (1 + PI)).as_fraction() == 0


def test_a_part_that_occurs_many_times_is_expanded_once():
    class Counted(Real):
        times = 0

        def expand(self, using):
            self.times += 1
            return algebra.Quotient(using.symbol("counted", self))

    part = Counted()
    assert ((part + part - 2 * part).as_fraction(), part.times) == (0, 1)


def test_rationals_of_different_types_are_added_up():
    assert total([Fraction(1, 2), 1, rational("1/3")]) == Fraction(11, 6)


def test_scaling_a_sum_of_logarithms_scales_its_weights():
    assert 2 * log2(4) * 3 == 12


def test_rounding_to_hundreds():
    assert [to_places(Fraction(n), -2) for n in (1249, 1250)] == [1200, 1300]


def test_a_long_chain_of_sums_needs_no_recursion():
    assert float(sum([PI] * 1100)) == double(1100 * mp.pi)


@pytest.mark.parametrize("sign", [1, -1])
def test_an_enclosure_that_ends_at_zero_shows_no_sign_and_is_made_once(sign):
    asked = []

    class Half(Real):
        def _enclose(self, using):
            asked.append(using.digits)
            low = Decimal(0) if using.digits < 5 else Decimal("0.4")
            return tuple(sorted([sign * low, Decimal(sign)]))

    assert Half().evident_sign([3, 3, 5]) == sign
    assert asked == [3, 5]


@pytest.fixture
def lengths(monkeypatch):
    """The number of terms in each product of polynomials."""
    found, multiply = [], algebra.multiply
    monkeypatch.setattr(algebra, "multiply", lambda x, y: found.append(len(x) * len(y)) or multiply(x, y))
    return found


def test_products_of_the_same_sums_tie_without_being_multiplied_out(lengths):
    x, y = 1 + PI, 2 + exp(1)
    assert (x * y - y * x).as_fraction() == 0
    assert max(lengths) == 2


def test_one_long_sum_is_multiplied_out_past_the_most_terms(monkeypatch):
    monkeypatch.setattr(algebra, "MOST_TERMS", 2)
    terms = [exp(k) for k in range(1, 6)]
    assert (PI * total(terms) - total([PI * term for term in terms])).as_fraction() == 0


def test_the_root_of_a_sum_is_not_the_sum():
    assert (sqrt(1 + PI) - (1 + PI)).as_fraction() is None
