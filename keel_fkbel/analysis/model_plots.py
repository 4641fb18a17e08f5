"""Charts of a search, of the front and of one row's explanation."""

from typing import TYPE_CHECKING, Any

from keel_fkbel.analysis.drawing import GREY, INK, Picture, chart, class_colour, literal
from keel_fkbel.errors import InputError
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.learners.front import Front

if TYPE_CHECKING:
    from keel_fkbel.analysis.explanation import Explanation

MOST_BARS = 12


def convergence_figure(kb: KnowledgeBase) -> Picture:
    if not kb.history:
        raise InputError("this model holds no record of a search")
    figure, axes = chart(4.6, 2.6, xlabel="Generation", ylabel="Best fitness")
    generations = range(1, len(kb.history) + 1)
    marker = "o" if len(kb.history) < 30 else ""
    axes.plot(generations, kb.history, color=class_colour(0), marker=marker, markersize=3)
    axes.locator_params("x", integer=True)
    return figure


def front_figure(front: Front[Any]) -> Picture:
    """The front with its standard errors, and in grey the models that are off it."""
    figure, axes = chart(4.6, 3, xlabel="Rules", ylabel=f"Validated {front.measure} (%)")
    tried, points = front.tried, front.points
    axes.plot([p.rules for p in tried], [100 * p.accuracy for p in tried], "o", color=GREY, ms=3)
    axes.errorbar(
        [point.rules for point in points],
        [100 * point.accuracy for point in points],
        [100 * point.standard_error for point in points],
        color=class_colour(0),
        marker="o",
        elinewidth=0.8,
    )
    axes.locator_params("x", integer=True)
    return figure


def explanation_figure(explanation: "Explanation") -> Picture:
    """A bar for each contribution, in the colour of the class that it goes to."""
    classes = {label: index for index, label in enumerate(explanation.scores)}
    bars = [
        (rule, label, share)
        for rule in explanation.rules
        for label, share in rule.contributions.items()
        if share > 0
    ]
    bars.sort(key=lambda bar: -bar[2])
    hidden, bars = len(bars[MOST_BARS:]), bars[:MOST_BARS]
    axis = "Added to the class's score" + f" ({hidden} smaller ones not shown)" * bool(hidden)
    figure, axes = chart(6.4, 1.0 + 0.46 * max(len(bars), 1), "left", xlabel=axis, yticks=[])
    for row, (rule, label, share) in enumerate(bars):
        axes.barh(row, share, 0.36, color=class_colour(classes[label]))
        premise = " AND ".join(condition.text for condition in rule.conditions) or "TRUE"
        above = axes.text(0, row - 0.26, literal(f"{rule.number}: {premise}", 105), size=7.5)
        beside = axes.text(share, row, f" {share:.2f} {literal(label, 18)}", size=8, va="center")
        for text in (above, beside):
            text.set(color=INK, in_layout=False)
    axes.set(xlim=(0, 1.35 * bars[0][2] if bars else 1), ylim=(max(len(bars), 1) - 0.6, -0.7))
    axes.set_title(literal(explanation.verdict, 78), loc="left", size=9, weight="bold")
    return figure
