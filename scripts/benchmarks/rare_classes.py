"""Balanced accuracy with balanced class weights. Meant for a suite of imbalanced sets."""

from functools import partial
from pathlib import Path

from benchmarks.accuracy import SEEDS
from benchmarks.folds import cell, fkbel, folds_of, measure, print_header, print_row
from benchmarks.peers import balanced_regression, forest


def run(suite: Path) -> None:
    sets = folds_of(suite)
    print_header("learner", *sets, "mean", "rules")
    for name, learner in {
        "FKBEL, Balanced": fkbel(class_weight="Balanced"),
        "FKBEL": fkbel(),
        "balanced logistic regression": balanced_regression,
        "balanced random forest": partial(forest, class_weight="balanced"),
    }.items():
        figures = measure(learner, sets, SEEDS)
        by_set = figures.balanced_accuracy.mean(axis=0)
        print_row(name, map(cell, [*by_set, by_set.mean(), figures.rules.mean()]))
