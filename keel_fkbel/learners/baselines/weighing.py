"""Turns a baseline's rules into a knowledge base, weighing them by the inference that predicts."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.compiled import kernel
from keel_fkbel.dataset import Dataset, Floats, Integers
from keel_fkbel.fuzzy.inference import BLOCK, Engine
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.rules import Condition, Reasoning, Rule, class_weights
from keel_fkbel.fuzzy.variables import Variable
from keel_fkbel.learners.operators.certainty import certainty
from keel_fkbel.learners.operators.kinds import RuleWeight

Antecedent = tuple[Condition, ...]


def without_rules(
    dataset: Dataset, variables: tuple[Variable, ...], reasoning: Reasoning
) -> KnowledgeBase:
    totals = dataset.class_totals()
    fallback = tuple((totals / totals.sum()).tolist())
    return KnowledgeBase(variables, dataset.target, (), fallback, reasoning)


def majority_rule(base: KnowledgeBase) -> KnowledgeBase:
    """All that can be learnt when no input varies."""
    weights = class_weights(base.default_class, max(base.fallback), len(base.fallback))
    return replace(base, rules=(Rule((), weights),))


def class_sums(
    base: KnowledgeBase,
    antecedents: Sequence[Antecedent],
    dataset: Dataset,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Floats:
    """[antecedents, classes] the firing on each class's rows, up to the last class with rows."""
    rules = [Rule(antecedent, (0.0,)) for antecedent in antecedents]
    engine = Engine(base.variables, rules, base.reasoning, 1)
    sums = np.zeros((dataset.classes.max() + 1, len(rules)))
    weights, done = dataset.row_weights, 0
    for conclusion, own_sums in enumerate(sums):
        own = np.flatnonzero(dataset.classes == conclusion)
        for first in range(0, len(own), BLOCK):
            rows = own[first : first + BLOCK]
            own_sums += np.einsum("r,ra->a", weights[rows], engine.firing(dataset.values[rows]))
            done += len(rows)
            progress(done, len(dataset))
    return np.ascontiguousarray(sums.T)


def with_rules(
    base: KnowledgeBase,
    antecedents: Sequence[Antecedent],
    conclusions: NDArray[np.integer],
    sums: Floats,
    rule_weight: RuleWeight,
    secondary: Sequence[bool] = (),
) -> KnowledgeBase:
    """`base` with those of the rules whose weight is above 0."""
    weights = np.empty(len(antecedents))
    _weigh(int(rule_weight), sums, conclusions.astype(np.int32), weights)
    rules = (
        Rule(
            antecedents[rule],
            class_weights(conclusions[rule], weights[rule], len(base.target.values)),
            secondary=bool(secondary and secondary[rule]),
        )
        for rule in range(len(weights))
        if weights[rule] > 0
    )
    return replace(base, rules=tuple(rules))


@kernel
def _weigh(kind: int, sums: Floats, conclusions: Integers, weights: Floats) -> None:
    for rule in range(len(weights)):
        weights[rule] = certainty(kind, sums[rule], conclusions[rule])
