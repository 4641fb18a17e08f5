"""Readable fuzzy rules, learnt by a genetic algorithm and a particle swarm."""

# Lazy, so that the command line waits for no library that it does not need.
lazy from collections.abc import Iterable
lazy from os import PathLike
lazy from pathlib import Path

lazy from keel_fkbel.dataset import Dataset
lazy from keel_fkbel.errors import InputError
lazy from keel_fkbel.estimators.cases import FuzzyCaseClassifier
lazy from keel_fkbel.estimators.loading import load_model
lazy from keel_fkbel.estimators.rule_classifiers import (
    ChiClassifier,
    FKBELClassifier,
    GPCoachClassifier,
    IshibuchiClassifier,
)
lazy from keel_fkbel.formats import data

__version__ = "0.1.0"
__all__ = [
    "ChiClassifier",
    "FKBELClassifier",
    "FuzzyCaseClassifier",
    "GPCoachClassifier",
    "InputError",
    "IshibuchiClassifier",
    "load_model",
    "read_dataset",
]


def read_dataset(
    path: str | PathLike[str],
    *,
    target: str | None = None,
    ignore: Iterable[str] = (),
    nominal: Iterable[str] = (),
    encoding: str = "utf-8",
) -> Dataset:
    """Read a KEEL .dat, ARFF or CSV table. Estimators take the result in place of X and y."""
    ignored, named = ((n,) if isinstance(n, str) else tuple(n) for n in (ignore, nominal))
    return data.read_dataset(Path(path), data.ColumnChoices(target, ignored, named, encoding))
