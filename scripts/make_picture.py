"""Draws docs/wine.svg, the README's picture: a whole model of the wine data."""

from pathlib import Path

from keel_fkbel import read_dataset
from keel_fkbel.analysis.drawing import Picture, svg_text
from keel_fkbel.analysis.label_plots import draw_labels, labelled_variables
from keel_fkbel.analysis.rule_matrix import draw_rule_matrix, matrix_size
from keel_fkbel.learners.fkbel.method import FKBEL

ROOT = Path(__file__).resolve().parents[1]
PANELS, PANEL_HEIGHT = 3, 2.1


def main() -> None:
    wine = read_dataset(ROOT / "data/wine/wine.dat")
    kb = FKBEL.fit(wine, {"max_rules": 4}).knowledge_base
    width, height = matrix_size(kb)
    figure = Picture((width, height + PANEL_HEIGHT))
    rules, labels = figure.subfigures(2, height_ratios=(height, PANEL_HEIGHT))
    draw_rule_matrix(rules.add_axes((0, 0, 1, 1)), kb)
    margins = {"left": 0.4 / width, "right": 0.98, "bottom": 0.14, "top": 0.84, "wspace": 0.12}
    panels = labels.subplots(1, PANELS, gridspec_kw=margins)
    for axes, variable in zip(panels, labelled_variables(kb), strict=False):
        draw_labels(axes, kb, variable, wine)
    (ROOT / "docs/wine.svg").write_text(svg_text(figure), "utf-8")


if __name__ == "__main__":
    main()
