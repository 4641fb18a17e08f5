import numpy as np
import pytest

from keel_fkbel.analysis.significance import critical_difference, friedman, holm, wilcoxon


def test_wilcoxon_by_hand():
    # Only the smallest of six differences is lost: 2 of the 64 sign patterns do as well.
    test = wilcoxon(np.array([9, 12, 13, 14, 15, 16, np.nan]), np.full(7, 10.0))
    assert test == (5, 0, 1, 20, 1, pytest.approx(2 * 2 / 64))


def test_ties_split_their_ranks_despite_rounding_noise():
    test = wilcoxon(np.array([0.1 + 0.2, 1, 5, 7]), np.array([0.3, 2, 4, 4]))
    assert test[:5] == (2, 1, 1, 0.5 + 2.5 + 4, 0.5 + 2.5)


def test_equal_methods_do_not_differ():
    assert wilcoxon(np.ones(20), np.ones(20)).p == 1
    assert friedman(np.ones((5, 3))).p == 1


def test_friedman_by_hand():
    test = friedman(np.array([[3.0, 2, 1], [30, 20, 10], [9, 8, 7], [5, 6, 1]]))
    assert test.mean_ranks.tolist() == [1.25, 1.75, 3]
    assert test.statistic == pytest.approx(4 * (1.25**2 + 1.75**2 + 9 - 12))
    assert test.p == pytest.approx(np.exp(-6.5 / 2))
    assert test.z == pytest.approx(np.array([0.5, 1.75]) / np.sqrt(0.5))
    assert test.holm_p == pytest.approx([0.4795, 2 * 0.013328], rel=1e-3)


def test_holm_steps_down_and_never_falls():
    assert holm(np.array([0.04, 0.01, 0.03, 0.9])) == pytest.approx([0.09, 0.04, 0.09, 0.9])
    assert holm(np.array([0.6, 0.7])).tolist() == [1, 1]


def test_the_critical_difference_of_four_methods_on_fourteen_sets():
    assert critical_difference(14, 4) == pytest.approx(2.569 * np.sqrt(20 / 84), rel=1e-3)
