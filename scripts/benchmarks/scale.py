"""Long, wide and many-classed tables, beside scikit-learn; and what a second thread gains."""

import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter
from timeit import timeit
from typing import Any

import numpy as np
from benchmarks.folds import folds_of, load, print_header, print_row
from benchmarks.prediction import seconds
from sklearn.datasets import make_blobs, make_classification
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier

from keel_fkbel import FKBELClassifier
from keel_fkbel.formats.model_json import model_text
from keel_fkbel.learners.fkbel.method import FKBEL

Table = tuple[Any, Any]
LONG, TESTED = 1_000_000, 100_000
THREADED_SETS = 2


def run(suite: Path) -> None:
    FKBELClassifier().fit(*interaction(300, 20))
    long_table()
    wide_table()
    growth()
    threads(suite)


def interaction(rows: int, columns: int, seed: int = 0) -> Table:
    """Two columns act through their XOR alone, two more add a little, and the rest are noise."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, columns))
    signal = 2 * np.sign(X[:, 3] * X[:, 11]) + X[:, 0] + 0.5 * np.abs(X[:, 7])
    return X, (signal + random.logistic(size=rows) > 0.4).astype(int)


def clusters(rows: int, columns: int, classes: int = 2) -> Table:
    return make_classification(
        rows, columns, n_informative=8, n_classes=classes, flip_y=0.05, random_state=0
    )


def blobs(rows: int, columns: int, classes: int) -> Table:
    """Classes that lie apart, so that each earns several rules."""
    return make_blobs(rows, columns, centers=classes, cluster_std=3, random_state=0)


def long_table() -> None:
    print_header("table", "learner", "rows", "seconds", "accuracy", "rules", "memory / table")
    for name, make in (("XOR among noise", interaction), ("noisy clusters", clusters)):
        X, y = make(LONG + TESTED, 20)
        for learner, rows in (
            (FKBELClassifier(), LONG // 10),
            (FKBELClassifier(), LONG),
            (HistGradientBoostingClassifier(random_state=0), LONG),
        ):
            fit, start = partial(learner.fit, X[:rows], y[:rows]), perf_counter()
            fit()
            cells = [type(learner).__name__, f"{rows:,}", f"{perf_counter() - start:.2f}"]
            cells.append(f"{100 * learner.score(X[LONG:], y[LONG:]):.1f}")
            if isinstance(learner, FKBELClassifier):
                memory = 1 + _peak_bytes(fit) / X[:rows].nbytes
                print_row(name, [*cells, str(len(learner.model_.rules)), f"{memory:.1f}"])
            else:
                print_row(name, [*cells, "-", "-"])
    print("\nMemory is the table plus the peak of all that the fit allocates.\n")


def wide_table() -> None:
    X, y = make_classification(
        1200, 10_000, n_informative=5, n_redundant=15, n_clusters_per_class=1, random_state=0
    )
    print_header("200 rows x 10,000 columns", "seconds", "accuracy")
    for learner in (FKBELClassifier(), RandomForestClassifier(random_state=0, n_jobs=-1)):
        time = seconds(partial(learner.fit, X[:200], y[:200]))
        accuracy = 100 * learner.score(X[200:], y[200:])
        print_row(type(learner).__name__, [f"{time:.2f}", f"{accuracy:.1f}"])
    print()


def growth() -> None:
    print_header("table, rows x columns x classes", "seconds", "ten times", "seconds", "ratio")
    for make, shape, axis in (
        *((clusters, (rows, 20, 2), 0) for rows in (100, 1000, 10_000, 100_000)),
        *((clusters, (rows, 20, 2), 1) for rows in (1000, 10_000)),
        *((make, (10_000, 20, count), 2) for make in (clusters, blobs) for count in (2, 10)),
    ):
        larger = [size * (10 if place == axis else 1) for place, size in enumerate(shape)]
        small, large = (
            seconds(partial(FKBELClassifier().fit, *make(*each)), repeat=1)
            for each in (shape, larger)
        )
        grown = ("rows", "columns", "classes")[axis]
        name = f"{make.__name__}, " + " x ".join(f"{size:,}" for size in shape)
        print_row(name, [f"{small:.2f}", grown, f"{large:.2f}", f"{large / small:.1f}"])
    print()


def threads(suite: Path) -> None:
    firsts = {name: load(folds[0])[0] for name, folds in folds_of(suite).items()}
    print_header("longest sets, one fold", "one thread", "two", "speed-up", "same model")
    for name in sorted(firsts, key=lambda name: -len(firsts[name]))[:THREADED_SETS]:
        fits = [partial(FKBEL.fit, firsts[name], {"threads": count}) for count in (1, 2)]
        # In turn, so that a change in the machine's load meets both.
        one, two = np.min([[timeit(fit, number=1) for fit in fits] for _ in range(9)], axis=0)
        same = "yes" if model_text(fits[0]()) == model_text(fits[1]()) else "NO"
        print_row(name, [f"{one:.2f}", f"{two:.2f}", f"{one / two:.2f}", same])


def _peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
