"""The model of case-based reasoning: solved cases, and rules that say which are like a problem."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.dataset import NO_CLASS, Attribute, Dataset, Floats, Integers
from keel_fkbel.errors import InputError
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.similarity import similarity_blocks

Indices = NDArray[np.intp]

DOUBT = 0.01  # keeps the odds of an identical case finite


def odds(similarity: Floats) -> Floats:
    return similarity / (1 + DOUBT - similarity)


@dataclass(frozen=True, eq=False)
class CaseBase:
    """Methods take values [rows, inputs], coded as the cases' are."""

    knowledge_base: KnowledgeBase
    """Rules on the differences between a problem and a case, which conclude the similarity."""
    cases: Dataset
    """At least one, each with a class and a weight above 0. Their other columns hold text."""
    neighbours: int

    @property
    def inputs(self) -> tuple[Attribute, ...]:
        return self.cases.inputs

    @property
    def target(self) -> Attribute:
        return self.cases.target

    def nearest(self, values: Floats, count: int) -> tuple[Indices, Floats]:
        """[rows, count] cases and their similarity, from the most similar, earlier ones first."""
        count = min(count, len(self.cases))
        found = np.empty((len(values), count), np.intp)
        similarities = np.empty(found.shape)
        for rows, block in similarity_blocks(self.knowledge_base, values, self.cases.values):
            problem, case = _most_similar(block, count)
            ranked = case[np.lexsort((-block[problem, case], problem))]
            firsts = np.searchsorted(problem, np.arange(len(block)))
            found[rows] = ranked[firsts[:, None] + np.arange(count)]
            similarities[rows] = np.take_along_axis(block, found[rows], axis=1)
        return found, similarities

    def probabilities(self, values: Floats) -> Floats:
        """[rows, classes] each class's share of the neighbours' votes."""
        return self._vote(values, None)

    def predict(self, values: Floats, uncovered: int | None = None) -> Integers:
        """[rows] the class with the most votes, the first on a tie. No row is uncovered."""
        return self.probabilities(values).argmax(axis=1).astype(np.int32)

    def leave_one_out_accuracy(self, most: int = 1000) -> float:
        """How often the others give a case its class, over a sample. It takes two cases."""
        tried = np.random.default_rng(0).permutation(len(self.cases))[:most]
        votes = self._vote(self.cases.values[tried], tried)
        return float(np.mean(votes.argmax(axis=1) == self.cases.classes[tried]))

    def _vote(self, values: Floats, barred: Indices | None) -> Floats:
        """`barred` [rows] is a case that must not vote on each row."""
        votes = np.zeros((len(values), len(self.target.values)))
        weights = self.cases.row_weights / self.cases.row_weights.max()
        count = min(self.neighbours, len(self.cases) - (barred is not None))
        for rows, block in similarity_blocks(self.knowledge_base, values, self.cases.values):
            if barred is not None:
                block[np.arange(len(block)), barred[rows]] = -1
            problem, case = _most_similar(block, count)
            # Where no case is like the problem at all, the least vote lets them count equally.
            cast = np.maximum(odds(block[problem, case]) ** 2, 1e-100) * weights[case]
            np.add.at(votes[rows], (problem, self.cases.classes[case]), cast)
        return votes / votes.sum(axis=1, keepdims=True)

    def retain(self, solved: Dataset) -> CaseBase:
        """With more cases, whose classes and nominal values may run on past the model's."""
        if len(unsolved := np.flatnonzero(solved.classes == NO_CLASS)):
            raise InputError(
                f"row {unsolved[0] + 1} has no '{self.target.name}': only solved cases are retained"
            )
        if len(endless := np.flatnonzero(np.isinf(solved.values).any(axis=1))):
            raise InputError(f"row {endless[0] + 1} holds infinity; use NaN for a missing value")
        both = self.cases, solved.learnable()
        weighted = any(part.weights is not None for part in both)
        cases = replace(
            self.cases,
            inputs=solved.inputs,
            target=solved.target,
            values=np.concatenate([part.values for part in both]),
            classes=np.concatenate([part.classes for part in both]),
            weights=np.concatenate([part.row_weights for part in both]) if weighted else None,
            left_out={
                name: np.concatenate([text_column(part, name) for part in both])
                for name in {**self.cases.left_out, **solved.left_out}
            },
        )
        return replace(self, cases=cases)


def _most_similar(block: Floats, count: int) -> tuple[Indices, Indices]:
    """(problems, cases): each problem's `count` most similar, and all that tie with them."""
    least = np.partition(block, -count, axis=1)[:, -count]
    return np.divmod(np.flatnonzero(block >= least[:, None]), block.shape[1])


def text_column(cases: Dataset, name: str) -> NDArray[Any]:
    """[cases] one of the other columns as text, blank if the table lacks it."""
    cells = cases.left_out[name].tolist() if name in cases.left_out else [""] * len(cases)
    return np.array(list(map(str, cells)), object)
