"""What the two genetic baselines share: the training rows, scoring, and the generation loop."""

from collections.abc import Callable, Sequence
from time import monotonic
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.compiled import step, vector_step
from keel_fkbel.dataset import Dataset, Floats, Integers
from keel_fkbel.errors import InputError
from keel_fkbel.fuzzy.operators import ONE, ZERO, fill
from keel_fkbel.fuzzy.variables import Variable
from keel_fkbel.learners.baselines.grid import label_degrees, usable_terms
from keel_fkbel.learners.randomness import Stream, below

Singles = NDArray[np.float32]

LANES = 16  # each class's rows are padded to a multiple, so that loops end on a whole vector
MEMORY_LIMIT = 8 * 2**30
SECONDS_IN_KERNEL = 0.1


class Rows(NamedTuple):
    """The training rows, sorted by class, for the inputs that rules may use."""

    lines: Singles  # [lines, rows]: a line of degrees for each label, one of terms for a nominal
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
    class_sizes = np.bincount(dataset.classes)
    class_start = np.cumsum([0, *(-(-class_sizes // LANES) * LANES)], dtype=np.int32)
    places = np.empty(len(dataset), np.intp)
    for conclusion, size in enumerate(class_sizes):
        places[dataset.classes == conclusion] = class_start[conclusion] + np.arange(size)

    nominal = np.array([variables[index].attribute.is_nominal for index in inputs])
    term_count = np.array([len(terms) for terms in inputs.values()], np.int32)
    first_line = np.cumsum([0, *np.where(nominal, 1, term_count)], dtype=np.int32)
    check_memory(4 * (int(first_line[-1]) + len(class_sizes)) * int(class_start[-1]))
    lines = np.zeros((first_line[-1], class_start[-1]), np.float32)
    for (index, terms), first in zip(inputs.items(), first_line, strict=False):
        column = dataset.values[:, index]
        if variables[index].attribute.is_nominal:
            lines[first] = -1
            lines[first, places] = np.where(np.isnan(column), -1, np.searchsorted(terms, column))
        else:
            lines[first : first + len(terms), places] = label_degrees(variables[index], column).T
    weights = np.zeros(class_start[-1], np.float32)
    # Equal weights stay whole numbers, whose sums are exact.
    weights[places] = np.maximum(dataset.row_weights / dataset.row_weights.max(), 1e-20)
    total = float(weights.sum(dtype=float))
    return Rows(lines, first_line[:-1], term_count, nominal, weights, total, class_start)


def run_generations(
    advance: Callable[[Floats], None], total: int, progress: Callable[[int, int], None]
) -> tuple[float, ...]:
    """Run until `total` or a perfect fitness of 0; return the history up to the last gain.

    `advance` runs one generation for each place of its argument, and puts the best fitness
    there. Its calls are kept short, since compiled code cannot be interrupted.
    """
    history = np.zeros(total)
    done, batch = 0, 1
    while done < total:
        started = monotonic()
        advance(history[done : done + batch])
        done = min(done + batch, total)
        if history[done - 1] == 0:
            done = total
        progress(done, total)
        batch = batch * 2 if monotonic() - started < SECONDS_IN_KERNEL else max(batch // 2, 1)
    return tuple(history[: history.argmin() + 1].tolist())


@step
def degree_of(rows: Rows, variable: int, term: int, row: int) -> float:
    if rows.nominal[variable]:
        return ONE if rows.lines[rows.first_line[variable], row] == term else ZERO
    return float(rows.lines[rows.first_line[variable] + term, row])


@vector_step
def dot(degrees: Singles, weights: Singles) -> float:
    total: float = ZERO
    for row in range(len(degrees)):
        total += degrees[row] * weights[row]
    return total


@step
def sum_by_class(rows: Rows, firing: Singles, class_sums: Floats) -> None:
    for conclusion in range(len(class_sums)):
        start, end = rows.class_start[conclusion], rows.class_start[conclusion + 1]
        class_sums[conclusion] = dot(firing[start:end], rows.weights[start:end])


@step
def mark_errors(rows: Rows, scores: Singles, wrong: Singles) -> float:
    """Set `wrong` [rows] to 1 where inference would miss the class; return the error rate.

    `scores` is [classes, rows]. As in inference, a tie goes to the first class.
    """
    for own in range(len(scores)):
        start, end = rows.class_start[own], rows.class_start[own + 1]
        marks, score = wrong[start:end], scores[own, start:end]
        for row in range(len(marks)):
            marks[row] = ZERO if score[row] > ZERO else ONE
        for rival in range(len(scores)):
            other, is_first = scores[rival, start:end], rival < own
            for row in range(len(marks)):
                beaten = (other[row] > score[row]) | (is_first & (other[row] == score[row]))
                marks[row] = ONE if beaten else marks[row]
    return dot(wrong, rows.weights) / rows.total_weight


@step
def clear(lines: Singles) -> None:
    for line in range(len(lines)):
        fill(lines[line], ZERO)


@step
def draw_marked(rows: Rows, marks: Singles, stream: Stream) -> int:
    """One of the real rows whose mark is above 0. There must be one."""
    while True:
        row = below(stream, len(marks))
        if marks[row] > 0 and rows.weights[row] > 0:
            return row


@step
def draw_other(stream: Stream, count: int, own: int) -> int:
    """A whole number below `count` that is not `own`."""
    other = below(stream, count - 1)
    return other + (other >= own)
