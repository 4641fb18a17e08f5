"""Keeping only the few cases that stand best for their classes."""

from dataclasses import replace

import numpy as np

from keel_fkbel.fuzzy.case_base import CaseBase, Indices
from keel_fkbel.fuzzy.similarity import similarity_matrix

MOST_CANDIDATES = 500  # of a class, as choosing takes time with their square


def reduced(model: CaseBase, cases_per_class: int) -> CaseBase:
    """The same rules with at most this many cases of each class, in their old order."""
    classes = model.cases.classes
    members = (np.flatnonzero(classes == each) for each in np.unique(classes))
    kept = np.concatenate([_representatives(model, rows, cases_per_class) for rows in members])
    return replace(model, cases=model.cases.take(np.sort(kept)))


def _representatives(model: CaseBase, rows: Indices, count: int) -> Indices:
    """One by one, the case that most raises the class's similarity to its nearest kept case."""
    rows = np.random.default_rng(0).permutation(rows)[: max(MOST_CANDIDATES, count)]
    if len(rows) <= count:
        return rows
    values, weights = model.cases.values[rows], model.cases.row_weights[rows]
    similarities = similarity_matrix(model.knowledge_base, values, values)
    nearest, kept = np.zeros(len(rows)), np.zeros(len(rows), bool)
    for _ in range(count):
        served = np.einsum("p,pc->c", weights, np.maximum(similarities, nearest[:, None]))
        best = np.where(kept, -np.inf, served).argmax()
        kept[best], nearest = True, np.maximum(nearest, similarities[:, best])
    return rows[kept]
