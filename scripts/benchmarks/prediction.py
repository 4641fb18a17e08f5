"""Predicting a million rows and one row, beside scikit-learn's booster and logistic regression."""

import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

from keel_fkbel import FKBELClassifier

ROWS, TRAINING_ROWS, COLUMNS = 1_000_000, 20_000, 20


def noisy_table(rows: int, classes: int = 2) -> tuple[pd.DataFrame, Any]:
    """Eight of the columns carry the signal, and one label in twenty is random."""
    X, y = make_classification(
        rows, COLUMNS, n_informative=8, n_classes=classes, flip_y=0.05, random_state=0
    )
    return pd.DataFrame(X.round(4), columns=[f"v{column}" for column in range(COLUMNS)]), y


def seconds(call: Callable[[], object], number: int = 1, repeat: int = 3) -> float:
    """The best of some runs, after one that warms the caches."""
    call()
    return min(timeit.repeat(call, number=number, repeat=repeat)) / number


def with_words(frame: pd.DataFrame) -> pd.DataFrame:
    """Four columns become categories."""
    grades = [f"grade {grade}" for grade in range(6)]
    return frame.assign(**{name: pd.qcut(frame[name], 6, grades) for name in frame.columns[:4]})


def run(suite: Path) -> None:
    print("| input | classes | rules | rows | FKBEL | peer | its time | times faster |")
    print("|---|---:|---:|---:|---:|---|---:|---:|")
    for kind, classes in (("array", 2), ("array", 5), ("frame", 2), ("frame with categories", 2)):
        frame, y = noisy_table(ROWS, classes)
        X = with_words(frame) if "categories" in kind else frame
        X = np.ascontiguousarray(X) if kind == "array" else X
        training = X[:TRAINING_ROWS], y[:TRAINING_ROWS]
        ours = FKBELClassifier().fit(*training)
        races = [(HistGradientBoostingClassifier(random_state=0), X, 1, 1e3, "ms")]
        if "categories" not in kind:
            races.append((LogisticRegression(), X[:1], 500, 1e6, "µs"))
        for peer, rows, number, scale, unit in races:
            peer.fit(*training)
            mine, theirs = (seconds(partial(each.predict, rows), number) for each in (ours, peer))
            print(
                f"| {kind} | {classes} | {len(ours.model_.rules)} | {len(rows):,} "
                f"| {mine * scale:.0f} {unit} | {type(peer).__name__} "
                f"| {theirs * scale:.0f} {unit} | {theirs / mine:.1f} |",
                flush=True,
            )
