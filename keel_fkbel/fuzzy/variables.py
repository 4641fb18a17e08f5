"""Linguistic variables: the data base of a knowledge base."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from keel_fkbel.dataset import Attribute

_GRADES = ("Extremely_Low", "Very_Low", "Low", "Medium", "High", "Very_High", "Extremely_High")


@dataclass(frozen=True)
class Label:
    """A named trapezoid: it rises from `a` to `b`, is 1 up to `c`, and falls to 0 at `d`.

    A triangle has b == c. An outer label stays at 1: a == b == -inf, or c == d == inf.
    """

    name: str
    a: float
    b: float
    c: float
    d: float

    @property
    def points(self) -> tuple[float, float, float, float]:
        return self.a, self.b, self.c, self.d


@dataclass(frozen=True)
class Variable:
    """An input and its terms: labels if it is numeric, else its values."""

    attribute: Attribute
    labels: tuple[Label, ...] = ()
    missing_degrees: tuple[float, ...] = ()
    """How far a missing value belongs to each term. Empty means to none."""
    unseen: tuple[int, ...] = ()
    """Declared nominal values that training never met. They count as missing."""
    base_labels: tuple[Label, ...] = ()
    """The labels before the swarm moved them, if it did."""
    importance: float = 0.0

    @property
    def name(self) -> str:
        return self.attribute.name

    @property
    def term_names(self) -> tuple[str, ...]:
        if self.attribute.is_nominal:
            return self.attribute.values
        return tuple(label.name for label in self.labels)


def label_names(count: int) -> tuple[str, ...]:
    """Names for `count` ordered labels."""
    if count == 1:
        return ("Any",)
    if count > 9:
        return tuple(f"Level_{level + 1}" for level in range(count))
    # With no Medium between them, the middle two as "Low OR High" would read as the extremes.
    inner = count in (4, 6, 8, 9)
    outer = count // 2 - inner
    lower = (*_GRADES[3 - outer : 3], *["Medium_Low"] * inner)
    upper = (*["Medium_High"] * inner, *_GRADES[4 : 4 + outer])
    return (*lower, *["Medium"] * (count % 2), *upper)


def strong_partition(
    slopes: Sequence[tuple[float, float]], names: Sequence[str] = ()
) -> tuple[Label, ...]:
    """The labels that hand over to each other along these (start, end) slopes.

    Their degrees sum to 1 everywhere. Slopes that touch make triangles.
    """
    edges = [(-inf, -inf), *slopes, (inf, inf)]
    return tuple(
        Label(name, *map(float, (*edges[index], *edges[index + 1])))
        for index, name in enumerate(names or label_names(len(slopes) + 1))
    )
