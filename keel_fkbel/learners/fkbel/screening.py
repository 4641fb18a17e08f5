"""Choosing the variables of a wide table that the search gets to see."""

from collections.abc import Container, Sequence
from dataclasses import replace

import numpy as np

from keel_fkbel.dataset import Attribute, Floats
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.variables import Variable
from keel_fkbel.learners.fkbel.examples import Table

ALWAYS_SEARCHED, MOST_SEARCHED = 100, 500  # variables; between them, a tenth of the rows
SCREENED_ROWS = 16384
CHUNK = 1 << 16  # cells at a time, which keeps the temporaries in the processor's cache


def screen(inputs: Sequence[Attribute], table: Table, kept: Container[str]) -> list[int]:
    """All variables or, of too many, the `kept` and those that say most about the class alone."""
    most = min(max(len(table) // 10, ALWAYS_SEARCHED), MOST_SEARCHED)
    if len(inputs) <= most:
        return list(range(len(inputs)))
    examples = table.sample(SCREENED_ROWS)
    evidence, width = np.zeros(len(inputs)), max(CHUNK // len(examples.values), 1)
    for first in range(0, len(inputs), width):
        cells = examples.values[:, first : first + width]
        evidence[first : first + width] = _numeric_evidence(cells, examples.targets)
    for index, attribute in enumerate(inputs):
        if attribute.is_nominal:
            codes = np.nan_to_num(examples.values[:, index], nan=-1).astype(np.intp) + 1
            evidence[index] = dependence(codes, examples.targets)
    if len(inputs) > len(examples.values):
        # So many variables that some fit by luck: keep those that chance would seldom match.
        telling = int(np.count_nonzero(evidence > np.sqrt(2 * np.log(len(inputs) / 2))))
        most = min(max(telling, 10), most)
    best = set(np.argsort(-evidence, kind="stable")[:most].tolist())
    return [index for index, each in enumerate(inputs) if index in best or each.name in kept]


def with_all_inputs(
    learnt: KnowledgeBase, inputs: Sequence[Attribute], columns: Sequence[int]
) -> KnowledgeBase:
    """A model of these `columns`, as a model of all inputs. The others have no labels."""
    searched = dict(zip(columns, learnt.variables, strict=True))
    variables = tuple(searched.get(index) or Variable(each) for index, each in enumerate(inputs))
    rules = []
    for rule in learnt.rules:
        conditions = (replace(each, variable=columns[each.variable]) for each in rule.conditions)
        rules.append(replace(rule, conditions=tuple(conditions)))
    return replace(learnt, variables=variables, rules=tuple(rules))


def dependence(codes: np.ndarray, targets: Floats) -> float:
    """How many standard deviations the chi-squared of codes by class lies above chance."""
    counts = np.array([np.bincount(codes, target) for target in targets])
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    freedom = (counts.shape[0] - 1) * (counts.shape[1] - 1)
    return float(_above_chance(((counts - expected) ** 2 / expected).sum(), max(freedom, 1)))


def _numeric_evidence(cells: Floats, targets: Floats) -> Floats:
    """How far the classes differ in a column's mean, in its spread, or in being missing."""
    missing = np.isnan(cells)
    largest = np.fmax.reduce(np.abs(cells), axis=0, initial=1e-300)
    cells = np.where(missing, 0, cells) / largest
    offsets = cells - cells.sum(axis=0) / np.maximum((~missing).sum(axis=0), 1)
    offsets[missing] = 0
    views = [
        offsets,
        np.abs(offsets),
        *([missing.astype(float)] if missing.any() else []),
    ]
    evidence: Floats = np.maximum.reduce([_mean_differences(view, targets) for view in views])
    return evidence


def _mean_differences(cells: Floats, targets: Floats) -> Floats:
    weights, totals = targets.sum(axis=0), targets.sum(axis=1) + 1e-300
    # einsum, unlike BLAS, sums in one order whatever the thread count.
    cells = cells - np.einsum("r,rv->v", weights, cells) / weights.sum()
    variances = np.einsum("r,rv,rv->v", weights, cells, cells) / weights.sum()
    between = (np.einsum("kr,rv->kv", targets, cells) ** 2 / totals[:, None]).sum(axis=0)
    return _above_chance(between / (variances + 1e-28), max(len(targets) - 1, 1))


def _above_chance(chi_squared: Floats, freedom: int) -> Floats:
    """Wilson and Hilferty's normal score, by which tests of unlike sizes compare."""
    variance = 2 / (9 * freedom)
    score: Floats = (np.cbrt(chi_squared / freedom) - 1 + variance) / np.sqrt(variance)
    return score
