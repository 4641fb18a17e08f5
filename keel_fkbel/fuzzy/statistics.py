"""What a table says of a rule base: support, confidence and importance."""

from dataclasses import replace

import numpy as np

from keel_fkbel.dataset import Dataset, Floats
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase

CELLS = 2**18  # firing strengths held at a time


def row_blocks(knowledge_base: KnowledgeBase, rows: int) -> list[slice]:
    """Stretches of rows whose values and firing take little memory."""
    stride = max(CELLS // max(len(knowledge_base.rules), len(knowledge_base.variables), 1), 64)
    return [slice(first, first + stride) for first in range(0, rows, stride)]


def with_statistics(knowledge_base: KnowledgeBase, dataset: Dataset) -> KnowledgeBase:
    """Measure the rules on rows that all have a class.

    Support is the mean over all rows of a rule's firing on rows of its own class, and
    confidence is that firing's share of all its firing. A rule that never fires has none.
    """
    fired, right, squared = _mean_firing(knowledge_base, dataset)
    rules = tuple(
        replace(rule, support=hits, confidence=min(hits / total, 1.0) if total else None)
        for rule, hits, total in zip(
            knowledge_base.rules, right.tolist(), fired.tolist(), strict=True
        )
    )
    importances = _importances(knowledge_base, np.sqrt(np.maximum(squared - fired**2, 0)))
    variables = tuple(
        replace(variable, importance=importance)
        for variable, importance in zip(knowledge_base.variables, importances, strict=True)
    )
    return replace(knowledge_base, rules=rules, variables=variables)


def _mean_firing(knowledge_base: KnowledgeBase, dataset: Dataset) -> Floats:
    """[3, rules] the means of firing, of firing on the rule's class, and of its square."""
    conclusions = np.array([rule.conclusion for rule in knowledge_base.rules], np.int32)
    weights = dataset.row_weights
    sums = np.zeros((3, len(conclusions)))
    for rows in row_blocks(knowledge_base, len(dataset)):
        firing = knowledge_base.engine.firing(dataset.values[rows])
        weighted = firing * weights[rows, None]
        # einsum, as BLAS would start threads and sum in an order that depends on them.
        sums[0] += np.einsum("ij->j", weighted)
        sums[1] += np.einsum("ij,ij->j", weighted, dataset.classes[rows, None] == conclusions)
        sums[2] += np.einsum("ij,ij->j", weighted, firing)
    return sums / weights.sum()


def _importances(knowledge_base: KnowledgeBase, deviations: Floats) -> list[float]:
    """How much the rules on each variable move the scores, as shares of 1.

    A rule moves them by its weight times the standard deviation of its firing, which its
    conditions share equally.
    """
    moved = [0.0] * len(knowledge_base.variables)
    for rule, deviation in zip(knowledge_base.rules, deviations.tolist(), strict=True):
        for condition in rule.conditions:
            moved[condition.variable] += max(rule.weights) * deviation / len(rule.conditions)
    total = sum(moved) or 1.0
    return [amount / total for amount in moved]
