"""The names of FKBEL's own options. Declarations use them, so this must not import numba."""

from enum import IntEnum


class Fitness(IntEnum):
    LOG_LOSS = 0
    ACCURACY = 1


class Consequent(IntEnum):
    CLASS_AND_CERTAINTY = 0
    CLASS = 1
    DEGREE_PER_CLASS = 2


class Mutation(IntEnum):
    GUIDED = 0
    RANDOM = 1


class ConditionForm(IntEnum):
    NEIGHBOURING_LABELS = 0
    ANY_UNION = 1


class RuleCrossover(IntEnum):
    """The first three have the numbers of the shared `Crossover` masks."""

    ONE_POINT = 0
    TWO_POINT = 1
    UNIFORM = 2
    CLASS_WISE = 3
    POOLED = 4


class LabelCrossover(IntEnum):
    NONE = 0
    BLX_ALPHA = 1
    MMX = 2


FITTED = -1
"""In place of a `RuleWeight`: weights are searched for, not given by a formula."""
