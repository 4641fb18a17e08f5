"""The estimator of case-based reasoning."""

from dataclasses import replace
from numbers import Integral
from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.analysis.retrieval import Match, matches
from keel_fkbel.dataset import Dataset, Floats
from keel_fkbel.errors import InputError
from keel_fkbel.estimators.base import FuzzyClassifier
from keel_fkbel.estimators.columns import classes_like, coded, is_present, text_of
from keel_fkbel.estimators.frames import Schema, label_array, table_of, training_set
from keel_fkbel.estimators.keywords import settings_and_context
from keel_fkbel.fuzzy.case_base import CaseBase
from keel_fkbel.fuzzy.similarity import similarity_matrix
from keel_fkbel.learners.cases.method import CASES
from keel_fkbel.learners.cases.reduction import reduced


class FuzzyCaseClassifier(FuzzyClassifier, method=CASES):
    @property
    def _base(self) -> CaseBase:
        return cast(CaseBase, self._model)

    @property
    def n_cases_(self) -> int:
        return len(self._base.cases)

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Learn the similarity rules, and keep the rows as cases. A weight scales a case's vote."""
        dataset, schema, labels = training_set(X, y, sample_weight, self.nominal)
        dataset = replace(dataset, left_out=_other_columns(X, dataset))
        given, context = settings_and_context(self.method, vars(self), dataset.target)
        return self._adopt(self.method.fit(dataset, given, context), schema, labels)

    def similarity(self, A: Any, B: Any) -> Floats:
        """[rows of A, rows of B] from 0 to 1."""
        return similarity_matrix(self._base.knowledge_base, *self._coded_alike(A, B))

    def retrieve(self, X: Any, k: int = 3) -> list[list[Match]]:
        """For each row, the k most similar cases, each with the rules behind its similarity."""
        return list(matches(self._base, self._values(X), _count("k", k), self._labels.tolist()))

    def explain(self, X: Any) -> list[list[Match]]:
        """For each row, the cases that vote on it."""
        return self.retrieve(X, self._base.neighbours)

    def retain(self, X: Any, y: Any = None) -> Self:
        """Add solved cases without learning again. Their classes and nominal values may be new."""
        base, schema = self._base, self._widened(self._schema, X)
        solved = self._dataset(X, y)
        solved = replace(solved, inputs=schema.inputs, values=schema.values(X, type(self).__name__))
        weights = X.weights if isinstance(X, Dataset) else None
        grown = base.retain(replace(solved, weights=weights, left_out=_other_columns(X, solved)))
        given = X.target.values if y is None else coded(label_array(y)).distinct
        spelt = {text_of(label): np.asarray(label).item() for label in given}
        new = [spelt[name] for name in grown.target.values[len(self._labels) :]]
        labels = np.fromiter([*self._labels.tolist(), *new], object)
        if self._labels.dtype != object and len(set(map(type, labels))) == 1:
            labels = np.array(labels.tolist())
        return self._adopt(grown, schema, labels if new else self._labels)

    def reduce(self, cases_per_class: int = 1) -> Self:
        """Keep only this many cases of each class: those that stand best for it."""
        self.model_ = reduced(self._base, _count("cases_per_class", cases_per_class))
        return self

    def _coded_alike(self, *tables: Any) -> list[Floats]:
        schema = self._schema
        for X in tables:
            schema = self._widened(schema, X)
        return [schema.values(X, type(self).__name__) for X in tables]

    def _widened(self, schema: Schema, X: Any) -> Schema:
        """With the nominal values that are new in X, which would else be taken for missing."""
        self._values(X)  # refuses a table with other columns
        table = table_of(X)
        names = (
            table.names
            if {each.name for each in schema.inputs} <= set(table.names)
            else schema.names
        )
        inputs = (
            classes_like(coded(table.column(names.index(each.name))), each)[0]
            if each.is_nominal
            else each
            for each in schema.inputs
        )
        return replace(schema, inputs=tuple(inputs))


def _other_columns(X: Any, dataset: Dataset) -> dict[str, NDArray[Any]]:
    """The columns that are neither an input nor the class."""
    table, used = table_of(X), {each.name for each in (*dataset.inputs, dataset.target)}
    columns = dict(X.left_out) if isinstance(X, Dataset) else {}
    for at, name in enumerate(table.names):
        if name not in used and table.is_named:
            codes, distinct = coded(table.column(at))
            texts = [text_of(cell) if is_present(cell) else "" for cell in distinct]
            columns[name] = np.array([*texts, ""], object)[codes]
    return columns


def _count(name: str, given: Any) -> int:
    if not isinstance(given, Integral) or given < 1:
        raise InputError(f"{name} must be a whole number from 1, not {given!r}")
    return int(given)
