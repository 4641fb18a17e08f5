"""What crossover and the swarm each add, against searches without them that get as much time."""

from pathlib import Path

import numpy as np
from benchmarks.folds import Fold, cell, fkbel, folds_of, measure, print_header, print_row
from scipy import stats

from keel_fkbel.dataset import Floats
from keel_fkbel.learners.fkbel.method import FKBEL

SEEDS = range(101, 111)
VARIANTS: dict[str, dict[str, object]] = {
    "no crossover": {"crossover_probability": 0},
    "no crossover, one individual": {"population_size": 1},
    "no swarm": {"swarm_moves": 0},
    "no swarm, 6 labels": {"swarm_moves": 0, "labels": 6},
}


def run(suite: Path) -> None:
    sets, usual = folds_of(suite), FKBEL.settings()["generations"]
    whole = measure(fkbel(), sets, SEEDS)
    print_header(
        *("search", "generations", "seconds", "accuracy", "conditions"),
        *("FKBEL's accuracy less its", "conditions", "log loss"),
    )
    means = whole.seconds.mean(), whole.accuracy.mean(), whole.conditions.mean()
    print_row("FKBEL", [str(usual), *(cell(mean, 2) for mean in means), "", "", ""])
    for name, given in VARIANTS.items():
        given = given | {"stagnation": 0}  # or it could not use all of its time
        generations = _generations_in_equal_time(given, sets, usual)
        part = measure(fkbel(**given, generations=generations), sets, SEEDS)
        means = part.seconds.mean(), part.accuracy.mean(), part.conditions.mean()
        gains = [
            _interval(whole.accuracy - part.accuracy, 2),
            _interval(whole.conditions - part.conditions, 2),
            _interval(whole.log_loss - part.log_loss, 4),
        ]
        print_row(name, [str(generations), *(cell(mean, 2) for mean in means), *gains])
    print(f"\nIn brackets, 95% t intervals over {len(SEEDS)} paired seeds.")


def _generations_in_equal_time(
    given: dict[str, object], sets: dict[str, list[Fold]], usual: int
) -> int:
    """From a line through two trials. Each fit follows FKBEL's, so the machine's load cancels."""
    trials = (usual, 4 * usual)
    learners = [fkbel(), *(fkbel(**given, generations=count) for count in trials)]
    whole, short, long = np.sum(
        [[[each(fold, 1).seconds for each in learners] for fold in f[:2]] for f in sets.values()],
        axis=(0, 1),
    )
    return round(trials[0] + (whole - short) / (long - short) * (trials[1] - trials[0]))


def _interval(differences: Floats, digits: int) -> str:
    by_seed = differences.mean(axis=1)
    low, high = stats.ttest_1samp(by_seed, 0).confidence_interval()
    return "{1:+.{0}f} ({2:+.{0}f}, {3:+.{0}f})".format(digits, by_seed.mean(), low, high)
