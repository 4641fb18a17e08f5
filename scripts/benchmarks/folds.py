"""What the accuracy benchmarks share: a suite's folds, and a learner's figures on them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import numpy as np

from keel_fkbel.dataset import Dataset, Floats, Integers
from keel_fkbel.formats.data import read_dataset, read_like
from keel_fkbel.keel.partitions import find_partitions
from keel_fkbel.learners.fkbel.method import FKBEL
from keel_fkbel.learners.method import FitContext

Fold = tuple[Path, Path]


class Figures(NamedTuple):
    accuracy: float
    balanced_accuracy: float
    log_loss: float
    rules: float
    conditions: float
    seconds: float


Learner = Callable[[Dataset, Dataset, int], Figures]
"""From the training rows, the test rows and a seed."""


def folds_of(suite: Path) -> dict[str, list[Fold]]:
    return {partition.dataset: partition.pairs() for partition in find_partitions([suite])}


@cache
def load(fold: Fold) -> tuple[Dataset, Dataset]:
    training = read_dataset(fold[0])
    return training, read_like(fold[1], training.inputs, training.target)


def score(
    test: Dataset, predictions: Integers, probabilities: Floats | None
) -> tuple[float, float, float]:
    """Accuracy and balanced accuracy in percent, and log loss as scikit-learn clips it."""
    right, log_loss = predictions == test.classes, np.nan
    recalls = [right[test.classes == each].mean() for each in np.unique(test.classes)]
    if probabilities is not None:
        given = probabilities[np.arange(len(test)), test.classes]
        log_loss = -np.log(given.clip(np.finfo(float).eps)).mean()
    return 100 * right.mean(), 100 * float(np.mean(recalls)), log_loss


def fkbel(**given: object) -> Learner:
    return partial(_fkbel, given)


def _fkbel(given: Mapping[str, object], training: Dataset, test: Dataset, seed: int) -> Figures:
    start = perf_counter()
    model = FKBEL.fit(training, {**given, "seed": seed}, FitContext(thread_limit=1)).knowledge_base
    seconds = perf_counter() - start
    scores = score(test, model.predict(test.values), model.probabilities(test.values))
    return Figures(*scores, len(model.rules), model.condition_count, seconds)


def measure(learner: Learner, sets: Mapping[str, list[Fold]], seeds: Sequence[int]) -> Floats:
    """[seeds, sets, figures] means over the folds. Each core fits one fold at a time."""
    with ProcessPoolExecutor(initializer=_warm_up, initargs=(learner, sets)) as pool:
        runs = [
            [[pool.submit(_run, learner, fold, seed) for fold in folds] for folds in sets.values()]
            for seed in seeds
        ]
        return np.array(
            [[np.mean([run.result() for run in folds], axis=0) for folds in each] for each in runs]
        )


def _warm_up(learner: Learner, sets: Mapping[str, list[Fold]]) -> None:
    """Keeps imports and the loading of compiled code out of the times."""
    _run(learner, min((folds[0] for folds in sets.values()), key=lambda f: f[0].stat().st_size), 1)


def _run(learner: Learner, fold: Fold, seed: int) -> Figures:
    return learner(*load(fold), seed)


def print_header(*headings: str) -> None:
    print(f"| {' | '.join(headings)} |\n|---|" + "--:|" * (len(headings) - 1))


def print_row(name: str, cells: Iterable[str]) -> None:
    print(f"| {name} | {' | '.join(cells)} |", flush=True)
