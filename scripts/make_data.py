"""Writes data/: iris and wine from scikit-learn's bundled copies, whole and as 10 KEEL folds."""

from pathlib import Path

import numpy as np
from sklearn.datasets import load_iris, load_wine
from sklearn.utils import Bunch

from keel_fkbel.dataset import Attribute, Dataset
from keel_fkbel.formats.data import write_dataset
from keel_fkbel.learners.validation import stratified_folds

DATA = Path(__file__).resolve().parents[1] / "data"
FOLDS = 10


def as_dataset(name: str, bundled: Bunch, target: Attribute) -> Dataset:
    inputs = tuple(
        Attribute(
            feature.removesuffix(" (cm)").replace(" ", "_").replace("/", "_"),
            bounds=(float(column.min()), float(column.max())),
        )
        for feature, column in zip(bundled.feature_names, bundled.data.T, strict=True)
    )
    return Dataset(inputs, target, bundled.data, bundled.target.astype(np.int32), name=name)


def write_folds(dataset: Dataset) -> None:
    folder, folds = DATA / dataset.name, stratified_folds(dataset.classes, FOLDS, seed=1)
    write_dataset(dataset, folder / f"{dataset.name}.dat")
    for fold in range(FOLDS):
        stem = f"{dataset.name}-{FOLDS}-{fold + 1}"
        write_dataset(dataset.take(folds != fold), folder / f"{stem}tra.dat")
        write_dataset(dataset.take(folds == fold), folder / f"{stem}tst.dat")


if __name__ == "__main__":
    species = Attribute("species", "nominal", ("setosa", "versicolor", "virginica"))
    cultivar = Attribute("cultivar", "nominal", ("cultivar_1", "cultivar_2", "cultivar_3"))
    write_folds(as_dataset("iris", load_iris(), species))
    write_folds(as_dataset("wine", load_wine(), cultivar))
