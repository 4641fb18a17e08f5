"""The operators' names. Parameter declarations use them, so this must not import numba."""

from enum import IntEnum


class Selection(IntEnum):
    TOURNAMENT = 0
    RANK = 1
    ROULETTE = 2
    STOCHASTIC_UNIVERSAL = 3


class Crossover(IntEnum):
    ONE_POINT = 0
    TWO_POINT = 1
    UNIFORM = 2


class RuleWeight(IntEnum):
    NONE = 0
    CERTAINTY_FACTOR = 1
    PENALIZED_CERTAINTY_FACTOR = 2
    AVERAGE_PENALIZED_CERTAINTY_FACTOR = 3
