"""One page that compares the methods of an experiment."""

import numpy as np

from keel_fkbel.analysis.comparison import Study
from keel_fkbel.analysis.drawing import GREY, INK, Picture, chart, class_colour, literal
from keel_fkbel.analysis.html import Element, note, page, picture, section, table, tag
from keel_fkbel.analysis.significance import critical_difference, mean_ranks
from keel_fkbel.analysis.study_tables import study_tables
from keel_fkbel.dataset import Floats


def study_report(study: Study, name: str) -> str:
    gaps = tag("ul", *(tag("li", str(gap)) for gap in study.gaps))
    tables = []
    for each in study_tables(study):
        headings, *rows = each.cells()
        tables.append(section(each.title, table(headings, rows), note(each.note)))
    return page(
        f"Methods compared in {name}",
        section("Missing results", gaps) if study.gaps else None,
        _size(study),
        _ranks(study),
        *tables,
    )


def _size(study: Study) -> Element | None:
    """Over the data sets on which every method that counts its rules has both measures."""
    accuracy, rules = study.scores["test"], study.scores["rules"]
    known = ~np.isnan(accuracy + rules)
    methods = np.flatnonzero(known.any(axis=0)).tolist()
    shared = known[:, methods].all(axis=1)
    if not methods or not shared.any():
        return None
    figure, axes = chart(4.8, 3.4, xlabel="Rules", ylabel="Test accuracy (%)", xscale="log")
    marks = []
    for method in methods:
        means = max(rules[shared, method].mean(), 1), accuracy[shared, method].mean()
        shape = "osD^v"[method % 5]
        marks += axes.plot(*means, shape, color=class_colour(method), markersize=8)
    axes.margins(0.15)
    axes.xaxis.set_major_formatter("{x:g}")
    if np.ptp(np.log10(axes.get_xlim())) < 1.3:
        axes.set_xscale("linear")
    names = [literal(study.methods[method]) for method in methods]
    figure.legend(marks, names, loc="outside lower center", ncols=2, frameon=False, fontsize=8)
    return section(
        "Accuracy against rules",
        picture(figure, "Each method's mean test accuracy against its mean number of rules"),
        note(f"Means over {shared.sum()} of the {shared.size} data sets. Up and left is better."),
    )


def _ranks(study: Study) -> Element:
    scores = study.scores["test"][~np.isnan(study.scores["test"]).any(axis=1)]
    if min(scores.shape) < 2:
        needs = "This needs two methods with all their results on two data sets."
        return section("Critical difference", note(needs))
    difference = critical_difference(*scores.shape)
    figure = critical_difference_figure(study.methods, mean_ranks(scores), difference)
    meaning = (
        f"Mean ranks of test accuracy over {len(scores)} data sets; 1 is the best. A thick bar "
        f"joins methods that Nemenyi's test at 0.05 cannot tell apart: their ranks are within "
        f"the critical difference, {difference:.2f}."
    )
    return section("Critical difference", picture(figure, "The methods' ranks"), note(meaning))


def cliques(ranks: Floats, difference: float) -> list[tuple[int, int]]:
    """The first and last index of each longest run of rising ranks within the difference."""
    found: list[tuple[int, int]] = []
    for first, rank in enumerate(ranks):
        last = int(np.searchsorted(ranks, rank + difference, "right")) - 1
        if last > max(first, found[-1][1] if found else 0):
            found.append((first, last))
    return found


def critical_difference_figure(
    methods: tuple[str, ...], ranks: Floats, difference: float
) -> Picture:
    """Demšar's diagram (JMLR 7, 2006), with every name on the right to suit narrow screens."""
    order, count = np.argsort(ranks, kind="stable"), len(methods)
    ranks = ranks[order]
    bars = cliques(ranks, difference)
    depth = 0.5 * len(bars) + count + 0.8
    figure, axes = chart(4.8, 0.6 + 0.24 * depth, "left", "bottom", yticks=[])
    axes.spines["top"].set(visible=True, bounds=(1, count))
    axes.xaxis.tick_top()
    axes.set_xticks(range(1, count + 1, count // 12 + 1))
    edge = count + 0.04 * count
    for place, (rank, method) in enumerate(zip(ranks, order, strict=True)):
        level = depth - 0.4 - place
        axes.plot([rank, rank, edge], [0, level, level], color=GREY, linewidth=0.9)
        name = f"\N{NO-BREAK SPACE}{literal(methods[method], 22)} ({rank:.2f})"
        axes.text(edge, level, name, va="center", size=8.5, color=INK)
    for line, (first, last) in enumerate(bars, 1):
        axes.plot(
            ranks[[first, last]], [0.5 * line] * 2, color=INK, linewidth=3.5, marker="s", ms=3
        )
    axes.set(xlim=(1 - 0.03 * count, edge), ylim=(depth, 0))
    return figure
