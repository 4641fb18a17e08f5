"""Where learning starts: two cases are alike unless some difference is not near Zero."""

from math import isfinite

import numpy as np

from keel_fkbel.dataset import Attribute, Dataset, Floats
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.rules import Aggregation, Condition, Reasoning, Rule, class_weights
from keel_fkbel.fuzzy.similarity import DIFFERENT, LIKE, SIMILARITY, UNLIKE, difference_of
from keel_fkbel.fuzzy.variables import Variable, strong_partition

NEGATIVE, ZERO, POSITIVE = range(3)
REACH = 4.0  # standard deviations at which a difference is no longer Zero at all
MISMATCH = 0.5  # of that reach: what a Different nominal is first taken to be worth


def starting_rules(cases: Dataset) -> KnowledgeBase:
    """`IF TRUE THEN 1` and, for each input that varies, `IF it differs THEN 0`.

    Their Sim is 1 / (1 + d), where d is a weighted city-block distance.
    """
    variables = tuple(map(_variable, cases.inputs, cases.values.T, strict=True))
    rules = [Rule((), class_weights(LIKE, 1, 2))]
    for at, variable in enumerate(variables):
        if variable.labels:
            rules.append(Rule((Condition(at, (ZERO,), negated=True),), class_weights(UNLIKE, 1, 2)))
        elif variable.missing_degrees:
            rules.append(Rule((Condition(at, (DIFFERENT,)),), class_weights(UNLIKE, MISMATCH, 2)))
    reasoning = Reasoning(aggregation=Aggregation.SIMILARITY)
    return KnowledgeBase(variables, SIMILARITY, tuple(rules), (1.0, 0.0), reasoning)


def _variable(attribute: Attribute, cells: Floats) -> Variable:
    """A missing difference belongs to each term as much as two random cases' does."""
    difference, known = difference_of(attribute), cells[~np.isnan(cells)]
    if not len(known) or known.min() == known.max():
        return Variable(difference)
    if attribute.is_nominal:
        shares = np.unique(known, return_counts=True)[1] / len(known)
        same = round(float((shares**2).sum()), 2)
        return Variable(difference, missing_degrees=(same, round(1 - same, 2)))
    reach = float(f"{REACH * _spread(known):.2g}")
    if not isfinite(reach) or not reach:
        return Variable(difference)
    labels = strong_partition([(-reach, 0), (0, reach)], ("Negative", "Zero", "Positive"))
    gaps = np.abs(known / 2 - np.random.default_rng(0).choice(known, (8, len(known))) / 2)
    side = round(float(np.minimum(gaps, reach / 2).mean() / reach), 2)
    return Variable(difference, labels, (side, round(1 - 2 * side, 2), side))


def _spread(known: Floats) -> float:
    """The standard deviation, with wild values drawn in lest they flatten the rest."""
    largest = float(np.abs(known).max())
    known = known / largest
    low, high = np.quantile(known, [0.1, 0.9], method="nearest")
    if high > low:
        known = known.clip(low - 2 * (high - low), high + 2 * (high - low))
    extent = float(np.ptp(known))
    return float((known / extent).std()) * extent * largest
