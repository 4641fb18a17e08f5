"""What the estimators of all methods share."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags
from sklearn.utils.validation import check_consistent_length

from keel_fkbel.dataset import NO_CLASS, Dataset, Floats
from keel_fkbel.errors import InputError
from keel_fkbel.estimators.columns import Coded, classes_like, coded
from keel_fkbel.estimators.display import ReadableKnowledgeBase
from keel_fkbel.estimators.frames import ColumnStack, Schema, label_array, training_set
from keel_fkbel.estimators.keywords import (
    documentation,
    initialiser,
    settings_and_context,
    thread_count,
)
from keel_fkbel.formats.class_types import CLASS_TYPES, fitting_type
from keel_fkbel.formats.exports import export_text
from keel_fkbel.formats.files import write_files
from keel_fkbel.formats.model_json import save_model
from keel_fkbel.learners.front import Front
from keel_fkbel.learners.method import Method, Model, with_origin
lazy from keel_fkbel.analysis.model_report import model_report

BLOCK = 2**14  # rows


class FuzzyClassifier(ClassifierMixin, BaseEstimator):
    """`class Name(FuzzyClassifier, method=METHOD)` gets the method's parameters as keywords.

    X is an array, a pandas or polars frame, or a Dataset, which needs no y.
    """

    method: ClassVar[Method]

    def __init_subclass__(cls, method: Method | None = None, **options: Any) -> None:
        if method is not None:
            cls.method = method
            cls.__doc__ = documentation(method)
            type.__setattr__(cls, "__init__", initialiser(method, cls.__name__))
        super().__init_subclass__(**options)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Learn the knowledge base. A row with weight 2 counts as two rows."""
        dataset, schema, labels = training_set(X, y, sample_weight, self.nominal)
        given, context = settings_and_context(self.method, vars(self), dataset.target)
        return self._adopt(self.method.fit(dataset, given, context), schema, labels)

    @classmethod
    def from_model(cls, model: Model) -> Self:
        """A fitted estimator around a model that was learnt elsewhere."""
        names = model.target.values
        parse = CLASS_TYPES[fitting_type(model.knowledge_base.origin.class_type, names)]
        labels = np.array([*map(parse, names)], object if parse is str else None)
        schema = Schema([each.name for each in model.inputs], model.inputs)
        return cls()._adopt(model, schema, labels)

    def _adopt(self, model: Model, schema: Schema, labels: NDArray[Any]) -> Self:
        """`labels` are the user's own, in the order of the model's classes."""
        types = {type(label).__name__ for label in labels.tolist()}
        class_type = types.pop() if len(types) == 1 and types <= CLASS_TYPES.keys() else "str"
        self.model_ = with_origin(model, class_type=class_type)
        self._schema, self._labels = schema, labels
        # scikit-learn's metrics take the columns of probabilities to be in sorted order.
        sortable = all(isinstance(label, str) for label in labels) or class_type != "str"
        self._sorted = np.argsort(labels) if sortable else np.arange(len(labels))
        self.classes_ = labels[self._sorted]
        self.n_features_in_ = len(schema.names)
        if schema.is_named:
            self.feature_names_in_ = np.array(schema.names, object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_
        inputs = {each.name for each in model.inputs}
        self.left_out_ = [name for name in schema.names if name not in inputs]
        return self

    def _check_fitted(self) -> None:
        # check_is_fitted would take as long as predicting a row.
        if "model_" not in vars(self):
            raise NotFittedError(f"this {type(self).__name__} is not fitted yet: call fit first")

    @property
    def _model(self) -> Model:
        self._check_fitted()
        return self.model_

    def _values(self, X: Any) -> Floats:
        """[rows, inputs] as the model takes them."""
        return self._rows(X)[:]

    def _rows(self, X: Any) -> Floats | ColumnStack:
        self._check_fitted()
        return self._schema.rows(X, type(self).__name__)

    def _in_blocks(self, answer: Callable[[Floats], NDArray[Any]], X: Any) -> NDArray[Any]:
        """Shares a long table among threads."""
        rows = self._rows(X)
        if len(rows) <= BLOCK:
            return answer(rows[:])
        firsts = range(0, len(rows), BLOCK)
        with ThreadPoolExecutor(thread_count(vars(self).get("n_jobs"))) as threads:
            blocks = threads.map(lambda first: answer(rows[first : first + BLOCK]), firsts)
            return np.concatenate(list(blocks))

    @property
    def knowledge_base_(self) -> ReadableKnowledgeBase:
        """The variables and rules. It prints as the rules, and a notebook shows it as a table."""
        return ReadableKnowledgeBase.of(self._model.knowledge_base)

    def predict(self, X: Any) -> NDArray[Any]:
        """[rows] class labels."""
        winners = self._in_blocks(self._model.predict, X)
        return self._labels.take(winners)

    def predict_proba(self, X: Any) -> Floats:
        """[rows, classes] in the order of `classes_`.

        After a weighted fit they are for the weighted data, not for the rows as they were given.
        """
        return self._in_blocks(self._model.probabilities, X)[:, self._sorted]

    def decision_function(self, X: Any) -> Floats:
        """[rows, classes] scores, or with two classes [rows] the second's lead over the first."""
        scores = self._in_blocks(self._scores, X)[:, self._sorted]
        return scores[:, 1] - scores[:, 0] if scores.shape[1] == 2 else scores

    def _scores(self, values: Floats) -> Floats:
        return self._model.probabilities(values)

    def score(self, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        """The share of the rows with a class that are predicted rightly."""
        dataset = self._dataset(X, y if isinstance(X, Dataset) else label_array(y))
        known = dataset.classes != NO_CLASS
        if not known.any():
            raise InputError("no row has a class")
        weights = None if sample_weight is None else np.asarray(sample_weight)[known]
        right = self._model.predict(dataset.values) == dataset.classes
        return float(np.average(right[known], weights=weights))

    def _dataset(self, X: Any, y: Any) -> Dataset:
        """Rows coded as the model's are. Classes that are new to it follow its own."""
        values, target = self._values(X), self._model.target
        if y is not None:
            labels = coded(label_array(y))
        elif isinstance(X, Dataset):
            labels = Coded(X.classes, X.target.values)
        else:
            labels = Coded(np.full(len(values), NO_CLASS), ())
        check_consistent_length(values, labels.codes)
        target, classes = classes_like(labels, target)
        return Dataset(self._model.inputs, target, values, classes)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model as JSON, for `load_model` and the command line."""
        save_model(self._model, path)

    def export(self, format: str) -> str:
        """The model in another tool's language: fml, fll, python or latex."""
        return export_text(self._model, format)

    def report(
        self, X: Any, y: Any = None, *, out: str | PathLike[str], front: Front[Any] | None = None
    ) -> None:
        """Write one self-contained page on the model and how it does on these rows."""
        write_files({Path(out): model_report(self._model, self._dataset(X, y), front=front)})
