"""Soft targets for a small table.

With a few hundred rows, which rules fit best is mostly luck. A smooth model that nobody has to
read labels many more rows, made up between the real ones, and the rules learn from those too.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np

from keel_fkbel.dataset import Floats
from keel_fkbel.learners.fkbel.coding import Coding
from keel_fkbel.learners.fkbel.examples import Examples
from keel_fkbel.learners.fkbel.gaussian_process import (
    Covariance,
    add_products,
    covary,
    measure_distances,
    solve,
)
from keel_fkbel.learners.fkbel.screening import dependence
from keel_fkbel.learners.fkbel.state import Singles

# A gentle trend, sharp local detail, and a close smooth fit. The data decide the blend.
COVARIANCES = (Covariance(True, 0.5, 0.3), Covariance(False, 2.0, 0.1), Covariance(True, 1.0, 0.03))
SHARPNESSES = (1, 2, 3, 4, 5, 6, 7, 8, 10, 13)
MISMATCH = 1.4  # the distance between two values of a nominal, in standard deviations
REAL_SHARE = 0.4  # of the lessons' weight
NEIGHBOURS = 20
LEAST_RELEVANCE, PER_USE, PER_EVIDENCE = 0.1, 0.1, 0.3
QUERY_BLOCK = 64


class Teacher:
    """A blend of Gaussian processes. `loss` is its leave-one-out log loss, summed over rows."""

    def __init__(self, codings: Sequence[Coding], examples: Examples, use: Floats) -> None:
        self._codings, self._examples = codings, examples
        relevance = _relevance(codings, examples, use)
        self._scales = [_scale(coding) * r for coding, r in zip(codings, relevance, strict=True)]
        caps = [MISMATCH if coding.edges is None else 1e9 for coding in codings]
        self._caps = (caps * relevance).astype(np.float32)
        self._rows = self._features(examples.values)
        self._distances = self._distances_to(self._rows)
        self._mean_distances = self._distances.mean(axis=(1, 2), dtype=float) + 1e-9
        weights = examples.weights
        self._prior = examples.targets.sum(axis=1, keepdims=True) / weights.sum()
        offsets = (examples.targets / weights - self._prior).astype(np.float32)

        solutions = np.empty((len(COVARIANCES), *offsets.shape), np.float32)
        held_out, precisions = np.empty(solutions.shape), np.empty(len(weights), np.float32)
        for index, covariance in enumerate(COVARIANCES):
            matrix = self._covariances(covariance, self._distances)
            matrix[np.diag_indices(len(matrix))] += covariance.noise * weights.mean() / weights
            solve(matrix, offsets, solutions[index], precisions)
            held_out[index] = offsets - solutions[index] / precisions
        blend = _best_blend(held_out, offsets, weights / weights.mean())
        self._solutions = (solutions * blend[:, None, None]).astype(np.float32)
        scores = np.einsum("m,mkr->kr", blend, held_out) + self._prior
        self.loss, self._sharpness = min(
            (-float((examples.targets * np.log(_softmax(sharpness * scores))).sum()), sharpness)
            for sharpness in SHARPNESSES
        )

    @property
    def doubt(self) -> float:
        """The loss, times its share of what guessing by the class sizes would lose."""
        guessing = -float((self._examples.targets * np.log(self._prior)).sum())
        return self.loss * min(self.loss / guessing, 1)

    def lessons(self, count: int, own_class: float, seed: int) -> Examples:
        """The real rows and made-up ones with soft targets, weighing as much as the real did."""
        real = self._examples
        made_up = self._make_up(count, np.random.default_rng([seed, count]))
        values = np.concatenate([real.values, made_up])
        targets = self.probabilities(values)
        own, others = targets[:, : len(real.values)], targets[:, len(real.values) :]
        own[:] = REAL_SHARE * (own_class * real.targets + (1 - own_class) * own * real.weights)
        others *= (1 - REAL_SHARE) * real.weights.sum() / len(made_up)
        return Examples(values, targets)

    def probabilities(self, values: Floats) -> Floats:
        """[classes, rows]"""
        blocks, features = [], self._features(values)
        for first in range(0, len(values), QUERY_BLOCK):
            distances = self._distances_to(features[:, first : first + QUERY_BLOCK].copy())
            blocks.append(np.zeros((len(self._prior), distances.shape[1]), np.float32))
            for covariance, solution in zip(COVARIANCES, self._solutions, strict=True):
                add_products(self._covariances(covariance, distances), solution, blocks[-1])
        return _softmax(self._sharpness * (np.concatenate(blocks, axis=1) + self._prior))

    def _make_up(self, count: int, random: np.random.Generator) -> Floats:
        """Rows that take each cell from a real row or from one of its neighbours."""
        values, weights = self._examples.values, self._examples.weights
        marks = (np.arange(count) + 0.5) / count * weights.sum()
        firsts = np.searchsorted(np.cumsum(weights), marks)
        nearest = min(NEIGHBOURS, len(values) - 1)
        # Sorting distance and index as one number breaks ties alike on every machine.
        keys = self._distances[1].view(np.int32).astype(np.int64) * len(values)
        keys = np.partition(keys + np.arange(len(values)), nearest, axis=1)[:, : nearest + 1]
        neighbours = np.sort(keys, axis=1)[:, 1:] % len(values)
        seconds = neighbours[firsts, random.integers(nearest, size=count)]
        swapped = random.random((count, values.shape[1])) < 0.5
        return np.where(swapped, values[seconds], values[firsts])

    def _features(self, values: Floats) -> Singles:
        columns = zip(self._codings, self._scales, strict=True)
        features = [scale[coding.codes(values[:, coding.column])] for coding, scale in columns]
        return np.array(features, np.float32)

    def _distances_to(self, features: Singles) -> Singles:
        distances = np.empty((2, features.shape[1], self._rows.shape[1]), np.float32)
        measure_distances(features, self._rows, self._caps, distances)
        return distances

    def _covariances(self, covariance: Covariance, distances: Singles) -> Singles:
        kind, matrix = int(covariance.squared), np.empty(distances.shape[1:], np.float32)
        covary(distances[kind], covariance.decay / self._mean_distances[kind], matrix)
        return matrix


def _relevance(codings: Sequence[Coding], examples: Examples, use: Floats) -> Floats:
    """[variables] up to 1: low for those that neither the pilot's rules nor a test find telling."""
    evidence = np.empty(len(codings))
    for index, coding in enumerate(codings):
        codes = coding.codes(examples.values[:, coding.column])
        if coding.edges is not None:
            codes = np.digitize(_scale(coding)[codes], [-0.6, 0, 0.6])
        evidence[index] = dependence(codes, examples.targets)
    beyond_chance = np.maximum(evidence - 1, 0)
    relevance = LEAST_RELEVANCE + PER_USE * use + PER_EVIDENCE * beyond_chance
    return np.minimum(relevance, 1)


