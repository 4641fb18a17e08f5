"""From a table's columns to the bins and base labels that the search works on."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.dataset import Floats
from keel_fkbel.fuzzy.variables import Label, strong_partition
from keel_fkbel.learners.fkbel.examples import Examples
from keel_fkbel.learners.fkbel.screening import dependence
from keel_fkbel.learners.fkbel.state import Singles, TrainingData, Vocabulary

BINS = 64  # of a numeric input
EVENNESS = 0.75  # of adaptive base labels
MOST_VALUES = 65535  # of a nominal, as codes have 16 bits; rarer ones count as missing
LARGEST = 1e306  # labels placed among numbers up to here cannot overflow
TELLING = 2.7  # standard deviations above chance at which being missing becomes a term
ROW_BLOCK = 32  # rows are padded to a multiple, so that vector loops leave no remainder


@dataclass(frozen=True)
class Coding:
    """How one input looks to the search."""

    column: int
    bin_values: Floats
    """A numeric bin's mean, or the nominal value that the bin stands for."""
    shares: Floats
    """Each bin's share of the known cells."""
    missing_is_term: bool
    edges: Floats | None = None
    """Between a numeric's bins."""
    centres: Floats = field(default_factory=lambda: np.empty(0))
    """The base centres of labels that may move."""
    fixed_labels: tuple[Label, ...] = ()

    @property
    def label_count(self) -> int:
        return len(self.centres) or len(self.fixed_labels)

    @property
    def term_count(self) -> int:
        return (self.label_count or len(self.bin_values)) + self.missing_is_term

    @property
    def units(self) -> Floats:
        return np.gradient(self.centres) if len(self.centres) else self.centres

    def codes(self, cells: Floats) -> NDArray[np.intp]:
        missing = len(self.bin_values)
        if self.edges is not None:
            return np.where(np.isnan(cells), missing, np.searchsorted(self.edges, cells))
        places = np.searchsorted(self.bin_values, cells)
        return np.where(self.bin_values[np.minimum(places, missing - 1)] == cells, places, missing)


def nominal_coding(column: int, all_cells: Floats, examples: Examples) -> Coding:
    counts = np.bincount(all_cells[~np.isnan(all_cells)].astype(np.intp))
    seen = np.sort(np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), MOST_VALUES)])
    shares = counts[seen] / max(int(counts[seen].sum()), 1)
    return Coding(column, seen.astype(float), shares, _missing_tells(column, len(seen), examples))


def numeric_coding(
    column: int, examples: Examples, labels: int | Floats | tuple[Label, ...], even: bool
) -> Coding:
    """`labels` is how many to place, their base centres, or labels that must stay as they are."""
    cells = examples.values[:, column]
    known = np.sort(cells[~np.isnan(cells)]).clip(-LARGEST, LARGEST)
    distinct = known[np.diff(known, prepend=-np.inf) > 0]
    centres, fixed = np.empty(0), labels if isinstance(labels, tuple) else ()
    if isinstance(labels, np.ndarray):
        centres = labels
    elif isinstance(labels, int) and len(distinct) > 1:
        centres = _base_centres(known, distinct, labels, even)
    elif not fixed:
        fixed = strong_partition([])
    edges = _bin_edges(known, distinct)
    starts = np.searchsorted(known, edges, side="right")
    counts = np.diff(starts, prepend=0, append=len(known))
    # Sums of offsets from a bin's first cell keep every digit that tells the cells apart.
    firsts = known[np.r_[0, starts]] if len(known) else np.zeros(1)
    bins = np.repeat(np.arange(len(counts)), counts)
    means = firsts + np.bincount(bins, (known - firsts[bins]) / counts[bins], len(counts))
    telling = _missing_tells(column, len(distinct), examples)
    return Coding(column, means, counts / max(len(known), 1), telling, edges, centres, fixed)


def vocabulary(codings: Sequence[Coding]) -> Vocabulary:
    most = max([1, *(coding.label_count for coding in codings)])
    centres, units = np.zeros((2, len(codings), most))
    points = np.zeros((len(codings), most, 4))
    values, shares = [np.empty(0)], [np.empty(0)]
    for index, coding in enumerate(codings):
        centres[index, : len(coding.centres)] = coding.centres
        units[index, : len(coding.centres)] = coding.units
        for place, label in enumerate(coding.fixed_labels):
            points[index, place] = label.points
        values.append(np.append(coding.bin_values, 0))
        shares.append(np.append(coding.shares * (not coding.missing_is_term), 0))
    return Vocabulary(
        np.cumsum([len(bins) for bins in values], dtype=np.int32),
        np.concatenate(values),
        np.concatenate(shares, dtype=np.float32),
        np.array([coding.term_count for coding in codings], np.int32),
        np.array([coding.label_count for coding in codings], np.int32),
        centres,
        units,
        points,
    )


def training_data(codings: Sequence[Coding], values: Floats, targets: Floats) -> TrainingData:
    rows = targets.shape[1]
    padded = -(-rows // ROW_BLOCK) * ROW_BLOCK
    codes = np.zeros((len(codings), padded), np.uint16)
    for index, coding in enumerate(codings):
        codes[index, :rows] = coding.codes(values[:, coding.column])
    parts: Singles = np.zeros((len(targets), padded), np.float32)
    parts[:, :rows] = targets
    return TrainingData(codes, parts, parts.sum(axis=0))


def _missing_tells(column: int, distinct: int, examples: Examples) -> bool:
    missing = np.isnan(examples.values[:, column])
    if missing.all() or not missing.any():
        return False
    return distinct == 1 or dependence(missing.astype(np.intp), examples.targets) > TELLING


def _bin_edges(known: Floats, distinct: Floats) -> Floats:
    """Distinct values that end a bin: by quantile, and evenly where the cells are sparse."""
    if len(distinct) < BINS:
        return distinct[:-1]
    dense = _quantiles(known, np.linspace(0, 1, BINS * 3 // 4))
    sparse = np.searchsorted(distinct, np.linspace(known[0], known[-1], BINS // 4), "right")
    edges: Floats = np.unique(np.r_[dense, distinct[sparse - 1]])[:-1]
    return edges


def _base_centres(known: Floats, distinct: Floats, count: int, even: bool) -> Floats:
    """A blend of even spacing, which reads well, and quantiles, which follow the data."""
    if even:
        centres = np.linspace(known[0], known[-1], count)
    else:
        low, high = _quantiles(known, np.array([0.05, 0.95]))
        # A wild value must not drag the labels away from all the others.
        reach = high - low if high > low else np.inf
        low, high = max(known[0], low - reach), min(known[-1], high + reach)
        count = min(count, len(distinct))
        by_rank = _quantiles(known, np.linspace(0, 1, count)).clip(low, high)
        centres = EVENNESS * np.linspace(low, high, count) + (1 - EVENNESS) * by_rank
    return centres if (np.diff(centres) > 0).all() else known[[0, -1]]


def _quantiles(ordered: Floats, shares: Floats) -> Floats:
    return ordered[np.rint(shares * (len(ordered) - 1)).astype(np.intp)]
