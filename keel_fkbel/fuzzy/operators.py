"""The arithmetic of fuzzy reasoning, shared by inference and by every learner's search.

Operators are picked by the numbers of the enums in `rules`. All work in float32 and float64.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.compiled import step
from keel_fkbel.fuzzy.rules import Aggregation, TConorm, TNorm, Weighting

Degrees = NDArray[Any]

# float32 constants leave float32 arithmetic as it is.
ZERO: Any = np.float32(0)
HALF: Any = np.float32(0.5)
ONE: Any = np.float32(1)


@step
def trapezoid(x: float, a: float, b: float, c: float, d: float) -> float:
    rising = 1.0 if x >= b else (x - a) / (b - a)
    falling = 1.0 if x <= c else (d - x) / (d - c)
    degree = rising if rising < falling else falling
    return degree if degree > 0.0 else 0.0


@step
def t_norm(kind: int, x: float, y: float) -> float:
    if kind == TNorm.PRODUCT.value:
        return x * y
    least = x if x < y else y
    if kind == TNorm.MINIMUM.value:
        return least
    if kind == TNorm.LUKASIEWICZ.value:
        excess = x + y - ONE
        return excess if excess > ZERO else ZERO
    return least if (x >= ONE) | (y >= ONE) else ZERO


@step
def t_conorm(kind: int, x: float, y: float) -> float:
    if kind == TConorm.BOUNDED_SUM.value:
        return x + y if x + y < ONE else ONE
    most = x if x > y else y
    if kind == TConorm.MAXIMUM.value:
        return most
    if kind == TConorm.PROBABILISTIC_SUM.value:
        return ONE - (ONE - x) * (ONE - y)
    return most if (x <= ZERO) | (y <= ZERO) else ONE


@step
def weigh(kind: int, degree: float) -> float:
    if kind == Weighting.IDENTITY.value:
        return degree
    return degree * degree if degree < HALF else np.sqrt(degree)


@step
def fill(degrees: Degrees, value: float) -> None:
    for row in range(len(degrees)):
        degrees[row] = value


@step
def conjoin(kind: int, firing: Degrees, degrees: Degrees) -> None:
    """Matching: narrow a rule's firing [rows] by one more condition."""
    for row in range(len(firing)):
        firing[row] = t_norm(kind, firing[row], degrees[row])


@step
def add_vote(
    weighting: int, aggregation: int, firing: Degrees, weight: float, score: Degrees, votes: Degrees
) -> None:
    """Association, weighting and aggregation of one rule into one class's score [rows].

    `score` and `votes` start at 0; the mean keeps its count of rules in `votes`.
    """
    if aggregation == Aggregation.WINNING_RULE.value:
        for row in range(len(firing)):
            degree = weigh(weighting, firing[row] * weight)
            score[row] = degree if degree > score[row] else score[row]
    elif aggregation == Aggregation.MEAN.value:
        for row in range(len(firing)):
            degree = weigh(weighting, firing[row] * weight)
            if degree > ZERO:
                votes[row] += ONE
                score[row] += (degree - score[row]) / votes[row]
    else:
        for row in range(len(firing)):
            score[row] += weigh(weighting, firing[row] * weight)
