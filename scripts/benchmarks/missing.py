"""The accuracy lost when a tenth of the cells are blanked, beside gradient boosting."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from threadpoolctl import threadpool_limits

from keel_fkbel.dataset import Dataset
from keel_fkbel.formats.data import read_dataset, read_like
from keel_fkbel.learners.fkbel.method import FKBEL

SHARE = 0.1
TEST_BLANKINGS = 10  # test files are small, so each is blanked in several ways


def blanked(dataset: Dataset, chance: np.random.Generator) -> Dataset:
    blank = chance.random(dataset.values.shape) < SHARE
    return replace(dataset, values=np.where(blank, np.nan, dataset.values))


def boosting(training: Dataset) -> HistGradientBoostingClassifier:
    nominal = [attribute.is_nominal for attribute in training.inputs]
    peer = HistGradientBoostingClassifier(categorical_features=nominal, random_state=1)
    return peer.fit(training.values, training.classes)


def fold_accuracies(path: Path) -> list[list[float]]:
    """[FKBEL, peer][whole, both files blanked, the test file blanked]"""
    training, chance = read_dataset(path), np.random.default_rng(list(path.name.encode()))
    test_path = path.with_name(path.name.replace("tra.dat", "tst.dat"))
    test = read_like(test_path, training.inputs, training.target)
    holed_training = blanked(training, chance)
    holed_test = blanked(test.take(np.tile(np.arange(len(test)), TEST_BLANKINGS)), chance)
    accuracies = []
    for fit in (FKBEL.fit, boosting):
        whole, holed = fit(training), fit(holed_training)
        pairs = (whole, test), (holed, holed_test), (whole, holed_test)
        accuracies.append([rows.accuracy(model.predict(rows.values)) or 0 for model, rows in pairs])
    return accuracies


def table_row(name: str, accuracies: np.ndarray) -> str:
    whole, both, test = 100 * accuracies.T
    figures = (*whole, *(whole - both), *(whole - test))
    return f"| {name} | " + " | ".join(f"{figure:.1f}" for figure in figures) + " |"


def run(suite: Path, folds: int | None = None) -> None:
    print(
        "| data set | FKBEL accuracy | boosting | FKBEL's drop, both files blanked | boosting's "
        "| FKBEL's drop, test file blanked | boosting's |"
    )
    print("|---|" + "---:|" * 6)
    means = []
    for folder in sorted(path for path in suite.iterdir() if path.is_dir()):
        paths = sorted(folder.glob("*-10-*tra.dat")) or sorted(folder.glob("*-5-*tra.dat"))
        with threadpool_limits(1):  # on small tables, boosting's threads only wait for each other
            means.append(np.mean([fold_accuracies(path) for path in paths[:folds]], axis=0))
        print(table_row(folder.name, means[-1]), flush=True)
    print(table_row("**mean**", np.mean(means, axis=0)))
