"""Readable fuzzy rules, learnt by a genetic algorithm and a particle swarm."""

from collections.abc import Iterable
from importlib import import_module
from os import PathLike
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from keel_fkbel.dataset import Dataset

__version__ = "0.1.0"

# Imported on first use, so that the command line waits for no library that it does not need.
_HOMES = {
    "FKBELClassifier": "estimators.rule_classifiers",
    "ChiClassifier": "estimators.rule_classifiers",
    "IshibuchiClassifier": "estimators.rule_classifiers",
    "GPCoachClassifier": "estimators.rule_classifiers",
    "FuzzyCaseClassifier": "estimators.cases",
    "load_model": "estimators.loading",
    "InputError": "errors",
}
__all__ = ["read_dataset", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def read_dataset(
    path: str | PathLike[str],
    *,
    target: str | None = None,
    ignore: Iterable[str] = (),
    nominal: Iterable[str] = (),
    encoding: str = "utf-8",
) -> "Dataset":
    """Read a KEEL .dat, ARFF or CSV table. Estimators take the result in place of X and y."""
    from pathlib import Path

    from keel_fkbel.formats import data

    ignored, named = ((n,) if isinstance(n, str) else tuple(n) for n in (ignore, nominal))
    return data.read_dataset(Path(path), data.ColumnChoices(target, ignored, named, encoding))
