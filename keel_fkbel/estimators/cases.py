"""The estimator of case-based reasoning."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from numbers import Integral
from typing import Any, Self, cast

import numpy as np

from keel_fkbel.analysis.retrieval import Match, matches
from keel_fkbel.dataset import Dataset, Floats
from keel_fkbel.errors import InputError
from keel_fkbel.estimators.base import FuzzyClassifier
from keel_fkbel.estimators.columns import Column, classes_like, coded, is_present, text_of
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
        dataset = _with_other_columns(dataset, X, schema)
        given, context = settings_and_context(self.method, vars(self), dataset.target)
        return self._adopt(self.method.fit(dataset, given, context), schema, labels)

    def similarity(self, A: Any, B: Any) -> Floats:
        """[rows of A, rows of B] from 0 to 1."""
        kb, schema = self._base.knowledge_base, self._widened(A, B)
        return similarity_matrix(kb, *(schema.values(X, type(self).__name__) for X in (A, B)))

    def retrieve(self, X: Any, k: int = 3) -> list[list[Match]]:
        """For each row, the k most similar cases, each with the rules behind its similarity."""
        return list(matches(self._base, self._values(X), _count("k", k), self._labels.tolist()))

    def explain(self, X: Any) -> list[list[Match]]:
        """For each row, the cases that vote on it."""
        return self.retrieve(X, self._base.neighbours)

    def retain(self, X: Any, y: Any = None) -> Self:
        """Add solved cases without learning again. Their classes and nominal values may be new."""
        base, schema = self._base, self._widened(X)
        # Words in a column that was empty at fit are refused, as they would be lost.
        values = replace(schema, blank=frozenset()).values(X, type(self).__name__)
        weights = X.weights if isinstance(X, Dataset) else None
        solved = replace(self._dataset(X, y), inputs=schema.inputs, values=values, weights=weights)
        grown = base.retain(_with_other_columns(solved, X, schema))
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

    def _widened(self, *tables: Any) -> Schema:
        """With the nominal values that are new in these tables, which would else be missing."""
        inputs = list(self._schema.inputs)
        for X in tables:
            self._values(X)  # refuses a table that lacks an input
            columns = _columns(X, self._schema)
            for at, each in enumerate(inputs):
                if each.is_nominal:
                    inputs[at], _ = classes_like(coded(columns[each.name]()), each)
        return replace(self._schema, inputs=tuple(inputs))


def _columns(X: Any, schema: Schema) -> dict[str, Callable[[], Column]]:
    """By the table's own names if they hold the inputs, else by position."""
    table = table_of(X)
    by_name = table.is_named and {each.name for each in schema.inputs} <= set(table.names)
    names = table.names if by_name else schema.names
    return {name: partial(table.column, at) for at, name in enumerate(names)}


def _with_other_columns(dataset: Dataset, X: Any, schema: Schema) -> Dataset:
    """Those of X that are neither an input nor the class, as text."""
    others = dict(X.left_out) if isinstance(X, Dataset) else {}
    used = {each.name for each in (*dataset.inputs, dataset.target)}
    for name, column in _columns(X, schema).items():
        if name not in used:
            codes, distinct = coded(column())
            texts = [text_of(cell) if is_present(cell) else "" for cell in distinct]
            others[name] = np.array([*texts, ""], object)[codes]
    return replace(dataset, left_out=others)


def _count(name: str, given: Any) -> int:
    if not isinstance(given, Integral) or given < 1:
        raise InputError(f"{name} must be a whole number from 1, not {given!r}")
    return int(given)
