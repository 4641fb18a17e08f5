"""Tests of methods over data sets, as Demšar (JMLR 7, 2006) sets them out. Higher is better."""

from typing import NamedTuple

import numpy as np

from keel_fkbel.dataset import Floats
from keel_fkbel.errors import import_extra

# Equal accuracies that were summed in another order must still tie.
_DIGITS = 9


class Wilcoxon(NamedTuple):
    wins: int
    ties: int
    losses: int
    ranks_for: float
    ranks_against: float
    p: float


class Friedman(NamedTuple):
    mean_ranks: Floats
    """[methods]; 1 is the best."""
    statistic: float
    p: float
    z: Floats
    """[methods - 1] each method against the first; above 0 where the first ranks better."""
    unadjusted_p: Floats
    holm_p: Floats


def wilcoxon(first: Floats, second: Floats) -> Wilcoxon:
    """Two-sided, over the data sets where both have a score. Ties split their ranks."""
    stats = import_extra("scipy.stats", "stats")
    differences = np.round(first - second, _DIGITS)
    differences = differences[~np.isnan(differences)]
    ranks = stats.rankdata(np.abs(differences))
    signs = [differences > 0, differences == 0, differences < 0]
    wins, ties, losses = (int(sign.sum()) for sign in signs)
    won, tied, lost = (float(ranks[sign].sum()) for sign in signs)
    p = 1.0 if len(differences) else np.nan
    if wins + losses:
        p = float(stats.wilcoxon(differences, zero_method="zsplit").pvalue)
    return Wilcoxon(wins, ties, losses, won + tied / 2, lost + tied / 2, p)


def mean_ranks(scores: Floats) -> Floats:
    """[methods] from [datasets, methods] scores, none NaN. 1 is the best."""
    stats = import_extra("scipy.stats", "stats")
    return np.asarray(stats.rankdata(-np.round(scores, _DIGITS), axis=1).mean(axis=0))


def friedman(scores: Floats) -> Friedman:
    """Of [datasets, methods] scores of three methods or more, with Holm against the first."""
    stats = import_extra("scipy.stats", "stats")
    scores = np.round(scores, _DIGITS)
    all_tied = (scores == scores[:, :1]).all()
    statistic, p = (0.0, 1.0) if all_tied else stats.friedmanchisquare(*scores.T)
    ranks = mean_ranks(scores)
    z = (ranks[1:] - ranks[0]) / _rank_deviation(*scores.shape)
    unadjusted = 2 * stats.norm.sf(np.abs(z))
    return Friedman(ranks, float(statistic), float(p), z, unadjusted, holm(unadjusted))


def holm(p_values: Floats) -> Floats:
    """Step-down adjusted p-values, in the order given."""
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1.0)


def critical_difference(datasets: int, methods: int, alpha: float = 0.05) -> float:
    """Nemenyi's: two methods differ if their mean ranks are further apart than this."""
    stats = import_extra("scipy.stats", "stats")
    studentized_range = stats.studentized_range.isf(alpha, methods, np.inf)
    return float(studentized_range / np.sqrt(2) * _rank_deviation(datasets, methods))


def _rank_deviation(datasets: int, methods: int) -> float:
    return float(np.sqrt(methods * (methods + 1) / (6 * datasets)))
