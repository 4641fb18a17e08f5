"""One column of users' cells, as numbers or as named values."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import compress
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.dataset import NO_CLASS, Attribute, Floats, Integers
from keel_fkbel.errors import InputError

_NOT_NUMBERS = (str, bytes, bool, np.bool_, np.datetime64)


class Coded(NamedTuple):
    codes: NDArray[Any]
    """[rows] indices into `distinct`; -1 is missing too."""
    distinct: Sequence[Any]


Column = NDArray[Any] | Coded
"""An array holds numbers."""


def column_of(cells: Any) -> Column:
    """From a pandas or polars series, or a one-dimensional array."""
    if isinstance(cells, np.ndarray) and cells.dtype.kind in "fiu":
        return cells  # spelling out a dtype would take most of a wide table's time
    if _is_categorical(cells) or not _may_hold_numbers(cells):
        return coded(cells)
    array = np.asarray(cells)
    if array.dtype.kind in "fiu":
        return array
    column = coded(array)
    if all(map(_is_number, filter(is_present, column.distinct))):
        return _looked_up(column, [_number(cell) for cell in column.distinct])
    return column


def _is_categorical(cells: Any) -> bool:
    return str(cells.dtype).lower().startswith(("categor", "enum"))


def _may_hold_numbers(cells: Any) -> bool:
    return not str(cells.dtype).lower().startswith(("str", "bool", "date", "time", "duration"))


def coded(cells: Any) -> Coded:
    """Whatever the cells hold, taken as named values."""
    if isinstance(cells, Coded):
        return cells
    if hasattr(cells, "factorize"):
        codes, distinct = cells.factorize()
        return Coded(codes, distinct.tolist())
    if hasattr(cells, "replace_strict") and cells.count():  # polars, with any value
        distinct = cells.drop_nulls().unique(maintain_order=True)
        codes = cells.replace_strict(distinct, np.arange(len(distinct)), default=-1)
        return Coded(codes.to_numpy(), distinct.to_list())
    if isinstance(cells, np.ndarray) and cells.dtype.kind in "fiubM":
        distinct, codes = np.unique(cells, return_inverse=True)
        return Coded(codes, list(distinct))
    items = cells.to_list() if hasattr(cells, "to_list") else cells.tolist()
    index = {item: code for code, item in enumerate(dict.fromkeys(items))}
    return Coded(np.fromiter(map(index.__getitem__, items), np.intp, len(items)), list(index))


def is_present(cell: Any) -> bool:
    """Not None, NaN, NaT, pandas' NA or empty."""
    if cell is None or type(cell).__name__ == "NAType":
        return False
    return bool(cell) if isinstance(cell, str) else bool(cell == cell)


def _is_number(cell: Any) -> bool:
    return hasattr(cell, "__float__") and not isinstance(cell, _NOT_NUMBERS)


def _number(cell: Any) -> float:
    return float(cell) if is_present(cell) else np.nan


def reads_as_number(cell: Any) -> bool:
    try:
        float(cell)
    except TypeError, ValueError:
        return False
    return True


def text_of(cell: Hashable) -> str:
    """A value's name. 1.0 is 1, since one missing cell turns a column's integers to floats."""
    return str(cell).removesuffix(".0") if isinstance(cell, Real) else str(cell)


def values_like(column: Column, attribute: Attribute) -> NDArray[Any]:
    """[rows] the cells as `Dataset.values` holds them. An unknown nominal value is missing."""
    if attribute.is_nominal:
        return _nominal_values(coded(column), attribute)
    if not isinstance(column, Coded):
        return column
    for cell in filter(is_present, column.distinct):
        if not reads_as_number(cell):
            raise InputError(f"the column '{attribute.name}' must hold numbers, not {cell!r}")
    return _looked_up(column, [_number(cell) for cell in column.distinct])


def classes_like(labels: Coded, target: Attribute) -> tuple[Attribute, Integers]:
    """The target with any new labels appended, and each row's index into it."""
    each = Coded(np.arange(len(labels.distinct)), labels.distinct)
    unknown = compress(labels.distinct, np.isnan(_nominal_values(each, target)))
    new = dict.fromkeys(map(text_of, filter(is_present, unknown)))
    target = replace(target, values=(*target.values, *new))
    return target, np.nan_to_num(_nominal_values(labels, target), nan=NO_CLASS).astype(np.int32)


def _nominal_values(column: Coded, attribute: Attribute) -> Floats:
    exact = {name: code for code, name in enumerate(attribute.values)}
    # pandas reads a file's 01, 2.50 and TRUE as 1, 2.5 and True.
    as_read = {_as_read(name): code for name, code in exact.items()}
    codes = [
        np.nan
        if not is_present(cell)
        else exact.get(
            text_of(cell), np.nan if isinstance(cell, str) else as_read.get(cell, np.nan)
        )
        for cell in column.distinct
    ]
    numbers = any(_is_number(cell) and is_present(cell) for cell in column.distinct)
    if numbers and as_read and all(isinstance(value, str) for value in as_read):
        raise InputError(
            f"the column '{attribute.name}' holds numbers, "
            f"but the model knows it by values such as '{attribute.values[0]}'"
        )
    return _looked_up(column, codes)


def _as_read(name: str) -> Hashable:
    if reads_as_number(name):
        return float(name)
    return {"true": True, "false": False}.get(name.lower(), name)


def _looked_up(column: Coded, numbers: Sequence[float]) -> Floats:
    return np.array([*numbers, np.nan], float)[column.codes]
