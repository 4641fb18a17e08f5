"""Choosing the variables of a wide table that the search gets to see."""

from collections.abc import Sequence

import numpy as np

from keel_fkbel.dataset import Attribute, Floats
from keel_fkbel.learners.fkbel.examples import Examples

ALWAYS_SEARCHED, MOST_SEARCHED = 100, 500  # variables; between them, a tenth of the rows
CHUNK = 1 << 16  # cells at a time, which keeps the temporaries in the processor's cache


def screen(inputs: Sequence[Attribute], examples: Examples) -> list[int]:
    """All variables or, of too many, those that say most about the class on their own."""
    most = min(max(len(examples.values) // 10, ALWAYS_SEARCHED), MOST_SEARCHED)
    if len(inputs) <= most:
        return list(range(len(inputs)))
    evidence, width = np.zeros(len(inputs)), max(CHUNK // len(examples.values), 1)
    for first in range(0, len(inputs), width):
        cells = examples.values[:, first : first + width]
        evidence[first : first + width] = _numeric_evidence(cells, examples.targets)
    for index, attribute in enumerate(inputs):
        if attribute.is_nominal:
            codes = np.nan_to_num(examples.values[:, index], nan=-1).astype(np.intp) + 1
            evidence[index] = dependence(codes, examples.targets)
    if len(inputs) > len(examples.values):
        # So many variables that some fit by luck: keep those that chance would seldom match.
        telling = int(np.count_nonzero(evidence > np.sqrt(2 * np.log(len(inputs) / 2))))
        most = min(max(telling, 10), most)
    return sorted(np.argsort(-evidence, kind="stable")[:most].tolist())


def dependence(codes: np.ndarray, targets: Floats) -> float:
    """How many standard deviations the chi-squared of codes by class lies above chance."""
    counts = np.array([np.bincount(codes, target) for target in targets])
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    freedom = (counts.shape[0] - 1) * (counts.shape[1] - 1)
    return float(_above_chance(((counts - expected) ** 2 / expected).sum(), max(freedom, 1)))


def _numeric_evidence(cells: Floats, targets: Floats) -> Floats:
    """How far the classes differ in a column's mean, in its spread, or in being missing."""
    missing = np.isnan(cells)
    largest = np.fmax.reduce(np.abs(cells), axis=0, initial=1e-300)
    cells = np.where(missing, 0, cells) / largest
    offsets = cells - cells.sum(axis=0) / np.maximum((~missing).sum(axis=0), 1)
    offsets[missing] = 0
    views = [offsets, np.abs(offsets), *([missing.astype(float)] if missing.any() else [])]
    evidence: Floats = np.max([_mean_differences(view, targets) for view in views], axis=0)
    return evidence


def _mean_differences(cells: Floats, targets: Floats) -> Floats:
    weights, totals = targets.sum(axis=0), targets.sum(axis=1) + 1e-300
    # einsum, unlike BLAS, sums in one order whatever the thread count.
    cells = cells - np.einsum("r,rv->v", weights, cells) / weights.sum()
    variances = np.einsum("r,rv,rv->v", weights, cells, cells) / weights.sum()
    between = (np.einsum("kr,rv->kv", targets, cells) ** 2 / totals[:, None]).sum(axis=0)
    return _above_chance(between / (variances + 1e-28), max(len(targets) - 1, 1))


def _above_chance(chi_squared: Floats, freedom: int) -> Floats:
    """Wilson and Hilferty's normal score, by which tests of unlike sizes compare."""
    variance = 2 / (9 * freedom)
    score: Floats = (np.cbrt(chi_squared / freedom) - 1 + variance) / np.sqrt(variance)
    return score
