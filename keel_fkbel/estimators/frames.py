"""Arrays, data frames and class labels, turned into what learners and models take."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple
from warnings import warn

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_consistent_length, column_or_1d

from keel_fkbel.dataset import Attribute, Dataset, Floats, Integers
from keel_fkbel.errors import InputError, suggestion
from keel_fkbel.estimators.columns import (
    Coded,
    Column,
    coded,
    column_of,
    is_present,
    reads_as_number,
    text_of,
    values_like,
)
from keel_fkbel.formats import roles
from keel_fkbel.formats.limits import MAX_CLASSES
from keel_fkbel.formats.table import Column as Heading

MANY_NUMBERS = 10  # more distinct ones than codes for categories would be


class Table(NamedTuple):
    rows: int
    names: list[str]
    is_named: bool
    """If not, the names are x0, x1, ..."""
    column: Callable[[int], Column]


def unnamed(width: int) -> list[str]:
    return [f"x{position}" for position in range(width)]


def table_of(X: Any) -> Table:
    """A view of a Dataset, a pandas or polars frame, or anything like an array."""
    if isinstance(X, Dataset):
        names = [each.name for each in X.inputs]
        return Table(len(X), names, True, lambda at: _dataset_column(X, at))
    if all(hasattr(X, part) for part in ("shape", "dtypes", "columns")):
        keys = list(X.columns)
        if len(set(keys)) < len(keys):
            twice = next(key for key in keys if keys.count(key) > 1)
            raise InputError(f"two columns are named '{twice}'")
        named = any(isinstance(key, str) for key in keys)
        names = list(map(str, keys)) if named else unnamed(len(keys))
        return Table(len(X), names, named, lambda at: column_of(X[keys[at]]))
    if isinstance(X, list | tuple):
        X = np.array(X, object)  # or numbers beside words would become words
    array = check_array(X, dtype=None, ensure_all_finite=False, ensure_min_samples=0)
    return Table(len(array), unnamed(array.shape[1]), False, lambda at: column_of(array[:, at]))


def _dataset_column(dataset: Dataset, at: int) -> Column:
    attribute, cells = dataset.inputs[at], dataset.values[:, at]
    if not attribute.is_nominal:
        return cells
    return Coded(np.nan_to_num(cells, nan=-1).astype(np.intp), attribute.values)


@dataclass(frozen=True)
class ColumnStack:
    """Columns that become a table only when sliced, so that a long one is never copied whole."""

    columns: Sequence[NDArray[Any]]
    rows: int

    def __len__(self) -> int:
        return self.rows

    def __getitem__(self, rows: slice) -> Floats:
        values = np.empty((len(range(self.rows)[rows]), len(self.columns)), order="F")
        for index, column in enumerate(self.columns):
            values[:, index] = column[rows]
        return values


@dataclass(frozen=True)
class Schema:
    """The columns that a fit was given, and those of them that became inputs."""

    names: list[str]
    inputs: tuple[Attribute, ...]
    blank: frozenset[str] = frozenset()
    """Inputs that had no value at all, so that nobody knows whether they hold words."""

    @cached_property
    def is_named(self) -> bool:
        return self.names != unnamed(len(self.names))

    @cached_property
    def _is_plain(self) -> bool:
        return self.names == [each.name for each in self.inputs if not each.is_nominal]

    def values(self, X: Any, owner: str) -> Floats:
        return self.rows(X, owner)[:]

    def rows(self, X: Any, owner: str) -> Floats | ColumnStack:
        """[rows, inputs]. Columns go by name if both sides have names, else by position."""
        if isinstance(X, Dataset) and X.inputs == self.inputs:
            return X.values
        if self._is_plain and (isinstance(X, np.ndarray | list) or self._has_my_columns(X)):
            array = np.asarray(X)
            if array.dtype.kind in "fiub" and array.shape[1:] == (len(self.names),):
                return array.astype(np.float64, copy=False)
        table = table_of(X)
        names = table.names
        if not table.is_named or not (self.is_named or set(self.names) <= set(names)):
            if len(names) != len(self.names):
                raise InputError(
                    f"X has {len(names)} features, but {owner} is expecting "
                    f"{len(self.names)} features as input"
                )
            names = self.names
        position = {name: at for at, name in enumerate(names)}
        columns = []
        for attribute in self.inputs:
            if attribute.name not in position:
                hint = suggestion(attribute.name, set(names) - set(self.names))
                raise InputError(f"there is no column '{attribute.name}'{hint}")
            column = table.column(position[attribute.name])
            if attribute.name in self.blank and isinstance(column, Coded):
                column = np.full(table.rows, np.nan)
            columns.append(values_like(column, attribute))
        return ColumnStack(columns, table.rows)

    def _has_my_columns(self, X: Any) -> bool:
        columns = getattr(X, "columns", None)
        return getattr(columns, "tolist", lambda: columns)() == self.names


def training_set(
    X: Any, y: Any, sample_weight: Any, nominal: Iterable[str | int] | None
) -> tuple[Dataset, Schema, NDArray[Any]]:
    """What `fit` was given as a Dataset, with its columns, and its classes in the user's type."""
    table = table_of(X)
    if not table.rows or not table.names:
        raise InputError(f"X has {table.rows} rows and {len(table.names)} columns")
    if isinstance(X, Dataset) and y is None:
        target, classes, labels = X.target, X.classes, np.array(X.target.values, object)
    else:
        target, classes, labels = _classes(y)
        check_consistent_length(range(table.rows), classes)
    forced = _nominal_names(() if nominal is None else nominal, table.names)
    if isinstance(X, Dataset) and not forced:
        dataset = replace(X, target=target, classes=classes)
    else:
        inputs, values, left_out = _inputs(X, table, forced)
        weights = X.weights if isinstance(X, Dataset) else None
        dataset = Dataset(inputs, target, values, classes, weights, left_out=left_out)
    if sample_weight is not None:
        dataset = replace(dataset, weights=_weights(sample_weight, table.rows))
    suspects = np.flatnonzero(np.isnan(dataset.values[0]))
    blank = (dataset.inputs[at].name for at in suspects if np.isnan(dataset.values[:, at]).all())
    return dataset, Schema(table.names, dataset.inputs, frozenset(blank)), labels


