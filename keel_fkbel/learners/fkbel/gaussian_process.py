"""Gaussian-process regression on the class indicators, in compiled code.

LAPACK would do, but its sums and its speed depend on how many threads it starts.
"""

from typing import NamedTuple

import numpy as np

from keel_fkbel.compiled import kernel, vector_step
from keel_fkbel.fuzzy.operators import ZERO, fill
from keel_fkbel.learners.fkbel.state import Singles
from keel_fkbel.learners.fkbel.vectors import exp, single
from keel_fkbel.learners.operators.vectors import dot


class Covariance(NamedTuple):
    """exp(-decay * distance / mean distance), with `noise` added to a row's own."""

    squared: bool  # the distance sums squared differences, not absolute ones
    decay: float
    noise: float


@kernel
def measure_distances(rows: Singles, others: Singles, caps: Singles, distances: Singles) -> None:
    """From [variables, rows] and [variables, others] to [absolute or squared, rows, others]."""
    for row in range(rows.shape[1]):
        _distances_from(rows[:, row], others, caps, distances[0, row], distances[1, row])


@kernel
def solve(covariances: Singles, targets: Singles, weights: Singles, precisions: Singles) -> None:
    """Set `weights` to K⁻¹ `targets` and `precisions` to the diagonal of K⁻¹. Uses up K."""
    size = len(covariances)
    # Cholesky's factor L takes the lower triangle.
    for row in range(size):
        line = covariances[row]
        for column in range(row):
            line[column] -= dot(line[:column], covariances[column])
            line[column] /= covariances[column, column]
        line[row] = np.sqrt(max(line[row] - dot(line[:row], line), single(1e-6)))
    # The transpose of L's inverse takes the upper one.
    for row in range(size):
        line = covariances[row]
        line[row] = 1 / line[row]
        for column in range(row + 1, size):
            factor = covariances[column]
            line[column] = -dot(line[row:column], factor[row:column]) / factor[column]
        precisions[row] = dot(line[row:], line[row:])
    for index in range(len(targets)):
        halfway = weights[index]
        fill(halfway, ZERO)
        for row in range(size):
            _add_multiple(covariances[row, row:], targets[index, row], halfway[row:])
        for row in range(size):
            halfway[row] = dot(covariances[row, row:], halfway[row:])


@kernel
def covary(distances: Singles, rate: float, covariances: Singles) -> None:
    for row in range(len(distances)):
        _decay(distances[row], single(rate), covariances[row])


@kernel
def add_products(covariances: Singles, weights: Singles, sums: Singles) -> None:
    for index in range(len(weights)):
        for row in range(len(covariances)):
            sums[index, row] += dot(covariances[row], weights[index])


@vector_step
def _distances_from(
    row: Singles, others: Singles, caps: Singles, absolute: Singles, squared: Singles
) -> None:
    fill(absolute, ZERO)
    fill(squared, ZERO)
    for variable in range(len(row)):
        cell, cells = row[variable], others[variable]
        most = caps[variable]
        for other in range(len(cells)):
            gap = abs(cells[other] - cell)
            gap = gap if gap < most else most
            absolute[other] += gap
            squared[other] += gap * gap


@vector_step
def _decay(distances: Singles, rate: float, covariances: Singles) -> None:
    for index in range(len(distances)):
        covariances[index] = exp(-rate * distances[index])


@vector_step
def _add_multiple(line: Singles, factor: float, total: Singles) -> None:
    for index in range(len(line)):
        total[index] += factor * line[index]
