"""Rules, and the named operators that reason with them."""

from dataclasses import dataclass
from enum import IntEnum


class TNorm(IntEnum):
    PRODUCT = 0
    MINIMUM = 1
    LUKASIEWICZ = 2
    DRASTIC = 3


class TConorm(IntEnum):
    """Each has the number of the t-norm that it is dual to."""

    PROBABILISTIC_SUM = 0
    MAXIMUM = 1
    BOUNDED_SUM = 2
    DRASTIC = 3


class Weighting(IntEnum):
    IDENTITY = 0
    CONTRAST = 1
    """The square of a degree below 0.5, else its square root."""


class Aggregation(IntEnum):
    SUM = 0
    """The normalised sum: normalising changes no ranking, so scores stay plain sums."""
    WINNING_RULE = 1
    MEAN = 2
    """The mean of a class's association degrees above 0."""
    SIMILARITY = 3
    """Sums, of which the second class's share is the answer."""


@dataclass(frozen=True)
class Reasoning:
    t_norm: TNorm = TNorm.PRODUCT
    t_conorm: TConorm = TConorm.BOUNDED_SUM
    weighting: Weighting = Weighting.IDENTITY
    aggregation: Aggregation = Aggregation.SUM


@dataclass(frozen=True)
class Condition:
    """`variable IS [NOT] (term OR term ... [OR Missing])`.

    A missing value is worth 1 if `missing` is set, else the t-conorm of the terms' missing
    degrees. NOT takes 1 minus the result.
    """

    variable: int
    terms: tuple[int, ...]
    missing: bool = False
    negated: bool = False


@dataclass(frozen=True)
class Rule:
    conditions: tuple[Condition, ...]
    weights: tuple[float, ...]
    """One for each class, in [0, 1]. Most rules have one above 0."""
    secondary: bool = False
    """Consulted only where no primary rule fires."""
    support: float | None = None
    confidence: float | None = None

    @property
    def conclusion(self) -> int:
        """The class that the rule says most for."""
        return max(range(len(self.weights)), key=self.weights.__getitem__)


def class_weights(conclusion: int, weight: float, class_count: int) -> tuple[float, ...]:
    """The weights of a rule that concludes one class."""
    return tuple(float(weight) if index == conclusion else 0.0 for index in range(class_count))
