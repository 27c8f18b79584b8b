"""Every formula equals its independent twin: exactly if rational, and otherwise to the nearest double."""

from fractions import Fraction

import pytest

from refimpl.exact import Rational, Real, nearest_double
from refimpl.formulas.catalogue import FORMULAS
from spec_tests.independent import formulas as independent
from spec_tests.independent.numbers import double, mp
from spec_tests.unit.formulas.samples import sample_arguments


def assert_agrees(got, expected, arguments):
    if isinstance(expected, list | tuple):
        for pair in zip(got, expected, strict=True):
            assert_agrees(*pair, arguments)
    elif isinstance(expected, mp.mpf) or isinstance(got, Real):
        assert nearest_double(got) == double(expected), arguments
    else:
        assert got == expected, arguments
        assert type(got) is (Rational if isinstance(expected, Fraction) else type(expected)), arguments


def cases(how_many, *marks):
    evidence = {
        name: pytest.mark.evidence("property", name, size=f"{how_many:,} inputs") for name in FORMULAS
    }
    return [pytest.param(name, how_many, marks=[evidence[name], *marks]) for name in FORMULAS]


@pytest.mark.parametrize(("name", "how_many"), cases(40) + cases(10_000, pytest.mark.deep))
def test_agrees_with_independent_computation(name, how_many):
    distinct = {repr(arguments): arguments for arguments in sample_arguments(name, how_many)}
    for arguments in distinct.values():
        assert_agrees(FORMULAS[name](*arguments), getattr(independent, name)(*arguments), arguments)
