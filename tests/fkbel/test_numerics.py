"""The search's own arithmetic, against scipy and scikit-learn."""

import numba
import numpy as np
import pytest
from scipy import optimize, special, stats

from keel_fkbel.learners.fkbel.gaussian_process import solve
from keel_fkbel.learners.fkbel.method import FKBEL
from keel_fkbel.learners.fkbel.plan import ON_REAL_ROWS
from keel_fkbel.learners.fkbel.screening import dependence
from keel_fkbel.learners.fkbel.vectors import exp, log


def test_exp_and_log_have_five_digits():
    both = numba.njit(lambda x: (exp(-x), log(x)))
    points = np.geomspace(1e-6, 29, 400, dtype=np.float32)
    powers, logarithms = np.transpose([both(x) for x in points])
    assert powers == pytest.approx(np.exp(-points), rel=1e-5)
    assert logarithms == pytest.approx(np.log(points), abs=1e-5)


def test_the_gaussian_process_solves_as_lapack_does():
    random = np.random.default_rng(0)
    points, targets = random.normal(size=70), random.normal(size=(3, 70)).astype(np.float32)
    covariances = np.exp(-np.abs(points - points[:, None])) + 0.1 * np.eye(70)
    weights, precisions = np.empty_like(targets), np.empty(70, np.float32)
    solve(covariances.astype(np.float32), targets, weights, precisions)
    inverse = np.linalg.inv(covariances)
    assert weights == pytest.approx(targets @ inverse, abs=1e-3)
    assert precisions == pytest.approx(np.diag(inverse), rel=1e-4)


def test_dependence_is_the_normal_score_of_chi_squared():
    random = np.random.default_rng(0)
    codes = random.integers(6, size=400)
    classes = np.where(random.random(400) < 0.15, codes % 3, random.integers(3, size=400))
    p = stats.chi2_contingency(stats.contingency.crosstab(codes, classes).count).pvalue
    assert dependence(codes, np.eye(3)[classes].T) == pytest.approx(stats.norm.isf(p), abs=0.1)


def test_final_weights_are_as_good_as_scipys(rings):
    model = FKBEL.fit(rings, {"soft_targets": "No"})
    firing = model.engine.firing(rings.values)
    votes = np.eye(3)[[rule.conclusion for rule in model.rules]]

    def loss(weights):
        logs = special.log_softmax(firing * weights @ votes, axis=1)
        fit = -logs[np.arange(len(rings)), rings.classes].sum()
        return fit + ON_REAL_ROWS.shrinkage * (weights**2).sum()

    ours = model.scale * np.array([max(rule.weights) for rule in model.rules])
    best = optimize.minimize(loss, np.ones(len(ours)), bounds=[(0, None)] * len(ours))
    assert loss(ours) == pytest.approx(best.fun, rel=1e-3)