def _scale(coding: Coding) -> Floats:
    """Where each bin lies for the teacher: halfway between its standard score and its rank."""
    if coding.edges is None:
        return 2 * np.arange(len(coding.bin_values) + 1, dtype=np.float64)
    shares, values = coding.shares, coding.bin_values
    offsets = (values - values[0]) / ((values[-1] - values[0]) or 1)
    offsets -= (shares * offsets).sum()
    scores = (offsets / (np.sqrt((shares * offsets**2).sum()) or 1)).clip(-4, 4)
    ranks = (np.cumsum(shares) - shares / 2 - 0.5) * np.sqrt(12)
    return np.append((scores + ranks) / 2, 2.0 if coding.missing_is_term else 0.0)


def _best_blend(held_out: Floats, offsets: Singles, weights: Floats) -> Floats:
    """The shares, in tenths, with the least squared error; on a near tie, the more even ones."""
    errors = held_out - offsets
    products = np.einsum("akr,bkr,r->ab", errors, errors, weights) + np.eye(len(errors))
    tenths = np.array([mix for mix in product(range(11), repeat=len(errors)) if sum(mix) == 10])
    best: Floats = tenths[np.einsum("ia,ab,ib->i", tenths, products, tenths).argmin()] / 10
    return best


def _softmax(scores: Floats) -> Floats:
    powers: Floats = np.exp(np.maximum(scores - scores.max(axis=0), -50))
    return powers / powers.sum(axis=0)
