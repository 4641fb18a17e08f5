"""Charts of a search, of the front and of one row's explanation."""

from textwrap import wrap
from typing import Any

from keel_fkbel.analysis.drawing import GREY, INK, Picture, chart, class_colour, literal
from keel_fkbel.errors import InputError
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.learners.front import Front
lazy from keel_fkbel.analysis.explanation import Explanation, FiredRule

MOST_BARS = 12
BAR_LINES = 1.9  # a bar and the gap under it, in lines of text


def convergence_figure(kb: KnowledgeBase) -> Picture:
    if not kb.history:
        raise InputError("this model holds no record of a search")
    figure, axes = chart(4.6, 2.6, xlabel="Generation", ylabel="Fitness (lower is better)")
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


def explanation_figure(explanation: Explanation) -> Picture:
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
    premises = [_premise(rule) for rule, _, _ in bars]
    depth = max(sum(len(lines) + BAR_LINES for lines in premises), 1)
    figure, axes = chart(4.8, 1.0 + 0.135 * depth, "left", xlabel=axis, yticks=[])
    longest, level = bars[0][2] if bars else 1.0, 0.0
    for (_, label, share), lines in zip(bars, premises, strict=True):
        level += len(lines)
        above = axes.text(0, level, "\n".join(lines), size=7.5, va="bottom")
        axes.barh(level + 0.7, share, 1.0, color=class_colour(classes[label]))
        words = f"{share:.2f} to {literal(label, 18)}"
        beside = axes.text(share + longest / 60, level + 0.7, words, size=8, va="center")
        for text in (above, beside):
            text.set(color=INK, in_layout=False)
        level += BAR_LINES
    axes.set(xlim=(0, 1.6 * longest), ylim=(depth, 0))
    verdict = "\n".join(_wrapped(explanation.verdict, 56))
    axes.set_title(verdict, loc="left", size=9, weight="bold")
    return figure


def _premise(rule: FiredRule) -> list[str]:
    conditions = " AND ".join(condition.text for condition in rule.conditions)
    return _wrapped(f"{rule.number}: {conditions or 'TRUE'}", 72)


def _wrapped(text: str, width: int) -> list[str]:
    return [literal(line, 2 * width) for line in wrap(text, width, max_lines=4, placeholder=" …")]
