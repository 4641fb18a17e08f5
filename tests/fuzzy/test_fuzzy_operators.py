from itertools import product
from math import inf

import numba
import numpy as np
import pytest

from keel_fkbel.fuzzy import operators
from keel_fkbel.fuzzy.rules import TConorm, TNorm, Weighting
from keel_fkbel.fuzzy.variables import label_names, strong_partition

DEGREES = [0.0, 1.0, 0.5, *np.random.default_rng(0).random(9)]


# Steps have no wrapper for Python, so these call the compiled code itself.
@numba.njit
def both(kind, x, y):
    return operators.t_norm(kind, x, y)


@numba.njit
def either(kind, x, y):
    return operators.t_conorm(kind, x, y)


@numba.njit
def degree(x, a, b, c, d):
    return operators.trapezoid(x, a, b, c, d)


@numba.njit
def weighed(kind, x):
    return operators.weigh(kind, x)


@pytest.mark.parametrize(
    ("kind", "conjunction", "disjunction"),
    [
        (TNorm.PRODUCT, 0.42, 0.88),
        (TNorm.MINIMUM, 0.6, 0.7),
        (TNorm.LUKASIEWICZ, 0.3, 1),
        (TNorm.DRASTIC, 0, 1),
    ],
)
def test_hand_worked_operators(kind, conjunction, disjunction):
    assert both(kind.value, 0.6, 0.7) == pytest.approx(conjunction)
    assert either(TConorm(kind).value, 0.6, 0.7) == pytest.approx(disjunction)


@pytest.mark.parametrize(("operator", "neutral"), [(both, 1.0), (either, 0.0)])
@pytest.mark.parametrize("kind", range(len(TNorm)))
def test_axioms(operator, neutral, kind):
    for x, y, z in product(DEGREES, repeat=3):
        xy = operator(kind, x, y)
        assert 0 <= xy <= 1
        assert xy == operator(kind, y, x)
        assert abs(operator(kind, x, neutral) - x) < 1e-15
        assert abs(operator(kind, xy, z) - operator(kind, x, operator(kind, y, z))) < 1e-15
        assert y > z or xy <= operator(kind, x, z)


@pytest.mark.parametrize("kind", range(len(TNorm)))
def test_de_morgan(kind):
    for x, y in product(DEGREES, repeat=2):
        assert 1 - both(kind, x, y) == pytest.approx(either(kind, 1 - x, 1 - y))
        assert 1 - either(kind, x, y) == pytest.approx(both(kind, 1 - x, 1 - y))


def test_t_norms_are_ordered():
    weakest_first = TNorm.DRASTIC, TNorm.LUKASIEWICZ, TNorm.PRODUCT, TNorm.MINIMUM
    for x, y in product(DEGREES, repeat=2):
        assert (np.diff([both(kind.value, x, y) for kind in weakest_first]) > -1e-15).all()


@pytest.mark.parametrize(
    ("points", "expected"),
    [
        ((0, 2, 4, 8), {-1: 0, 0: 0, 0.5: 0.25, 2: 1, 3: 1, 7: 0.25, 8: 0, inf: 0}),
        ((-inf, -inf, 1, 3), {-inf: 1, -1e300: 1, 1: 1, 2: 0.5, 4: 0}),
        ((1, 3, inf, inf), {0: 0, 2: 0.5, 1e300: 1, inf: 1}),
        ((1, 1, 2, 2), {0.999: 0, 1: 1, 2: 1, 2.001: 0}),
    ],
)
def test_trapezoids(points, expected):
    assert {x: degree(float(x), *map(float, points)) for x in expected} == expected


def test_contrast_weakens_low_degrees_and_strengthens_high_ones():
    contrasted = [weighed(Weighting.CONTRAST.value, x) for x in (0.0, 0.3, 0.64, 1.0)]
    assert contrasted == pytest.approx([0, 0.09, 0.8, 1])
    assert weighed(Weighting.IDENTITY.value, 0.3) == 0.3


def test_label_names_run_from_low_to_high():
    assert label_names(2) == ("Low", "High")
    assert label_names(4) == ("Low", "Medium_Low", "Medium_High", "High")
    assert label_names(5) == ("Very_Low", "Low", "Medium", "High", "Very_High")


@pytest.mark.parametrize("count", range(1, 13))
def test_a_strong_partition_sums_to_one(count):
    random = np.random.default_rng(count)
    labels = strong_partition(np.sort(random.normal(size=2 * count - 2)).reshape(-1, 2).tolist())
    assert len({label.name for label in labels}) == len(label_names(count)) == count
    for x in random.normal(scale=2, size=50):
        assert sum(degree(x, *label.points) for label in labels) == pytest.approx(1)