def _nominal_names(given: Iterable[str | int], names: Sequence[str]) -> set[str]:
    by_key: dict[object, str] = {**dict(enumerate(names)), **{name: name for name in names}}
    keys = [given] if isinstance(given, str | int) else list(given)
    for key in keys:
        if key not in by_key:
            raise InputError(
                f"nominal names {key!r}, which is no column{suggestion(str(key), names)}"
            )
    return {by_key[key] for key in keys}


def _inputs(
    X: Any, table: Table, forced: set[str]
) -> tuple[tuple[Attribute, ...], Floats, dict[str, NDArray[Any]]]:
    inputs: list[Attribute] = []
    columns, left_out = [], {}
    for at, name in enumerate(table.names):
        column = coded(table.column(at)) if name in forced else table.column(at)
        if name in forced or not _merely_names_rows(name, column):
            inputs.append(_attribute(name, column))
            columns.append(column)
        elif isinstance(column, Coded):
            left_out[name] = _objects([*column.distinct, None])[column.codes]
        else:
            left_out[name] = column
    if not inputs:
        raise InputError("every column is an identifier or free text; name the inputs in `nominal`")
    if left_out:
        names = ", ".join(map(repr, left_out))
        warn(f"left out as identifiers, dates or free text: {names}", stacklevel=4)
    if isinstance(X, np.ndarray) and X.dtype.kind in "fiu" and not forced:
        return tuple(inputs), np.asarray(X, np.float64), {}
    stack = ColumnStack(list(map(values_like, columns, inputs, strict=True)), table.rows)
    return tuple(inputs), stack[:], left_out


def _attribute(name: str, column: Column) -> Attribute:
    if isinstance(column, Coded):
        values = dict.fromkeys(map(text_of, _in_order(filter(is_present, column.distinct))))
        return Attribute(name, "nominal" if values else "real", tuple(values))
    if np.isinf(column).any():
        raise InputError(f"the column '{name}' holds infinity; use NaN for a missing value")
    return Attribute(name, "real" if column.dtype.kind == "f" else "integer")


def _merely_names_rows(name: str, column: Column) -> bool:
    """Identifiers, free text and dates, judged as in a file. Numbers held as text are refused."""
    if not isinstance(column, Coded):
        return roles.is_numeric_identifier(Heading(name), column, first_of_several=False)
    texts = [text_of(cell) if is_present(cell) else "" for cell in column.distinct]
    counts = np.bincount(column.codes[column.codes >= 0], minlength=len(texts))
    words = [text for text in texts if text and not reads_as_number(text)]
    fractions = any("." in text and reads_as_number(text) for text in texts)
    as_text = any(isinstance(cell, str) for cell in column.distinct)
    if as_text and (words or fractions) and len(texts) - len(words) > MANY_NUMBERS >= len(words):
        example = f"the word {words[0]!r} among numbers" if words else "numbers as text"
        raise InputError(
            f"the column '{name}' holds {example}; convert it, or name it in `nominal`"
        )
    return roles.is_mere_text(Heading(name), texts, counts)


def _in_order(cells: Iterable[Any]) -> list[Any]:
    cells = list(cells)
    try:
        return sorted(cells)
    except TypeError:
        return sorted(cells, key=str)


def _objects(items: Sequence[Any]) -> NDArray[Any]:
    return np.fromiter(items, object, len(items))


def label_array(y: Any) -> NDArray[Any]:
    if y is None:
        raise InputError("this estimator requires y to be passed, but the target y is None")
    cells = np.asarray(y)
    if isinstance(y, list | tuple) and cells.dtype.kind == "U":
        cells = np.array(y, object)  # or a NaN or a number among words would become a word
    labels: NDArray[Any] = column_or_1d(cells, warn=True)
    return labels


def _classes(y: Any) -> tuple[Attribute, Integers, NDArray[Any]]:
    cells = label_array(y)
    column = coded(cells)
    if not all(map(is_present, column.distinct)):
        raise InputError("y has missing labels (None or NaN); drop those rows")
    ordered = _in_order(column.distinct)
    labels = _objects(ordered) if cells.dtype == object else np.array(ordered, cells.dtype)
    if all(isinstance(label, float | np.floating) for label in ordered):
        check_classification_targets(labels.astype(float))
    if len(labels) > MAX_CLASSES:
        raise InputError(f"y has {len(labels):,} classes; the limit is {MAX_CLASSES:,}")
    names = tuple(map(text_of, ordered))
    if len(set(names)) < len(names):
        raise InputError("two classes of y are spelt alike, such as 1 and '1'")
    name = getattr(y, "name", None)
    target = Attribute(name if name and isinstance(name, str) else "class", "nominal", names)
    return target, values_like(column, target).astype(np.int32), labels


def _weights(sample_weight: Any, rows: int) -> Floats:
    weights = np.array(sample_weight, np.float64)
    if weights.shape not in ((), (rows,)):
        raise InputError(f"sample_weight has the shape {weights.shape}, not ({rows},)")
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise InputError("sample_weight must be finite, and none of it negative")
    return weights * np.ones(rows)
