"""The pairs of cases that rules are learnt from. Their number has a limit, whatever the cases'."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.dataset import Dataset, Floats
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.similarity import SIMILARITY, differences

MOST_CASES = 600
MOST_CELLS = 2**22  # pairs times inputs
GROUP = 4  # cases of a class that are drawn together, so that each has like ones


class Pairs(NamedTuple):
    """Some cases taken as problems, each with as many like cases as unlike ones."""

    differences: Floats  # [problems * partners, inputs]
    like: NDArray[np.bool_]  # [problems, partners]
    real: NDArray[np.bool_]  # [problems, partners] False where a problem ran out of partners
    weights: Floats  # [problems] with a mean of 1

    def table(self, kb: KnowledgeBase) -> Dataset:
        """The pairs as rows, in which a problem's like and unlike ones weigh the same."""
        sides = self.real & self.like, self.real & ~self.like
        shares = sum(side / side.sum(axis=1, keepdims=True) for side in sides)
        weights = (self.weights[:, None] * shares).ravel()
        classes = self.like.ravel().astype(np.int32)
        return Dataset(kb.inputs, SIMILARITY, self.differences, classes, weights).learnable()


def sample_cases(cases: Dataset, random: np.random.Generator) -> Dataset:
    """At most MOST_CASES in random order, from the classes in turn."""
    order = random.permutation(len(cases))
    order = order[np.argsort(cases.classes[order], kind="stable")]
    classes = cases.classes[order]
    turn = (np.arange(len(cases)) - np.searchsorted(classes, classes)) // GROUP
    alone = np.bincount(classes)[classes] == 1
    place = random.permutation(len(cases.target.values))[classes]
    return cases.take(random.permutation(order[np.lexsort((place, turn, alone))][:MOST_CASES]))


def pick_pairs(cases: Dataset, closeness: Floats, partners: int) -> Pairs | None:
    """For each case, the closest `partners` like ones and unlike ones, by closeness [cases, cases].

    None if no case has both a like and an unlike one.
    """
    same = cases.classes[:, None] == cases.classes
    sides = [same & ~np.eye(len(cases), dtype=bool), ~same]
    problems = np.flatnonzero(sides[0].any(axis=1) & sides[1].any(axis=1))
    if not len(problems):
        return None
    partners = min(partners, max(MOST_CELLS // (2 * len(problems) * len(cases.inputs)), 1))
    picked, real = [], []
    for side in (each[problems] for each in sides):
        ranked = np.argsort(np.where(side, -closeness[problems], np.inf), axis=1, kind="stable")
        picked.append(ranked[:, : min(partners, side.sum(axis=1).max())])
        real.append(np.take_along_axis(side, picked[-1], axis=1))
    others, weights = np.hstack(picked), cases.row_weights[problems]
    return Pairs(
        differences(cases.inputs, cases.values[problems, None], cases.values[others]),
        same[problems[:, None], others],
        np.hstack(real),
        weights / weights.mean(),
    )
