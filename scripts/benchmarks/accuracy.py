"""Accuracy, rules, conditions and seconds on each set, beside the peers that are installed."""

from pathlib import Path

import numpy as np
from benchmarks.folds import Figures, cell, fkbel, folds_of, measure, print_header, print_row
from benchmarks.peers import installed_peers

from keel_fkbel.analysis.significance import wilcoxon

SEEDS = (1, 2, 3)


def run(suite: Path) -> None:
    sets = folds_of(suite)
    ours = {"FKBEL": fkbel(), "FKBEL, Accurate": fkbel(preset="Accurate")}
    runs = {name: measure(learner, sets, SEEDS) for name, learner in ours.items()}
    runs |= {name: measure(peer, sets, SEEDS[:1]) for name, peer in installed_peers().items()}
    means = {name: Figures(*np.mean(figures, axis=1)) for name, figures in runs.items()}
    print_means(means)
    for name in ours:
        print(f"\n{name} by seed: {', '.join(map('{:.2f}'.format, runs[name].accuracy.mean(1)))}.")
    print("\nBy set: accuracy / rules / conditions / seconds.\n")
    print_header("set", *means)
    for at, name in enumerate(sets):
        print_row(name, (_set_cell(Figures(*np.array(each)[:, at])) for each in means.values()))


def print_means(means: dict[str, Figures]) -> None:
    """Over the sets that each learner finished; FKBEL is compared on the same ones."""
    print_header(
        *("learner", "sets", "accuracy", "log loss", "rules", "conditions", "seconds"),
        *("FKBEL's time / its", "FKBEL wins, ties, loses", "Wilcoxon p"),
    )
    ours = means["FKBEL"]
    for name, figures in means.items():
        done = ~np.isnan(figures.accuracy)
        mean = Figures(*np.array(figures)[:, done].mean(axis=1))
        cells = [str(done.sum()), cell(mean.accuracy, 2), cell(mean.log_loss, 3)]
        cells += [cell(mean.rules), cell(mean.conditions), cell(mean.seconds, 2)]
        test, ratio = wilcoxon(ours.accuracy, figures.accuracy), ours.seconds[done].mean()
        record = f"{test.wins}, {test.ties}, {test.losses}"
        beside = [cell(ratio / mean.seconds, 3), record, f"{test.p:.2g}"]
        print_row(name, cells + ([""] * len(beside) if figures is ours else beside))


def _set_cell(one: Figures) -> str:
    if np.isnan(one.accuracy):
        return "timed out"
    sizes = [] if np.isnan(one.rules) else [cell(one.rules, 0), cell(one.conditions, 0)]
    return " / ".join([cell(one.accuracy), *sizes, f"{one.seconds:.2g}"])
