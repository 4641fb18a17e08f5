"""Draws docs/wine.svg, the README's picture: a whole model of the wine data."""

from pathlib import Path

from keel_fkbel import read_dataset
from keel_fkbel.analysis.drawing import GREY, INK, Picture, class_colour, svg_text
from keel_fkbel.analysis.label_plots import draw_labels, labelled_variables
from keel_fkbel.formats.knowledge_text import antecedent_text
from keel_fkbel.learners.fkbel.method import FKBEL

ROOT = Path(__file__).resolve().parents[1]
SETTINGS = {"max_rules": 4, "max_conditions": 2, "labels": 3}
COLUMNS = {"IF": 0.04, "THEN": 0.71, "weight": 0.83, "confidence": 0.9}
PANELS = 3


def main() -> None:
    # One column's name is too long for a line of the picture.
    wine = read_dataset(ROOT / "data/wine/wine.dat", ignore=["od280_od315_of_diluted_wines"])
    kb = FKBEL.fit(wine, SETTINGS).knowledge_base
    figure = Picture((9.6, 3.9))
    for heading, left in COLUMNS.items():
        figure.text(left, 0.935, heading, size=9, color=GREY)
    for line, rule in enumerate(kb.rules):
        height, conclusion = 0.86 - 0.075 * line, kb.target.values[rule.conclusion]
        figure.text(COLUMNS["IF"], height, antecedent_text(kb, rule), size=10, color=INK)
        colour = class_colour(rule.conclusion)
        figure.text(COLUMNS["THEN"], height, conclusion, size=10, weight="bold", color=colour)
        figure.text(COLUMNS["weight"], height, f"{max(rule.weights):.2f}", size=10, color=INK)
        figure.text(COLUMNS["confidence"], height, f"{rule.confidence:.0%}", size=10, color=INK)
    margins = {"left": 0.04, "right": 0.98, "bottom": 0.08, "top": 0.49, "wspace": 0.16}
    panels = figure.subplots(1, PANELS, gridspec_kw=margins)
    for axes, variable in zip(panels, labelled_variables(kb), strict=False):
        draw_labels(axes, kb, variable, wine)
    (ROOT / "docs/wine.svg").write_text(svg_text(figure), "utf-8")


if __name__ == "__main__":
    main()
