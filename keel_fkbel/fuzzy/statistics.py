"""What a table says of a rule base: support, confidence and importance."""

from dataclasses import replace

import numpy as np

from keel_fkbel.dataset import Dataset, Floats
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase

CELLS = 2**18  # firing strengths held at a time
LEAST_TELLING = 0.02  # so that conditions that matter only together still share their rule


def row_blocks(kb: KnowledgeBase, rows: int) -> list[slice]:
    """Stretches of rows whose values and firing take little memory."""
    stride = max(CELLS // max(len(kb.rules), len(kb.variables), 1), 64)
    return [slice(first, first + stride) for first in range(0, rows, stride)]


def with_statistics(kb: KnowledgeBase, dataset: Dataset) -> KnowledgeBase:
    """Measure the rules on rows that all have a class.

    Support is the mean over all rows of a rule's firing on rows of its own class, and
    confidence is that firing's share of all its firing. A rule that never fires has none.
    """
    fired, right, squared = _mean_firing(kb, dataset)
    rules = tuple(
        replace(rule, support=hits, confidence=min(hits / total, 1.0) if total else None)
        for rule, hits, total in zip(kb.rules, right.tolist(), fired.tolist(), strict=True)
    )
    importances = _importances(kb, dataset, np.sqrt(np.maximum(squared - fired**2, 0)))
    variables = tuple(
        replace(variable, importance=importance) if importance != variable.importance else variable
        for variable, importance in zip(kb.variables, importances, strict=True)
    )
    return replace(kb, rules=rules, variables=variables)


def _mean_firing(kb: KnowledgeBase, dataset: Dataset) -> Floats:
    """[3, rules] the means of firing, of firing on the rule's class, and of its square."""
    conclusions = np.array([rule.conclusion for rule in kb.rules], np.int32)
    weights = dataset.row_weights
    sums = np.zeros((3, len(conclusions)))
    for rows in row_blocks(kb, len(dataset)):
        firing = kb.engine.firing(dataset.values[rows])
        weighted = firing * weights[rows, None]
        # einsum, as BLAS would start threads and sum in an order that depends on them.
        sums[0] += np.einsum("ij->j", weighted)
        sums[1] += np.einsum("ij,ij->j", weighted, dataset.classes[rows, None] == conclusions)
        sums[2] += np.einsum("ij,ij->j", weighted, firing)
    return sums / weights.sum()


def _importances(kb: KnowledgeBase, dataset: Dataset, deviations: Floats) -> list[float]:
    """How much the rules on each variable move the scores, as shares of 1.

    A rule moves them by its weight times the standard deviation of its firing. Its conditions
    share that by how well each alone tells the rule's class from the others.
    """
    telling = _squared_correlations(kb, dataset) + LEAST_TELLING
    position = {condition: index for index, condition in enumerate(kb.engine.conditions)}
    moved = [0.0] * len(kb.variables)
    for rule, deviation in zip(kb.rules, deviations.tolist(), strict=True):
        shares = telling[rule.conclusion, [position[each] for each in rule.conditions]].tolist()
        unit = max(rule.weights) * deviation / (sum(shares) or 1.0)
        for condition, share in zip(rule.conditions, shares, strict=True):
            moved[condition.variable] += unit * share
    total = sum(moved) or 1.0
    return [amount / total for amount in moved]


def _squared_correlations(kb: KnowledgeBase, dataset: Dataset) -> Floats:
    """[classes, conditions] between being of the class and the condition's degree."""
    size = max(4 * CELLS // max(len(kb.engine.conditions), len(kb.variables), 1), 200)
    if len(dataset) > size:
        dataset = dataset.take(np.random.default_rng(0).integers(len(dataset), size=size))
    weights = dataset.row_weights / dataset.row_weights.sum()
    centred = kb.engine.degrees(dataset.values)
    centred -= np.einsum("i,ij->j", weights, centred)
    weighted = centred * weights[:, None]
    covariances = np.zeros((len(kb.target.values), centred.shape[1]))
    np.add.at(covariances, dataset.classes, weighted)
    priors = np.bincount(dataset.classes, weights, len(covariances))
    variances = np.outer(priors * (1 - priors), np.einsum("ij,ij->j", weighted, centred))
    return covariances**2 / np.maximum(variances, 1e-12)
