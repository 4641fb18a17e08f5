"""Columns written out as rows of text."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.dataset import NO_CLASS, Attribute, Dataset
from keel_fkbel.errors import InputError

CELLS_AT_A_TIME = 100_000
Filled = tuple[Attribute, NDArray[Any]]
"""A column and its cells, coded as in `Dataset.values`."""


def learnt_columns(dataset: Dataset) -> list[Filled]:
    """The inputs, then the class: where a format names none, the last column is the class."""
    classes = np.where(dataset.classes == NO_CLASS, np.nan, dataset.classes)
    return [*zip(dataset.inputs, dataset.values.T, strict=True), (dataset.target, classes)]


def left_out_columns(dataset: Dataset) -> list[Filled]:
    columns: list[Filled] = []
    for name, cells in dataset.left_out.items():
        codes: dict[str, int] = {}
        texts = map(str, cells.tolist())
        coded = [codes.setdefault(text, len(codes)) if text else np.nan for text in texts]
        columns.append((Attribute(name, "nominal", tuple(codes)), np.array(coded, float)))
    return columns


def refuse_weights(dataset: Dataset) -> None:
    if dataset.weights is not None and (dataset.weights != 1).any():
        raise InputError("these rows have instance weights, which only ARFF can hold")


def rows_text(
    columns: Sequence[Filled], spell: Callable[[str], str], missing: str, separator: str
) -> Iterator[str]:
    """Whole lines, many at a time. Numbers read back exactly."""
    spellings = [np.array([*map(spell, each.values), missing], object) for each, _ in columns]
    step = max(CELLS_AT_A_TIME // len(columns), 100)
    for first in range(0, len(columns[0][1]), step):
        texts = []
        for (attribute, column), spelt in zip(columns, spellings, strict=True):
            cells = column[first : first + step]
            if attribute.is_nominal:
                texts.append(spelt[np.nan_to_num(cells, nan=-1).astype(int)].tolist())
                continue
            known = np.nan_to_num(cells)
            whole = (known == np.rint(known)).all() and np.abs(known).max() < 2**53
            texts.append(list(map(repr, (known.astype(np.int64) if whole else known).tolist())))
            for row in np.flatnonzero(np.isnan(cells)).tolist():
                texts[-1][row] = missing
        yield "\n".join(map(separator.join, zip(*texts, strict=True))) + "\n"
