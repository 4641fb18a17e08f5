"""The rows that a search learns from, and how they are drawn from a long table."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.dataset import Dataset, Floats

Rows = NDArray[np.intp]


class Examples(NamedTuple):
    values: Floats  # [rows, inputs]
    targets: Floats  # [classes present, rows] each class's part of the row's weight

    @property
    def weights(self) -> Floats:
        weights: Floats = self.targets.sum(axis=0)
        return weights


class Table:
    """The training rows, with classes numbered among those present and weights as evidence.

    Weights sum to the number of rows that the table is worth, which the penalties go by.
    """

    def __init__(self, dataset: Dataset, balanced: bool, seed: int) -> None:
        self.values = dataset.values
        totals = dataset.class_totals()
        self.present = np.flatnonzero(totals)
        self.classes = (np.cumsum(totals > 0, dtype=np.int32) - 1)[dataset.classes]
        weights = dataset.row_weights
        # Weights count as repeats, unless they are so small that they can only be proportions.
        self.weights = weights / min(weights.mean(), 1)
        if balanced:
            factors = 1 / totals[dataset.classes]
            # Kish's effective size: a few rows weighted up are still only a few rows.
            self.weights *= factors * (weights * factors).sum() / (weights * factors**2).sum()
        self._seed = seed

    def __len__(self) -> int:
        return len(self.classes)

    def keep_columns(self, columns: list[int]) -> None:
        if len(columns) < self.values.shape[1]:
            self.values = self.values[:, columns]

    def draw(self, size: int) -> tuple[Rows | slice, Floats]:
        """About `size` rows, rich in the rare classes, and their targets [classes, rows]."""
        rows: Rows | slice = slice(None)
        weights = self.weights
        if size < len(self):
            counts = np.bincount(self.classes)
            quotas = np.sqrt(counts) / np.sqrt(counts).sum() * size
            chances = np.minimum(np.maximum(quotas, 16) / counts, 1)[self.classes]
            # The same numbers each time, so that a larger sample holds the smaller ones.
            rows = np.flatnonzero(np.random.default_rng(self._seed).random(len(self)) < chances)
            weights = self.weights[rows] / chances[rows]
            weights *= min(self.weights.sum(), self.weights.mean() * len(rows)) / weights.sum()
        targets = np.zeros((len(self.present), len(weights)))
        targets[self.classes[rows], np.arange(len(weights))] = weights
        return rows, targets

    def sample(self, size: int) -> Examples:
        rows, targets = self.draw(size)
        return Examples(self.values[rows], targets)
