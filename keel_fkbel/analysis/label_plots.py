"""A variable's labels over the histogram of its values."""

from collections.abc import Sequence
from math import ceil, isfinite

import numpy as np
lazy from matplotlib.axes import Axes

from keel_fkbel.analysis.drawing import GREY, INK, Picture, class_colour, literal, plain_axes
from keel_fkbel.dataset import NO_CLASS, Dataset, Floats
from keel_fkbel.errors import InputError, suggestion
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.variables import Label, Variable

MOST_PANELS = 12
BINS = 30
WIDTH, HEIGHT = 4.2, 2.3  # inches of a panel


def labelled_variables(kb: KnowledgeBase) -> list[int]:
    """The numeric variables that the rules test, from the most important."""
    return [index for index in kb.used_variables if kb.variables[index].labels]


def panel_figure(kb: KnowledgeBase, index: int, dataset: Dataset | None) -> Picture:
    """One variable, within fixed margins: finding them would double the time to draw it."""
    figure = Picture((WIDTH, HEIGHT))
    draw_labels(figure.add_axes((0.06, 0.16, 0.9, 0.72)), kb, index, dataset)
    return figure


def labels_figure(kb: KnowledgeBase, dataset: Dataset | None, names: Sequence[str] = ()) -> Picture:
    """A panel for each named variable, or for the most important ones."""
    numeric = {variable.name: at for at, variable in enumerate(kb.variables) if variable.labels}
    names = [names] if isinstance(names, str) else list(names)
    for name in names:
        if name not in numeric:
            raise InputError(f"'{name}' is not a variable with labels{suggestion(name, numeric)}")
    chosen = [numeric[name] for name in names] or labelled_variables(kb)[:MOST_PANELS]
    if not chosen:
        raise InputError("the rules test no numeric variable, so there are no labels to draw")
    columns = 2 if len(chosen) == 4 else min(len(chosen), 3)
    rows = ceil(len(chosen) / columns)
    figure = Picture((WIDTH * columns, HEIGHT * rows + 0.3), layout="constrained")
    for panel, index in enumerate(chosen, 1):
        draw_labels(figure.add_subplot(rows, columns, panel), kb, index, dataset)
    bars = figure.axes[0].patches
    if len(bars) > 1:
        texts = [str(bar.get_label()) for bar in bars]
        columns = min(len(bars), 3 * columns)
        figure.legend(bars, texts, loc="outside lower center", ncols=columns, frameon=False)
    return figure


def draw_labels(axes: Axes, kb: KnowledgeBase, index: int, dataset: Dataset | None) -> None:
    """Labels are solid, and dashed as they were before the swarm moved them."""
    variable = kb.variables[index]
    cells = np.empty(0) if dataset is None else dataset.values[:, index]
    low, high = _span(variable, cells[np.isfinite(cells)])
    if dataset is not None:
        _draw_histogram(axes, dataset, cells, _edges(cells, low, high))
    for label in variable.base_labels if variable.base_labels != variable.labels else ():
        axes.plot(*_outline(label, low, high), color=GREY, linewidth=0.8, linestyle=(0, (3, 3)))
    lines = 2 if len(variable.labels) <= 9 else 3
    for position, label in enumerate(variable.labels):
        axes.plot(*_outline(label, low, high), color=INK, linewidth=1.3)
        peak = (max(label.b, low) + min(label.c, high)) / 2
        third = (peak - low) / (high - low)
        side = "left" if third < 0.08 else "right" if third > 0.92 else "center"
        height = 1.04 + 0.12 * (position % lines)
        axes.text(peak, height, literal(label.name, 16), ha=side, fontsize=7.5, color=INK)
    axes.set(xlim=(low, high), ylim=(0, 1.04 + 0.12 * lines), yticks=(0, 1))
    axes.set_title(literal(variable.name, 40), loc="left", y=1, fontsize=10, fontweight="bold")
    axes.locator_params("x", nbins=7)
    plain_axes(axes).spines["left"].set_bounds(0, 1)


def _span(variable: Variable, cells: Floats) -> tuple[float, float]:
    """All the labels and nearly all the data: an outlier must not squeeze the rest."""
    labels = (*variable.labels, *variable.base_labels)
    points = [point for label in labels for point in label.points if isfinite(point)]
    if len(cells):
        points += np.quantile(cells[:: len(cells) // 50_000 + 1], (0.005, 0.995)).tolist()
    low, high = min(points, default=0.0), max(points, default=0.0)
    margin = (high - low) * 0.06 or abs(low) * 0.06 or 1.0
    return low - margin, high + margin


def _edges(cells: Floats, low: float, high: float) -> Floats:
    """Bins that hold equally many of the values possible, lest rounded data look like a comb."""
    gaps = np.diff(np.unique(cells[:2000][np.isfinite(cells[:2000])]))
    width = (high - low) / BINS
    if not len(gaps) or gaps.min() < width / 20:
        return np.linspace(low, high, BINS + 1)
    grain = min(gaps.min(), 3 * width)
    width = grain * max(round(width / grain), 1)
    start = np.nanmin(cells[:2000]) - grain / 2
    start -= width * ceil((start - low) / width)
    return start + width * np.arange(ceil((high - start) / width) + 1)


def _draw_histogram(axes: Axes, dataset: Dataset, cells: Floats, edges: Floats) -> None:
    """Stacked by class, and as high as fits under the labels."""
    classes = np.unique(dataset.classes).tolist()
    counts = np.array([np.histogram(cells[dataset.classes == each], edges)[0] for each in classes])
    tops = 0.92 * counts.cumsum(axis=0) / max(counts.sum(axis=0).max(), 1)
    for conclusion, top, bottom in zip(classes, tops, [0, *tops], strict=False):
        known = conclusion != NO_CLASS
        name = literal(dataset.target.values[conclusion]) if known else "no class"
        colour = class_colour(conclusion) if known else GREY
        axes.stairs(top, edges, baseline=bottom, fill=True, color=colour, alpha=0.55, label=name)


def _outline(label: Label, low: float, high: float) -> tuple[Floats, list[int]]:
    return np.clip(label.points, 2 * low - high, 2 * high - low), [0, 1, 1, 0]
