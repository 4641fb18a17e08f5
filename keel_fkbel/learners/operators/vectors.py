"""Whole-array steps, as loops, since compiled code may allocate nothing."""

from typing import Any

from numpy.typing import NDArray

from keel_fkbel.compiled import step, vector_step
from keel_fkbel.fuzzy.operators import ZERO, Degrees, fill


@vector_step
def dot(x: Degrees, y: Degrees) -> float:
    total: float = ZERO
    for row in range(len(x)):
        total += x[row] * y[row]
    return total


@step
def copy(source: NDArray[Any], target: NDArray[Any]) -> None:
    for index in range(len(target)):
        target[index] = source[index]


@step
def clear(lines: Degrees) -> None:
    for line in range(len(lines)):
        fill(lines[line], ZERO)
