"""The training rows, laid out so that a genetic search can skip most of them.

Rows are sorted by class, and then so that like rows share a block. A bit for each row and label
tells which blocks a rule can fire in. Neighbouring ones make the runs that it is worked out on.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.compiled import step
from keel_fkbel.dataset import Dataset, Integers
from keel_fkbel.errors import InputError
from keel_fkbel.fuzzy.operators import ONE, ZERO
from keel_fkbel.fuzzy.variables import Variable
from keel_fkbel.learners.baselines.grid import label_degrees, usable_terms

Singles = NDArray[np.float32]
Bits = NDArray[np.uint64]

BLOCK = 64  # the rows of one word of bits; each class is padded to whole blocks
LONGEST_RUN = 1024  # so that a run stays in the processor's cache
SORTING_LINES = 48
MEMORY_LIMIT = 8 * 2**30


class Rows(NamedTuple):
    """Holds only the inputs that rules may use."""

    lines: Singles  # [lines, rows]: a line of degrees for each label, one of terms for a nominal
    reach: Bits  # [lines, blocks] the rows on which a line can be true
    real: Bits  # [blocks] the rows that are not padding
    first_line: Integers  # [inputs]
    term_count: Integers  # [inputs]
    nominal: NDArray[np.bool_]  # [inputs]
    weights: Singles  # [rows], 0 for padding
    total_weight: float
    class_start: Integers  # [classes + 1]


def usable_inputs(variables: Sequence[Variable]) -> dict[int, list[int]]:
    """The terms that rules may use, for each input that has any."""
    terms = {index: usable_terms(variable) for index, variable in enumerate(variables)}
    return {index: usable for index, usable in terms.items() if usable}


def check_memory(size: int) -> None:
    if size > MEMORY_LIMIT:
        raise InputError(
            f"this method would need {size / 2**30:.0f} GB for so large a table, and its limit is "
            f"{MEMORY_LIMIT // 2**30} GB; use fewer rows or columns, or the method fkbel"
        )


def lay_out(dataset: Dataset, variables: Sequence[Variable]) -> Rows:
    inputs = usable_inputs(variables)
    nominal = np.array([variables[index].attribute.is_nominal for index in inputs])
    term_count = np.array([len(terms) for terms in inputs.values()], np.int32)
    first_line = np.cumsum([0, *np.where(nominal, 1, term_count)], dtype=np.int32)
    class_sizes = np.bincount(dataset.classes)
    class_start = np.cumsum([0, *(-(-class_sizes // BLOCK) * BLOCK)], dtype=np.int32)
    size = int(class_start[-1])
    check_memory(5 * (int(first_line[-1]) + len(class_sizes)) * size)

    lines = np.zeros((first_line[-1], size), np.float32)
    unsorted = lines[:, : len(dataset)]
    for (index, terms), first in zip(inputs.items(), first_line, strict=False):
        column = dataset.values[:, index]
        if variables[index].attribute.is_nominal:
            unsorted[first] = np.where(np.isnan(column), 0, np.searchsorted(terms, column) + 1)
        else:
            unsorted[first : first + len(terms)] = label_degrees(variables[index], column).T
    places = _places(unsorted > 0, dataset.classes, class_start)
    for line in lines:
        cells = line[: len(dataset)].copy()
        line[:] = 0
        line[places] = cells

    weights = np.zeros(size, np.float32)
    # Equal weights stay whole numbers, whose sums are exact.
    weights[places] = np.maximum(dataset.row_weights / dataset.row_weights.max(), 1e-20)
    reach, real = (np.packbits(each > 0, axis=-1).view(np.uint64) for each in (lines, weights))
    total = float(weights.sum(dtype=float))
    return Rows(
        lines, reach, real, first_line[:-1], term_count, nominal, weights, total, class_start
    )


def _places(reached: NDArray[np.bool_], classes: Integers, class_start: Integers) -> Integers:
    """[rows] where each goes: sorted by class, then by the lines that split rows most evenly."""
    evenest = np.argsort(np.abs(reached.mean(axis=1) - 0.5), kind="stable")[:SORTING_LINES]
    order = np.lexsort((*reached[evenest[::-1]], classes))
    ordered = classes[order]
    places = np.empty(len(classes), np.int32)
    places[order] = class_start[ordered] + np.arange(len(order)) - np.searchsorted(ordered, ordered)
    return places


@step
def degree_of(rows: Rows, variable: int, term: int, row: int) -> float:
    if rows.nominal[variable]:
        return ONE if rows.lines[rows.first_line[variable], row] == term + 1 else ZERO
    return float(rows.lines[rows.first_line[variable] + term, row])


@step
def narrow(reach: Bits, by: Bits) -> None:
    for block in range(len(reach)):
        reach[block] &= by[block]


@step
def find_runs(class_start: Integers, reach: Bits, runs: Integers) -> int:
    """Write (class, start, end) for the stretches of reached blocks; return how many."""
    count = 0
    for conclusion in range(len(class_start) - 1):
        start = end = -1
        for first in range(class_start[conclusion], class_start[conclusion + 1], BLOCK):
            if reach[first // BLOCK]:
                if first != end or end - start == LONGEST_RUN:
                    start = first
                    count += 1
                end = first + BLOCK
                runs[count - 1, 0], runs[count - 1, 1], runs[count - 1, 2] = conclusion, start, end
    return count
