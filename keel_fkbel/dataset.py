"""The table that every reader returns and every learner takes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int32]

NO_CLASS = -1


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: Literal["real", "integer", "nominal"] = "real"
    values: tuple[str, ...] = ()
    """A nominal's values. Its cells hold indices into them."""
    bounds: tuple[float, float] | None = None
    """The declared range, which the data may exceed."""

    @property
    def is_nominal(self) -> bool:
        return self.kind == "nominal"


@dataclass(frozen=True, eq=False)
class Dataset:
    inputs: tuple[Attribute, ...]
    target: Attribute
    values: Floats
    """[rows, inputs], in any memory order. NaN is missing; all else is finite."""
    classes: Integers
    """[rows] indices into `target.values`, or NO_CLASS."""
    weights: Floats | None = None
    """[rows], none negative. None means 1 each."""
    name: str = "data"
    left_out: Mapping[str, NDArray[Any]] = field(default_factory=dict)
    """Columns that are not inputs (identifiers, free text, ignored ones), [rows] each."""

    def __len__(self) -> int:
        return len(self.classes)

    @property
    def row_weights(self) -> Floats:
        return np.ones(len(self)) if self.weights is None else self.weights

    def class_totals(self) -> Floats:
        """[classes] summed row weights. Every row must have a class."""
        totals = np.bincount(self.classes, self.weights, minlength=len(self.target.values))
        return totals.astype(np.float64)

    def take(self, rows: NDArray[Any] | slice) -> Dataset:
        """The rows picked by indices, a mask or a slice."""
        return replace(
            self,
            values=self.values[rows],
            classes=self.classes[rows],
            weights=None if self.weights is None else self.weights[rows],
            left_out={name: column[rows] for name, column in self.left_out.items()},
        )

    def learnable(self) -> Dataset:
        """The rows that have a class and some weight."""
        usable = (self.classes != NO_CLASS) & (self.row_weights > 0)
        return self if usable.all() else self.take(usable)

    def accuracy(self, predictions: Integers) -> float | None:
        """The share of the rows with a class that were predicted rightly, if there are any."""
        known = self.classes != NO_CLASS
        return float(np.mean(predictions[known] == self.classes[known])) if known.any() else None
