"""What the accuracy benchmarks share: a suite's folds, and a learner's figures on them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from keel_fkbel.cores import core_count
from keel_fkbel.dataset import Dataset, Floats, Integers
from keel_fkbel.formats.data import read_dataset, read_like
from keel_fkbel.keel.partitions import find_partitions
from keel_fkbel.learners.fkbel.method import FKBEL
from keel_fkbel.learners.method import FitContext

Fold = tuple[Path, Path]


class Figures(NamedTuple):
    """Numbers for one fit, or arrays of them."""

    accuracy: Any
    balanced_accuracy: Any
    log_loss: Any
    rules: Any
    conditions: Any
    seconds: Any


Learner = Callable[[Fold, int], Figures]
"""From a fold and a seed. It raises TimeoutError to give up on the fold's set."""


def folds_of(suite: Path) -> dict[str, list[Fold]]:
    return {partition.dataset: partition.pairs() for partition in find_partitions([suite])}


@cache
def load(fold: Fold) -> tuple[Dataset, Dataset]:
    training = read_dataset(fold[0])
    return training, read_like(fold[1], training.inputs, training.target)


def score(
    classes: Integers, predictions: Integers, probabilities: Floats | None
) -> tuple[float, float, float]:
    """Accuracy and balanced accuracy in percent, and log loss as scikit-learn clips it."""
    right, log_loss = predictions == classes, np.nan
    recalls = [right[classes == each].mean() for each in np.unique(classes)]
    if probabilities is not None:
        given = probabilities[np.arange(len(classes)), classes]
        log_loss = -np.log(given.clip(np.finfo(float).eps)).mean()
    return 100 * right.mean(), 100 * float(np.mean(recalls)), log_loss


def fkbel(**given: object) -> Learner:
    return partial(_fkbel, given)


def _fkbel(given: Mapping[str, object], fold: Fold, seed: int) -> Figures:
    training, test = load(fold)
    start = perf_counter()
    model = FKBEL.fit(training, {**given, "seed": seed}, FitContext(thread_limit=1)).knowledge_base
    seconds = perf_counter() - start
    scores = score(test.classes, model.predict(test.values), model.probabilities(test.values))
    return Figures(*scores, len(model.rules), model.condition_count, seconds)


def measure(learner: Learner, sets: Mapping[str, list[Fold]], seeds: Sequence[int]) -> Figures:
    """Each figure as [seeds, sets] means over the folds. Each core takes one set at a time."""
    smallest = min((folds[0] for folds in sets.values()), key=lambda fold: fold[0].stat().st_size)
    # A first fit keeps imports and the loading of compiled code out of the times.
    with ProcessPoolExecutor(core_count(), initializer=learner, initargs=(smallest, 1)) as pool:
        runs = [[pool.submit(_mean, learner, f, seed) for f in sets.values()] for seed in seeds]
        return Figures(*np.moveaxis([[run.result() for run in each] for each in runs], 2, 0))


def _mean(learner: Learner, folds: list[Fold], seed: int) -> Floats:
    try:
        return np.mean([learner(fold, seed) for fold in folds], axis=0)
    except TimeoutError:
        return np.full(len(Figures._fields), np.nan)


def cell(number: float, digits: int = 1) -> str:
    return "-" if np.isnan(number) else f"{number:.{digits}f}"


def print_header(*headings: str) -> None:
    print(f"| {' | '.join(headings)} |\n|---|" + "--:|" * (len(headings) - 1))


def print_row(name: str, cells: Iterable[str]) -> None:
    print(f"| {name} | {' | '.join(cells)} |", flush=True)
